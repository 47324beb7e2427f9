#include "models/explain/breakdown.h"

#include "core/symbol.h"
#include "workload/loop.h"

#include <math.h>
#include <string.h>

enum {
    TEXT_BYTES = 4096, /* of each block of texts */
    DEEPEST_PATH = 16, /* levels of a range's path that get a set of their own */
};

bool rl_result_has_breakdown(const RlResult *result)
{
    const RlWorkload *workload = result->subject->workload;
    bool is_profile = workload->profiled_on;
    for (const RlStep *step = workload->steps; is_profile && step < workload->steps + workload->step_count; step++)
        is_profile = !rl_step_is_kernel(step) || (rl_step_totals(step) && !step->kind->file && !rl_step_loop(step));
    return is_profile;
}

bool rl_result_has_timeline(const RlResult *result)
{
    const RlWorkload *workload = result->subject->workload;
    return workload->profiled_on && workload->recording.span > 0 && workload->recording.cpu_seconds == 0;
}

/* Sampled bytes are measured, if not always closely; sampled flops come from the load on the pipes. */
static bool has_estimated_floor(const RlStep *step, const RlStepPrediction *predicted)
{
    const double large_error = 0.1;
    const RlKernel *kernel = &step->kernel;
    const bool is_rough = predicted->bound == RL_BOUND_COMPUTE || kernel->bytes_error >= large_error;
    return rl_step_totals(step) && (kernel->estimated || (kernel->sampled && is_rough));
}

static RlProfiledStep describe_step(const RlResult *result, size_t index)
{
    const RlWorkload *workload = result->subject->workload;
    const RlStep *step = &workload->steps[index];
    const RlStepPrediction *predicted = &result->steps[index];
    /* Where counters are missing, the work that they would show may already fill the time. */
    const bool has_roof = rl_step_is_kernel(step) && !(rl_step_totals(step) && step->kernel.uncounted);
    const bool is_known = rl_recording_is_split(&workload->recording) && step->profiled > 0;
    return (RlProfiledStep){
        .step = step,
        .predicted = predicted,
        .calls = step->count * step->rounds,
        .seconds = predicted->busy / workload->repeat,
        .floor = has_roof && predicted->busy > 0 ? predicted->floor / workload->repeat : 0,
        .is_floor_estimated = has_estimated_floor(step, predicted),
        .critical_share = is_known ? fmin(step->critical / step->profiled, 1) : 1,
    };
}

/* A profile has many steps for each name, and a name can be thousands of letters long. */
static void name_steps(RlBreakdown *breakdown)
{
    g_autoptr(GHashTable) by_name = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < breakdown->steps->len; i++) {
        RlProfiledStep *part = &g_array_index(breakdown->steps, RlProfiledStep, i);
        const RlProfiledStep *named = g_hash_table_lookup(by_name, part->step->name);
        if (named && named->step->family == part->step->family) {
            part->label = named->label;
            part->family = named->family;
            continue;
        }
        g_autofree char *label = rl_kernel_label(part->step->name);
        part->label = g_string_chunk_insert_const(breakdown->texts, label);
        part->family = rl_step_family(part->step);
        g_hash_table_insert(by_name, (char *)part->step->name, part);
    }
}

/* The steps' times on the profiled device and on this one, with the overlap between them counted twice. */
typedef struct {
    double kernels[2], copies[2];
    double gained; /* of the critical time */
} StepTimes;

static StepTimes sum_times(const GArray *steps)
{
    StepTimes times = {0};
    for (guint i = 0; i < steps->len; i++) {
        const RlProfiledStep *part = &g_array_index(steps, RlProfiledStep, i);
        double *sums = rl_step_is_kernel(part->step) ? times.kernels : times.copies;
        sums[0] += part->step->profiled;
        sums[1] += part->seconds;
        times.gained += part->critical_share * (part->step->profiled - part->seconds);
    }
    return times;
}

/* For a recording that says only how long the device was idle. Where steps overlap, each counts by an equal share. */
static void assume_split(RlBreakdown *breakdown, StepTimes *times)
{
    RlRecording *run = &breakdown->run;
    const double busy = fdim(run->span, run->idle), all = times->kernels[0] + times->copies[0];
    run->kernels = all > 0 ? busy * times->kernels[0] / all : busy;
    run->copies = busy - run->kernels;
    run->slack = busy;
    const double share = all > busy ? busy / all : 1;
    times->gained *= share;
    for (guint i = 0; i < breakdown->steps->len; i++)
        g_array_index(breakdown->steps, RlProfiledStep, i).critical_share = share;
}

static double ratio_or_1(double a, double b)
{
    return b > 0 ? a / b : 1;
}

/* The host is as fast as before. The run changes only by what it waited for, until the device is never idle for it. */
static void project(RlBreakdown *breakdown, const StepTimes *times)
{
    RlRecording *run = &breakdown->run;
    const double kernel_ratio = ratio_or_1(times->kernels[1], times->kernels[0]), idle = run->idle;
    const double gained = fmin(times->gained, run->slack);
    const double fixed = fmin(idle, run->idle_by[RL_GAP_SYNC] + run->idle_by[RL_GAP_GRAPH]);
    run->kernels *= kernel_ratio;
    run->copies *= ratio_or_1(times->copies[1], times->copies[0]);
    const double busy = run->kernels + run->copies;
    run->span = fmax(run->span - gained, busy + fixed);
    run->idle = run->span - busy;
    for (RlGap cause = 0; cause < RL_GAP_COUNT; cause++)
        if (cause != RL_GAP_SYNC && cause != RL_GAP_GRAPH)
            run->idle_by[cause] *= ratio_or_1(run->idle - fixed, idle - fixed);
    run->slack -= gained;
    run->fusable *= rl_is_device_bound(busy, run->span) ? kernel_ratio : 1;
    if (!rl_is_device_bound(busy, run->span) || busy <= 0)
        return;
    run->slack = busy;
    for (guint i = 0; i < breakdown->steps->len; i++)
        g_array_index(breakdown->steps, RlProfiledStep, i).critical_share =
            fmin(busy / (times->kernels[1] + times->copies[1]), 1);
}

RlBreakdown rl_breakdown_new(const RlResult *result)
{
    const RlWorkload *workload = result->subject->workload;
    RlBreakdown breakdown = {
        .result = result,
        .steps = g_array_new(false, false, sizeof(RlProfiledStep)),
        .run = workload->recording,
        .has_timeline = workload->recording.span > 0,
        .has_gap_causes = workload->recording.span > 0 && rl_recording_is_split(&workload->recording),
        .texts = g_string_chunk_new(TEXT_BYTES),
    };
    for (size_t i = 0; i < workload->step_count; i++) {
        const RlProfiledStep part = describe_step(result, i);
        if (part.predicted->runs > 0 && !rl_step_is_allocation(part.step))
            g_array_append_val(breakdown.steps, part);
    }
    name_steps(&breakdown);
    StepTimes times = sum_times(breakdown.steps);
    const double busy = times.kernels[1] + times.copies[1];
    if (!breakdown.has_timeline)
        breakdown.run =
            (RlRecording){.span = busy, .kernels = times.kernels[1], .copies = times.copies[1], .slack = busy};
    else if (!breakdown.has_gap_causes)
        assume_split(&breakdown, &times);
    if (breakdown.has_timeline && !rl_result_is_recorded(result))
        project(&breakdown, &times);
    return breakdown;
}

void rl_breakdown_clear(RlBreakdown *breakdown)
{
    g_clear_pointer(&breakdown->steps, g_array_unref);
    g_clear_pointer(&breakdown->texts, g_string_chunk_free);
}

void rl_breakdown_parts(const RlBreakdown *breakdown, RlRunPart parts[RL_RUN_PARTS])
{
    const RlRecording *run = &breakdown->run;
    const double *idle_by = run->idle_by;
    double unexplained = run->idle;
    for (RlGap cause = 0; cause < RL_GAP_COUNT; cause++)
        unexplained -= idle_by[cause];
    const double rounding = 1e-8;
    const RlRunPart all[RL_RUN_PARTS] = {
        {"kernels", "kernels", run->kernels},
        {"copies", "copies, with no kernel running", run->copies},
        {"launch_gaps", "idle: the host is issuing launches", idle_by[RL_GAP_LAUNCH]},
        {"sync_gaps", "idle: the host resumes after a wait", idle_by[RL_GAP_SYNC]},
        {"alloc_gaps", "idle: the host allocates or frees", idle_by[RL_GAP_ALLOC]},
        {"host_gaps", "idle: the host does other work", idle_by[RL_GAP_HOST]},
        {"graph_gaps", "idle: between the kernels of a graph", idle_by[RL_GAP_GRAPH]},
        {"other_gaps", "idle, for reasons not recorded", unexplained > rounding ? unexplained : 0},
    };
    memcpy(parts, all, sizeof all);
}

GPtrArray *rl_breakdown_steps(const RlBreakdown *breakdown)
{
    GPtrArray *steps = g_ptr_array_sized_new(breakdown->steps->len);
    for (guint i = 0; i < breakdown->steps->len; i++)
        g_ptr_array_add(steps, &g_array_index(breakdown->steps, RlProfiledStep, i));
    return steps;
}

typedef struct {
    GPtrArray *list;
    GHashTable *by_name;
} Sets;

static void free_set(void *data)
{
    RlStepSet *set = data;
    g_ptr_array_unref(set->members);
    g_free(set->name);
    g_free(set);
}

static Sets start_sets(void)
{
    return (Sets){g_ptr_array_new_with_free_func(free_set), g_hash_table_new(g_str_hash, g_str_equal)};
}

static void add_to_set(Sets *sets, const char *name, RlProfiledStep *part)
{
    RlStepSet *set = g_hash_table_lookup(sets->by_name, name);
    if (!set) {
        set = g_new(RlStepSet, 1);
        *set = (RlStepSet){.name = g_strdup(name), .members = g_ptr_array_new()};
        g_ptr_array_add(sets->list, set);
        g_hash_table_insert(sets->by_name, set->name, set);
    }
    g_ptr_array_add(set->members, part);
    set->calls += part->calls;
    set->seconds += part->seconds;
    set->floor += part->floor;
    set->counted_seconds += part->floor > 0 ? part->seconds : 0;
    set->estimated_seconds += part->floor > 0 && part->is_floor_estimated ? part->seconds : 0;
}

double rl_step_set_of_roof(const RlStepSet *set)
{
    return set->counted_seconds > set->seconds / 2 ? set->floor / set->counted_seconds : NAN;
}

bool rl_step_set_is_estimated(const RlStepSet *set)
{
    return !isnan(rl_step_set_of_roof(set)) && set->estimated_seconds > set->counted_seconds / 2;
}

static int by_time(const void *left, const void *right)
{
    const RlStepSet *a = *(const RlStepSet *const *)left, *b = *(const RlStepSet *const *)right;
    return (b->seconds > a->seconds) - (b->seconds < a->seconds);
}

static GPtrArray *finish_sets(Sets *sets)
{
    g_hash_table_unref(sets->by_name);
    g_ptr_array_sort(sets->list, by_time);
    return sets->list;
}

static GPtrArray *sets_of_kernels(const GPtrArray *steps, bool by_family)
{
    Sets sets = start_sets();
    for (guint i = 0; i < steps->len; i++) {
        RlProfiledStep *part = steps->pdata[i];
        if (rl_step_is_kernel(part->step))
            add_to_set(&sets, by_family ? rl_family_names[part->family] : part->label, part);
    }
    return finish_sets(&sets);
}

GPtrArray *rl_steps_by_family(const GPtrArray *steps)
{
    return sets_of_kernels(steps, true);
}

GPtrArray *rl_steps_by_label(const GPtrArray *steps)
{
    return sets_of_kernels(steps, false);
}

GPtrArray *rl_steps_by_range(const GPtrArray *steps)
{
    Sets sets = start_sets();
    bool has_ranges = false;
    for (guint i = 0; i < steps->len; i++)
        has_ranges |= ((const RlProfiledStep *)steps->pdata[i])->step->range != NULL;
    for (guint i = 0; has_ranges && i < steps->len; i++) {
        RlProfiledStep *part = steps->pdata[i];
        const char *path = part->step->range ? part->step->range : RL_NO_RANGE, *slash = path;
        for (int depth = 0; depth < DEEPEST_PATH && (slash = strchr(slash + 1, '/')); depth++) {
            g_autofree char *outer = g_strndup(path, (size_t)(slash - path));
            add_to_set(&sets, outer, part);
        }
        add_to_set(&sets, path, part);
    }
    return finish_sets(&sets);
}

static void append_left_out(GString *text, const RlRecording *recording)
{
    const double launches = recording->left_out_launches;
    g_string_append_printf(text, "the first %s, with %s of GPU work in %.0f launch%s",
                           rl_format(recording->warm_up + recording->after, RL_SECONDS).text,
                           rl_format(recording->left_out, RL_SECONDS).text, launches, launches == 1 ? "" : "es");
    if (recording->left_out_largest)
        g_string_append_printf(text, " (the largest part: %s)", recording->left_out_largest);
}

char *rl_recording_part_words(const RlRecording *recording)
{
    GString *text = g_string_new(NULL);
    if (recording->range)
        g_string_printf(text, "only the work that was launched in the range '%s' is counted", recording->range);
    if (recording->warm_up > 0 || recording->after > 0) {
        g_string_append(text, text->len > 0 ? ", and " : "");
        g_string_append(text, recording->warm_up > 0 ? "the warm-up is left out: " : "the start is left out: ");
        append_left_out(text, recording);
        g_string_append(text, recording->warm_up > 0 ? "; `roofline profile --after 0` keeps the whole run" : "");
    } else if (recording->steady_from > 0 && !recording->range) {
        const double milliseconds = ceil(recording->steady_from * 1e3);
        g_string_printf(text,
                        "the run is steady after %s, but what comes before is too much work to pass for a warm-up, and "
                        "is counted; `roofline profile --after %.0fms` leaves it out",
                        rl_format(recording->steady_from, RL_SECONDS).text, milliseconds);
    }
    return g_string_free(text, text->len == 0);
}
