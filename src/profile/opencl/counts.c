#include "profile/opencl/counts.h"

#include <math.h>

/* A boost clock explains a rate up to this far over a device's peak. */
static const double most_over_peak = 1.25;

static bool same_work(const RlOpenclVariant *a, const RlOpenclVariant *b)
{
    const double tolerance = 0.01;
    for (int i = 0; i <= RL_REPLAYED_LOCAL_BYTES; i++)
        if (fabs((double)a->replayed[i] - (double)b->replayed[i]) > tolerance * a->replayed[i])
            return false;
    return true;
}

/* The rest of a shape's launches have many arguments. They do the same work if its other variants did. */
static bool stands_for_its_launches(const RlOpenclVariant *variant, const GPtrArray *counted)
{
    if (variant->number != variant->shape)
        return true;
    int agreeing = 0;
    for (guint i = 0; i < counted->len; i++) {
        const RlOpenclVariant *other = counted->pdata[i];
        if (other->shape == variant->shape && !same_work(variant, other))
            return false;
        agreeing += other->shape == variant->shape && other != variant;
    }
    return agreeing > 0;
}

static RlCounts counts_of(const RlOpenclVariant *variant, const GPtrArray *counted)
{
    const uint64_t *replayed = variant->replayed;
    const bool is_fixed =
        variant->launches <= 1 || (replayed[RL_REPLAYED_IS_FIXED] && stands_for_its_launches(variant, counted));
    RlCounts counts = {.seconds = variant->captured_seconds,
                       .special = replayed[RL_REPLAYED_SPECIAL],
                       .is_simulated = true,
                       .is_fixed = is_fixed,
                       .is_rough = replayed[RL_REPLAYED_IS_ROUGH] || !is_fixed};
    rl_counts_set(&counts, RL_PIPE_FP64, replayed[RL_REPLAYED_FP64]);
    rl_counts_set(&counts, RL_PIPE_FP32, replayed[RL_REPLAYED_FP32]);
    rl_counts_set(&counts, RL_TOTAL_L1, replayed[RL_REPLAYED_GLOBAL_BYTES]);
    rl_counts_set(&counts, RL_TOTAL_SHARED, replayed[RL_REPLAYED_LOCAL_BYTES]);
    if (!replayed[RL_REPLAYED_HAS_DISTINCT])
        return counts;
    rl_counts_set(&counts, RL_TOTAL_DRAM_READ, replayed[RL_REPLAYED_READ]);
    rl_counts_set(&counts, RL_TOTAL_DRAM_WRITTEN, replayed[RL_REPLAYED_WRITTEN]);
    if (replayed[RL_REPLAYED_FOOTPRINT] + 1 < replayed[RL_REPLAYED_READ] + replayed[RL_REPLAYED_WRITTEN])
        counts.footprint = replayed[RL_REPLAYED_FOOTPRINT];
    return counts;
}

/* On a device without fp64, the constants that Oclgrind takes for doubles are floats. */
static void set_counts(const RlOpenclDevice *device, uint64_t variant, RlCounts counts)
{
    if (!device->has_fp64) {
        counts.totals[RL_PIPE_FP32] += counts.totals[RL_PIPE_FP64];
        counts.totals[RL_PIPE_FP64] = 0;
    }
    rl_tally_set_counts(device->tally, variant, &counts, true);
}

void rl_opencl_set_counts(const RlOpenclProgram *program)
{
    g_autoptr(GPtrArray) counted = g_ptr_array_new();
    g_autoptr(GList) variants = g_hash_table_get_values(program->variants);
    for (const GList *link = variants; link; link = link->next)
        if (((const RlOpenclVariant *)link->data)->is_counted)
            g_ptr_array_add(counted, link->data);
    for (guint i = 0; i < counted->len; i++) {
        const RlOpenclVariant *variant = counted->pdata[i];
        const RlCounts counts = counts_of(variant, counted);
        for (guint d = 0; d < program->devices->len; d++)
            set_counts(program->devices->pdata[d], variant->number, counts);
    }
}

static bool is_too_fast(const RlTraceEntry *entry, int total, double peak)
{
    return peak > 0 && entry->counts.totals[total] * entry->count > peak * entry->seconds;
}

/* Work-items that load one address are served together, and the driver's compiler may remove work that Oclgrind's
 * keeps. */
void rl_opencl_drop_impossible(RlTrace *trace, const RlDevice *device)
{
    const double *limit = device->machine.limit;
    for (guint i = 0; i < trace->entries->len; i++) {
        RlTraceEntry *entry = &g_array_index(trace->entries, RlTraceEntry, i);
        if (is_too_fast(entry, RL_TOTAL_L1, limit[RL_KEY_L1_READ]))
            entry->counts.totals[RL_TOTAL_L1] = 0;
        if (is_too_fast(entry, RL_TOTAL_SHARED, limit[device->is_cpu ? RL_KEY_L1_READ : RL_KEY_SHARED_READ]))
            entry->counts.totals[RL_TOTAL_SHARED] = 0;
        if (is_too_fast(entry, RL_PIPE_FP32, most_over_peak * limit[RL_KEY_FP32]) ||
            is_too_fast(entry, RL_PIPE_FP64, most_over_peak * limit[RL_KEY_FP64]))
            entry->counts = (RlCounts){0};
    }
}
