#include "import/profiles/metrics.h"

#include <string.h>

/* Of those that are not hardware counters. */
static const char *const names[RL_METRIC_COUNT] = {
    [RL_METRIC_GRID] = "launch__grid_size",
    [RL_METRIC_BLOCK] = "launch__block_size",
    [RL_METRIC_REGISTERS] = "launch__registers_per_thread",
    [RL_METRIC_STATIC_SHARED] = "launch__shared_mem_per_block_static",
    [RL_METRIC_DYNAMIC_SHARED] = "launch__shared_mem_per_block_dynamic",
    [RL_METRIC_DRAM_SHARE] = "dram__throughput.avg.pct_of_peak_sustained_elapsed",
    [RL_METRIC_DRAM_CLOCK] = "dram__cycles_elapsed.avg.per_second",
    [RL_METRIC_DRAM_WIDTH] = "dram__bytes.sum.peak_sustained",
    [RL_METRIC_TENSOR_SHARE] = "sm__pipe_tensor_cycles_active.avg.pct_of_peak_sustained_active",
    [RL_METRIC_COPY_SIZE] = "copy__size",
    [RL_METRIC_COPY_RATE] = "copy__rate",
    [RL_METRIC_THREADS] = "launch__thread_count",
    [RL_METRIC_MATRIX_FP32] = "mfma__flops_fp32",
    [RL_METRIC_READS] = "tcc__reads",
    [RL_METRIC_READS_32] = "tcc__reads_32",
    [RL_METRIC_READS_128] = "tcc__reads_128",
    [RL_METRIC_WRITES] = "tcc__writes",
    [RL_METRIC_WRITES_64] = "tcc__writes_64",
    [RL_METRIC_GPU_UNITS] = "device__attribute_multiprocessor_count",
    [RL_METRIC_GPU_KILOHERTZ] = "device__attribute_clock_rate",
    [RL_METRIC_GPU_MEMORY] = "device__attribute_total_memory",
    [RL_METRIC_GPU_MEMORY_KILOHERTZ] = "device__attribute_memory_clock_rate",
    [RL_METRIC_GPU_MEMORY_BUS] = "device__attribute_global_memory_bus_width",
    [RL_METRIC_GPU_ECC] = "device__attribute_ecc_enabled",
    [RL_METRIC_GPU_MAJOR] = "device__attribute_compute_capability_major",
    [RL_METRIC_GPU_MINOR] = "device__attribute_compute_capability_minor",
};

const char rl_gpu_name_metric[] = "device__attribute_display_name";

int rl_metric_find(const char *name)
{
    for (int metric = RL_COUNTER_COUNT; metric < RL_METRIC_COUNT; metric++)
        if (strcmp(names[metric], name) == 0)
            return metric;
    return rl_counter_find(name);
}

static RlCounterForm form_of(int metric)
{
    if (metric < RL_COUNTER_COUNT)
        return rl_counter_form(metric);
    return metric == RL_METRIC_DRAM_CLOCK ? RL_FORM_PER_SECOND : RL_FORM_SUM;
}

bool rl_metric_is_rate(RlProfilerMetric metric)
{
    return form_of(metric) != RL_FORM_SUM || rl_metric_is_share(metric);
}

bool rl_metric_needs_unit(RlProfilerMetric metric)
{
    /* Nsight Compute prints the rates of tensor operations and of derived counters without a unit. */
    return metric == RL_METRIC_SECONDS || metric == RL_METRIC_CLOCK || metric == RL_METRIC_DRAM_CLOCK ||
           (form_of(metric) == RL_FORM_PER_SECOND && g_str_has_prefix(rl_counter_name(metric), "dram__"));
}

bool rl_metric_is_share(RlProfilerMetric metric)
{
    return metric == RL_METRIC_DRAM_SHARE || metric == RL_METRIC_TENSOR_SHARE;
}

double rl_metrics_get(const RlMetricValues *metrics, const char *name)
{
    const int metric = rl_metric_find(name);
    g_assert(metric >= 0);
    return metrics->at[metric];
}

RlCounts rl_metrics_to_counts(const RlMetricValues *metrics)
{
    RlCounts counts = rl_counters_to_counts(metrics->at, metrics->known);
    if (metrics->known[RL_METRIC_MATRIX_FP32])
        rl_counts_set(&counts, RL_PIPE_TENSOR_FP32, metrics->at[RL_METRIC_MATRIX_FP32]);
    return counts;
}

bool rl_metrics_have(const RlMetricValues *metrics, const char *prefix)
{
    for (int metric = RL_COUNTER_FIRST_LISTED; metric < RL_COUNTER_COUNT; metric++)
        if (metrics->known[metric] && g_str_has_prefix(rl_counter_name(metric), prefix))
            return true;
    return false;
}
