/* The rates of special functions, of divisions and of atomics. */
#include "probes/instructions.h"
#include "probes/check.h"
#include "probes/precompile.h"
#include "probes/roofs.h"
#include "probes/steps.h"

enum {
    GLOBAL_COUNTERS = 1 << 18, /* of a GPU at most: too many to collide, and few enough for L2 */
    WORD = 4,
};

static RlDefine values_of(const RlBench *bench, int set, int bytes)
{
    return (RlDefine){"VALUES", RL_SPECIAL_CHAINS * MAX(bench->info->sets[set].vector_bytes / bytes, 1)};
}

RlProbeTask rl_special_task(const RlBench *bench)
{
    RlDefine set = {"SET", rl_info_widest_set(bench->info)};
    return (RlProbeTask){
        {"special", .defines = {values_of(bench, set.value, WORD), {"EACH", bench->info->is_cpu ? 2 : 1}, set}},
        {bench->blocks},
        .block = {bench->block}};
}

RlProbeTask rl_counting_task(const RlBench *bench, bool is_shared, bool is_contended)
{
    RlProbeTask task = {
        {.name = is_shared ? "count_shared" : "count_global"}, {bench->blocks}, .block = {bench->block}};
    if (is_contended) {
        task.grid[0] = is_shared ? bench->blocks : (uint32_t)bench->info->units;
        return task;
    }
    /* A CPU's threads keep apart, so that each counter stays in its core's cache. */
    size_t counters = RL_SHARED_COUNTERS;
    if (!is_shared && bench->info->is_cpu)
        task.size = counters * WORD;
    else if (!is_shared)
        counters = MIN(GLOBAL_COUNTERS, (size_t)1 << (g_bit_storage(bench->out_words) - 1));
    task.parameter = (uint32_t)counters - 1;
    return task;
}

/* `at_once` is 0 for a rate. For the time of one operation, it is the number of queues that the task keeps busy.
 * Threads contend only while all of them run, so that time is a median and not the best. */
static void measure(RlBench *bench, RlProbeTask task, RlKey key, double at_once)
{
    if (rl_foresee(bench, &task))
        return;
    const RlSampling sampling = {.duration = 2e-3, .tolerance = 0.01, .patience = 20e-3, .peak = at_once == 0};
    GError *error = NULL;
    RlSampled sampled;
    double rate = rl_check_task(bench, &task, &error)
                      ? rl_time_task(bench, &task, RL_REPEAT_ROUNDS, &sampling, &sampled, &error)
                      : 0;
    if (error)
        rl_bench_skip(bench, rl_keys[key].name, &error);
    else
        rl_bench_offer(bench, key, at_once > 0 ? at_once / rate : rate, &sampled);
}

/* A divider is often narrower than the widest vectors, which then only lower the clock. */
static void add_divider(RlBench *bench, RlType type, bool is_root, RlKey key)
{
    for (int set = 0; set < bench->info->set_count; set++) {
        RlDefine values = values_of(bench, set, type == RL_TYPE_FP64 ? 8 : WORD);
        RlProbeTask task = {{"divider", .defines = {{"TYPE", type}, {"ROOT", is_root}, values, {"SET", set}}},
                            .grid = {bench->blocks}};
        rl_roofs_add(bench, &task, RL_REPEAT_ROUNDS, key, RL_KEY_COUNT);
    }
}

static void add_dividers(RlBench *bench)
{
    add_divider(bench, RL_TYPE_FP64, false, RL_KEY_FP64_DIVIDE);
    add_divider(bench, RL_TYPE_FP32, false, RL_KEY_FP32_DIVIDE);
    add_divider(bench, RL_TYPE_FP64, true, RL_KEY_FP64_SQRT);
    add_divider(bench, RL_TYPE_FP32, true, RL_KEY_FP32_SQRT);
    RlProbeTask task = {{.name = "quotients"}, {bench->blocks}, .parameter = rl_hash(1) | 1U << 31};
    rl_roofs_add(bench, &task, RL_REPEAT_ROUNDS, RL_KEY_INT64_DIVIDE, RL_KEY_COUNT);
}

bool rl_probe_instructions(RlBench *bench, GError **error)
{
    (void)error;
    if (rl_info_has(bench->info, RL_HAS_PLAIN_CORES))
        add_dividers(bench);
    measure(bench, rl_special_task(bench), RL_KEY_SPECIAL, 0);
    measure(bench, rl_counting_task(bench, true, false), RL_KEY_ATOMICS_SHARED, 0);
    measure(bench, rl_counting_task(bench, true, true), RL_KEY_ATOMICS_SHARED_CONTENDED,
            rl_device_value(bench->device, RL_KEY_UNITS));
    measure(bench, rl_counting_task(bench, false, false), RL_KEY_ATOMICS_GLOBAL, 0);
    measure(bench, rl_counting_task(bench, false, true), RL_KEY_ATOMICS_GLOBAL_CONTENDED, 1);
    return true;
}
