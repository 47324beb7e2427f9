#include "models/explain/step_result.h"

#include <math.h>

void rl_part_result_clear(RlPartResult *part)
{
    rl_result_clear(&part->result);
    g_clear_pointer(&part->steps, g_free);
}

static bool predict_part(RlPartResult *part, const RlResult *whole)
{
    for (size_t i = 0; i < part->workload.step_count; i++)
        part->steps[i].measured = (RlMeasuredList){0};
    part->workload.steps = part->steps;
    part->subject = *whole->subject;
    part->subject.workload = &part->workload;
    part->subject.measured = NULL;
    if (!rl_result_init(&part->result, &part->subject, NULL))
        return false;
    /* The host need not wait for a part on its own. */
    part->result.least_launch = rl_result_least_launch(&part->result, false);
    return part->result.prediction.seconds > 0;
}

double rl_step_expected(const RlStepPrediction *step)
{
    return step->busy > 0 ? step->busy : step->seconds;
}

/* A step may have been timed by a profiler, with the caches that the steps before it left, or alone by the host's
 * clock. Its range covers both. */
static void place_in_context(RlPrediction *alone, const RlStepPrediction *step)
{
    double expected = rl_step_expected(step);
    if (expected <= 0)
        return;
    alone->low = fmax(fmin(alone->low, expected * alone->low / alone->seconds), step->floor);
    alone->high = fmax(alone->high, fmax(expected, step->seconds) * alone->high / alone->seconds);
    alone->seconds = expected;
    alone->floor = step->floor;
}

bool rl_step_result_init(RlPartResult *part, const RlResult *whole, size_t index)
{
    const RlWorkload *workload = whole->subject->workload;
    double measured = whole->step_measured[index];
    /* A profile's prediction is made from that very time, so a verdict on it would be circular. */
    if (measured <= 0 || (measured == workload->steps[index].profiled && rl_result_is_recorded(whole)))
        return false;
    RlStep *step = part->steps = g_memdup2(&workload->steps[index], sizeof *step);
    step->count *= step->rounds;
    step->rounds = 1;
    bool by_host = workload->timing == RL_TIMING_FIRST || rl_step_is_allocation(step);
    part->workload = rl_workload_of_step(step, by_host ? RL_TIMING_WALL : workload->timing);
    part->workload.repeat = workload->repeat;
    part->workload.datum_count = workload->datum_count;
    part->workload.profiled_on = workload->profiled_on;
    if (!predict_part(part, whole))
        return false;
    place_in_context(&part->result.prediction, &whole->steps[index]);
    rl_result_set_measured(&part->result, measured, measured);
    return true;
}

bool rl_unmeasured_result_init(RlPartResult *part, const RlResult *whole, double seconds)
{
    part->workload = rl_result_planned_workload(whole, &part->steps);
    bool has_steps = false;
    for (size_t i = 0; i < part->workload.step_count; i++) {
        part->steps[i].count *= whole->step_measured[i] <= 0;
        has_steps |= part->steps[i].count > 0;
    }
    if (!has_steps || !predict_part(part, whole))
        return false;
    rl_result_set_measured(&part->result, seconds, seconds);
    return true;
}

RlVerdict rl_step_verdict(const RlResult *result, size_t index)
{
    g_auto(RlPartResult) part = {0};
    return rl_step_result_init(&part, result, index) ? part.result.verdict : RL_VERDICT_NONE;
}

ptrdiff_t rl_most_unexpected_step(const RlResult *result)
{
    ptrdiff_t furthest = -1;
    double widest = 0;
    for (size_t i = 0; i < result->subject->workload->step_count; i++) {
        double gap = fabs(result->step_measured[i] - rl_step_expected(&result->steps[i]));
        if (gap > widest && rl_verdict_is_unexpected(rl_step_verdict(result, i))) {
            widest = gap;
            furthest = (ptrdiff_t)i;
        }
    }
    return furthest;
}
