/* The arguments of a replay. Its memories are private mappings of the store, so only what is touched takes room. */
#include "profile/opencl/replay/replay.h"

#include <sys/mman.h>

/* `at` is NULL the first time. */
static char *map_contents(const RlReplay *replay, const RlCapturedArgument *argument, char *at)
{
    const int flags = MAP_PRIVATE | MAP_NORESERVE | (at ? MAP_FIXED : 0) | (argument->contents ? 0 : MAP_ANONYMOUS);
    char *start = mmap(at, argument->size, PROT_READ | PROT_WRITE, flags, argument->contents ? replay->store_file : -1,
                       (off_t)argument->contents);
    return start == MAP_FAILED ? NULL : start;
}

void rl_replay_reset(const RlReplay *replay)
{
    const RlMeter *meter = rl_meter();
    for (size_t i = 0; i < meter->region_count; i++)
        if (meter->regions[i].start)
            map_contents(replay, &replay->capture->arguments[i], meter->regions[i].start);
}

static cl_mem new_image(const RlReplay *replay, const RlCapturedArgument *argument, char *start)
{
    const uint64_t type = argument->image.type, *region = argument->image.region;
    const cl_image_format format = {argument->image.order, argument->image.channel_type};
    const cl_image_desc shape = {
        .image_type = type == CL_MEM_OBJECT_IMAGE1D_BUFFER ? CL_MEM_OBJECT_IMAGE1D : type,
        .image_width = region[0],
        .image_height = region[1],
        .image_depth = region[2],
        .image_array_size = region[type == CL_MEM_OBJECT_IMAGE1D_ARRAY ? 1 : 2],
    };
    return clCreateImage(replay->context, CL_MEM_READ_WRITE | CL_MEM_USE_HOST_PTR, &format, &shape, start, NULL);
}

static bool has_type(const RlReplay *replay, cl_uint index, const char *pattern)
{
    char type[256] = "";
    clGetKernelArgInfo(replay->kernel, index, CL_KERNEL_ARG_TYPE_NAME, sizeof type - 1, type, NULL);
    return g_regex_match_simple(pattern, type, G_REGEX_RAW, 0);
}

static cl_mem new_memory(const RlReplay *replay, cl_uint index)
{
    const RlCapturedArgument *argument = &replay->capture->arguments[index];
    RlRegion *region = &rl_meter()->regions[index];
    char *start = map_contents(replay, argument, region->start);
    if (!start)
        return NULL;
    *region = (RlRegion){start, argument->size, .holds_integers = has_type(replay, index, "^u?(char|short|int|long)")};
    if (argument->kind == RL_ARGUMENT_IMAGE)
        return new_image(replay, argument, start);
    return clCreateBuffer(replay->context, CL_MEM_READ_WRITE | CL_MEM_USE_HOST_PTR, argument->size, start, NULL);
}

/* A value for a parameter that takes a handle is no object that the layer saw being made, unless it is NULL. */
static bool is_usable_value(const RlReplay *replay, cl_uint index, const void *value, size_t size)
{
    cl_kernel_arg_address_qualifier space = CL_KERNEL_ARG_ADDRESS_PRIVATE;
    clGetKernelArgInfo(replay->kernel, index, CL_KERNEL_ARG_ADDRESS_QUALIFIER, sizeof space, &space, NULL);
    if (space == CL_KERNEL_ARG_ADDRESS_PRIVATE)
        return !has_type(replay, index, "^(sampler|image\\w+|queue)_t");
    return size == sizeof(void *) && !*(void *const *)value;
}

/* `memories` has those of the earlier arguments. */
static bool bind(const RlReplay *replay, cl_uint index, cl_mem *memories)
{
    const RlCapturedArgument *argument = &replay->capture->arguments[index];
    const void *value = replay->store + argument->contents;
    cl_sampler sampler;
    switch (argument->kind) {
    case RL_ARGUMENT_VALUE:
        return is_usable_value(replay, index, value, argument->size) &&
               clSetKernelArg(replay->kernel, index, argument->size, value) == CL_SUCCESS;
    case RL_ARGUMENT_LOCAL:
        return clSetKernelArg(replay->kernel, index, argument->size, NULL) == CL_SUCCESS;
    case RL_ARGUMENT_SAMPLER:
        sampler = clCreateSampler(replay->context, argument->sampler.normalized, argument->sampler.addressing,
                                  argument->sampler.filter, NULL);
        return sampler && clSetKernelArg(replay->kernel, index, sizeof(cl_sampler), &sampler) == CL_SUCCESS;
    case RL_ARGUMENT_BUFFER:
    case RL_ARGUMENT_IMAGE:
    case RL_ARGUMENT_ALIAS:
        memories[index] = argument->kind == RL_ARGUMENT_ALIAS ? memories[argument->earlier] : new_memory(replay, index);
        return memories[index] && clSetKernelArg(replay->kernel, index, sizeof(cl_mem), &memories[index]) == CL_SUCCESS;
    default:
        return false;
    }
}

bool rl_replay_bind(const RlReplay *replay, GError **error)
{
    cl_mem memories[RL_CAPTURE_MAX_ARGUMENTS] = {0};
    rl_meter()->region_count = replay->capture->argument_count;
    for (cl_uint i = 0; i < replay->capture->argument_count; i++)
        if (!bind(replay, i, memories))
            return rl_fail(error, RL_ERROR_UNSUPPORTED, "its argument %u is of a kind that cannot be captured", i);
    return true;
}
