/* Nsight Systems and rocprof describe one run of a program in several reports, which overlap. */
#include "import/profiles/profiler.h"

#include <math.h>

/* Two reports of one run give its kernels the same time, but for rounding. */
static const double same_time_tolerance = 0.01;

typedef struct {
    RlMetricValues present; /* 1 for each metric that any group has */
    double kernel_seconds;
    bool has_kernels, has_copies, has_counters;
} Contents;

static Contents contents_of(const RlProfiledRun *run)
{
    Contents contents = {0};
    for (guint i = 0; i < run->groups->len; i++) {
        const RlMetricGroup *group = run->groups->pdata[i];
        RlMetricValues mean;
        const double launches = rl_metric_group_mean(group, &mean);
        const bool is_kernel = group->activity == RL_ACTIVITY_KERNEL;
        contents.has_kernels |= is_kernel;
        contents.has_copies |= !is_kernel;
        contents.kernel_seconds += is_kernel ? launches * mean.at[RL_METRIC_SECONDS] : 0;
        for (int metric = 0; metric < RL_METRIC_COUNT; metric++) {
            contents.present.known[metric] |= mean.known[metric];
            contents.has_counters |=
                mean.known[metric] && metric >= RL_COUNTER_FIRST_LISTED && metric < RL_COUNTER_COUNT;
        }
    }
    return contents;
}

/* What `nsys stats -o` puts before the report's name in a file's; or NULL. */
static char *stem_of(RlRegexes *regexes, const RlProfiledRun *run)
{
    return rl_regex_find(regexes, "\\A(.+?)_(?:cuda_)?gpu_?(?:kern|mem|trace|sum)", run->source);
}

static bool have_other_stems(RlRegexes *regexes, const RlProfiledRun *a, const RlProfiledRun *b)
{
    g_autofree char *first = stem_of(regexes, a), *second = stem_of(regexes, b);
    return first && second && !g_str_equal(first, second);
}

typedef struct {
    RlProfiledRun *run;
    Contents contents;
    bool took_times, took_sizes; /* from a summary of copies */
} Report;

static bool is_trace(const Report *report)
{
    return *report->run->device != '\0';
}

/* The kernels' time on all GPUs of the trace that `report` is a part of. */
static double traced_seconds(const Report *reports, guint count, const Report *report)
{
    double seconds = 0;
    for (guint i = 0; i < count; i++)
        if (reports[i].run && reports[i].run->table == report->run->table)
            seconds += reports[i].contents.kernel_seconds;
    return seconds;
}

/* Gives the run of `into` what the summary `from` adds to it. False where they are of different profiles. */
static bool absorb_summary(Report *into, double its_seconds, const Report *from)
{
    const bool *has = from->contents.present.known;
    if (from->contents.has_kernels && into->contents.has_kernels) {
        if (fabs(from->contents.kernel_seconds - its_seconds) > same_time_tolerance * its_seconds ||
            (!is_trace(into) && from->contents.has_copies == into->contents.has_copies &&
             has[RL_METRIC_GRID] == into->contents.present.known[RL_METRIC_GRID]))
            return false;
    } else if (from->contents.has_copies) {
        bool *taken = has[RL_METRIC_COPY_SIZE] ? &into->took_sizes : &into->took_times;
        if (*taken || (!into->contents.has_kernels &&
                       has[RL_METRIC_COPY_SIZE] == into->contents.present.known[RL_METRIC_COPY_SIZE]))
            return false;
        *taken = true;
    }
    if (!is_trace(into))
        rl_profiled_run_take_copies(into->run, from->run);
    return true;
}

enum {
    HIGHEST_RANK = 31
};

/* Higher for the report that says more of the launches, and was disturbed less by counting. */
static int rank(const Report *report)
{
    const bool *has = report->contents.present.known;
    return 16 * report->contents.has_kernels + 8 * has[RL_METRIC_SECONDS] + 4 * is_trace(report) +
           2 * has[RL_METRIC_GRID] + !report->contents.has_counters;
}

static const char *agent_number(const RlProfiledRun *run)
{
    return run->device + strcspn(run->device, G_CSET_DIGITS);
}

/* Two files with the same columns are of two runs, and an agent's row only names a GPU. */
static bool absorb_counters(Report *into, const Report *from)
{
    const bool same_agent = g_str_equal(agent_number(into->run), agent_number(from->run));
    if (!from->contents.has_kernels) {
        if (same_agent && !into->run->gpu)
            into->run->gpu = g_strdup(from->run->gpu);
        return same_agent && from->run->gpu;
    }
    bool *has = into->contents.present.known;
    const bool same_columns = memcmp(has, from->contents.present.known, sizeof from->contents.present.known) == 0;
    return (same_agent || !is_trace(from)) && !same_columns && rl_profiled_run_complete(into->run, from->run);
}

/* Tries the reports that outrank it: first the earlier ones, from the nearest, and then the later ones. */
static bool is_absorbed(RlRegexes *regexes, Report *reports, guint count, guint index)
{
    const Report *from = &reports[index];
    for (guint tried = 1; tried < count; tried++) {
        const guint k = tried <= index ? index - tried : tried;
        Report *into = &reports[k];
        if (!into->run || into->run->profiler != from->run->profiler || into->run->table == from->run->table ||
            rank(into) < rank(from) || into->run->groups->len == 0)
            continue;
        if (from->run->profiler == &rl_profiler_rocprof
                ? absorb_counters(into, from)
                : !is_trace(from) && !have_other_stems(regexes, into->run, from->run) &&
                      absorb_summary(into, traced_seconds(reports, count, into), from))
            return true;
    }
    return false;
}

void rl_profiled_runs_merge_reports(RlImport *import)
{
    GPtrArray *runs = import->runs;
    g_autofree Report *reports = g_new0(Report, runs->len + 1);
    g_autoptr(GPtrArray) merged = g_ptr_array_new();
    for (guint i = 0; i < runs->len; i++) {
        RlProfiledRun *run = runs->pdata[i];
        if (run->profiler == &rl_profiler_nsys || run->profiler == &rl_profiler_rocprof)
            reports[i] = (Report){.run = run, .contents = contents_of(run)};
    }
    /* The highest go first, so that each is added to a report that stays. */
    for (int turn = HIGHEST_RANK; turn >= 0; turn--)
        for (guint i = 0; i < runs->len; i++)
            if (reports[i].run && rank(&reports[i]) == turn && is_absorbed(import->regexes, reports, runs->len, i))
                g_ptr_array_add(merged, g_steal_pointer(&reports[i].run));
    for (guint i = 0; i < merged->len; i++)
        g_ptr_array_remove(runs, merged->pdata[i]);
}
