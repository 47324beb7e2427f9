/* The access-pattern table: the bandwidth of a plain copy, by element, order and shape of block. */
#include "probes/check.h"
#include "probes/roofs.h"
#include "probes/steps.h"

typedef struct {
    int words, order;
    bool atomic;
    uint32_t block[2]; /* a height of 0 makes the whole launch one row */
} Pattern;

static void measure(RlBench *bench, const char *name, Pattern pattern)
{
    /* A power of two, so that every shape divides it, and few enough rows for a grid. */
    size_t size = (size_t)1 << (g_bit_storage(MIN(bench->size, 1U << 30)) - 1), elements = size / 4 / pattern.words;
    size_t width = pattern.block[1] ? MAX(elements / 16384, MIN(4096, elements / 64)) : elements;
    RlProbeTask task = {
        .spec = {"pattern",
                 .defines = {{"WORDS", pattern.words}, {"ORDER", pattern.order}, {"ATOMIC", pattern.atomic}}},
        .grid = {(uint32_t)(width / pattern.block[0]), (uint32_t)(elements / width / rl_extent(pattern.block[1]))},
        .block = {pattern.block[0], pattern.block[1]},
        .size = size,
        .rounds = 1,
    };
    RlSampling sampling = {.count = 1, .tolerance = 0.01, .patience = 0.03, .least = 2, .warm = true, .peak = true};
    RlSampled sampled;
    GError *error = NULL;
    double rate = rl_check_task(bench, &task, &error)
                      ? rl_time_task(bench, &task, RL_REPEAT_PASSES, &sampling, &sampled, &error)
                      : 0;
    if (rate == 0) {
        rl_bench_skip(bench, name, &error);
        return;
    }
    rl_device_add_pattern(bench->device, name, rl_bench_round(rate));
    if (sampled.disturbed)
        rl_device_set_note(bench->device, "patterns", "disturbed");
}

bool rl_probe_patterns(RlBench *bench, GError **error)
{
    (void)error;
    static const uint32_t shapes[][2] = {{64, 1},  {64, 2}, {64, 4},  {32, 2}, {16, 4},
                                         {16, 16}, {8, 8},  {256, 1}, {1, 64}};
    uint32_t row = bench->info->is_cpu ? 256 : bench->block;
    measure(bench, "1-D, 32-bit, fast path", (Pattern){1, .block = {row}});
    measure(bench, "1-D, 32-bit, complete path", (Pattern){1, .atomic = true, .block = {row}});
    measure(bench, "1-D, 128-bit", (Pattern){4, .block = {row}});
    for (int words = 1; words <= 4; words *= 4) {
        for (size_t i = 0; i < G_N_ELEMENTS(shapes); i++) {
            g_autofree char *name = g_strdup_printf("2-D, %d-bit, group %ux%u", 32 * words, shapes[i][0], shapes[i][1]);
            measure(bench, name, (Pattern){words, .block = {shapes[i][0], shapes[i][1]}});
        }
    }
    measure(bench, "uncoalesced", (Pattern){1, RL_ORDER_ROTATED, .block = {row}});
    measure(bench, "split", (Pattern){1, RL_ORDER_SPLIT, .block = {row}});

    double with = rl_roofs_best(bench, RL_KEY_SHARED_CONFLICTS, NULL, NULL);
    double without = rl_roofs_best(bench, RL_KEY_SHARED_READ, NULL, NULL);
    if (with > 0)
        rl_device_add_pattern(bench->device, "local memory, with bank conflicts", rl_bench_round(with));
    if (without > 0)
        rl_device_add_pattern(bench->device, "local memory, without bank conflicts", rl_bench_round(without));
    return true;
}
