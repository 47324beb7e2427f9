/* Commands in flight. Each is sent to the launcher once its event is complete. The layer never waits for one: it looks
 * when the program has waited, when many have gathered, and at exit. */
#pragma once

#include "profile/opencl/capture.h"
#include "profile/opencl/module/layer.h"

#include <stddef.h>

typedef struct {
    const char *word; /* of its line, or NULL if it moves nothing */
    cl_command_queue queue;
    cl_event event;         /* the layer's own reference */
    uint64_t blocked_since; /* rl_blocking_from() */

    /* Of a copy. */
    uint64_t bytes;
    bool is_pinned;
    RlStoreOffset filled; /* the data in the store that it writes */

    /* Of a kernel. */
    uint64_t kernel; /* the number of its name; never 0 */
    RlNdRange range;
    uint64_t local_bytes, shape, variant;
    RlStoreOffset capture;
} RlQueued;

/* The host's time if a call is about to block, else 0. */
uint64_t rl_blocking_from(cl_bool blocking);

/* Connects to the launcher, once. That is left until it is needed, since a program may list devices and then fork. */
void rl_commands_connect(void);

/* Follows a command that the driver answered with `status`, and gives the program its event if it is `wanted`.
 * Returns `status`. */
cl_int rl_queued_follow(const RlQueued *command, cl_int status, cl_event *wanted);
