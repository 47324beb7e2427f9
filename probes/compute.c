/* The peaks of the vector pipes, their latency, and the clock under load. */
#include "probes/compute.h"

#include "core/names.h"
#include "probes/roofs.h"
#include "probes/steps.h"

static const RlKey vector_keys[RL_TYPE_COUNT] = {
    [RL_TYPE_FP64] = RL_KEY_FP64,   [RL_TYPE_FP32] = RL_KEY_FP32,   [RL_TYPE_FP16] = RL_KEY_FP16,
    [RL_TYPE_BF16] = RL_KEY_BF16,   [RL_TYPE_INT32] = RL_KEY_INT32, [RL_TYPE_INT8] = RL_KEY_INT8,
    [RL_TYPE_INT16] = RL_KEY_INT16,
};

static bool has_type(unsigned types, RlType type)
{
    return types >> type & 1;
}

/* Even a scalar thread takes 16-bit values in pairs. */
static int width(const RlInstructionSet *set, RlType type)
{
    int bytes = type == RL_TYPE_FP64 ? 8 : type == RL_TYPE_FP16 || type == RL_TYPE_BF16 ? 2 : 4;
    return MAX(MAX(set->vector_bytes, 4) / bytes, 1);
}

/* The factor negates a value at each step, so that it keeps its random mantissa and never overflows or underflows. */
static RlProbeTask peak_task(const RlBench *bench, int set, RlType type, bool fused, int chains, int lanes)
{
    bool is_integer = rl_type_is_integer(type);
    return (RlProbeTask){
        .spec = {"peak", .defines = {{"TYPE", type},
                                     {"FUSED", fused},
                                     {"CHAINS", chains},
                                     {"WIDTH", lanes},
                                     {"SET", set},
                                     {"DOT", bench->info->is_cpu && type == RL_TYPE_BF16}}},
        .grid = {bench->blocks},
        .block = {bench->block},
        .parameter = is_integer ? (rl_hash(1) | 1) & 0x7F7F7F7F : rl_float_bits(fused ? -2 : -1),
    };
}

RlProbeTask rl_peak_task(const RlBench *bench, int set, RlType type, bool fused)
{
    const RlInstructionSet *chosen = &bench->info->sets[set];
    bool has_two_pipes =
        rl_info_has(bench->info, RL_HAS_TWO_HALF_PIPES) && (type == RL_TYPE_FP16 || type == RL_TYPE_BF16);
    return peak_task(bench, set, type, fused, chosen->chains * (has_two_pipes ? 2 : 1), width(chosen, type));
}

/* The key "fp32.avx2" or "fp32.avx2.one-core", or RL_KEY_COUNT. */
static RlKey set_key(const RlInstructionSet *set, RlType type, const char *ending)
{
    if (!set->name)
        return RL_KEY_COUNT;
    g_autofree char *name = g_strdup_printf("%s.%s%s", rl_keys[vector_keys[type]].name, set->name, ending);
    int key = rl_name_find(name, rl_key_names);
    return key < 0 ? RL_KEY_COUNT : (RlKey)key;
}

/* The peak is the best of all instruction sets, since the widest may lower the clock by more than it gains.
 * It is also tried with and without SMT. */
static void add_peak(RlBench *bench, int set, RlType type)
{
    const RlBackendInfo *info = bench->info;
    if (!has_type(info->sets[set].types, type))
        return;
    RlProbeTask task = rl_peak_task(bench, set, type, true);
    rl_roofs_add(bench, &task, RL_REPEAT_ROUNDS, vector_keys[type], set_key(&info->sets[set], type, ""));
    task.grid[0] *= info->unit_threads;
    if (info->is_cpu && info->unit_threads > 1 && (set == 0 || set == rl_info_widest_set(info)))
        rl_roofs_add(bench, &task, RL_REPEAT_ROUNDS, vector_keys[type], set_key(&info->sets[set], type, ""));
}

RlProbeTask rl_clock_task(const RlBench *bench)
{
    return (RlProbeTask){{.name = "clock_load"}, {bench->info->units}, {bench->block}, .parameter = rl_float_bits(-2)};
}

bool rl_probe_main_peaks(RlBench *bench, GError **error)
{
    (void)error;
    add_peak(bench, rl_info_widest_set(bench->info), RL_TYPE_FP32);
    add_peak(bench, rl_info_widest_set(bench->info), RL_TYPE_FP64);
    RlProbeTask clock = rl_clock_task(bench);
    if (rl_info_has(bench->info, RL_HAS_CYCLE_COUNTER))
        rl_roofs_add(bench, &clock, RL_REPEAT_ROUNDS, RL_KEY_CLOCK, RL_KEY_COUNT);
    return true;
}

static void add_variants(RlBench *bench, RlType type, RlKey no_fma, RlKey latency, RlKey one_core, RlKey scalar)
{
    const RlBackendInfo *info = bench->info;
    if (!has_type(info->sets[0].types, type))
        return;
    RlProbeTask task = rl_peak_task(bench, rl_info_widest_set(info), type, false);
    rl_roofs_add(bench, &task, RL_REPEAT_ROUNDS, no_fma, RL_KEY_COUNT);

    task = peak_task(bench, 0, type, true, 1, 1);
    task.grid[0] = task.block[0] = 1;
    rl_roofs_add(bench, &task, RL_REPEAT_ROUNDS, latency, RL_KEY_COUNT);

    task = peak_task(bench, 0, type, true, info->sets[0].chains, 1);
    if (rl_info_has(info, RL_HAS_PLAIN_CORES))
        rl_roofs_add(bench, &task, RL_REPEAT_ROUNDS, scalar, RL_KEY_COUNT);

    for (int set = 0; info->is_cpu && set < info->set_count; set++) {
        if (set != rl_info_widest_set(info))
            add_peak(bench, set, type);
        task = rl_peak_task(bench, set, type, true);
        task.grid[0] = 1;
        rl_roofs_add(bench, &task, RL_REPEAT_ROUNDS, one_core, set_key(&info->sets[set], type, ".one-core"));
    }
}

bool rl_probe_other_peaks(RlBench *bench, GError **error)
{
    (void)error;
    for (RlType type = RL_TYPE_FP16; type <= RL_TYPE_INT8; type++)
        add_peak(bench, 0, type);
    add_peak(bench, 0, RL_TYPE_INT16);
    if (rl_info_widest_set(bench->info) > 0)
        add_peak(bench, rl_info_widest_set(bench->info), RL_TYPE_INT32);
    add_variants(bench, RL_TYPE_FP32, RL_KEY_FP32_NO_FMA, RL_KEY_FP32_LATENCY, RL_KEY_FP32_ONE_CORE,
                 RL_KEY_FP32_SCALAR);
    add_variants(bench, RL_TYPE_FP64, RL_KEY_FP64_NO_FMA, RL_KEY_FP64_LATENCY, RL_KEY_FP64_ONE_CORE,
                 RL_KEY_FP64_SCALAR);
    return true;
}
