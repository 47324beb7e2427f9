/* Every queue gets profiling. One that was made without it goes on looking so to the program. */
#include "profile/gpu_use.h"
#include "profile/opencl/module/layer.h"
#include "profile/opencl/module/map.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAX_PROPERTIES = 64
};

/* What the program asked for, with its final 0. */
typedef struct {
    size_t count;
    cl_queue_properties list[];
} Asked;

/* Asked, for each queue whose profiling is ours. Events outlive their queue, so an entry stays until its handle is
 * used again. */
static RlMap disguised;

static size_t count_properties(const cl_queue_properties *list)
{
    size_t count = 0;
    while (list && list[count])
        count += 2;
    return list ? count + 1 : 0;
}

static cl_command_queue remember(cl_command_queue queue, bool is_disguised, const cl_queue_properties *list)
{
    if (!queue)
        return NULL;
    rl_announce_gpu_use();
    free(rl_map_take(&disguised, rl_key_of(queue)).pointer);
    const size_t count = count_properties(list);
    Asked *asked = is_disguised ? malloc(sizeof *asked + count * sizeof *list) : NULL;
    if (!asked)
        return queue;
    asked->count = count;
    if (list)
        memcpy(asked->list, list, count * sizeof *list);
    rl_map_put(&disguised, (RlMapEntry){rl_key_of(queue), 1, .pointer = asked});
    return queue; /* NOLINT(clang-analyzer-unix.Malloc): the map holds it */
}

static bool needs_profiling(cl_command_queue_properties flags)
{
    return !(flags & (CL_QUEUE_PROFILING_ENABLE | CL_QUEUE_ON_DEVICE));
}

cl_command_queue rl_clCreateCommandQueue(cl_context context, cl_device_id device, cl_command_queue_properties flags,
                                         cl_int *status)
{
    cl_command_queue queue =
        needs_profiling(flags)
            ? rl_next.clCreateCommandQueue(context, device, flags | CL_QUEUE_PROFILING_ENABLE, status)
            : NULL;
    return remember(queue ? queue : rl_next.clCreateCommandQueue(context, device, flags, status), queue, NULL);
}

/* False if the list needs no change. `changed` starts as zeros. */
static bool add_profiling(const cl_queue_properties *list, cl_queue_properties changed[MAX_PROPERTIES])
{
    const size_t count = count_properties(list);
    if (count + 2 > MAX_PROPERTIES)
        return false;
    if (list)
        memcpy(changed, list, count * sizeof *list);
    size_t at = 0;
    while (changed[at] && changed[at] != CL_QUEUE_PROPERTIES)
        at += 2;
    const cl_command_queue_properties flags = changed[at + 1];
    changed[at] = CL_QUEUE_PROPERTIES;
    changed[at + 1] = flags | CL_QUEUE_PROFILING_ENABLE;
    return needs_profiling(flags);
}

cl_command_queue rl_clCreateCommandQueueWithProperties(cl_context context, cl_device_id device,
                                                       const cl_queue_properties *list, cl_int *status)
{
    cl_queue_properties changed[MAX_PROPERTIES] = {0};
    cl_command_queue queue = add_profiling(list, changed)
                                 ? rl_next.clCreateCommandQueueWithProperties(context, device, changed, status)
                                 : NULL;
    return remember(queue ? queue : rl_next.clCreateCommandQueueWithProperties(context, device, list, status), queue,
                    list);
}

static cl_int give_properties(cl_command_queue queue, const Asked *asked, size_t size, void *value, size_t *size_out)
{
    size_t bytes = 0;
    const cl_int status = rl_next.clGetCommandQueueInfo(queue, CL_QUEUE_PROPERTIES_ARRAY, 0, NULL, &bytes);
    if (status != CL_SUCCESS)
        return status;
    bytes = bytes > 0 ? asked->count * sizeof *asked->list : 0;
    if (value && size < bytes)
        return CL_INVALID_VALUE;
    if (value)
        memcpy(value, asked->list, bytes);
    if (size_out)
        *size_out = bytes;
    return CL_SUCCESS;
}

cl_int rl_clGetCommandQueueInfo(cl_command_queue queue, cl_command_queue_info property, size_t size, void *value,
                                size_t *size_out)
{
    const Asked *asked = rl_map_get(&disguised, rl_key_of(queue)).pointer;
    if (asked && property == CL_QUEUE_PROPERTIES_ARRAY)
        return give_properties(queue, asked, size, value, size_out);
    const cl_int status = rl_next.clGetCommandQueueInfo(queue, property, size, value, size_out);
    if (asked && property == CL_QUEUE_PROPERTIES && status == CL_SUCCESS && value)
        *(cl_command_queue_properties *)value &= ~(cl_command_queue_properties)CL_QUEUE_PROFILING_ENABLE;
    return status;
}

cl_int rl_clGetEventProfilingInfo(cl_event event, cl_profiling_info property, size_t size, void *value,
                                  size_t *size_out)
{
    cl_command_queue queue = NULL;
    rl_next.clGetEventInfo(event, CL_EVENT_COMMAND_QUEUE, sizeof(cl_command_queue), &queue, NULL);
    if (rl_map_get(&disguised, rl_key_of(queue)).pointer)
        return CL_PROFILING_INFO_NOT_AVAILABLE;
    return rl_next.clGetEventProfilingInfo(event, property, size, value, size_out);
}
