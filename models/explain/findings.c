#include "models/explain/findings.h"

#include "models/explain/modes.h"

#include <math.h>

#define NOTABLY_AVOIDABLE 0.005 /* a share of the flops that shows in three digits */
#define NOTABLE_GAIN 1.05

static void clear_finding(void *finding)
{
    g_free(((RlFinding *)finding)->text);
    g_free(((RlFinding *)finding)->check);
}

GArray *rl_findings_new(void)
{
    GArray *findings = g_array_new(FALSE, FALSE, sizeof(RlFinding));
    g_array_set_clear_func(findings, clear_finding);
    return findings;
}

RlFinding *rl_findings_add(GArray *findings, const char *name, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    RlFinding finding = {.name = name, .text = g_strdup_vprintf(format, arguments)};
    va_end(arguments);
    g_array_append_val(findings, finding);
    return &g_array_index(findings, RlFinding, findings->len - 1);
}

static int by_gain(const void *left, const void *right)
{
    const RlFinding *a = left, *b = right;
    return (b->gain > a->gain) - (b->gain < a->gain);
}

void rl_findings_sort_by_gain(GArray *findings)
{
    g_array_sort(findings, by_gain);
}

bool rl_result_runs_group(const RlResult *result, const RlGroup *group)
{
    for (size_t i = group->first; i < group->end; i++)
        if (result->steps[i].runs > 0)
            return true;
    return false;
}

double rl_result_calls(const RlResult *result)
{
    double calls = 0;
    for (size_t i = 0; i < result->subject->workload->step_count; i++)
        calls += result->steps[i].runs * fmax(result->steps[i].kernels, 1);
    return calls;
}

bool rl_result_is_disturbed(const RlResult *result)
{
    bool has_disturbed = false;
    for (RlKey key = 0; key < RL_KEY_COUNT; key++)
        has_disturbed |= result->subject->device->figures[key].disturbed;
    RlPrediction idle;
    return has_disturbed && rl_modes_predict(result->subject, 1U << RL_MODE_UNDISTURBED, &idle) &&
           (idle.seconds * NOTABLE_GAIN < result->prediction.seconds ||
            idle.floor * NOTABLE_GAIN < result->prediction.floor);
}

const char *rl_roof_words(const RlResult *result)
{
    const RlDevice *device = result->subject->device;
    RlKey key = result->prediction.bound == RL_BOUND_COMPUTE ? rl_pipe_key(rl_result_busiest_step(result)->pipe)
                                                             : RL_KEY_DRAM_READ;
    const RlFigure *figure = &device->figures[key];
    const RlStepPrediction *step = rl_result_busiest_step(result);
    if (step->avoidable > NOTABLY_AVOIDABLE &&
        step->flops > step->floor * device->machine.limit[rl_pipe_key(step->pipe)])
        return "the limit with the fewest multiplies";
    if (figure->origin == RL_ORIGIN_MEASURED && figure->theory == 0)
        return rl_result_is_disturbed(result) ? "a disturbed probe's best" : "the probe's best";
    return device->machine.probed ? "the hardware's limit" : "the datasheet's limit";
}
