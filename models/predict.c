#include "models/projection.h"
#include "models/schedule.h"

#include <string.h>

const char *const rl_bound_names[] = {"compute", "dram",     "cache", "shared", "latency",
                                      "launch",  "transfer", "alloc", NULL};

/* One pass of a workload, as it is being issued. */
typedef struct {
    const RlWorkload *workload;
    const RlMachine *machine;
    RlStepPrediction *steps;
    double working_set;
    double set_up[RL_STEP_KERNEL + 1];
    double floors[RL_STEP_FREE + 1]; /* by type of step */
    double uncertainty;              /* weighted by seconds */
    RlSchedule schedule;
} Pass;

static RlBound largest_bound(const double *by_bound)
{
    RlBound largest = 0;
    for (RlBound bound = 1; bound < RL_BOUND_COUNT; bound++)
        if (by_bound[bound] > by_bound[largest])
            largest = bound;
    return largest;
}

static void scale_times(RlStepPrediction *step, double factor)
{
    step->seconds *= factor;
    for (RlBound bound = 0; bound < RL_BOUND_COUNT; bound++)
        step->by_bound[bound] *= factor;
}

/* All of a step's runs. After the first, its data is as cached as its own size allows. */
static bool cost_runs(const RlStep *step, RlPlace place, RlCost *cost, GError **error)
{
    if (step->profiled > 0)
        place = (RlPlace){place.machine, INFINITY, 0}; /* counted bytes have missed the caches already */
    else if (step->count > 1)
        place = (RlPlace){place.machine, 0, 0};
    if (!rl_cost_step(step, &place, cost, error))
        return false;
    double kernels = cost->step.kernels;
    rl_cost_multiply(cost, step->count);
    cost->step.kernels = kernels;
    return true;
}

static void project(const Pass *pass, const RlStep *step, RlCost *cost)
{
    const RlMachine *source = &pass->workload->profiled_on->machine;
    RlStepPrediction *result = &cost->step;
    RlCost there;
    if (step->type >= RL_STEP_ALLOC || !cost_runs(step, (RlPlace){.machine = source}, &there, NULL) ||
        result->busy <= 0)
        return;
    double busy = rl_projection_seconds(step, source, &there.step, pass->machine, result);
    result->floor = fmin(fmax(result->floor, rl_projection_floor(step, source, pass->machine)), busy);
    double gaps = result->seconds - result->busy;
    result->by_bound[RL_BOUND_LAUNCH] -= gaps;
    cost->exclusive *= busy / result->busy;
    scale_times(result, busy / result->busy);
    result->by_bound[RL_BOUND_LAUNCH] += gaps;
    result->busy = busy;
    result->seconds = busy + gaps;
    result->flags |= RL_FLAG_PROJECTED;
    cost->uncertainty = 0.6;
}

/* The step's time were it alone, under the workload's timing. */
static void count_alone(const Pass *pass, const RlStep *step, RlCost *cost)
{
    RlStepPrediction *result = &cost->step;
    double seconds = pass->workload->timing == RL_TIMING_DEVICE ? result->busy
                     : cost->blocks_host                        ? result->seconds + cost->issue
                                                                : fmax(result->seconds, cost->issue);
    RlBound bound = step->type >= RL_STEP_ALLOC ? RL_BOUND_ALLOC : RL_BOUND_LAUNCH;
    result->by_bound[bound] = fmax(result->by_bound[bound] + seconds - result->seconds, 0);
    result->seconds = seconds;
}

/* Adds one stream's part to its step. The first and largest part describes the launch. */
static void merge(RlStepPrediction *whole, const RlStepPrediction *part, bool is_first)
{
    if (is_first) {
        *whole = *part;
        return;
    }
    whole->seconds += part->seconds;
    whole->busy += part->busy;
    whole->floor += part->floor;
    whole->flops += part->flops;
    whole->bytes += part->bytes;
    whole->flags |= part->flags;
    for (RlBound bound = 0; bound < RL_BOUND_COUNT; bound++)
        whole->by_bound[bound] += part->by_bound[bound];
    for (RlLevel level = 0; level < RL_LEVEL_COUNT; level++)
        whole->traffic[level] += part->traffic[level];
}

static bool issue_step(Pass *pass, size_t index, int part, RlPlace *place, GError **error)
{
    const RlWorkload *workload = pass->workload;
    const RlStep *step = &workload->steps[index];
    RlStep piece = *step;
    /* What is not split happens once: with the first stream, except for freeing, which comes after the last. */
    bool is_split = step->stream < 0 && step->type < RL_STEP_ALLOC;
    int only = step->type == RL_STEP_FREE ? workload->streams - 1 : 0;
    if (is_split ? !rl_step_split(step, workload->streams, part, &piece) : part != only)
        return true;
    RlCost cost;
    if (!cost_runs(&piece, *place, &cost, error))
        return false;
    if (piece.profiled > 0 && workload->profiled_on)
        project(pass, &piece, &cost);
    rl_schedule_add(&pass->schedule, &piece, index, is_split ? part : MAX(step->stream, 0), &cost);
    count_alone(pass, &piece, &cost);
    merge(&pass->steps[index], &cost.step, !is_split || part == 0);
    pass->floors[step->type] += cost.step.floor;
    pass->uncertainty += cost.uncertainty * cost.step.seconds;
    if (step->type <= RL_STEP_KERNEL) {
        pass->set_up[step->type] = cost.set_up;
        place->produced = cost.written;
    }
    return true;
}

static bool issue_pass(Pass *pass, GArray *timeline, GError **error)
{
    const RlWorkload *workload = pass->workload;
    bool runs_ahead = workload->timing == RL_TIMING_LOOP || workload->timing == RL_TIMING_DEVICE;
    for (const RlStep *step = workload->steps; step < workload->steps + workload->step_count; step++) {
        double written;
        pass->working_set += rl_step_footprint(step, pass->machine, &written);
        if (step->type > RL_STEP_KERNEL && (step->type >= RL_STEP_ALLOC || !step->transfer.pinned))
            runs_ahead = false;
    }
    guint first_span = timeline ? timeline->len : 0;
    rl_schedule_start(&pass->schedule, pass->machine, runs_ahead, timeline);
    for (int part = 0; part < workload->streams; part++) {
        RlPlace place = {pass->machine, workload->timing == RL_TIMING_FIRST ? INFINITY : pass->working_set, 0};
        for (size_t index = 0; index < workload->step_count; index++)
            if (!issue_step(pass, index, part, &place, error))
                return false;
    }
    if (timeline)
        rl_schedule_finish_timeline(&pass->schedule, first_span);
    return true;
}

/* One stream runs its steps in turn; several may overlap kernels, uploads and downloads. */
static double floor_of(const Pass *pass)
{
    const double *floors = pass->floors;
    double kernels = floors[RL_STEP_FFT] + floors[RL_STEP_MATMUL] + floors[RL_STEP_KERNEL];
    if (pass->schedule.stream_count <= 1 || pass->workload->timing == RL_TIMING_DEVICE)
        return kernels + floors[RL_STEP_UPLOAD] + floors[RL_STEP_DOWNLOAD];
    return fmax(kernels, fmax(floors[RL_STEP_UPLOAD], floors[RL_STEP_DOWNLOAD]));
}

/* Overlap shrinks every step's share alike. What the pass takes beyond its steps is launching and waiting. */
static void share_out(const Pass *pass, double alone, double seconds, double set_up, RlPrediction *prediction)
{
    const RlWorkload *workload = pass->workload;
    double transferred = 0, extra = fmax(seconds - alone, 0) * workload->repeat / (double)workload->step_count;
    bool has_kernel = false;
    for (size_t i = 0; i < workload->step_count; i++) {
        RlCost all = {.step = pass->steps[i]};
        rl_cost_multiply(&all, workload->repeat);
        all.step.kernels = pass->steps[i].kernels;
        RlStepPrediction *step = &pass->steps[i];
        *step = all.step;
        if (seconds < alone)
            scale_times(step, seconds / alone);
        step->seconds += extra + (i == 0 ? set_up : 0);
        step->by_bound[RL_BOUND_LAUNCH] += extra + (i == 0 ? set_up : 0);
        step->bound = largest_bound(step->by_bound);
        for (RlBound bound = 0; bound < RL_BOUND_COUNT; bound++)
            prediction->by_bound[bound] += step->by_bound[bound];
        bool is_kernel = workload->steps[i].type <= RL_STEP_KERNEL;
        has_kernel |= is_kernel;
        *(is_kernel ? &prediction->bytes : &transferred) += step->bytes;
        prediction->flops += step->flops;
        prediction->flags |= step->flags;
    }
    if (!has_kernel)
        prediction->bytes = transferred;
    prediction->bound = largest_bound(prediction->by_bound);
}

/* Real code is more often slower than the model than faster. Launch costs belong to the host, which a probe knows. */
static void set_range(const RlMachine *machine, double uncertainty, double set_up, RlPrediction *prediction)
{
    double typical = machine->at[machine->probed ? RL_KEY_MODEL_PROBED_ERROR : RL_KEY_MODEL_ERROR];
    double error = fmin(typical * uncertainty, 3);
    double passes = prediction->seconds - set_up;
    prediction->low = fmax(passes * exp(-0.85 * error) + set_up / 3, prediction->floor);
    prediction->low = fmin(prediction->low, prediction->seconds);
    prediction->high = fmax(passes * exp(1.15 * error) + set_up * 3, prediction->seconds);
}

bool rl_predict(const RlWorkload *workload, const RlMachine *machine, RlPrediction *prediction, const RlDetail *detail,
                GError **error)
{
    enum {
        FEW_STEPS = 8
    };
    RlStepPrediction few[FEW_STEPS];
    bool lent = detail && detail->steps;
    g_autofree RlStepPrediction *many =
        lent || workload->step_count <= FEW_STEPS ? NULL : g_new(RlStepPrediction, workload->step_count);
    Pass pass;
    memset(&pass, 0, offsetof(Pass, schedule));
    pass.workload = workload;
    pass.machine = machine;
    pass.steps = lent ? detail->steps : many ? many : few;
    if (!issue_pass(&pass, detail ? detail->timeline : NULL, error))
        return false;

    double alone = 0, set_up = 0;
    for (size_t i = 0; i < workload->step_count; i++)
        alone += pass.steps[i].seconds;
    double seconds = workload->timing == RL_TIMING_DEVICE ? alone
                     : workload->timing == RL_TIMING_LOOP ? rl_schedule_period(&pass.schedule)
                                                          : rl_schedule_wall(&pass.schedule);
    seconds = fmax(seconds, floor_of(&pass));
    if (workload->timing == RL_TIMING_FIRST)
        set_up = machine->at[RL_KEY_HOST_CONTEXT] + pass.set_up[RL_STEP_FFT] + pass.set_up[RL_STEP_MATMUL];
    *prediction =
        (RlPrediction){.seconds = seconds * workload->repeat + set_up, .floor = floor_of(&pass) * workload->repeat};
    share_out(&pass, alone, seconds, set_up, prediction);
    set_range(machine, alone > 0 ? pass.uncertainty / alone : 1, set_up, prediction);
    return true;
}
