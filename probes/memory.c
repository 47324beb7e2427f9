/* The bandwidth of DRAM, and the cost of strides. */
#include "probes/check.h"
#include "probes/roofs.h"
#include "probes/steps.h"

static const struct {
    const char *name;
    RlKey key;
} streams[] = {
    {"read", RL_KEY_DRAM_READ},
    {"write", RL_KEY_DRAM_WRITE},
    {"copy", RL_KEY_DRAM_COPY},
    {"triad", RL_KEY_DRAM_TRIAD},
};

/* Small tiles keep concurrent accesses close together, which suits DRAM; older chips need more bytes in flight. */
static void add_gpu_stream(RlBench *bench, const char *name, RlKey key)
{
    const struct {
        int loads;
        uint32_t block;
    } tiles[] = {{1, bench->block}, {1, 4 * bench->block}, {4, bench->block}};
    size_t best = G_N_ELEMENTS(tiles) - 1, trial_size = MIN(bench->size, 1U << 30);
    double best_rate = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(tiles); i++) {
        RlProbeTask task = rl_bench_tiled_task(name, trial_size, RL_BEYOND_CACHES, tiles[i].loads, tiles[i].block);
        RlSampled sampled;
        /* A tile size that the device cannot launch is skipped. */
        double rate = rl_time_task(bench, &task, RL_REPEAT_PASSES, NULL, &sampled, NULL);
        if (rate > best_rate) {
            best = i;
            best_rate = rate;
        }
    }
    RlProbeTask task = rl_bench_tiled_task(name, bench->size, RL_BEYOND_CACHES, tiles[best].loads, tiles[best].block);
    rl_roofs_add(bench, &task, RL_REPEAT_PASSES, key, RL_KEY_COUNT);
}

static void add_cpu_stream(RlBench *bench, const char *name, RlKey key)
{
    RlProbeTask task = rl_bench_stream_task(bench, name, bench->size, RL_BEYOND_CACHES, false);
    rl_roofs_add(bench, &task, RL_REPEAT_PASSES, key, RL_KEY_COUNT);
    if (key != RL_KEY_DRAM_READ) {
        /* Stores that bypass the caches save a read of each line, yet some cores are slower with them. */
        task = rl_bench_stream_task(bench, name, bench->size, RL_BEYOND_CACHES, true);
        rl_roofs_add(bench, &task, RL_REPEAT_PASSES, key, RL_KEY_COUNT);
    } else if (!bench->options->quick) {
        task.grid[0] = 1;
        rl_roofs_add(bench, &task, RL_REPEAT_PASSES, RL_KEY_DRAM_READ_ONE_CORE, RL_KEY_COUNT);
    }
}

bool rl_probe_dram(RlBench *bench, GError **error)
{
    /* A small virtual machine reports its host's whole cache, but can use only a fraction of it. */
    double caches = (double)bench->size / rl_bench_last_cache(bench);
    if (caches < 4 && bench->size < 256 << 20)
        return rl_fail(error, RL_ERROR_FAILED, "too little memory is free for buffers larger than the caches");
    if (caches < 4)
        rl_device_set_note(bench->device, "dram", "may include cache hits, because little memory was free");
    for (size_t i = 0; i < G_N_ELEMENTS(streams); i++)
        (bench->info->is_cpu ? add_cpu_stream : add_gpu_stream)(bench, streams[i].name, streams[i].key);
    RlProbeTask update = rl_bench_stream_task(bench, "update", bench->size, RL_BEYOND_CACHES, false);
    update.parameter = rl_hash(1);
    if (rl_info_has(bench->info, RL_HAS_PLAIN_CORES) && !bench->options->quick)
        rl_roofs_add(bench, &update, RL_REPEAT_PASSES, RL_KEY_DRAM_UPDATE, RL_KEY_COUNT);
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
        rl_bench_add_point(bench, "stride", 4.0 * stride, RL_BYTE_RATE, rate);
    }
    return true;
}
