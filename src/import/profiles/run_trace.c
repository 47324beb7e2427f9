/* From a profiled run to a trace, with remarks on what its file lacks. */
#include "core/limits.h"
#include "device/settings.h"
#include "import/counters/measurement.h"
#include "import/profiles/profiler.h"

#include <math.h>

typedef struct {
    const RlImport *import;
    const RlProfiledRun *run;
    const RlDevice *gpu; /* or NULL */
    double dram_width;   /* bytes a DRAM cycle, 0 if unknown, or -1 until it is needed */
    double clock_sum, clock_seconds;
    bool crosses_link;       /* a copy does */
    double left_out;         /* activities that make no step */
    double overlapping_busy; /* the GPU's busy time, where launches overlap; else 0 */
    bool may_be_packed;      /* AMD's counters gave fp32 or fp16 flops */
    guint kernels, without_flops, without_bytes, without_reads, without_writes, untimed, without_tensor;
} Builder;

static double dram_width(Builder *builder)
{
    const RlDevice *gpu = builder->gpu;
    if (builder->dram_width < 0)
        builder->dram_width = 2 *
                              (gpu ? rl_device_value(gpu, RL_KEY_MEMORY_BUS)
                                   : rl_profiled_run_memory_bus(builder->import, builder->run)) /
                              8;
    return builder->dram_width;
}

static bool is_integrated(const Builder *builder)
{
    return builder->gpu ? builder->gpu->machine.integrated
                        : rl_profiled_run_is_integrated(builder->import, builder->run);
}

/* Reads the counts, with what follows from other metrics where the plain ones are missing. */
static RlCounts count(Builder *builder, RlMetricValues *mean)
{
    for (int counter = 0; counter < RL_COUNTER_COUNT; counter++)
        if (mean->known[counter] && rl_counter_is_of_system_memory(counter))
            mean->known[counter] = is_integrated(builder);
    RlCounts counts = rl_metrics_to_counts(mean);
    const double read_rate = counts.seconds == 0 ? rl_metrics_get(mean, "dram__bytes_read.sum.per_second") : 0;
    if (read_rate >= 1)
        counts.seconds = rl_metrics_get(mean, "dram__bytes_read.sum") / read_rate;
    if (rl_counts_have_bytes(&counts) || !mean->known[RL_METRIC_DRAM_SHARE] || !mean->known[RL_METRIC_DRAM_CLOCK])
        return counts;
    const double width = mean->known[RL_METRIC_DRAM_WIDTH] ? mean->at[RL_METRIC_DRAM_WIDTH] : dram_width(builder);
    if (width > 0)
        rl_metrics_set(mean, rl_metric_find("dram__bytes.sum.per_second"),
                       mean->at[RL_METRIC_DRAM_SHARE] * mean->at[RL_METRIC_DRAM_CLOCK] * width);
    return rl_metrics_to_counts(mean);
}

static bool is_named_for_tensor_work(RlRegexes *regexes, const char *name)
{
    return rl_regex_matches(regexes, "gemm|mma|nvjet|cutlass|Cijk_|tensorop|fmha|flash|attn|attention|cudnn|884|1688",
                            name) &&
           !rl_regex_matches(regexes, "ffma|simt|[sd]gemm|scudnn", name);
}

/* Without a counter for it, tensor work is suspected in a tensor library's kernel, and in one with no other flops. */
static bool misses_tensor_work(const Builder *builder, const char *name, const RlMetricValues *mean,
                               const RlCounts *counts)
{
    const double major = builder->run->gpu_metrics.at[RL_METRIC_GPU_MAJOR];
    if (rl_counts_flops(counts, RL_PIPE_TENSOR_FP64) > 0 || (major > 0 && major < 7) ||
        (builder->gpu && rl_device_value(builder->gpu, RL_KEY_TENSOR_FP16) == 0))
        return false;
    if (rl_metrics_have(mean, "sm__inst_executed_pipe_tensor"))
        return counts->misses_work;
    if (mean->known[RL_METRIC_TENSOR_SHARE])
        return mean->at[RL_METRIC_TENSOR_SHARE] > 0.005;
    if (rl_metrics_have(mean, "sm__ops_path_tensor"))
        return rl_counts_flops(counts, 0) == 0 && is_named_for_tensor_work(builder->import->regexes, name);
    return rl_counts_flops(counts, 0) == 0 || is_named_for_tensor_work(builder->import->regexes, name);
}

/* Vector flops are unknown if only tensor counters were collected and show nothing, or if FMAs were not counted. */
static bool misses_vector_work(const Builder *builder, const RlMetricValues *mean, const RlCounts *counts)
{
    if (!rl_metrics_have(mean, "sm__sass_thread_inst"))
        return rl_counts_flops(counts, 0) == 0;
    return (builder->run->profiler == &rl_profiler_nsight || builder->run->profiler == &rl_profiler_rocprof) &&
           rl_metrics_have(mean, "sm__sass_thread_inst_executed_op_fadd") &&
           !rl_metrics_have(mean, "sm__sass_thread_inst_executed_op_ffma");
}

/* AMD's counters take a packed fp32 or fp16 instruction, which does twice the flops, for a plain one. */
static bool allow_for_packing(RlCounts *counts)
{
    const double least_share = 0.02;
    const double packable = counts->totals[RL_PIPE_FP32] + counts->totals[RL_PIPE_FP16];
    if (packable <= least_share * rl_counts_flops(counts, 0))
        return false;
    counts->is_rough = true;
    counts->flops_error = ceil(100 * packable / rl_counts_flops(counts, 0)) / 100;
    return true;
}

static void fill_kernel(Builder *builder, const RlMetricGroup *group, RlMetricValues *mean, RlTraceEntry *entry)
{
    RlCounts *counts = &entry->counts;
    *counts = count(builder, mean);
    const bool without_flops = misses_vector_work(builder, mean, counts);
    const bool without_tensor = !without_flops && misses_tensor_work(builder, group->name, mean, counts);
    counts->misses_work |= without_flops || without_tensor;
    entry->seconds = counts->seconds * entry->count;
    entry->estimated = group->estimated;
    entry->replayed = builder->run->profiler == &rl_profiler_nsight;
    entry->block = group->block;
    entry->threads = group->grid * group->block;
    entry->registers = round(mean->at[RL_METRIC_REGISTERS]);
    entry->shared = round(mean->at[RL_METRIC_STATIC_SHARED] + mean->at[RL_METRIC_DYNAMIC_SHARED]);
    builder->may_be_packed |= builder->run->profiler == &rl_profiler_rocprof && allow_for_packing(counts);
    builder->kernels++;
    builder->without_flops += without_flops;
    builder->without_bytes += !rl_counts_have_bytes(counts);
    builder->without_reads += counts->known[RL_TOTAL_DRAM_WRITTEN] && !counts->known[RL_TOTAL_DRAM_READ];
    builder->without_writes += counts->known[RL_TOTAL_DRAM_READ] && !counts->known[RL_TOTAL_DRAM_WRITTEN];
    builder->without_tensor += without_tensor;
    builder->untimed += counts->seconds == 0;
    if (mean->known[RL_METRIC_CLOCK]) {
        builder->clock_sum += mean->at[RL_METRIC_CLOCK] * entry->seconds;
        builder->clock_seconds += entry->seconds;
    }
}

static RlTraceEntry make_entry(Builder *builder, const RlMetricGroup *group)
{
    RlMetricValues mean;
    const bool crosses_link = group->activity == RL_ACTIVITY_UPLOAD || group->activity == RL_ACTIVITY_DOWNLOAD;
    RlTraceEntry entry = {
        .kind = group->activity,
        .name = crosses_link ? NULL : group->name,
        .count = fmin(rl_metric_group_mean(group, &mean), RL_MAX_COUNT),
        .stream = -1,
        .pinned = group->pinned,
    };
    entry.bytes = round(mean.at[RL_METRIC_COPY_SIZE]);
    builder->crosses_link |= crosses_link && entry.bytes >= 1;
    if (group->activity == RL_ACTIVITY_KERNEL)
        fill_kernel(builder, group, &mean, &entry);
    else
        entry.seconds = mean.at[RL_METRIC_SECONDS] * entry.count;
    return entry;
}

/* Nsight Compute holds the clock at its base unless told not to, and the times are for that clock. */
static bool follow_clock(const Builder *builder, RlDevice *gpu, GString *remarks, GError **error)
{
    const double clock = builder->clock_seconds > 0 ? builder->clock_sum / builder->clock_seconds : 0;
    const double share = clock / rl_device_value(gpu, RL_KEY_CLOCK);
    if (!(share > 0.1 && share < 0.93))
        return true;
    g_autofree char *what_if = g_strdup_printf("clock=%.0fMHz", clock / 1e6);
    g_string_append_printf(remarks, "; the kernels ran at %s, not at the GPU's %s", rl_format(clock, RL_HERTZ).text,
                           rl_format(rl_device_value(gpu, RL_KEY_CLOCK), RL_HERTZ).text);
    return rl_device_apply_what_ifs(gpu, what_if, error);
}

static void remark_on_operators(const RlProfiledRun *run, GString *remarks)
{
    double all = 0, unknown = 0;
    for (guint i = 0; i < run->trace->entries->len; i++) {
        const RlTraceEntry *entry = &g_array_index(run->trace->entries, RlTraceEntry, i);
        all += entry->seconds;
        unknown += entry->kind == RL_ACTIVITY_KERNEL && !entry->step ? entry->seconds : 0;
    }
    if (run->is_of_host)
        g_string_append(remarks, "; it has no GPU's events, so these are the CPU's times, which for tensors on a GPU "
                                 "cover only the launches");
    if (unknown > 0)
        g_string_append_printf(remarks, "; the work in %.0f%% of the time is unknown", ceil(100 * unknown / all));
    if (unknown > 0 && !run->has_shapes)
        g_string_append_printf(remarks, "; %s", run->profiler->advice);
}

static void remark_on_gaps(const Builder *builder, GString *remarks)
{
    const struct {
        guint count;
        const char *what;
    } gaps[] = {
        {builder->without_flops, "flops"},
        {builder->without_bytes, "DRAM bytes"},
        {builder->without_reads, "DRAM reads"},
        {builder->without_writes, "DRAM writes"},
        {builder->without_tensor, "tensor operations"},
        {builder->untimed, "times"},
    };
    const gsize before = remarks->len;
    for (size_t i = 0; i < G_N_ELEMENTS(gaps); i++)
        if (gaps[i].count > 0)
            g_string_append_printf(remarks, "; the %s of %u of %u kernels are unknown", gaps[i].what, gaps[i].count,
                                   builder->kernels);
    if (remarks->len > before)
        g_string_append_printf(remarks, "; %s", builder->run->profiler->advice);
    if (builder->run->has_cpu_counters)
        rl_measurements_judge(builder->run, builder->gpu, remarks);
    else if (builder->run->trace)
        remark_on_operators(builder->run, remarks);
    if (builder->crosses_link && builder->run->profiler == &rl_profiler_nsys && !*builder->run->device)
        g_string_append(remarks, "; a summary does not say which copies were pinned, so all are written as pageable");
    if (builder->overlapping_busy > 0)
        g_string_append_printf(remarks,
                               "; launches overlap, so their times add up to more than the %s that the GPU was busy",
                               rl_format(builder->overlapping_busy, RL_SECONDS).text);
    if (builder->may_be_packed)
        g_string_append(
            remarks, "; a packed instruction counts as a plain one, so fp32 and fp16 flops may be up to twice as many");
    if (builder->left_out > 0)
        g_string_append_printf(remarks, "; copies of unknown size or kind are left out (%.0f)", builder->left_out);
    if (!builder->gpu)
        g_string_append_printf(
            remarks, "; %s, so the times stand for whichever device is analysed (`import -d DEVICE` ties them to one)",
            builder->run->gpu ? builder->run->is_of_host ? "the catalogue lacks its CPU, or the file its sockets"
                                                         : "the catalogue lacks its GPU"
            : builder->run->is_of_host ? "the file does not name its CPU"
                                       : "the file does not name its GPU");
}

/* rocprof's trace of kernels lacks the copies, so its gaps are not all idle. It serves only to count overlap once. */
static void add_recording(Builder *builder, RlTrace *trace)
{
    const double least_overlap = 0.01;
    const RlRecording recording = rl_span_recording(builder->run->span);
    double sum = 0;
    for (guint i = 0; i < trace->entries->len; i++)
        sum += g_array_index(trace->entries, RlTraceEntry, i).seconds;
    const double busy = recording.span - recording.idle;
    builder->overlapping_busy = busy < (1 - least_overlap) * sum ? busy : 0;
    if (builder->overlapping_busy > 0 || builder->run->profiler != &rl_profiler_rocprof)
        trace->recording = recording;
}

/* NULL where it would say nothing of any kernel. */
static RlTrace *trace_of_groups(Builder *builder)
{
    g_autoptr(RlTrace) trace = rl_trace_new();
    for (guint i = 0; i < builder->run->groups->len; i++) {
        const RlTraceEntry entry = make_entry(builder, builder->run->groups->pdata[i]);
        if (entry.kind == RL_ACTIVITY_KERNEL || entry.bytes >= 1)
            rl_trace_add(trace, &entry);
        else
            builder->left_out += entry.count;
    }
    const guint count = trace->entries->len;
    const bool is_blank =
        builder->untimed == count && builder->without_flops == count && builder->without_bytes == count;
    /* Outside nvprof's trace, the other profilers are mostly given a few kernels to count. */
    const RlProfiler *profiler = builder->run->profiler;
    trace->is_whole_run = builder->untimed == 0 && (profiler == &rl_profiler_nsys || profiler == &rl_profiler_rocprof ||
                                                    (profiler == &rl_profiler_nvprof && builder->run->span));
    if (trace->is_whole_run && builder->run->span)
        add_recording(builder, trace);
    return is_blank ? NULL : g_steal_pointer(&trace);
}

/* The program's name or the file's. One file's further runs of that name get a number, which tells them apart. */
static char *name_run(const RlImport *import, const RlProfiledRun *run)
{
    guint number = 1;
    for (RlProfiledRun **other = (RlProfiledRun **)import->runs->pdata; *other != run; other++)
        number += ((*other)->trace || (*other)->groups->len > 0) && g_str_equal((*other)->source, run->source) &&
                  g_strcmp0((*other)->program, run->program) == 0;
    g_autofree char *name = run->program ? g_strdup(run->program) : g_path_get_basename(run->source);
    return number > 1 ? g_strdup_printf("%s (%u)", name, number) : g_steal_pointer(&name);
}

static bool append_run(RlImport *import, const RlProfiledRun *run, const RlDevice *given, GString *out, GError **error)
{
    if (given && !rl_profiled_run_check_gpu(import, run, given, error))
        return false;
    g_autoptr(RlDevice) gpu = given ? rl_device_copy(given) : rl_profiled_run_gpu(import, run, NULL);
    Builder builder = {.import = import, .run = run, .gpu = gpu, .dram_width = -1, .left_out = run->left_out};
    g_autoptr(RlTrace) counted = run->trace ? NULL : trace_of_groups(&builder);
    RlTrace *trace = run->trace ? run->trace : counted;
    if (!trace || trace->entries->len == 0)
        return true;
    g_autoptr(GString) remarks = g_string_new(NULL);
    if (gpu && !follow_clock(&builder, gpu, remarks, error))
        return false;
    remark_on_gaps(&builder, remarks);
    if (remarks->len > 0)
        rl_import_note(import, "%s: %s", run->source, remarks->str + 2);
    g_autofree char *name = name_run(import, run);
    g_autofree char *description = g_strdup_printf("Profiled by %s%s", run->profiler->tool, remarks->str);
    trace->name = name;
    trace->description = description;
    trace->device = gpu;
    if (rl_trace_append_workload(import->context, trace, out, error))
        return true;
    g_prefix_error(error, "%s: ", run->source);
    return false;
}

bool rl_import_append_workloads(RlImport *import, const RlDevice *gpu, GString *out, GError **error)
{
    rl_profiled_runs_merge_reports(import);
    rl_profiled_runs_join(import->runs);
    g_autoptr(GHashTable) used = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < import->runs->len; i++) {
        const RlProfiledRun *run = import->runs->pdata[i];
        const gsize before = out->len;
        if (!append_run(import, run, gpu, out, error))
            return false;
        if (out->len > before)
            g_hash_table_add(used, run->source);
    }
    const bool any = g_hash_table_size(used) > 0;
    for (guint i = 0; i < import->runs->len; i++) {
        const RlProfiledRun *run = import->runs->pdata[i];
        if (!any)
            return rl_fail(error, RL_ERROR_INPUT, "%s has no launch with a duration, flops or DRAM bytes; %s",
                           run->source, run->profiler->advice);
        const bool only_names_hardware = run->gpu && run->groups->len == 0 && !run->trace;
        if (!only_names_hardware && g_hash_table_add(used, run->source))
            rl_import_note(import, "%s has no launch with a duration, flops or DRAM bytes, and is left out",
                           run->source);
    }
    return true;
}
