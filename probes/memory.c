/* The bandwidth of DRAM and of each cache, and the cost of strides. */
#include "probes/check.h"
#include "probes/levels.h"
#include "probes/roofs.h"
#include "probes/steps.h"

#include <math.h>

enum {
    NEAR,
    BEYOND_L1,
    BEYOND_CACHES
}; /* the values of DISTANT */

static void add_stream(RlBench *bench, const char *name, bool streaming, RlKey key)
{
    RlProbeTask task = rl_bench_stream_task(bench, name, bench->size, BEYOND_CACHES, streaming);
    rl_roofs_add(bench, &task, RL_REPEAT_PASSES, key, RL_KEY_COUNT);
}

bool rl_probe_dram(RlBench *bench, GError **error)
{
    const RlBackendInfo *info = bench->info;
    if ((double)bench->size < 4 * rl_bench_last_cache(bench))
        return rl_fail(error, RL_ERROR_FAILED, "too little memory is free to get beyond the caches");
    add_stream(bench, "read", false, RL_KEY_DRAM_READ);
    /* Stores that bypass a CPU's caches save it a read of each line, yet some cores are slower with them. */
    for (int streaming = info->is_cpu; streaming >= 0; streaming--) {
        add_stream(bench, "write", streaming, RL_KEY_DRAM_WRITE);
        add_stream(bench, "copy", streaming, RL_KEY_DRAM_COPY);
        add_stream(bench, "triad", streaming, RL_KEY_DRAM_TRIAD);
    }
    RlProbeTask task = rl_bench_stream_task(bench, "read", bench->size, BEYOND_CACHES, false);
    task.grid[0] *= info->unit_threads;
    if (info->is_cpu && info->unit_threads > 1)
        rl_roofs_add(bench, &task, RL_REPEAT_PASSES, RL_KEY_DRAM_READ, RL_KEY_COUNT);
    task.grid[0] = 1;
    if (info->is_cpu && !bench->options->quick)
        rl_roofs_add(bench, &task, RL_REPEAT_PASSES, RL_KEY_DRAM_READ_ONE_CORE, RL_KEY_COUNT);
    return true;
}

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

/* On a GPU every block wanders through the whole set, provided that the grid has no factor in common with it. */
static RlProbeTask cached_task(const RlBench *bench, const RlHierarchy *hierarchy, double size)
{
    double l1 = hierarchy->sizes[RL_LEVEL_L1], last = rl_bench_last_cache(bench);
    int distant = last > 0 && size > last ? BEYOND_CACHES : l1 > 0 && size > 1.5 * l1 ? BEYOND_L1 : NEAR;
    RlProbeTask task = rl_bench_stream_task(bench, "read", (size_t)size, distant, false);
    if (!bench->info->is_cpu)
        task.grid[0] = 12 * bench->blocks - 1;
    return task;
}

/* One granule and two, then two sizes an octave while a cache may hold them, and one after that. */
static GArray *choose_sizes(const RlBench *bench)
{
    GArray *points = g_array_new(FALSE, FALSE, sizeof(RlPoint));
    double last = rl_bench_last_cache(bench) > 0 ? rl_bench_last_cache(bench) : INFINITY;
    size_t granule = rl_bench_granule(bench), largest = MIN(bench->size, (size_t)fmin(0x1p30, 32 * last));
    for (size_t size = granule * (bench->info->is_cpu ? 4 : 1); size <= largest; size *= 2) {
        RlPoint octave = {(double)size, 0}, between = {1.5 * (double)size, 0};
        g_array_append_val(points, octave);
        if (size > granule && between.x <= fmin((double)largest, 4 * last))
            g_array_append_val(points, between);
    }
    return points;
}

/* Keeps the better of each point and its earlier measurement. Sets a bit of `clean` for each undisturbed point. */
static bool sweep(RlBench *bench, const RlHierarchy *hierarchy, GArray *points, double up_to, uint64_t *clean,
                  GError **error)
{
    for (guint i = 0; i < points->len && g_array_index(points, RlPoint, i).x <= up_to; i++) {
        RlPoint *point = &g_array_index(points, RlPoint, i);
        RlProbeTask task = cached_task(bench, hierarchy, point->x);
        if (point->y == 0 && !rl_check_task(bench, &task, error))
            return false;
        RlSampled sampled;
        double rate = rl_time_task(bench, &task, RL_REPEAT_ROUNDS, NULL, &sampled, error);
        if (rate == 0)
            return false;
        point->y = fmax(point->y, rate);
        *clean |= (uint64_t)!sampled.disturbed << i;
    }
    return true;
}

/* The reported size is exact, so it stands unless the sweep contradicts it, as it does in some virtual machines. */
static void keep_capacity(RlBench *bench, const RlHierarchy *hierarchy, RlLevel level, double capacity, bool disturbed)
{
    RlKey size_key = RL_KEY_L1_SIZE + (level - RL_LEVEL_L1);
    double said = hierarchy->sizes[level], share = level == RL_LEVEL_L1 ? hierarchy->units : 1;
    RlSampled sampled = {.disturbed = disturbed};
    bench->capacity[level] = capacity > 0 ? capacity : said;
    if (capacity == 0)
        return;
    double rounded = 1024 * round(capacity / share / 1024);
    rl_bench_offer(bench, RL_KEY_L1_CAPACITY + (level - RL_LEVEL_L1), rounded, &sampled);
    if (said == 0 || (!disturbed && capacity < said / 3))
        rl_bench_offer(bench, size_key, rounded, &sampled);
}

bool rl_probe_caches(RlBench *bench, GError **error)
{
    RlHierarchy hierarchy = describe_hierarchy(bench);
    if (hierarchy.dram == 0)
        return rl_fail(error, RL_ERROR_FAILED, "they cannot be told from DRAM without its bandwidth");
    g_autoptr(GArray) points = choose_sizes(bench);
    uint64_t clean = 0;
    if (!sweep(bench, &hierarchy, points, INFINITY, &clean, error))
        return false;
    /* A CPU's neighbours slow it for many points on end, which would pass for a level. */
    if (bench->info->is_cpu && !sweep(bench, &hierarchy, points, rl_bench_last_cache(bench), &clean, error))
        return false;
    for (guint i = 0; i < points->len; i++)
        rl_device_add_point(bench->device, "read", RL_BYTES, RL_BYTE_RATE, g_array_index(points, RlPoint, i));

    RlCacheLevel levels[RL_LEVEL_COUNT];
    rl_levels_find(&g_array_index(points, RlPoint, 0), points->len, &hierarchy, levels);
    for (RlLevel level = RL_LEVEL_L1; level < RL_LEVEL_DRAM; level++) {
        if (levels[level].rate == 0)
            continue;
        bool disturbed = false;
        for (guint i = 0; i < points->len; i++) {
            double size = g_array_index(points, RlPoint, i).x;
            disturbed |= size >= levels[level].middle && size <= 1.5 * levels[level].capacity && !(clean >> i & 1);
        }
        keep_capacity(bench, &hierarchy, level, levels[level].capacity, disturbed);
        RlProbeTask task = cached_task(bench, &hierarchy, levels[level].middle);
        rl_roofs_add(bench, &task, RL_REPEAT_ROUNDS, rl_level_key(level), RL_KEY_COUNT);
    }
    return true;
}

bool rl_probe_strides(RlBench *bench, GError **error)
{
    size_t size = MIN(bench->size, 1U << 30);
    for (uint32_t stride = 1; stride <= 64; stride *= 2) {
        RlProbeTask task = rl_bench_indexed_task(bench, "gather", size, stride, size / 4 / stride);
        RlSampled sampled;
        /* The check has warmed it up, and on a CPU one pass is a long sample. */
        RlSampling once = {.count = 1, .least = 1, .patience = 2e-3, .warm = true};
        if (!rl_check_task(bench, &task, error))
            return false;
        double rate = rl_time_task(bench, &task, RL_REPEAT_PASSES, &once, &sampled, error);
        if (rate == 0)
            return false;
        rl_device_add_point(bench->device, "stride", RL_BYTES, RL_BYTE_RATE, (RlPoint){4.0 * stride, rate});
    }
    return true;
}
