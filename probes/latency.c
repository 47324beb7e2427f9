/* The latency of each level, and DRAM bandwidth against the number of bytes in flight. */
#include "probes/latency.h"

#include "probes/check.h"
#include "probes/roofs.h"
#include "probes/steps.h"

#include <math.h>

static double last_capacity(const RlBench *bench)
{
    double found = fmax(bench->capacity[RL_LEVEL_L2], bench->capacity[RL_LEVEL_L3]);
    return found > 0 ? found : rl_bench_last_cache(bench);
}

size_t rl_distant_size(const RlBench *bench)
{
    size_t size = 64 << 20;
    while ((double)size < 4 * last_capacity(bench))
        size *= 2;
    while (size > bench->size)
        size /= 2;
    return size;
}

/* A pointer chase is too slow to warm the caches itself, so a streaming read does it: of the set if that fits, and
 * otherwise of other data, to evict the set. */
static bool lay_cycle(RlBench *bench, size_t size, GError **error)
{
    uint32_t line = rl_check_line(bench);
    RlProbeTask link = rl_bench_indexed_task(bench, "link", size, line, size / line);
    if (!rl_bench_run(bench, &link, error))
        return false;
    bool fits = (double)size <= last_capacity(bench);
    size_t granule = rl_bench_granule(bench), span = (fits ? size : rl_distant_size(bench)) / granule * granule;
    if (span == 0)
        return true;
    RlProbeTask read = rl_bench_stream_task(bench, "read", span, RL_BEYOND_CACHES, false);
    if (bench->info->is_cpu && fits)
        read.grid[0] = 1;
    RlOperation operation;
    if (!rl_bench_bind(bench, &read, &operation, error))
        return false;
    if (!fits) {
        operation.launch.arguments[RL_ARGUMENT_A].buffer = bench->c;
        operation.launch.arguments[RL_ARGUMENT_C].buffer = bench->a;
    }
    return rl_backend_launch(bench->backend, &operation.launch, error);
}

/* Seconds for each load, or 0. */
static double time_walk(RlBench *bench, const RlProbeTask *task, RlSampled *sampled, GError **error)
{
    double loads =
        rl_check_task(bench, task, error) ? rl_time_task(bench, task, RL_REPEAT_ROUNDS, NULL, sampled, error) : 0;
    return loads > 0 ? 1 / loads : 0;
}

double rl_time_load(RlBench *bench, size_t size, RlSampled *sampled, GError **error)
{
    RlProbeTask task = {{.name = "chase"}, .size = size};
    return lay_cycle(bench, size, error) ? time_walk(bench, &task, sampled, error) : 0;
}

double rl_time_distant_load(RlBench *bench, int part, RlSampled *sampled, GError **error)
{
    RlProbeTask task = {{.name = "chase"}, .size = rl_distant_size(bench), .part = part};
    return lay_cycle(bench, task.size, error) ? time_walk(bench, &task, sampled, error) : 0;
}

/* For one thread: four times what the level before holds, so that it misses there, but at most half of this one. */
static void choose_level_sizes(const RlBench *bench, size_t sizes[RL_LEVEL_COUNT])
{
    double units = rl_bench_private_caches(bench), before = 2048;
    for (RlLevel level = RL_LEVEL_L1; level < RL_LEVEL_DRAM; level++) {
        double capacity = bench->capacity[level] / (level < RL_LEVEL_L3 ? units : 1);
        if (capacity == 0)
            continue;
        if (level == RL_LEVEL_L2 && rl_device_value(bench->device, RL_KEY_L1_SIZE) > 0)
            before = rl_device_value(bench->device, RL_KEY_L1_SIZE);
        sizes[level] = (size_t)exp2(fmin(round(log2(4 * before)), floor(log2(capacity / 2))));
        before = capacity;
    }
    sizes[RL_LEVEL_DRAM] = (double)rl_distant_size(bench) >= 2 * last_capacity(bench) ? rl_distant_size(bench) : 0;
}

static bool sweep_latency(RlBench *bench, GError **error)
{
    size_t level_sizes[RL_LEVEL_COUNT] = {0};
    choose_level_sizes(bench, level_sizes);
    RlSampled sampled;
    for (size_t size = 4096; size <= rl_distant_size(bench); size *= 2) {
        double seconds = rl_time_load(bench, size, &sampled, error);
        if (seconds == 0)
            return false;
        rl_bench_add_point(bench, "latency", (double)size, RL_SECONDS, seconds);
        for (RlLevel level = RL_LEVEL_L1; level < RL_LEVEL_COUNT; level++)
            if (size == level_sizes[level])
                rl_bench_offer(bench, rl_level_latency_key(level), seconds, &sampled);
    }
    return true;
}

/* A page lies on the NUMA node of the thread that first writes it, so `a` is spread over all of a CPU's nodes. The
 * sweep takes a buffer in its place that only the chasing thread has filled. */
static bool sweep_local_latency(RlBench *bench, GError **error)
{
    RlBuffer *spread = bench->a;
    RlProbeTask fill = rl_bench_stream_task(bench, "fill", rl_distant_size(bench), RL_BEYOND_CACHES, false);
    fill.grid[0] = 1;
    bench->a = rl_buffer_new(bench->backend, fill.size, error);
    bool ok = bench->a && rl_bench_run(bench, &fill, error) && sweep_latency(bench, error);
    rl_buffer_free(bench->backend, bench->a);
    bench->a = spread;
    return ok;
}

/* A core has one line in flight for each chase. */
static bool walk_at_once(RlBench *bench, GError **error)
{
    if (!lay_cycle(bench, rl_distant_size(bench), error))
        return false;
    for (int chains = 1; chains <= 16; chains *= 2) {
        RlProbeTask task = {
            {"flight", .defines = {{"CHAINS", chains}}}, {bench->blocks}, .size = rl_distant_size(bench)};
        RlSampled sampled;
        double seconds = time_walk(bench, &task, &sampled, error), line = rl_check_line(bench);
        if (seconds == 0)
            return false;
        rl_bench_add_point(bench, "in-flight", line * chains * bench->blocks, RL_BYTE_RATE, line / seconds);
    }
    return true;
}

static bool walk_shared(RlBench *bench, GError **error)
{
    RlProbeTask task = {{"shared_chase", .defines = {{"THREADS", (int)MAX(bench->block, 32)}}},
                        .size = RL_SHARED_BYTES};
    RlSampled sampled;
    double seconds = lay_cycle(bench, RL_SHARED_BYTES, error) ? time_walk(bench, &task, &sampled, error) : 0;
    if (seconds > 0)
        rl_bench_offer(bench, RL_KEY_SHARED_LATENCY, seconds, &sampled);
    return seconds > 0;
}

bool rl_probe_latencies(RlBench *bench, GError **error)
{
    bool ok = bench->info->is_cpu ? sweep_local_latency(bench, error) && walk_at_once(bench, error)
                                  : walk_shared(bench, error) && sweep_latency(bench, error);
    return rl_bench_refill(bench, ok ? error : NULL) && ok;
}

/* A GPU's thread has one vector in flight. */
bool rl_probe_in_flight(RlBench *bench, GError **error)
{
    for (uint32_t threads = 32; !bench->info->is_cpu && threads <= (uint32_t)bench->info->unit_threads; threads *= 2) {
        uint32_t block = MIN(threads, bench->block);
        RlProbeTask task =
            rl_bench_tiled_task("read", MIN(bench->size, 4 * rl_distant_size(bench)), RL_BEYOND_CACHES, 1, block);
        task.grid[0] = bench->info->units * (threads / block);
        RlSampled sampled;
        double rate = rl_check_task(bench, &task, error)
                          ? rl_time_task(bench, &task, RL_REPEAT_PASSES, NULL, &sampled, error)
                          : 0;
        if (rate == 0)
            return false;
        rl_bench_add_point(bench, "in-flight", 16.0 * (double)rl_task_threads(&task), RL_BYTE_RATE, rate);
    }
    return true;
}
