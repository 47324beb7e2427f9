#include "api/untied.h"

#include "workload/measured.h"

/* Of the measured time. With less unknown, the model judges the rest, and a remark says what is missing. */
static const double most_unknown_share = 0.1;

static double unknown_share(const RlWorkload *workload)
{
    double all = 0, unknown = 0;
    for (const RlStep *step = workload->steps; step < workload->steps + workload->step_count; step++) {
        const double seconds = rl_measured_unkeyed_seconds(step->measured);
        all += seconds;
        unknown += rl_step_totals(step) && step->kernel.uncounted ? seconds : 0;
    }
    return all > 0 ? unknown / all : 0;
}

bool rl_request_tie_profiles(RlRequest *request, GError **error)
{
    for (size_t i = 0; i < rl_workloads_count(request->workloads); i++) {
        const RlWorkload *workload = rl_workloads_get(request->workloads, i);
        const double share =
            workload->profiled_on || workload->timing != RL_TIMING_DEVICE ? 0 : unknown_share(workload);
        if (share <= most_unknown_share)
            continue;
        if (request->devices->len > 1)
            return rl_fail(
                error, RL_ERROR_INPUT,
                "%s does not name the device that it ran on, and the work in %.0f%% of its time is unknown, so "
                "it can only be projected from there; name that device: `roofline import FILE -d DEVICE -o "
                "profile.yaml`",
                workload->name, 100 * share);
        rl_workloads_set_profiled_on(request->workloads, i, request->devices->pdata[0]);
    }
    return true;
}
