#include "import/counters/measurement.h"

#include "core/limits.h"

#include <math.h>

enum {
    MOST_REGIONS = 1024
};

/* Runs whose times differ by more than this factor did not do the same work. */
static const double most_apart = 1.25;

static RlTraceEntry *find_region(const RlProfiledRun *run, const char *name)
{
    for (guint i = 0; i < run->trace->entries->len; i++)
        if (g_str_equal(g_array_index(run->trace->entries, RlTraceEntry, i).name, name))
            return &g_array_index(run->trace->entries, RlTraceEntry, i);
    return NULL;
}

static bool complements(const RlTraceEntry *earlier, const RlTraceEntry *entry)
{
    for (int total = 0; total < RL_TOTAL_COUNT; total++)
        if (earlier->counts.known[total] && entry->counts.known[total])
            return false;
    return earlier->count == entry->count &&
           fmax(earlier->seconds, entry->seconds) <= most_apart * fmin(earlier->seconds, entry->seconds);
}

static void complete(RlTraceEntry *earlier, const RlTraceEntry *entry)
{
    for (int total = 0; total < RL_TOTAL_COUNT; total++)
        if (entry->counts.known[total])
            rl_counts_set(&earlier->counts, total, entry->counts.totals[total]);
    earlier->counts.misses_work |= entry->counts.misses_work;
    earlier->counts.is_rough |= entry->counts.is_rough;
    earlier->threads = fmax(earlier->threads, entry->threads);
}

/* The run that has or takes the entry, or NULL for a new one. */
static RlProfiledRun *find_run(const RlImport *import, const RlCounterFormat *format, const char *source,
                               const RlMeasurement *measurement, const RlTraceEntry *entry)
{
    for (guint i = 0; i < import->runs->len; i++) {
        RlProfiledRun *run = import->runs->pdata[i];
        if (run->profiler != &format->profiler || g_strcmp0(run->program, measurement->program) != 0 ||
            g_strcmp0(run->gpu, measurement->cpu) != 0)
            continue;
        const RlTraceEntry *earlier = find_region(run, entry->name);
        if (earlier ? complements(earlier, entry) : i + 1 == import->runs->len && g_str_equal(run->source, source))
            return run;
    }
    return NULL;
}

bool rl_measurement_add(RlImport *import, const RlCounterFormat *format, const char *source,
                        const RlMeasurement *measurement, GError **error)
{
    const double calls = CLAMP(round(measurement->calls), 1, RL_MAX_COUNT);
    RlTraceEntry entry = {
        .name = measurement->region    ? measurement->region
                : measurement->program ? measurement->program
                                       : "program",
        .count = calls,
        .seconds = measurement->seconds,
        .stream = -1,
        .threads = measurement->threads,
        .counts = measurement->counts,
    };
    for (int total = 0; total < RL_TOTAL_COUNT; total++) {
        if (!(entry.counts.totals[total] < RL_MAX_TOTAL))
            return rl_fail(error, RL_ERROR_INPUT, "the counts of %.80s are more than any program can have", entry.name);
        entry.counts.totals[total] = round(entry.counts.totals[total] / calls);
    }
    if (measurement->is_of_any_precision)
        entry.counts.known[RL_PIPE_FP64] = entry.counts.known[RL_PIPE_FP32] = true;
    RlProfiledRun *run = find_run(import, format, source, measurement, &entry);
    if (run ? run->trace->entries->len == MOST_REGIONS : import->runs->len >= RL_IMPORT_MAX_DEVICES)
        return rl_fail(error, RL_ERROR_INPUT, "more than the limit of %d runs, or regions in a run", MOST_REGIONS);
    if (!run) {
        run = rl_profiled_run_new(&format->profiler, source);
        run->program = g_strdup(measurement->program);
        run->gpu = g_strdup(measurement->cpu);
        run->trace = rl_trace_new();
        run->trace->is_whole_run = !measurement->region;
        run->is_of_host = run->has_cpu_counters = true;
        g_ptr_array_add(import->runs, run);
    }
    import->measurements++;
    run->sockets = fmax(run->sockets, measurement->sockets);
    run->is_of_any_precision |= measurement->is_of_any_precision;
    run->lacks_avx512 |= measurement->lacks_avx512;
    RlTraceEntry *earlier = find_region(run, entry.name);
    entry.name = g_string_chunk_insert_const(run->names, entry.name);
    if (earlier)
        complete(earlier, &entry);
    else
        rl_trace_add(run->trace, &entry);
    return true;
}

char *rl_counters_bare_line(RlRegexes *regexes, const char *line)
{
    return g_regex_replace(rl_regex(regexes, "[ \"]{0,4}([,;]|^|$)[ \"]{0,4}"), line, -1, 0, "\\1", 0, NULL);
}

/* Flops of one precision are a lower bound. Where they are next to nothing, the work may well be in the other. */
static void doubt_one_precision(RlTraceEntry *entry)
{
    const double least_rate_of_a_thread = 1e7; /* a flop in some hundred cycles */
    RlCounts *counts = &entry->counts;
    counts->is_rough = true;
    counts->flops_error = 1;
    counts->misses_work |=
        rl_counts_flops(counts, 0) * entry->count <= least_rate_of_a_thread * entry->seconds * fmax(entry->threads, 1);
}

void rl_measurements_judge(const RlProfiledRun *run, const RlDevice *cpu, GString *remarks)
{
    const double avx512_lanes = 16;
    const bool has_avx512 = cpu && rl_device_value(cpu, RL_KEY_WARP) >= avx512_lanes;
    bool lacks_flops = false, lacks_some = false, lacks_bytes = false, lacks_time = false;
    const char *precision = NULL;
    for (guint i = 0; i < run->trace->entries->len; i++) {
        RlTraceEntry *entry = &g_array_index(run->trace->entries, RlTraceEntry, i);
        entry->counts.misses_work |= run->lacks_avx512 && has_avx512;
        const bool *known = entry->counts.known;
        if (known[RL_PIPE_FP64] != known[RL_PIPE_FP32]) {
            precision = known[RL_PIPE_FP64] ? "fp64" : "fp32";
            doubt_one_precision(entry);
        }
        lacks_flops |= !rl_counts_have_flops(&entry->counts);
        lacks_some |= entry->counts.misses_work;
        lacks_bytes |= !known[RL_TOTAL_DRAM_READ] || !known[RL_TOTAL_DRAM_WRITTEN];
        lacks_time |= entry->seconds == 0;
    }
    if (lacks_flops || lacks_some)
        g_string_append(remarks, lacks_flops ? "; the flops are unknown" : "; some kinds of flops were not counted");
    if (precision)
        g_string_append_printf(
            remarks, "; only %s flops were counted, so there may be more; import a run of the other precision with it",
            precision);
    if (run->lacks_avx512 && (has_avx512 || !cpu))
        g_string_append(remarks, "; there is no 512-bit event, so any flops in AVX-512 are missing");
    if (run->is_of_any_precision)
        g_string_append(remarks, "; the counters do not tell fp32 from fp64, so check the precision under `flops`");
    if (lacks_bytes)
        g_string_append(remarks, "; the DRAM reads or writes are unknown");
    if (lacks_time)
        g_string_append(remarks, "; the time is unknown");
    if (lacks_flops || lacks_some || lacks_bytes || lacks_time)
        g_string_append_printf(remarks, "; %s", run->profiler->advice);
}
