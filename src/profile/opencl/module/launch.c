/* The launch of a kernel. */
#include "profile/opencl/module/devices.h"
#include "profile/opencl/module/snapshot.h"
#include "profile/opencl/module/variants.h"
#include "profile/sender.h"

static RlNdRange make_range(cl_uint dimensions, const size_t *offset, const size_t *global, const size_t *local)
{
    RlNdRange range = {.dimensions = dimensions};
    for (cl_uint i = 0; i < 3; i++) {
        range.offset[i] = offset && i < dimensions ? offset[i] : 0;
        range.global[i] = i < dimensions ? global[i] : 1;
        range.local[i] = !local ? 0 : i < dimensions ? local[i] : 1;
    }
    return range;
}

/* Adds what the kernel itself fixes: its local memory, and the size of its work-groups if it requires one. */
static void ask_driver(cl_kernel kernel, cl_device_id device, RlQueued *launch)
{
    rl_next.clGetKernelWorkGroupInfo(kernel, device, CL_KERNEL_LOCAL_MEM_SIZE, sizeof launch->local_bytes,
                                     &launch->local_bytes, NULL);
    if (launch->local_bytes == 1) /* NVIDIA's answer for none */
        launch->local_bytes = 0;
    if (launch->range.local[0])
        return;
    size_t required[3] = {0};
    rl_next.clGetKernelWorkGroupInfo(kernel, device, CL_KERNEL_COMPILE_WORK_GROUP_SIZE, sizeof required, required,
                                     NULL);
    for (int i = 0; i < 3; i++)
        launch->range.local[i] = required[i];
}

static void announce(RlKernelState *state)
{
    rl_commands_connect();
    if (!state->is_announced)
        RL_SEND("name", state->name, state->number, state->program != 0);
    state->is_announced = true;
}

/* Fills in `launch` and, if it is to be captured, replaces `waits`. */
static RlSnapshot prepare(cl_kernel kernel, RlQueued *launch, RlWaitList *waits)
{
    RlKernelState *state = rl_kernel_find(kernel);
    cl_device_id device = rl_queue_device(launch->queue);
    const uint64_t *global = launch->range.global;
    if (!state || !device || global[0] * global[1] * global[2] == 0 || (waits->count > 0) != (waits->events != NULL))
        return (RlSnapshot){0};
    announce(state);
    ask_driver(kernel, device, launch);
    launch->word = "kernel";
    launch->kernel = state->number;
    if (!rl_variant_choose(state, launch))
        return (RlSnapshot){0};
    const RlSnapshot snapshot = rl_snapshot_take(state, launch, *waits);
    launch->capture = snapshot.capture;
    if (snapshot.count > 0)
        *waits = (RlWaitList){snapshot.count, snapshot.events};
    return snapshot;
}

static cl_int conclude(const RlQueued *launch, RlSnapshot *snapshot, cl_int status, cl_event *event)
{
    if (launch->capture && status != CL_SUCCESS)
        rl_variant_retry(launch);
    rl_snapshot_clear(snapshot);
    return rl_queued_follow(launch, status, event);
}

cl_int rl_clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions, const size_t *offset,
                                 const size_t *global, const size_t *local, cl_uint wait_count,
                                 const cl_event *wait_events, cl_event *event)
{
    RlWaitList waits = {wait_count, wait_events};
    RlQueued launch = {.queue = queue};
    if (global && dimensions >= 1 && dimensions <= 3)
        launch.range = make_range(dimensions, offset, global, local);
    RlSnapshot snapshot = prepare(kernel, &launch, &waits);
    const cl_int status = rl_next.clEnqueueNDRangeKernel(queue, kernel, dimensions, offset, global, local, waits.count,
                                                         waits.events, &launch.event);
    return conclude(&launch, &snapshot, status, event);
}

cl_int rl_clEnqueueTask(cl_command_queue queue, cl_kernel kernel, cl_uint wait_count, const cl_event *wait_events,
                        cl_event *event)
{
    const size_t one = 1;
    RlWaitList waits = {wait_count, wait_events};
    RlQueued launch = {.queue = queue, .range = make_range(1, NULL, &one, &one)};
    RlSnapshot snapshot = prepare(kernel, &launch, &waits);
    const cl_int status = rl_next.clEnqueueTask(queue, kernel, waits.count, waits.events, &launch.event);
    return conclude(&launch, &snapshot, status, event);
}
