#include "profile/cuda/module/metrics.h"

#include "os/beside.h"
#include "profile/cuda/module/trim.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

static const struct {
    const char *name, *total;
    int choice;
} counters[] = {
#define RL_COUNTER(name, total, weight, choice) {name ".sum", #total, choice},
#include "profile/cuda/counters.def"
#undef RL_COUNTER
};

static const struct {
    const char *name;
    RlChannel channel;
} sampled[] = {
#define RL_SAMPLED(name, channel, weight) {name ".sum", RL_CHANNEL_##channel},
#include "profile/cuda/sampled.def"
#undef RL_SAMPLED
};

/* CUPTI has tables of its own for each way of reading a chip's counters. */
typedef struct {
    const char *chip;
    CUpti_ProfilerType type;
} Tables;

enum {
    COUNTER_COUNT = sizeof counters / sizeof *counters
};

static void load_tables(void)
{
    /* With the binding that CUPTI gives it. CUPTI never opens libnvperf_target, which would take 100 MB more. */
    rl_os_load_beside((void (*)(void))cuptiProfilerHostInitialize, "libnvperf_host.so", true);
    RL_CUPTI_PARAMS(CUpti_Profiler_Host_GetSupportedChips, chips);
    if (cuptiProfilerHostGetSupportedChips(&chips) == CUPTI_SUCCESS)
        rl_trim_zeros("libnvperf_host");
}

void rl_metrics_load(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load_tables);
}

static CUptiResult open_host(Tables tables, CUpti_Profiler_Host_Object **host)
{
    RL_CUPTI_PARAMS(CUpti_Profiler_Host_Initialize, open, .profilerType = tables.type, .pChipName = tables.chip);
    const CUptiResult result = cuptiProfilerHostInitialize(&open);
    *host = open.pHostObject;
    return result;
}

static void close_host(CUpti_Profiler_Host_Object *host)
{
    RL_CUPTI_PARAMS(CUpti_Profiler_Host_Deinitialize, close, .pHostObject = host);
    if (host)
        cuptiProfilerHostDeinitialize(&close);
}

/* Makes the set's configuration, and counts its passes. */
static CUptiResult configure(RlMetricSet *set, Tables tables)
{
    CUpti_Profiler_Host_Object *host;
    CUptiResult result = open_host(tables, &host);
    RL_CUPTI_PARAMS(CUpti_Profiler_Host_ConfigAddMetrics, add, .pHostObject = host, .ppMetricNames = set->names,
                    .numMetrics = set->count);
    RL_CUPTI_PARAMS(CUpti_Profiler_Host_GetConfigImageSize, size, .pHostObject = host);
    result = result ? result : cuptiProfilerHostConfigAddMetrics(&add);
    result = result ? result : cuptiProfilerHostGetConfigImageSize(&size);
    free(set->config);
    set->config_size = size.configImageSize;
    set->config = malloc(set->config_size + 1);
    RL_CUPTI_PARAMS(CUpti_Profiler_Host_GetConfigImage, image, .pHostObject = host, .configImageSize = set->config_size,
                    .pConfigImage = set->config);
    RL_CUPTI_PARAMS(CUpti_Profiler_Host_GetNumOfPasses, count, .configImageSize = set->config_size,
                    .pConfigImage = set->config);
    result = result ? result : cuptiProfilerHostGetConfigImage(&image);
    result = result ? result : cuptiProfilerHostGetNumOfPasses(&count);
    set->passes = count.numOfPasses;
    close_host(host);
    return result;
}

static bool is_offered(CUpti_Profiler_Host_Object *host, const char *name)
{
    RL_CUPTI_PARAMS(CUpti_Profiler_Host_GetMetricProperties, properties, .pHostObject = host, .pMetricName = name);
    return cuptiProfilerHostGetMetricProperties(&properties) == CUPTI_SUCCESS;
}

CUptiResult rl_metrics_open(RlChipMetrics *metrics, const char *chip)
{
    *metrics = (RlChipMetrics){0};
    const Tables tables = {chip, CUPTI_PROFILER_TYPE_RANGE_PROFILER};
    const CUptiResult result = open_host(tables, &metrics->host);
    RlMetricSet *set = &metrics->sets[0];
    int last = -1; /* the rows of a total are neighbours */
    for (int i = 0; !result && i < COUNTER_COUNT && set->count < RL_METRICS_MAX; i++) {
        const bool is_covered = last >= 0 && strcmp(counters[last].total, counters[i].total) == 0 &&
                                counters[last].choice != counters[i].choice;
        if (!is_covered && is_offered(metrics->host, counters[i].name))
            set->names[set->count++] = counters[last = i].name;
    }
    return result ? result : configure(set, tables);
}

static bool fits(const RlMetricSet *set, const char *name, Tables tables)
{
    RlMetricSet trial = *set;
    trial.config = NULL;
    trial.names[trial.count++] = name;
    const bool is_single = configure(&trial, tables) == CUPTI_SUCCESS && trial.passes == 1;
    free(trial.config);
    return is_single;
}

/* The first set that has room. False for a counter that takes several passes by itself. */
static bool place(RlChipMetrics *metrics, const char *name, Tables tables)
{
    for (int i = 1; i <= metrics->single_sets + 1 && i < RL_CHOOSER_MAX_SETS; i++) {
        RlMetricSet *set = &metrics->sets[i];
        if (fits(set, name, tables)) {
            set->names[set->count++] = name;
            metrics->single_sets += i > metrics->single_sets;
            return true;
        }
    }
    return false;
}

CUptiResult rl_metrics_split(RlChipMetrics *metrics, const char *chip)
{
    const Tables tables = {chip, CUPTI_PROFILER_TYPE_RANGE_PROFILER};
    /* From the end, so that the first set has the bytes: a kernel that runs once gets no other. */
    int placed = -1;
    for (int end = COUNTER_COUNT, start; end > 0; end = start) {
        for (start = end - 1; start > 0 && strcmp(counters[start - 1].total, counters[start].total) == 0;)
            start--;
        for (int i = start; i < end; i++)
            if ((placed < start || placed >= end || counters[placed].choice == counters[i].choice) &&
                is_offered(metrics->host, counters[i].name) && place(metrics, counters[i].name, tables))
                placed = i;
    }
    CUptiResult result = metrics->single_sets ? CUPTI_SUCCESS : CUPTI_ERROR_NOT_SUPPORTED;
    for (int i = 1; !result && i <= metrics->single_sets; i++)
        result = configure(&metrics->sets[i], tables);
    return result;
}

uint32_t rl_metrics_needless_sets(const RlChipMetrics *metrics, int set, const double *values)
{
    bool is_without_tensors = false;
    for (size_t i = 0; i < metrics->sets[set].count; i++)
        is_without_tensors |= strstr(metrics->sets[set].names[i], "inst_executed_pipe_tensor") && values[i] == 0;
    uint32_t needless = 0;
    for (int other = 1; is_without_tensors && other <= metrics->single_sets; other++) {
        bool is_all_tensors = true;
        for (size_t i = 0; i < metrics->sets[other].count; i++)
            is_all_tensors &= strstr(metrics->sets[other].names[i], "ops_path_tensor") != NULL;
        needless |= (uint32_t)is_all_tensors << other;
    }
    return needless;
}

void rl_metrics_close(RlChipMetrics *metrics)
{
    for (int i = 0; i < RL_CHOOSER_MAX_SETS; i++)
        free(metrics->sets[i].config);
    close_host(metrics->host);
    *metrics = (RlChipMetrics){0};
}

CUptiResult rl_metrics_choose_sampled(RlSampledMetrics *metrics, const char *chip)
{
    *metrics = (RlSampledMetrics){0};
    const Tables tables = {chip, CUPTI_PROFILER_TYPE_PM_SAMPLING};
    const CUptiResult result = open_host(tables, &metrics->host);
    bool is_taken[RL_CHANNEL_COUNT] = {0};
    for (size_t i = 0; !result && i < sizeof sampled / sizeof *sampled; i++) {
        const RlChannel channel = sampled[i].channel;
        if (is_taken[channel] || !is_offered(metrics->host, sampled[i].name) ||
            !fits(&metrics->set, sampled[i].name, tables))
            continue;
        is_taken[channel] = true;
        metrics->channels[metrics->set.count] = channel;
        metrics->set.names[metrics->set.count++] = sampled[i].name;
    }
    if (result)
        return result;
    return is_taken[RL_CHANNEL_CYCLES] && is_taken[RL_CHANNEL_BUSY] ? configure(&metrics->set, tables)
                                                                    : CUPTI_ERROR_NOT_SUPPORTED;
}

void rl_metrics_close_sampled(RlSampledMetrics *metrics)
{
    free(metrics->set.config);
    close_host(metrics->host);
    *metrics = (RlSampledMetrics){0};
}
