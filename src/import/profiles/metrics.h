/* The profilers' metrics that matter, by number. Values are in base units. */
#pragma once

#include "profile/cuda/counters.h"

typedef enum {
    /* The first are the hardware counters. */
    RL_METRIC_SECONDS = RL_COUNTER_SECONDS,
    RL_METRIC_CYCLES = RL_COUNTER_CYCLES,
    RL_METRIC_CLOCK = RL_COUNTER_CLOCK,
    RL_METRIC_GRID = RL_COUNTER_COUNT,
    RL_METRIC_BLOCK,
    RL_METRIC_REGISTERS,
    RL_METRIC_STATIC_SHARED,
    RL_METRIC_DYNAMIC_SHARED,
    RL_METRIC_DRAM_SHARE, /* of the peak bandwidth */
    RL_METRIC_DRAM_CLOCK,
    RL_METRIC_DRAM_WIDTH,   /* bytes a DRAM cycle */
    RL_METRIC_TENSOR_SHARE, /* of the time that a tensor pipe is busy */
    RL_METRIC_COPY_SIZE,
    RL_METRIC_COPY_RATE,
    /* Only AMD's profilers have these. */
    RL_METRIC_THREADS,
    RL_METRIC_MATRIX_FP32, /* flops */
    RL_METRIC_READS,       /* requests from L2 to memory; then those of them with so many bytes */
    RL_METRIC_READS_32,
    RL_METRIC_READS_128,
    RL_METRIC_WRITES,
    RL_METRIC_WRITES_64,
    /* The rest describe the GPU, not a launch. */
    RL_METRIC_GPU_UNITS,
    RL_METRIC_GPU_KILOHERTZ,
    RL_METRIC_GPU_MEMORY,
    RL_METRIC_GPU_MEMORY_KILOHERTZ,
    RL_METRIC_GPU_MEMORY_BUS,
    RL_METRIC_GPU_ECC,
    RL_METRIC_GPU_MAJOR,
    RL_METRIC_GPU_MINOR,
    RL_METRIC_COUNT,
} RlProfilerMetric;

/* The one metric that matters and is no number. */
extern const char rl_gpu_name_metric[];

/* By Nsight Compute's name, in lower case and under `sm__`; or -1. */
int rl_metric_find(const char *name);

/* Whether its mean over launches is to be weighted by their times. */
bool rl_metric_is_rate(RlProfilerMetric metric);

/* Whether it is a time, or per second, so that a bare number would be a guess. */
bool rl_metric_needs_unit(RlProfilerMetric metric);

bool rl_metric_is_share(RlProfilerMetric metric);

/* The values of one launch, or the means of several. */
typedef struct {
    double at[RL_METRIC_COUNT];
    bool known[RL_METRIC_COUNT];
} RlMetricValues;

static inline void rl_metrics_set(RlMetricValues *metrics, int metric, double value)
{
    metrics->at[metric] = value;
    metrics->known[metric] = true;
}

/* By name, or 0 where it is unknown. */
double rl_metrics_get(const RlMetricValues *metrics, const char *name);

RlCounts rl_metrics_to_counts(const RlMetricValues *metrics);

/* Whether any counter whose name starts so has a value, if only 0. */
bool rl_metrics_have(const RlMetricValues *metrics, const char *prefix);
