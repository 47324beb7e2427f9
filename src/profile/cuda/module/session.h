/* CUPTI's range profiler, around one launch at a time. The caller keeps every other thread out of the driver. */
#pragma once

#include "profile/cuda/module/chooser.h"

#include <cupti.h>

/* Readies the counters of the current context, and says how many single sets they form if those are wanted. */
CUptiResult rl_session_prepare(CUcontext context, CUdevice device, bool single, int *single_sets);

CUptiResult rl_session_begin(CUcontext context, int set);

/* Sends the values. */
RlCounted rl_session_end(RlChoice choice, CUdevice device);

/* Releases the counters, if `context` has them. */
void rl_session_release(CUcontext context);

/* Releases the counters for other processes, and frees memory. */
void rl_session_rest(void);
