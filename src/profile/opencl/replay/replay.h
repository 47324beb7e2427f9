/* A captured launch on Oclgrind's device, of which any work-group or work-item can be run alone. */
#pragma once

#include "core/error.h"
#include "profile/opencl/replay/meter.h"

#define CL_TARGET_OPENCL_VERSION 120
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include <CL/cl.h>

typedef struct {
    int store_file;
    const char *store;
    const RlCapture *capture;
    RlNdRange range; /* the capture's, with a size of work-groups */
    cl_device_id device;
    cl_context context;
    cl_command_queue queue;
    cl_kernel kernel;
} RlReplay;

/* Ways to compile a kernel, in the order in which they are tried. */
typedef enum {
    RL_BUILD_PLAIN,       /* as OpenCL C 1.2, which Oclgrind runs best */
    RL_BUILD_UNOPTIMISED, /* without the instructions that an optimiser adds and Oclgrind may not know */
    RL_BUILD_VERSION_2,
    RL_BUILD_COUNT,
} RlBuild;

/* Sets `kernel`. Its work-item functions answer for the whole range, whatever part of it is enqueued. */
bool rl_replay_build(RlReplay *replay, RlBuild build, GError **error);

/* Sets the kernel's arguments, and the meter's regions. */
bool rl_replay_bind(const RlReplay *replay, GError **error);

/* Puts every region back as it was captured, or to zeros where it was not. */
void rl_replay_reset(const RlReplay *replay);
