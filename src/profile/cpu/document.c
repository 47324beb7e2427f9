#include "profile/cpu/document.h"

#include "profile/cpu/totals.h"
#include "profile/cpu/workers.h"

#include <math.h>

/* What one core takes from DRAM, until the machine has been probed. */
static const double usual_core_bandwidth = 20e9;
/* A shorter row has too few of the counters' samples. */
static const double least_counted_seconds = 0.05;

/* A worker's windows, with a trail for each process that it has been in. */
static void add_trails(const GPtrArray *threads, GArray *trails)
{
    const RlCpuProcess *process = NULL;
    double before = 0;
    for (guint t = 0; t < threads->len; t++) {
        const RlCpuThread *thread = threads->pdata[t];
        if (thread->windows->len == 0)
            continue;
        if (thread->process != process)
            g_array_append_val(
                trails, ((RlAddressTrail){g_array_new(false, false, sizeof(RlAddressWindow)), thread->process->pid}));
        process = thread->process;
        for (guint i = 0; i < thread->windows->len; i++) {
            RlAddressWindow window = g_array_index(thread->windows, RlAddressWindow, i);
            window.seconds += before;
            g_array_append_val(g_array_index(trails, RlAddressTrail, trails->len - 1).windows, window);
        }
        before += rl_cpu_thread_seconds(thread);
    }
}

static void clear_trail(void *trail)
{
    g_array_unref(((RlAddressTrail *)trail)->windows);
}

static RlCachedLoop *model_caches(RlCpuRun run, const RlCpuRows *rows, const RlRowTotals *totals,
                                  const GPtrArray *workers)
{
    g_autoptr(GArray) trails = g_array_new(false, false, sizeof(RlAddressTrail));
    g_array_set_clear_func(trails, clear_trail);
    for (guint i = 0; i < workers->len; i++)
        add_trails(workers->pdata[i], trails);
    RlCachedLoop *loops = g_new(RlCachedLoop, rows->rows->len);
    for (guint i = 0; i < rows->rows->len; i++) {
        const RlLoop *loop = &totals[i].loop;
        /* Threads that take turns on a core still evict each other's data. */
        loops[i] = (RlCachedLoop){.bytes = loop->loaded + loop->stored,
                                  .cpu_seconds = loop->cpu_seconds,
                                  .l3_size = fmin(run.host->l3_size, run.host->l3_allowed / loop->threads)};
    }
    rl_cache_model_run(&(RlCacheModel){
        .trails = (const RlAddressTrail *)(const void *)trails->data,
        .trail_count = trails->len,
        .loops = loops,
        .loop_count = rows->rows->len,
        .loop_of_site = rows->row_of_site,
        .caches = run.host->caches,
        .core_bandwidth = run.device ? run.device->machine.at[RL_KEY_DRAM_CORE] : usual_core_bandwidth,
    });
    return loops;
}

/* Counters see the lines that are fetched. Those written back are always the model's, in proportion. */
static void set_traffic(const RlCpuProgram *program, const RlRowTotals *totals, const RlCachedLoop *modelled,
                        RlTraceEntry *entry)
{
    for (RlServer server = 0; server < RL_SERVER_COUNT; server++) {
        const bool by_counters = program->has_counters[server] && totals->loop.cpu_seconds >= least_counted_seconds;
        if (!by_counters && !modelled->is_known)
            continue;
        double fetched = modelled->traffic.fetched[server], written = modelled->traffic.written[server];
        if (by_counters && fetched > written)
            written *= fmin(totals->fetched[server] / fetched, 1);
        fetched = by_counters ? totals->fetched[server] : fetched;
        entry->estimated |= !by_counters;
        if (server != RL_SERVED_BY_DRAM) {
            rl_counts_set(&entry->counts, server == RL_SERVED_BY_L2 ? RL_TOTAL_L2 : RL_TOTAL_L3,
                          round(fetched + written));
            continue;
        }
        rl_counts_set(&entry->counts, RL_TOTAL_DRAM_READ, round(fetched));
        rl_counts_set(&entry->counts, RL_TOTAL_DRAM_WRITTEN, round(written));
    }
}

/* To a microsecond, which is finer than the samples. */
static double round_time(double seconds)
{
    return ceil(seconds * 1e6) / 1e6;
}

static void round_loop(RlLoop *loop)
{
    for (const RlStepKey *key = rl_loop_keys; key->name; key++) {
        double *value = G_STRUCT_MEMBER_P(loop, key->offset);
        if (value == &loop->imbalance)
            *value = round(*value * 1000) / 1000;
        else if (key->type != RL_VALUE_TEXT)
            *value = key->dimension == RL_SECONDS ? round_time(*value) : round(*value);
    }
}

/* It points into `row` and `totals`. */
static RlTraceEntry make_entry(const RlCpuRow *row, RlRowTotals *totals)
{
    RlLoop *loop = &totals->loop;
    loop->file = row->file;
    loop->line = row->file ? MAX(row->line, 0) : 0;
    loop->binary = row->binary;
    round_loop(loop);
    RlTraceEntry entry = {.kind = RL_ACTIVITY_KERNEL,
                          .name = row->name,
                          .count = 1,
                          .seconds = round_time(totals->seconds),
                          .stream = -1,
                          .loop = loop,
                          .counts.misses_work = !totals->is_counted};
    for (int pipe = 0; pipe < RL_LOOP_PIPES; pipe++) {
        double flops = 0;
        for (RlWidth width = 0; width < RL_WIDTH_COUNT; width++)
            flops += loop->flops[pipe][width];
        rl_counts_set(&entry.counts, pipe, flops);
    }
    rl_counts_set(&entry.counts, RL_PIPE_TENSOR_BF16, round(totals->tile_flops));
    rl_counts_set(&entry.counts, RL_TOTAL_L1, loop->loaded + loop->stored);
    return entry;
}

static int by_time(const void *left, const void *right)
{
    const RlTraceEntry *a = left, *b = right;
    return (b->seconds > a->seconds) - (b->seconds < a->seconds);
}

/* Without what names this machine, and without the probe's sweeps. */
static RlDevice *copy_for_sharing(const RlDevice *device)
{
    RlDevice *copy = rl_device_copy(device);
    g_clear_pointer(&copy->identity, g_free);
    g_array_set_size(copy->notes, 0);
    g_array_set_size(copy->curves, 0);
    g_array_set_size(copy->patterns, 0);
    return copy;
}

static void round_recording(RlRecording *recording)
{
    double *const times[] = {&recording->span, &recording->cpu_seconds, &recording->spinning, &recording->overhead};
    for (size_t i = 0; i < G_N_ELEMENTS(times); i++)
        *times[i] = round_time(*times[i]);
}

bool rl_cpu_append_workload(const RlContext *context, RlCpuRun run, const char *name, const char *description,
                            GString *out, GError **error)
{
    g_auto(RlCpuRows) rows = rl_cpu_rows_find(run.program, run.demangler);
    g_autoptr(GPtrArray) workers = rl_cpu_workers(run.program);
    g_autoptr(RlTrace) trace = rl_trace_new();
    g_autofree RlRowTotals *totals = rl_cpu_totals(run.program, &rows, workers, run.host->cpus->len, &trace->recording);
    g_autofree RlCachedLoop *modelled = model_caches(run, &rows, totals, workers);
    for (guint i = RL_ROW_OTHERS; i < rows.rows->len; i++) {
        if (totals[i].seconds == 0 && totals[i].loop.instructions == 0)
            continue;
        RlTraceEntry entry = make_entry(&g_array_index(rows.rows, RlCpuRow, i), &totals[i]);
        set_traffic(run.program, &totals[i], &modelled[i], &entry);
        rl_trace_add(trace, &entry);
    }
    g_array_sort(trace->entries, by_time);
    g_autoptr(RlDevice) device = run.device ? copy_for_sharing(run.device) : NULL;
    round_recording(&trace->recording);
    trace->name = name;
    trace->description = description;
    trace->device = device;
    trace->is_whole_run = true;
    return rl_trace_append_workload(context, trace, out, error);
}
