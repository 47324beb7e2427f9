#include "models/explain/result.h"
#include "core/statistics.h"
#include "models/explain/modes.h"
#include "workload/measured.h"
#include "workload/network.h"

#include <math.h>

const char *const rl_verdict_names[] = {"", "as-expected", "slower", "faster", "above-datasheet", "impossible", NULL};

/* Higher clocks are the commonest way past a roof, unless the roof itself is in doubt. */
static RlVerdict judge_beyond_roof(RlResult *result)
{
    const double floor = result->prediction.floor, seconds = result->measured;
    unsigned modes = rl_modes_reaching(result->subject, floor, seconds);
    if (seconds * RL_OVERCLOCK >= floor && modes != 1U << RL_MODE_UNDISTURBED)
        return RL_VERDICT_ABOVE_DATASHEET;
    result->modes = modes ? modes : rl_modes_reaching(result->subject, floor, seconds * RL_OVERCLOCK);
    return modes ? RL_VERDICT_FASTER : result->modes ? RL_VERDICT_ABOVE_DATASHEET : RL_VERDICT_IMPOSSIBLE;
}

static RlVerdict judge(RlResult *result)
{
    const RlPrediction *prediction = &result->prediction;
    const double seconds = result->measured;
    if (seconds <= 0)
        return RL_VERDICT_NONE;
    if (seconds < result->least_launch)
        return RL_VERDICT_IMPOSSIBLE;
    if (seconds < prediction->floor)
        return judge_beyond_roof(result);
    if (seconds < prediction->low)
        return RL_VERDICT_FASTER;
    if (seconds > prediction->high && rl_workload_unknown(result->subject->workload)) /* those may explain it */
        return RL_VERDICT_NONE;
    return seconds > prediction->high ? RL_VERDICT_SLOWER : RL_VERDICT_AS_EXPECTED;
}

bool rl_result_runs_step(const RlResult *result, bool (*test)(const RlStep *))
{
    const RlWorkload *workload = result->subject->workload;
    for (size_t i = 0; i < workload->step_count; i++)
        if (result->steps[i].runs > 0 && test(&workload->steps[i]))
            return true;
    return false;
}

double rl_result_least_launch(const RlResult *result, bool waits)
{
    const double *at = result->subject->device->machine.at;
    if (!rl_result_runs_step(result, rl_step_is_kernel))
        return 0;
    return at[waits ? RL_KEY_HOST_WAIT : RL_KEY_LAUNCH_GAP] * at[RL_KEY_LAUNCH_LEAST_SHARE] *
           result->subject->workload->repeat;
}

void rl_result_set_measured(RlResult *result, double fastest, double slowest)
{
    result->measured = fastest;
    result->slowest = slowest;
    result->modes = 0;
    result->verdict = judge(result);
}

static bool to_seconds(const RlMeasured *measured, double value, double flops, double bytes, double items,
                       double *seconds, GError **error)
{
    *seconds = rl_measured_seconds(measured, value, flops, bytes, items);
    return *seconds > 0 ||
           rl_fail(error, RL_ERROR_INPUT, "the measured %s is a rate of %s, and this work has none: give a time",
                   rl_format(value, measured->dimension).text, measured->dimension == RL_FLOP_RATE ? "flops" : "bytes");
}

static bool read_measured(RlResult *result, GError **error)
{
    const RlCase *subject = result->subject;
    for (size_t i = 0; i < subject->workload->step_count; i++) {
        RlMeasuredList list = subject->workload->steps[i].measured;
        const RlMeasured *found = NULL;
        if (list.count > 0 && result->steps[i].runs > 0 &&
            !rl_measured_find(list, subject->device, subject->loosest_match, &found, error))
            return false;
        if (found && !to_seconds(found, found->fastest, result->steps[i].flops, result->steps[i].bytes,
                                 rl_workload_items(subject->workload), &result->step_measured[i], error))
            return false;
    }
    const RlMeasured *measured = subject->measured;
    if (!measured)
        return true;
    const RlPrediction *prediction = &result->prediction;
    double fastest, slowest, items = rl_result_items(result);
    if (!to_seconds(measured, measured->fastest, prediction->flops, prediction->bytes, items, &fastest, error) ||
        !to_seconds(measured, measured->slowest, prediction->flops, prediction->bytes, items, &slowest, error))
        return false;
    rl_result_set_measured(result, fastest, slowest);
    return true;
}

/* A CPU has no graphs, and times such a workload as a loop. */
static bool check_graph(const RlResult *result, GError **error)
{
    const RlWorkload *workload = result->subject->workload;
    if (workload->timing != RL_TIMING_GRAPH || result->subject->device->is_cpu)
        return true;
    for (size_t i = 0; i < workload->step_count; i++)
        if (result->steps[i].runs > 0 && !rl_step_check_capturable(&workload->steps[i], error)) {
            g_prefix_error(error, "step %zu (%s): ", i + 1, workload->steps[i].name);
            return false;
        }
    return true;
}

bool rl_result_init(RlResult *result, const RlCase *subject, GError **error)
{
    size_t count = subject->workload->step_count;
    *result = (RlResult){.subject = subject, .steps = g_malloc0_n(count + 1, sizeof *result->steps + sizeof(double))};
    result->step_measured = (double *)(result->steps + count);
    if (!rl_predict(subject->workload, &subject->device->machine, &result->prediction,
                    &(RlDetail){.steps = result->steps}, error)) {
        g_prefix_error(error, "%s ", subject->device_name);
        return false;
    }
    RlTiming timing = subject->workload->timing;
    result->least_launch = rl_result_least_launch(result, timing == RL_TIMING_WALL || timing == RL_TIMING_FIRST);
    return check_graph(result, error) && read_measured(result, error);
}

void rl_result_clear(RlResult *result)
{
    g_clear_pointer(&result->steps, g_free);
}

void rl_result_drop_steps(RlResult *result)
{
    g_free(result->steps);
    result->steps = g_new0(RlStepPrediction, 1);
    result->step_measured = NULL;
}

RlWorkload rl_result_planned_workload(const RlResult *result, RlStep **steps)
{
    RlWorkload planned = *result->subject->workload;
    planned.steps = *steps = g_memdup2(planned.steps, planned.step_count * sizeof **steps);
    for (size_t i = 0; i < planned.step_count; i++)
        (*steps)[i].count *= result->steps[i].runs > 0;
    return planned;
}

const RlStepPrediction *rl_result_busiest_step(const RlResult *result)
{
    const RlStepPrediction *busiest = result->steps;
    for (size_t i = 1; i < result->subject->workload->step_count; i++)
        if (result->steps[i].flops > busiest->flops)
            busiest = &result->steps[i];
    return busiest;
}

double rl_result_uncounted(const RlResult *result)
{
    double seconds = 0;
    for (size_t i = 0; i < result->subject->workload->step_count; i++)
        seconds += result->steps[i].flags & RL_FLAG_UNCOUNTED ? result->steps[i].seconds : 0;
    return seconds > 0 ? seconds / result->prediction.seconds : 0;
}

/* All the time of a kernel whose work is unknown looks like overhead. */
const char *rl_result_bound_name(const RlResult *result, RlBound bound)
{
    return rl_result_uncounted(result) <= (bound == RL_BOUND_LAUNCH ? 0.1 : 0.5) ? rl_bound_names[bound] : NULL;
}

bool rl_result_is_recorded(const RlResult *result)
{
    const RlDevice *source = result->subject->workload->profiled_on;
    return source && rl_machine_differences(&source->machine, &result->subject->device->machine) == 0;
}

bool rl_result_has_recorded_time(const RlResult *result)
{
    return rl_result_is_recorded(result) && result->subject->measured && result->subject->measured->node;
}

static void clear_item(void *result)
{
    rl_result_clear(result);
}

GArray *rl_results_new(size_t room)
{
    GArray *results = g_array_sized_new(FALSE, TRUE, sizeof(RlResult), room);
    g_array_set_clear_func(results, clear_item);
    return results;
}

GArray *rl_study_results(const RlStudy *study, GError **error)
{
    size_t count = rl_study_count(study);
    g_autoptr(GArray) results = rl_results_new(count);
    g_array_set_size(results, count);
    for (size_t i = 0; i < count; i++) {
        const RlCase *subject = &study->cases[i];
        if (!rl_context_go_on(subject->device->context, error))
            return NULL;
        if (rl_result_init(&g_array_index(results, RlResult, i), subject, error))
            continue;
        if (subject->variant)
            g_prefix_error(error, "with %s: ", subject->variant);
        if (subject->among_workloads)
            g_prefix_error(error, "workload %zu (%s): ", rl_study_workload_number(study, i), subject->workload->name);
        return NULL;
    }
    return g_steal_pointer(&results);
}

/* Overwrites `errors`, which are predicted / measured - 1. */
static RlAccuracy summarize_errors(double *errors, size_t count, double in_range)
{
    if (count == 0)
        return (RlAccuracy){0};
    RlAccuracy accuracy = {.count = count, .bias = rl_median(errors, count), .in_range = in_range / (double)count};
    for (size_t i = 0; i < count; i++)
        errors[i] = fabs(errors[i]);
    accuracy.median = rl_median(errors, count);
    accuracy.percentile_90 = rl_percentile(errors, count, 0.9);
    accuracy.worst = errors[count - 1];
    return accuracy;
}

RlAccuracy rl_results_accuracy(const RlResult *results, size_t count)
{
    size_t measured = 0;
    double in_range = 0;
    g_autofree double *errors = g_new(double, count + 1);
    for (const RlResult *result = results; result < results + count; result++) {
        if (result->measured <= 0)
            continue;
        errors[measured++] = result->prediction.seconds / result->measured - 1;
        in_range += result->verdict == RL_VERDICT_AS_EXPECTED;
    }
    return summarize_errors(errors, measured, in_range);
}

RlAccuracy rl_results_energy_accuracy(const RlResult *results, size_t count)
{
    size_t measured = 0;
    g_autofree double *errors = g_new(double, count + 1);
    for (const RlResult *result = results; result < results + count; result++)
        if (result->measured_joules > 0 && result->prediction.joules > 0)
            errors[measured++] = result->prediction.joules / result->measured_joules - 1;
    return summarize_errors(errors, measured, NAN);
}
