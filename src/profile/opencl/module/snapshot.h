/* Captures a launch. Its buffers are read by commands in its own queue, so the host never waits for them. */
#pragma once

#include "profile/opencl/module/commands.h"
#include "profile/opencl/module/kernels.h"

/* The events that a command waits for. */
typedef struct {
    cl_uint count;
    const cl_event *events;
} RlWaitList;

typedef struct {
    RlStoreOffset capture; /* or 0 */
    /* What the launch must wait for: the program's own events, then the reads, which are the snapshot's to release. */
    cl_event *events;
    cl_uint first_read, count;
} RlSnapshot;

/* `waits` must be a valid list. */
RlSnapshot rl_snapshot_take(const RlKernelState *kernel, const RlQueued *launch, RlWaitList waits);

/* Once the launch is enqueued. */
void rl_snapshot_clear(RlSnapshot *snapshot);
