/* What the launcher tells the CUDA module. docs/profile.md lists the lines that come back; times are nanoseconds. */
#pragma once

#include "profile/events.h"

#define RL_CUDA_COLLECTOR "cuda"
typedef enum {
    RL_CUDA_TRACE,
    RL_CUDA_SAMPLE, /* reads the counters on a timer */
    RL_CUDA_COUNT,  /* counts chosen launches exactly, each run once */
    RL_CUDA_REPLAY, /* likewise, but may run them several times */
} RlCudaMode;

/* An RlCudaMode, as a digit. Unset for RL_CUDA_TRACE. */
#define RL_PROFILE_COUNTERS "ROOFLINE_PROFILE_COUNTERS"
/* A shell pattern for the kernels that are never to be counted. */
#define RL_PROFILE_SKIP "ROOFLINE_PROFILE_SKIP"

/* The reason in an `unsampled` event, if CUPTI crashed on the thread that samples. */
#define RL_CUDA_SAMPLING_FAULT "fault"

enum {
    RL_CUDA_RANGES_KEPT = 1 << 18 /* the latest `range` events of a process, to which an activity may refer */
};
