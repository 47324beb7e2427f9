/* The counters that a chip offers, in the sets of chooser.h and for sampling. Needs no GPU. */
#pragma once

#include "profile/cuda/module/chooser.h"
#include "profile/cuda/module/params.h"
#include "profile/sampling/sample.h"

#include <cupti_profiler_host.h>

enum {
    RL_METRICS_MAX = 48
};

typedef struct {
    const char *names[RL_METRICS_MAX];
    size_t count;
    uint8_t *config;
    size_t config_size;
    size_t passes;
} RlMetricSet;

typedef struct {
    CUpti_Profiler_Host_Object *host;
    RlMetricSet sets[RL_CHOOSER_MAX_SETS];
    int single_sets; /* 0 until rl_metrics_split() */
} RlChipMetrics;

/* The counters that are read together on a timer. */
typedef struct {
    CUpti_Profiler_Host_Object *host;
    RlMetricSet set;
    RlChannel channels[RL_CHANNEL_COUNT]; /* of each name in the set */
} RlSampledMetrics;

/* Loads CUPTI's tables of metrics, once. Best done before the program has grown: it needs 110 MB for a moment. */
void rl_metrics_load(void);

/* Fills set 0. `chip` is a name such as "GH100". */
CUptiResult rl_metrics_open(RlChipMetrics *metrics, const char *chip);

/* Splits set 0 into sets of one pass each. */
CUptiResult rl_metrics_split(RlChipMetrics *metrics, const char *chip);

/* A bit for each single set that would count nothing, given the `values` of `set`. */
uint32_t rl_metrics_needless_sets(const RlChipMetrics *metrics, int set, const double *values);

void rl_metrics_close(RlChipMetrics *metrics);

/* Fails for a chip that cannot tell when it is busy. */
CUptiResult rl_metrics_choose_sampled(RlSampledMetrics *metrics, const char *chip);

void rl_metrics_close_sampled(RlSampledMetrics *metrics);
