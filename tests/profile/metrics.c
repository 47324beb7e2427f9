/* Against CUPTI's own tables, which need no GPU. */
#include "profile/cuda/module/metrics.h"
#include "profile/cuda/counters.h"
#include "profile/cuda/loads.h"
#include "tests/support/support.h"

#include <cupti_range_profiler.h>

typedef struct {
    const RlMetricSet *first, *last;
} Sets;

/* What follows if each counter of the sets reads 1000. */
static RlCounts counts_of(Sets sets)
{
    double values[RL_COUNTER_COUNT] = {0};
    bool known[RL_COUNTER_COUNT] = {0};
    for (const RlMetricSet *set = sets.first; set <= sets.last; set++)
        for (size_t i = 0; i < set->count; i++) {
            const int counter = rl_counter_find(set->names[i]);
            g_assert_cmpint(counter, >=, 0);
            values[counter] = 1000;
            known[counter] = true;
        }
    return rl_counters_to_counts(values, known);
}

static void assert_covers_the_roofline(Sets sets)
{
    const RlCounts counts = counts_of(sets);
    const double *totals = counts.totals;
    g_assert_true(rl_counts_are_complete(&counts));
    g_assert_true(totals[RL_TOTAL_DRAM_READ] > 0 && totals[RL_TOTAL_DRAM_WRITTEN] > 0 && totals[RL_TOTAL_L1] > 0 &&
                  totals[RL_TOTAL_L2] > 0 && counts.seconds > 0);
    g_assert_true(totals[RL_PIPE_FP64] > 0 && totals[RL_PIPE_FP32] > 0);
    g_assert_cmpfloat(totals[RL_PIPE_TENSOR_FP16], >, 0);
}

static bool has_counter(Sets sets, const char *part)
{
    for (const RlMetricSet *set = sets.first; set <= sets.last; set++)
        for (size_t i = 0; i < set->count; i++)
            if (strstr(set->names[i], part))
                return true;
    return false;
}

static void chip_offers_the_counters(const void *chip)
{
    static RlChipMetrics metrics;
    if (rl_metrics_open(&metrics, chip) == CUPTI_ERROR_INVALID_CHIP_NAME) {
        g_test_skip("this CUPTI does not know the chip");
    } else {
        g_assert_cmpuint(metrics.sets[0].config_size, >, 0);
        assert_covers_the_roofline((Sets){metrics.sets, metrics.sets});
        g_assert_cmpint(rl_metrics_split(&metrics, chip), ==, CUPTI_SUCCESS);
        assert_covers_the_roofline((Sets){metrics.sets + 1, metrics.sets + metrics.single_sets});
        const Sets all = {metrics.sets, metrics.sets + metrics.single_sets};
        g_assert_cmpint(counts_of(all).totals[RL_PIPE_TENSOR_FP4] > 0, ==, g_str_has_prefix(chip, "GB"));
        g_assert_cmpint(has_counter(all, "sysmem"), ==, g_str_has_suffix(chip, "B")); /* the integrated chips */
        const RlCounts first = counts_of((Sets){metrics.sets + 1, metrics.sets + 1});
        g_assert_true(rl_counts_have_bytes(&first));
    }
    rl_metrics_close(&metrics);
}

static void assert_can_be_sampled(const char *chip)
{
    RlSampledMetrics metrics;
    const CUptiResult result = rl_metrics_choose_sampled(&metrics, chip);
    g_test_message("%s", chip);
    g_assert_cmpint(result, ==, g_str_has_prefix(chip, "GV") ? CUPTI_ERROR_NOT_SUPPORTED : CUPTI_SUCCESS);
    RlCudaChannels channels = {0};
    for (size_t i = 0; i < metrics.set.count; i++)
        rl_cuda_channels_add(&channels, metrics.set.names[i], 1);
    const double *weights = channels.weights;
    if (result == CUPTI_SUCCESS) {
        g_assert_cmpuint(metrics.set.passes, ==, 1);
        g_assert_true(weights[RL_CHANNEL_L2] > 0 && weights[RL_CHANNEL_FP32] > 0 && weights[RL_CHANNEL_TENSOR] > 0);
        const bool is_integrated = g_str_has_suffix(chip, "B");
        g_assert_true(is_integrated || (weights[RL_CHANNEL_DRAM_READ] > 0 && weights[RL_CHANNEL_DRAM_WRITTEN] > 0));
        g_assert_true(!g_str_has_suffix(chip, "100") || weights[RL_CHANNEL_FP64] > 0);
    }
    rl_metrics_close_sampled(&metrics);
}

static void every_known_chip_can_be_sampled(void)
{
    RL_CUPTI_PARAMS(CUpti_Profiler_Host_GetSupportedChips, chips);
    g_assert_cmpint(cuptiProfilerHostGetSupportedChips(&chips), ==, CUPTI_SUCCESS);
    g_assert_cmpuint(chips.numChips, >, 10);
    for (size_t i = 0; i < chips.numChips; i++)
        assert_can_be_sampled(chips.ppChipNames[i]);
}

static void works_outside_the_loaders_path(void)
{
    g_autofree char *output = test_output_without_library_paths("/metrics/GH100");
    assert_contains(output, "\nok 1 /metrics/GH100\n");
}

/* These three have grown since CUDA 12.6. */
static void structures_have_their_oldest_sizes(void)
{
    RL_CUPTI_PARAMS(CUpti_Profiler_Host_Initialize, host);
    RL_CUPTI_PARAMS(CUpti_Profiler_Host_GetMetricProperties, properties);
    RL_CUPTI_PARAMS(CUpti_RangeProfiler_Enable, enable);
    g_assert_cmpuint(host.structSize, ==, 48);
    g_assert_cmpuint(properties.structSize, ==, 60);
    g_assert_cmpuint(enable.structSize, ==, 32);
}

int main(int argc, char **argv)
{
    static const char *const chips[] = {"TU104", "GA100", "GA102", "AD102", "GH100", "GB100",
                                        "GB110", "GB202", "GA10B", "GB10B", "GB20B"};
    test_init(&argc, &argv);
    rl_metrics_load();
    for (size_t i = 0; i < G_N_ELEMENTS(chips); i++) {
        g_autofree char *path = g_strconcat("/metrics/", chips[i], NULL);
        g_test_add_data_func(path, chips[i], chip_offers_the_counters);
    }
    g_test_add_func("/metrics/sampled", every_known_chip_can_be_sampled);
    g_test_add_func("/metrics/outside-the-loaders-path", works_outside_the_loaders_path);
    g_test_add_func("/metrics/oldest-sizes", structures_have_their_oldest_sizes);
    return g_test_run();
}
