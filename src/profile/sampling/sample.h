/* What a device's counters gained between two readings, in no vendor's terms. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef enum {
    /* The work, which is shared out among kernels. */
    RL_CHANNEL_DRAM_READ, /* bytes */
    RL_CHANNEL_DRAM_WRITTEN,
    RL_CHANNEL_L2,
    RL_CHANNEL_FP32, /* cycles for which that pipe of every unit would have been full */
    RL_CHANNEL_FP64,
    RL_CHANNEL_TENSOR,
    RL_CHANNEL_TENSOR_INTEGER, /* a part of the one before */
    RL_WORK_CHANNELS,

    /* What tells whose work it was, in cycles of any one clock. */
    RL_CHANNEL_CYCLES = RL_WORK_CHANNELS,
    RL_CHANNEL_BUSY,      /* with any process's kernels */
    RL_CHANNEL_SWITCHING, /* from one process to another */
    RL_CHANNEL_COUNT,
} RlChannel;

typedef struct {
    uint64_t start, end; /* nanoseconds, close to the clock of the activities */
    float values[RL_CHANNEL_COUNT];
} RlSample;

static inline double rl_sample_busy_share(const RlSample *sample)
{
    return sample->values[RL_CHANNEL_BUSY] / sample->values[RL_CHANNEL_CYCLES];
}
