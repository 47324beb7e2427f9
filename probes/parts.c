/* Each kind of core of a hybrid CPU, and each NUMA node's memory. */
#include "probes/check.h"
#include "probes/compute.h"
#include "probes/latency.h"
#include "probes/roofs.h"
#include "probes/steps.h"

/* A row of the device's table, and the cores that run its kernels. */
typedef struct {
    RlBench *bench;
    const char *name;
    int part;
} Row;

static uint32_t units_of(Row row)
{
    return (uint32_t)row.bench->info->parts[row.part - 1].units;
}

static void add_figure(Row row, RlKey key, double value, const RlSampled *sampled)
{
    RlFigure figure = {rl_bench_round(value), RL_ORIGIN_MEASURED, sampled->spread, .disturbed = sampled->disturbed};
    rl_device_add_part(row.bench->device, row.name, key, figure);
}

static void add_units(Row row)
{
    rl_device_add_part(row.bench->device, row.name, RL_KEY_UNITS,
                       (RlFigure){units_of(row), .origin = RL_ORIGIN_REPORTED});
}

static RlProbeTask on_cores(Row row, RlProbeTask task)
{
    task.part = row.part;
    task.grid[0] = units_of(row);
    return task;
}

static bool add_rate(Row row, RlKey key, RlProbeTask task, RlRepeat repeat, GError **error)
{
    const RlSampling sampling = {.duration = 1e-3, .tolerance = 0.01, .patience = 20e-3, .least = 3, .peak = true};
    RlSampled sampled = {0};
    task = on_cores(row, task);
    double rate =
        rl_check_task(row.bench, &task, error) ? rl_time_task(row.bench, &task, repeat, &sampling, &sampled, error) : 0;
    if (rate > 0)
        add_figure(row, key, rate, &sampled);
    return rate > 0;
}

static RlProbeTask stream_task(const RlBench *bench, const char *name, size_t size)
{
    return rl_bench_stream_task(bench, name, size, RL_BEYOND_CACHES, false);
}

static bool measure_kind(RlBench *bench, int part, GError **error)
{
    g_autofree char *name = g_strdup_printf("cores of kind %d", bench->info->parts[part - 1].number);
    const Row row = {bench, name, part};
    int set = rl_info_widest_set(bench->info);
    add_units(row);
    return add_rate(row, RL_KEY_CLOCK, rl_clock_task(bench), RL_REPEAT_ROUNDS, error) &&
           add_rate(row, RL_KEY_FP64, rl_peak_task(bench, set, RL_TYPE_FP64, true), RL_REPEAT_ROUNDS, error) &&
           add_rate(row, RL_KEY_FP32, rl_peak_task(bench, set, RL_TYPE_FP32, true), RL_REPEAT_ROUNDS, error) &&
           add_rate(row, RL_KEY_DRAM_READ, stream_task(bench, "read", bench->size), RL_REPEAT_PASSES, error);
}

static bool add_latency(Row row, GError **error)
{
    RlSampled sampled = {0};
    double seconds = rl_time_distant_load(row.bench, row.part, &sampled, error);
    if (seconds > 0)
        add_figure(row, RL_KEY_DRAM_LATENCY, seconds, &sampled);
    return seconds > 0;
}

/* `a` is fresh, so its pages land on the node whose cores fill it. */
static bool measure_memory(Row local, Row remote, size_t size, GError **error)
{
    RlProbeTask fill = on_cores(local, stream_task(local.bench, "fill", size)),
                read = stream_task(local.bench, "read", size);
    fill.parameter = RL_SEED_A;
    add_units(local);
    return rl_bench_run(local.bench, &fill, error) &&
           add_rate(local, RL_KEY_DRAM_READ, read, RL_REPEAT_PASSES, error) &&
           add_rate(remote, RL_KEY_DRAM_READ, read, RL_REPEAT_PASSES, error) && add_latency(local, error) &&
           add_latency(remote, error);
}

static bool measure_node(RlBench *bench, int part, int far_part, GError **error)
{
    const RlCorePart *parts = bench->info->parts;
    g_autofree char *local = g_strdup_printf("node %d", parts[part - 1].number);
    g_autofree char *remote = g_strdup_printf("%s, from node %d", local, parts[far_part - 1].number);
    size_t size = rl_distant_size(bench);
    RlBuffer *spread = bench->a;
    bench->a = rl_buffer_new(bench->backend, size, error);
    bool ok = bench->a && measure_memory((Row){bench, local, part}, (Row){bench, remote, far_part}, size, error);
    rl_buffer_free(bench->backend, bench->a);
    bench->a = spread;
    return ok;
}

/* The node halfway round the list is on another socket, where there is one. */
bool rl_probe_parts(RlBench *bench, GError **error)
{
    const RlBackendInfo *info = bench->info;
    int kinds = 0;
    for (; kinds < info->part_count && !info->parts[kinds].is_node; kinds++)
        if (!measure_kind(bench, 1 + kinds, error))
            return false;
    int nodes = info->part_count - kinds;
    for (int node = 0; node < nodes; node++)
        if (!measure_node(bench, 1 + kinds + node, 1 + kinds + (node + nodes / 2) % nodes, error))
            return false;
    return true;
}
