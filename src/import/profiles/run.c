#include "import/profiles/run.h"

#include "core/limits.h"

#include <math.h>

typedef struct {
    double sum, weight;
    guint32 launches;
    RlProfilerMetric metric;
} Total;

static guint hash_group(const void *key)
{
    const RlMetricGroup *group = key;
    const double shape = group->grid * 1021 + group->block + group->size * 31;
    return g_direct_hash(group->name) * 33 + (guint)(guint64)fmod(shape, 0x1p32);
}

static gboolean same_group(const void *left, const void *right)
{
    const RlMetricGroup *a = left, *b = right;
    return a->name == b->name && a->pinned == b->pinned && a->grid == b->grid && a->block == b->block &&
           a->size == b->size;
}

static void free_group(void *group)
{
    g_array_unref(((RlMetricGroup *)group)->totals);
    g_free(group);
}

RlProfiledRun *rl_profiled_run_new(const RlProfiler *profiler, const char *source)
{
    RlProfiledRun *run = g_new0(RlProfiledRun, 1);
    run->profiler = profiler;
    run->source = g_strdup(source);
    run->device = g_strdup("");
    run->table = G_MAXUINT;
    run->groups = g_ptr_array_new_with_free_func(free_group);
    run->steps = g_ptr_array_new_with_free_func(g_free);
    run->index = g_hash_table_new(hash_group, same_group);
    run->span = rl_span_new();
    run->names = g_string_chunk_new(1 << 12);
    return run;
}

void rl_profiled_run_free(RlProfiledRun *run)
{
    g_free(run->source);
    g_free(run->program);
    g_free(run->gpu);
    g_free(run->device);
    g_clear_pointer(&run->trace, rl_trace_free);
    g_clear_pointer(&run->span, rl_span_free);
    g_ptr_array_unref(run->steps);
    g_hash_table_unref(run->index);
    g_ptr_array_unref(run->groups);
    g_string_chunk_free(run->names);
    g_free(run);
}

/* Launches mostly have the same metrics, so the search starts at `*next`. */
static Total *find_total(GArray *totals, RlProfilerMetric metric, guint *next)
{
    for (guint tried = 0; tried < totals->len; tried++) {
        const guint i = *next + tried - (*next + tried >= totals->len ? totals->len : 0);
        if (g_array_index(totals, Total, i).metric == metric) {
            *next = i + 1;
            return &g_array_index(totals, Total, i);
        }
    }
    g_array_append_vals(totals, &(Total){.metric = metric}, 1);
    *next = totals->len;
    return &g_array_index(totals, Total, totals->len - 1);
}

static RlMetricGroup *find_group(RlProfiledRun *run, const RlProfiledLaunch *launch)
{
    const RlMetricGroup key = {
        .name = g_string_chunk_insert_const(run->names, launch->name),
        .activity = launch->activity,
        .pinned = launch->pinned,
        .grid = round(launch->metrics.at[RL_METRIC_GRID]),
        .block = round(launch->metrics.at[RL_METRIC_BLOCK]),
        .size = round(launch->metrics.at[RL_METRIC_COPY_SIZE]),
    };
    RlMetricGroup *group = g_hash_table_lookup(run->index, &key);
    if (!group && run->groups->len < RL_MAX_STEPS) {
        group = g_memdup2(&key, sizeof key);
        group->totals = g_array_new(FALSE, FALSE, sizeof(Total));
        g_ptr_array_add(run->groups, group);
        g_hash_table_add(run->index, group);
    }
    return group;
}

bool rl_profiled_run_add(RlProfiledRun *run, const RlProfiledLaunch *launch, GError **error)
{
    const double *values = launch->metrics.at;
    if (launch->meaning == RL_ROW_HOST_CALL)
        return true;
    if (run->span && !rl_span_add(run->span, launch->start, values[RL_METRIC_SECONDS], launch->stream))
        g_clear_pointer(&run->span, rl_span_free);
    if (launch->meaning == RL_ROW_UNKNOWN_ACTIVITY) {
        run->left_out += launch->count;
        return true;
    }
    RlMetricGroup *group = find_group(run, launch);
    if (!group)
        return rl_fail(error, RL_ERROR_INPUT, "%s has more than the limit of %d distinct kernels and launch shapes",
                       run->source, RL_MAX_STEPS);
    const double seconds = values[RL_METRIC_SECONDS] > 0 ? values[RL_METRIC_SECONDS]
                           : values[RL_METRIC_CLOCK] > 0 ? values[RL_METRIC_CYCLES] / values[RL_METRIC_CLOCK]
                                                         : 0;
    guint next = 0;
    for (RlProfilerMetric metric = 0; metric < RL_METRIC_COUNT; metric++) {
        if (!launch->metrics.known[metric])
            continue;
        if (metric >= RL_METRIC_GPU_UNITS) {
            rl_metrics_set(&run->gpu_metrics, metric, values[metric]);
            continue;
        }
        Total *total = find_total(group->totals, metric, &next);
        const double weight = launch->count * (seconds > 0 && rl_metric_is_rate(metric) ? seconds : 1);
        total->sum += weight * values[metric];
        total->weight += weight;
        total->launches = (guint32)MIN(total->launches + launch->count, G_MAXUINT32);
    }
    return true;
}

double rl_metric_group_mean(const RlMetricGroup *group, RlMetricValues *mean)
{
    *mean = (RlMetricValues){0};
    double launches = 1;
    for (guint i = 0; i < group->totals->len; i++) {
        const Total *total = &g_array_index(group->totals, Total, i);
        if (isfinite(total->sum / total->weight))
            rl_metrics_set(mean, total->metric, total->sum / total->weight);
        launches = fmax(launches, total->launches);
    }
    return launches;
}

enum {
    COVERS_TIME = 1,
    COVERS_FLOPS = 2,
    COVERS_BYTES = 4,
};

static unsigned coverage(const RlProfiledRun *run)
{
    RlMetricValues present = {0};
    for (guint i = 0; i < run->groups->len; i++) {
        const GArray *totals = ((const RlMetricGroup *)run->groups->pdata[i])->totals;
        for (guint k = 0; k < totals->len; k++)
            rl_metrics_set(&present, g_array_index(totals, Total, k).metric, 1);
    }
    const bool timed = rl_metrics_to_counts(&present).seconds > 0;
    rl_metrics_set(&present, RL_METRIC_SECONDS, 1);
    rl_metrics_set(&present, RL_METRIC_CYCLES, 1);
    const RlCounts counts = rl_metrics_to_counts(&present);
    return (timed ? COVERS_TIME : 0) | (rl_counts_have_flops(&counts) ? COVERS_FLOPS : 0) |
           (rl_counts_have_bytes(&counts) || present.known[RL_METRIC_DRAM_SHARE] ? COVERS_BYTES : 0);
}

/* Gives `group` the means that it lacks, leaving its count alone. */
static void complete_group(RlMetricGroup *group, const RlMetricGroup *from)
{
    guint next = 0;
    for (guint i = 0; i < from->totals->len; i++) {
        const Total *given = &g_array_index(from->totals, Total, i);
        Total *total = find_total(group->totals, given->metric, &next);
        if (total->weight == 0)
            *total = (Total){.sum = given->sum, .weight = given->weight, .metric = given->metric};
    }
}

void rl_profiled_run_take_copies(RlProfiledRun *run, const RlProfiledRun *from)
{
    for (guint i = 0; i < from->groups->len; i++) {
        const RlMetricGroup *given = from->groups->pdata[i];
        if (given->activity == RL_ACTIVITY_KERNEL)
            continue;
        /* Found without a size, so that its time and its size meet. */
        RlProfiledLaunch copy = {.name = given->name, .activity = given->activity};
        RlMetricGroup *group = find_group(run, &copy);
        if (!group)
            return;
        if (group->totals->len == 0)
            g_array_append_vals(group->totals, given->totals->data, given->totals->len);
        else
            complete_group(group, given);
    }
}

bool rl_profiled_run_complete(RlProfiledRun *run, const RlProfiledRun *from)
{
    g_autoptr(GHashTable) by_name = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) recipients = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < from->groups->len; i++)
        g_hash_table_insert(by_name, (char *)((RlMetricGroup *)from->groups->pdata[i])->name, from->groups->pdata[i]);
    for (guint i = 0; i < run->groups->len; i++) {
        RlMetricGroup *group = run->groups->pdata[i], key = *group;
        RlMetricGroup *named = g_hash_table_lookup(by_name, group->name);
        if (!named || group->activity != RL_ACTIVITY_KERNEL)
            continue;
        key.name = named->name;
        RlMetricGroup *exact = g_hash_table_lookup(from->index, &key), *given = exact ? exact : named;
        RlMetricGroup *earlier = g_hash_table_lookup(recipients, given);
        if (earlier)
            earlier->estimated = group->estimated = true;
        g_hash_table_insert(recipients, given, group);
        complete_group(group, given);
    }
    if (g_hash_table_size(recipients) == 0)
        return false;
    run->gpu = run->gpu ? run->gpu : g_strdup(from->gpu);
    for (RlProfilerMetric metric = RL_METRIC_GPU_UNITS; metric < RL_METRIC_COUNT; metric++)
        if (from->gpu_metrics.known[metric])
            rl_metrics_set(&run->gpu_metrics, metric, from->gpu_metrics.at[metric]);
    return true;
}

/* Old versions' text has a launch's shape only in a section, which a pass may lack. */
static bool agree(double a, double b)
{
    return a == b || a == 0 || b == 0;
}

/* Whether one log has both, with the same launches of one program, and with other metrics for them. */
static bool are_passes(const RlProfiledRun *a, const RlProfiledRun *b)
{
    if (a->profiler != &rl_profiler_nsight || b->profiler != a->profiler || !g_str_equal(a->source, b->source) ||
        !g_str_equal(a->device, b->device) || g_strcmp0(a->program, b->program) != 0 ||
        a->groups->len != b->groups->len)
        return false;
    bool differ = false;
    for (guint i = 0; i < a->groups->len; i++) {
        const RlMetricGroup *first = a->groups->pdata[i], *second = b->groups->pdata[i];
        RlMetricValues means[2];
        if (!g_str_equal(first->name, second->name) || !agree(first->grid, second->grid) ||
            !agree(first->block, second->block) ||
            rl_metric_group_mean(first, &means[0]) != rl_metric_group_mean(second, &means[1]))
            return false;
        differ |= memcmp(means[0].known, means[1].known, sizeof means[0].known) != 0;
    }
    return differ;
}

void rl_profiled_runs_join(GPtrArray *runs)
{
    g_autofree unsigned *covers = g_new(unsigned, runs->len + 1);
    guint kept = 0;
    for (guint i = 0; i < runs->len; i++) {
        RlProfiledRun *run = runs->pdata[i];
        const unsigned own = coverage(run);
        bool joined = false;
        for (guint k = kept; !joined && k-- > 0;) {
            RlProfiledRun *other = runs->pdata[k];
            const bool same_gpu = !run->gpu || !other->gpu || g_str_equal(run->gpu, other->gpu);
            const bool complement = !own || !covers[k] || ((own & ~covers[k]) && (covers[k] & ~own));
            if (!same_gpu || !(complement || are_passes(run, other)))
                continue;
            /* The timed run keeps its order, shapes, counts and copies. */
            const bool leads = !covers[k] || (own & ~covers[k] & COVERS_TIME);
            joined = leads ? rl_profiled_run_complete(run, other) : rl_profiled_run_complete(other, run);
            if (joined && leads) {
                runs->pdata[k] = run;
                runs->pdata[i] = other;
            }
            covers[k] |= joined ? own : 0;
        }
        if (!joined) {
            runs->pdata[i] = runs->pdata[kept];
            runs->pdata[kept] = run;
            covers[kept++] = own;
        }
    }
    g_ptr_array_set_size(runs, (int)kept);
}
