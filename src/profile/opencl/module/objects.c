#include "profile/opencl/module/objects.h"

#include "profile/opencl/module/commands.h"
#include "profile/opencl/module/map.h"
#include "profile/sender.h"

enum {
    SAMPLER_FIELD_BITS = 16
};

static RlMap memories; /* their sizes */
static RlMap samplers; /* their three properties. An entry stays until its handle is used again */
static RlMap svm_allocations;

uint64_t rl_memory_size(cl_mem memory)
{
    return rl_map_get(&memories, rl_key_of(memory)).number;
}

uint64_t rl_memory_property(cl_mem memory, cl_mem_info property)
{
    cl_ulong value = 0;
    rl_next.clGetMemObjectInfo(memory, property, sizeof value, &value, NULL);
    return value;
}

uint64_t rl_image_property(cl_mem image, cl_image_info property)
{
    cl_ulong value = 0;
    rl_next.clGetImageInfo(image, property, sizeof value, &value, NULL);
    return value;
}

uint64_t rl_region_volume(const size_t *region)
{
    return region ? (uint64_t)region[0] * region[1] * region[2] : 0;
}

uint64_t rl_image_region_bytes(cl_mem image, const size_t *region)
{
    return rl_region_volume(region) * rl_image_property(image, CL_IMAGE_ELEMENT_SIZE);
}

static void CL_CALLBACK forget_memory(cl_mem memory, void *unused)
{
    (void)unused;
    rl_map_take(&memories, rl_key_of(memory));
}

static cl_mem remember_memory(cl_mem memory, cl_mem_flags flags)
{
    if (!memory || rl_next.clSetMemObjectDestructorCallback(memory, forget_memory, NULL) != CL_SUCCESS)
        return memory;
    const uint64_t size = rl_memory_property(memory, CL_MEM_SIZE);
    rl_map_put(&memories, (RlMapEntry){rl_key_of(memory), 1, .number = size});
    if (flags & CL_MEM_COPY_HOST_PTR) {
        rl_commands_connect();
        RL_SEND("initialised", NULL, size);
    }
    return memory;
}

cl_mem rl_clCreateBuffer(cl_context context, cl_mem_flags flags, size_t size, void *host, cl_int *status)
{
    return remember_memory(rl_next.clCreateBuffer(context, flags, size, host, status), flags);
}

cl_mem rl_clCreateBufferWithProperties(cl_context context, const cl_mem_properties *properties, cl_mem_flags flags,
                                       size_t size, void *host, cl_int *status)
{
    return remember_memory(rl_next.clCreateBufferWithProperties(context, properties, flags, size, host, status), flags);
}

cl_mem rl_clCreateSubBuffer(cl_mem buffer, cl_mem_flags flags, cl_buffer_create_type type, const void *region,
                            cl_int *status)
{
    return remember_memory(rl_next.clCreateSubBuffer(buffer, flags, type, region, status), flags);
}

cl_mem rl_clCreateImage(cl_context context, cl_mem_flags flags, const cl_image_format *format,
                        const cl_image_desc *shape, void *host, cl_int *status)
{
    return remember_memory(rl_next.clCreateImage(context, flags, format, shape, host, status), flags);
}

cl_mem rl_clCreateImageWithProperties(cl_context context, const cl_mem_properties *properties, cl_mem_flags flags,
                                      const cl_image_format *format, const cl_image_desc *shape, void *host,
                                      cl_int *status)
{
    return remember_memory(rl_next.clCreateImageWithProperties(context, properties, flags, format, shape, host, status),
                           flags);
}

cl_mem rl_clCreateImage2D(cl_context context, cl_mem_flags flags, const cl_image_format *format, size_t width,
                          size_t height, size_t pitch, void *host, cl_int *status)
{
    return remember_memory(rl_next.clCreateImage2D(context, flags, format, width, height, pitch, host, status), flags);
}

cl_mem rl_clCreateImage3D(cl_context context, cl_mem_flags flags, const cl_image_format *format, size_t width,
                          size_t height, size_t depth, size_t row_pitch, size_t slice_pitch, void *host, cl_int *status)
{
    return remember_memory(
        rl_next.clCreateImage3D(context, flags, format, width, height, depth, row_pitch, slice_pitch, host, status),
        flags);
}

static cl_sampler remember_sampler(cl_sampler sampler)
{
    static const cl_sampler_info properties[] = {CL_SAMPLER_NORMALIZED_COORDS, CL_SAMPLER_ADDRESSING_MODE,
                                                 CL_SAMPLER_FILTER_MODE};
    if (!sampler)
        return NULL;
    uint64_t packed = 0;
    for (size_t i = 0; i < sizeof properties / sizeof *properties; i++) {
        cl_uint value = 0;
        rl_next.clGetSamplerInfo(sampler, properties[i], sizeof value, &value, NULL);
        packed = packed << SAMPLER_FIELD_BITS | (uint16_t)value;
    }
    rl_map_put(&samplers, (RlMapEntry){rl_key_of(sampler), 1, .number = packed});
    return sampler;
}

bool rl_sampler_describe(cl_sampler sampler, RlCapturedArgument *argument)
{
    const uint64_t packed = rl_map_get(&samplers, rl_key_of(sampler)).number;
    argument->sampler.normalized = packed >> 2 * SAMPLER_FIELD_BITS;
    argument->sampler.addressing = (uint16_t)(packed >> SAMPLER_FIELD_BITS);
    argument->sampler.filter = (uint16_t)packed;
    return packed;
}

cl_sampler rl_clCreateSampler(cl_context context, cl_bool normalized, cl_addressing_mode addressing,
                              cl_filter_mode filter, cl_int *status)
{
    return remember_sampler(rl_next.clCreateSampler(context, normalized, addressing, filter, status));
}

cl_sampler rl_clCreateSamplerWithProperties(cl_context context, const cl_sampler_properties *properties, cl_int *status)
{
    return remember_sampler(rl_next.clCreateSamplerWithProperties(context, properties, status));
}

uint64_t rl_svm_bytes_from(const void *pointer)
{
    const RlMapEntry allocation = rl_map_get(&svm_allocations, rl_key_of(pointer));
    return allocation.size ? allocation.start + allocation.size - rl_key_of(pointer) : 0;
}

void *rl_clSVMAlloc(cl_context context, cl_svm_mem_flags flags, size_t size, cl_uint alignment)
{
    void *pointer = rl_next.clSVMAlloc(context, flags, size, alignment);
    if (pointer)
        rl_map_put(&svm_allocations, (RlMapEntry){.start = rl_key_of(pointer), .size = size});
    return pointer;
}

void rl_clSVMFree(cl_context context, void *pointer)
{
    rl_map_take(&svm_allocations, rl_key_of(pointer));
    rl_next.clSVMFree(context, pointer);
}

cl_int rl_clEnqueueSVMFree(cl_command_queue queue, cl_uint count, void **pointers, RlSvmFreer freer, void *data,
                           cl_uint wait_count, const cl_event *waits, cl_event *event)
{
    for (cl_uint i = 0; pointers && i < count; i++)
        rl_map_take(&svm_allocations, rl_key_of(pointers[i]));
    return rl_next.clEnqueueSVMFree(queue, count, pointers, freer, data, wait_count, waits, event);
}
