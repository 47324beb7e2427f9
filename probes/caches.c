/* The bandwidth of each cache, from a sweep of the working set. */
#include "probes/check.h"
#include "probes/levels.h"
#include "probes/precompile.h"
#include "probes/roofs.h"
#include "probes/steps.h"

#include <math.h>

enum {
    KIB = 1 << 10,
    SMALLEST_TILE = 4 * KIB
};

static RlHierarchy describe_hierarchy(RlBench *bench)
{
    RlHierarchy hierarchy = {
        .units = rl_bench_private_caches(bench),
        .is_cpu = bench->info->is_cpu,
        .dram = rl_roofs_best(bench, RL_KEY_DRAM_READ, NULL, NULL),
    };
    hierarchy.sizes[RL_LEVEL_L1] = hierarchy.units * rl_device_value(bench->device, RL_KEY_L1_SIZE);
    hierarchy.sizes[RL_LEVEL_L2] = rl_device_value(bench->device, RL_KEY_L2_SIZE);
    hierarchy.sizes[RL_LEVEL_L3] = rl_device_value(bench->device, RL_KEY_L3_SIZE);
    return hierarchy;
}

/* On a GPU each block strides over the whole working set, provided that the grid size is coprime to the number of
 * tiles. Many waves of blocks keep the units evenly loaded. */
static RlProbeTask cached_task(const RlBench *bench, const RlHierarchy *hierarchy, size_t size)
{
    double l1 = hierarchy->sizes[RL_LEVEL_L1], last = rl_bench_last_cache(bench);
    int distant = l1 > 0 && (double)size > l1 ? RL_BEYOND_L1 : RL_NEAR;
    if (bench->info->is_cpu)
        return rl_bench_stream_task(bench, "read", size, last > 0 && (double)size > last ? RL_BEYOND_CACHES : distant,
                                    false);
    uint32_t tile = (uint32_t)MIN(size & -size, (size_t)128 * bench->block), block = MIN(tile / 64, bench->block);
    RlProbeTask task =
        rl_bench_tiled_task("read", size, distant ? RL_BEYOND_CACHES : RL_NEAR, (int)(tile / 16 / block), block);
    /* Striding blocks reuse tiles that others have just loaded, so a set far larger than the cache would still hit.
     * Once there are more tiles than resident blocks, each block therefore reads one tile, in order. */
    bool is_in_order = task.grid[0] > bench->blocks;
    task.rounds = is_in_order ? (uint32_t)MAX(bench->size / size, 1) : 0;
    task.grid[0] = is_in_order ? task.rounds * task.grid[0] : 12 * bench->blocks - 1;
    return task;
}

static RlRepeat repeat_of(const RlProbeTask *task)
{
    return task->rounds ? RL_REPEAT_PASSES : RL_REPEAT_ROUNDS;
}

/* Two sizes an octave while a cache may hold them, and one after that. */
static GArray *choose_sizes(const RlBench *bench)
{
    GArray *points = g_array_new(FALSE, FALSE, sizeof(RlPoint));
    double last = rl_bench_last_cache(bench) > 0 ? rl_bench_last_cache(bench) : INFINITY;
    size_t largest = MIN(bench->size, (size_t)fmin(0x1p30, 32 * last));
    size_t first = bench->info->is_cpu ? 4 * rl_bench_granule(bench) : SMALLEST_TILE;
    for (size_t size = first; size <= largest; size *= 2) {
        RlPoint octave = {(double)size, 0}, between = {1.5 * (double)size, 0};
        g_array_append_val(points, octave);
        if (size > SMALLEST_TILE && between.x <= fmin((double)largest, 4 * last))
            g_array_append_val(points, between);
    }
    return points;
}

static bool foresee_sweep(RlBench *bench, const RlHierarchy *hierarchy, const GArray *points)
{
    for (guint i = 0; i < points->len; i++) {
        RlProbeTask task = cached_task(bench, hierarchy, (size_t)g_array_index(points, RlPoint, i).x);
        rl_foresee(bench, &task);
    }
    return true;
}

/* Keeps the better of each point and its earlier measurement. Sets a bit of `clean` for each undisturbed point. */
static bool sweep(RlBench *bench, const RlHierarchy *hierarchy, GArray *points, double up_to, uint64_t *clean,
                  GError **error)
{
    for (guint i = 0; i < points->len && g_array_index(points, RlPoint, i).x <= up_to; i++) {
        RlPoint *point = &g_array_index(points, RlPoint, i);
        RlProbeTask task = cached_task(bench, hierarchy, (size_t)point->x);
        if (point->y == 0 && !rl_check_task(bench, &task, error))
            return false;
        RlSampled sampled;
        double rate = rl_time_task(bench, &task, repeat_of(&task), NULL, &sampled, error);
        if (rate == 0)
            return false;
        point->y = fmax(point->y, rate);
        *clean |= (uint64_t)!sampled.disturbed << i;
    }
    return true;
}

/* A GPU merges concurrent reads of one line, which overstates the bandwidth of a small set. */
static size_t roof_size(const RlBench *bench, const RlHierarchy *hierarchy, RlLevel level, const RlCacheLevel *found)
{
    enum {
        TILE = 32 * KIB
    };
    if (bench->info->is_cpu || level == RL_LEVEL_L1)
        return (size_t)found->middle;
    double size = hierarchy->sizes[level] > 0 ? fmin(hierarchy->sizes[level], found->capacity) : found->capacity / 2;
    return (size_t)fmax(found->middle, TILE * round(0.3 * size / TILE));
}

/* Some cores reach the full rate of L2 only with a set that fills half of it: Zen 5 is a quarter slower below that.
 * A second stream then holds that rate more steadily. */
static void add_larger_l2_set(RlBench *bench, const RlHierarchy *hierarchy, uint64_t tried)
{
    size_t granule = rl_bench_granule(bench),
           size = (size_t)(hierarchy->sizes[RL_LEVEL_L2] * 9 / 16) / granule * granule;
    RlProbeTask task = cached_task(bench, hierarchy, size);
    if (rl_info_has(bench->info, RL_HAS_PLAIN_CORES))
        task.spec.defines[4] = (RlDefine){"PAIRED", 1};
    if (size > tried)
        rl_roofs_add(bench, &task, repeat_of(&task), RL_KEY_L2_READ, RL_KEY_COUNT);
}

bool rl_probe_caches(RlBench *bench, GError **error)
{
    RlHierarchy hierarchy = describe_hierarchy(bench);
    g_autoptr(GArray) points = choose_sizes(bench);
    if (bench->foreseen)
        return foresee_sweep(bench, &hierarchy, points);
    if (hierarchy.dram == 0)
        return rl_fail(error, RL_ERROR_FAILED, "finding the caches needs the DRAM bandwidth, which was not measured");
    uint64_t clean = 0;
    if (!sweep(bench, &hierarchy, points, INFINITY, &clean, error))
        return false;
    /* Load on a CPU's other cores can slow many points in a row, which would look like a cache level. */
    if (bench->info->is_cpu && !sweep(bench, &hierarchy, points, rl_bench_last_cache(bench), &clean, error))
        return false;
    const RlPoint *curve = &g_array_index(points, RlPoint, 0);
    for (guint i = 0; i < points->len; i++)
        rl_bench_add_point(bench, "read", curve[i].x, RL_BYTE_RATE, curve[i].y);

    RlCacheLevel levels[RL_LEVEL_COUNT];
    rl_levels_find(curve, points->len, &hierarchy, levels);
    for (RlLevel level = RL_LEVEL_L1; level < RL_LEVEL_DRAM; level++) {
        if (levels[level].rate == 0)
            continue;
        bool disturbed = false;
        for (guint i = 0; i < points->len; i++) {
            double size = curve[i].x;
            disturbed |= size >= levels[level].middle && size <= 1.5 * levels[level].capacity && !(clean >> i & 1);
        }
        bench->capacity[level] = levels[level].capacity > 0 ? levels[level].capacity : hierarchy.sizes[level];
        /* A CPU's cache seems larger than it is where it keeps part of a set, or the next one shows no plateau. */
        double most = hierarchy.sizes[level] + (level == RL_LEVEL_L3 ? hierarchy.sizes[RL_LEVEL_L2] : 0);
        if (hierarchy.is_cpu && hierarchy.sizes[level] > 0)
            bench->capacity[level] = fmin(bench->capacity[level], most);
        bench->capacity_disturbed[level] = disturbed || levels[level].capacity == 0;
        RlProbeTask task = cached_task(bench, &hierarchy, roof_size(bench, &hierarchy, level, &levels[level]));
        rl_roofs_add(bench, &task, repeat_of(&task), rl_level_key(level), RL_KEY_COUNT);
        if (hierarchy.is_cpu && level == RL_LEVEL_L2)
            add_larger_l2_set(bench, &hierarchy, task.size);
    }
    return true;
}
