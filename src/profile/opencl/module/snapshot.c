#include "profile/opencl/module/snapshot.h"

#include "profile/opencl/module/objects.h"
#include "profile/opencl/module/store.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

static void describe_image(cl_mem image, RlCapturedArgument *captured)
{
    cl_image_format format = {0};
    rl_next.clGetImageInfo(image, CL_IMAGE_FORMAT, sizeof format, &format, NULL);
    const uint64_t type = rl_memory_property(image, CL_MEM_TYPE);
    const uint64_t layers = rl_image_property(image, CL_IMAGE_ARRAY_SIZE);
    const size_t region[] = {
        rl_image_property(image, CL_IMAGE_WIDTH),
        type == CL_MEM_OBJECT_IMAGE1D_ARRAY ? layers : MAX(rl_image_property(image, CL_IMAGE_HEIGHT), 1),
        type == CL_MEM_OBJECT_IMAGE2D_ARRAY ? layers : MAX(rl_image_property(image, CL_IMAGE_DEPTH), 1),
    };
    *captured = (RlCapturedArgument){
        .kind = RL_ARGUMENT_IMAGE,
        .size = rl_image_region_bytes(image, region),
        .image = {type, format.image_channel_order, format.image_channel_data_type, {region[0], region[1], region[2]}},
    };
}

static RlCapturedArgument describe_memory(const RlKernelState *kernel, cl_uint index)
{
    const RlKernelArgument *argument = &kernel->arguments[index];
    void *memory = rl_argument_pointer(argument);
    for (cl_uint earlier = 0; earlier < index; earlier++)
        if (rl_argument_pointer(&kernel->arguments[earlier]) == memory)
            return (RlCapturedArgument){.kind = RL_ARGUMENT_ALIAS, .earlier = earlier};
    RlCapturedArgument captured = {.kind = RL_ARGUMENT_BUFFER, .size = rl_argument_memory_size(argument)};
    if (!argument->is_svm && rl_memory_property(memory, CL_MEM_TYPE) != CL_MEM_OBJECT_BUFFER)
        describe_image(memory, &captured);
    return captured;
}

static RlCapturedArgument describe(const RlKernelState *kernel, cl_uint index)
{
    const RlKernelArgument *argument = &kernel->arguments[index];
    if (rl_argument_memory_size(argument) > 0)
        return describe_memory(kernel, index);
    if (!argument->value)
        return (RlCapturedArgument){.kind = argument->size ? RL_ARGUMENT_LOCAL : RL_ARGUMENT_UNSET,
                                    .size = argument->size};
    RlCapturedArgument captured = {.size = argument->size, .contents = rl_store_add(argument->value, argument->size)};
    if (rl_sampler_describe(rl_argument_pointer(argument), &captured))
        captured.kind = RL_ARGUMENT_SAMPLER;
    else if (captured.contents)
        captured.kind = RL_ARGUMENT_VALUE;
    return captured;
}

static bool is_worth_reading(const RlKernelArgument *argument, const RlCapturedArgument *captured)
{
    const cl_mem_flags unread = CL_MEM_WRITE_ONLY | CL_MEM_HOST_WRITE_ONLY | CL_MEM_HOST_NO_ACCESS;
    if (captured->kind != RL_ARGUMENT_BUFFER && captured->kind != RL_ARGUMENT_IMAGE)
        return false;
    return argument->is_svm || !(rl_memory_property(rl_argument_pointer(argument), CL_MEM_FLAGS) & unread);
}

static cl_int enqueue_read(const RlKernelArgument *argument, const RlCapturedArgument *captured, RlWaitList waits,
                           RlQueued *read)
{
    void *from = rl_argument_pointer(argument), *to = rl_store_at(read->filled);
    if (argument->is_svm)
        return rl_next.clEnqueueSVMMemcpy(read->queue, CL_FALSE, to, from, captured->size, waits.count, waits.events,
                                          &read->event);
    if (captured->kind == RL_ARGUMENT_BUFFER)
        return rl_next.clEnqueueReadBuffer(read->queue, from, CL_FALSE, 0, captured->size, to, waits.count,
                                           waits.events, &read->event);
    const uint64_t *region = captured->image.region;
    return rl_next.clEnqueueReadImage(read->queue, from, CL_FALSE, (const size_t[3]){0},
                                      (const size_t[]){region[0], region[1], region[2]}, 0, 0, to, waits.count,
                                      waits.events, &read->event);
}

/* The smallest of those still `wanted`, or -1. Small buffers hold the sizes and indices that steer a kernel. */
static int find_smallest(const RlCapture *capture, const bool *wanted)
{
    int smallest = -1;
    for (int i = 0; i < (int)capture->argument_count; i++)
        if (wanted[i] && (smallest < 0 || capture->arguments[i].size < capture->arguments[smallest].size))
            smallest = i;
    return smallest;
}

static void read_memories(const RlKernelState *kernel, cl_command_queue queue, RlWaitList waits, RlCapture *capture,
                          RlSnapshot *snapshot)
{
    bool wanted[RL_CAPTURE_MAX_ARGUMENTS] = {0};
    for (cl_uint i = 0; i < kernel->argument_count; i++)
        wanted[i] = is_worth_reading(&kernel->arguments[i], &capture->arguments[i]);
    size_t allowance = rl_store_data_allowance();
    for (int i; (i = find_smallest(capture, wanted)) >= 0 && capture->arguments[i].size <= allowance;) {
        RlCapturedArgument *captured = &capture->arguments[i];
        wanted[i] = false;
        allowance -= captured->size;
        RlQueued read = {"pause", queue, .bytes = captured->size, .filled = rl_store_reserve_data(captured->size)};
        if (!read.filled || enqueue_read(&kernel->arguments[i], captured, waits, &read) != CL_SUCCESS)
            continue;
        rl_queued_follow(&read, CL_SUCCESS, &snapshot->events[snapshot->count++]);
        captured->contents = read.filled;
    }
}

RlSnapshot rl_snapshot_take(const RlKernelState *kernel, const RlQueued *launch, RlWaitList waits)
{
    const size_t size = sizeof(RlCapture) + kernel->argument_count * sizeof(RlCapturedArgument);
    RlCapture *capture = kernel->argument_count <= RL_CAPTURE_MAX_ARGUMENTS ? calloc(1, size) : NULL;
    RlSnapshot snapshot = {.events = calloc(waits.count + RL_CAPTURE_MAX_ARGUMENTS, sizeof(cl_event))};
    if (capture && snapshot.events) {
        for (; snapshot.count < waits.count; snapshot.count++)
            snapshot.events[snapshot.count] = waits.events[snapshot.count];
        snapshot.first_read = snapshot.count;
        *capture = (RlCapture){kernel->program, rl_store_add_text(kernel->name), launch->range, kernel->argument_count};
        for (cl_uint i = 0; i < kernel->argument_count; i++)
            capture->arguments[i] = describe(kernel, i);
        read_memories(kernel, launch->queue, waits, capture, &snapshot);
        snapshot.capture = capture->name ? rl_store_add(capture, size) : 0;
    }
    free(capture);
    return snapshot;
}

void rl_snapshot_clear(RlSnapshot *snapshot)
{
    for (cl_uint i = snapshot->first_read; i < snapshot->count; i++)
        rl_next.clReleaseEvent(snapshot->events[i]);
    free(snapshot->events);
}
