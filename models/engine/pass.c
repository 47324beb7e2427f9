#include "models/engine/pass.h"

#include "models/engine/energy.h"
#include "models/engine/layer.h"
#include "models/engine/managed.h"
#include "models/engine/projection.h"
#include "models/engine/schedule.h"
#include "workload/loop.h"

#include <string.h>

/* One pass of a workload, as it is being issued. Totals are of its steps, were each alone. */
typedef struct {
    const RlPrepared *prepared;
    const RlWorkload *workload;
    const RlMachine *machine;
    RlStepPrediction *steps; /* or NULL */
    RlStepPrediction total;
    RlEnergy energy;
    double floors[RL_ROLE_COUNT];
    double bytes[RL_ROLE_COUNT];
    bool has_kernel, has_managed;
    double uncertainty; /* weighted by seconds */
    double lead_in;
    double set_up;
    bool is_set_up[RL_KEY_COUNT + 1];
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

/* All of a step's runs in a row. Those after the first find its data as cached as its own size allows. */
static bool cost_runs(const RlStep *step, RlSite site, RlCost *cost, GError **error)
{
    bool is_counted = rl_step_is_counted(step);
    if (is_counted) /* its bytes have missed the caches already */
        site = (RlSite){.machine = site.machine};
    if (!rl_cost_step(step, &site, cost, error))
        return false;
    if (step->count == 1 || is_counted) {
        rl_cost_multiply(cost, step->count);
        return true;
    }
    RlCost later;
    const RlReusePart own = {1, cost->footprint};
    site.reuse[RL_INPUT] = site.reuse[RL_OUTPUT] = (RlReuse){&own, 1};
    if (!rl_cost_step(step, &site, &later, error))
        return false;
    rl_cost_multiply(&later, step->count - 1);
    rl_cost_add(cost, &later);
    return true;
}

static void project(const Pass *pass, RlStep step, RlCost *cost)
{
    const RlMachine *source = &pass->workload->profiled_on->machine;
    RlStepPrediction *result = &cost->step;
    RlCost there;
    if (rl_step_is_allocation(&step) || !cost_runs(&step, (RlSite){.machine = source}, &there, NULL) ||
        result->busy <= 0)
        return;
    step.profiled /= step.rounds;
    double busy = rl_projection_seconds(&step, source, &there.step, pass->machine, result);
    result->floor = fmin(fmax(result->floor, rl_projection_floor(&step, source, pass->machine)), busy);
    double gaps = result->seconds - result->busy;
    result->by_bound[RL_BOUND_LAUNCH] -= gaps;
    cost->exclusive *= busy / result->busy;
    scale_times(result, busy / result->busy);
    result->by_bound[RL_BOUND_LAUNCH] += gaps;
    if (rl_step_loop(&step)) { /* a function has no launch: it waits for its own instructions */
        result->by_bound[RL_BOUND_LATENCY] += result->by_bound[RL_BOUND_LAUNCH] - gaps;
        result->by_bound[RL_BOUND_LAUNCH] = gaps;
    }
    result->busy = busy;
    result->seconds = busy + gaps;
    result->flags |= RL_FLAG_PROJECTED;
    cost->uncertainty = pass->machine->at[rl_step_loop(&step) ? RL_KEY_RANGE_COUNTED : RL_KEY_RANGE_PROJECTION];
}

/* A graph's launches need no host, and the device has each ready sooner than one from a queue. */
static void launch_from_graph(const RlSite *site, RlCost *cost)
{
    RlStepPrediction *result = &cost->step;
    double gaps = result->kernels * site->untimed_gap;
    double saved = CLAMP(result->seconds - result->floor, 0, gaps);
    result->seconds -= saved;
    result->busy = fmin(result->busy, result->seconds);
    result->by_bound[RL_BOUND_LAUNCH] = fmax(result->by_bound[RL_BOUND_LAUNCH] - saved, 0);
    cost->exclusive = fmin(cost->exclusive, result->seconds);
    cost->issue = 0;
}

/* The step's time were it alone, under the workload's timing. */
static void count_alone(const Pass *pass, const RlStep *step, RlCost *cost)
{
    RlStepPrediction *result = &cost->step;
    double seconds = pass->workload->timing == RL_TIMING_DEVICE ? result->busy
                     : cost->blocks_host                        ? result->seconds + cost->issue
                                                                : fmax(result->seconds, cost->issue);
    RlBound bound = rl_step_is_allocation(step) ? RL_BOUND_ALLOC : RL_BOUND_LAUNCH;
    result->by_bound[bound] = fmax(result->by_bound[bound] + seconds - result->seconds, 0);
    result->seconds = seconds;
}

/* Adds an issue to the totals and to its step. The first and largest part of a step describes its launch. */
static void tally(Pass *pass, const RlIssue *issue, const RlStep *step, RlCost *cost)
{
    RlStepPrediction *result = &cost->step;
    rl_step_prediction_multiply(result, issue->times);
    if (issue->part > 0)
        result->runs = 0;
    rl_step_prediction_add(&pass->total, result);
    rl_energy_add(&pass->energy, pass->machine, step, result, issue->times);
    pass->floors[step->kind->role] += result->floor;
    pass->bytes[step->kind->role] += result->bytes;
    pass->lead_in += step->managed && step->managed->is_lead_in ? result->seconds : 0;
    pass->has_managed |= step->managed != NULL;
    pass->has_kernel |= rl_step_is_kernel(step);
    pass->uncertainty += cost->uncertainty * result->seconds;
    if (cost->set_up != RL_KEY_COUNT && !pass->is_set_up[cost->set_up])
        pass->set_up += pass->machine->at[cost->set_up];
    pass->is_set_up[cost->set_up] = true;
    if (pass->steps && pass->steps[issue->step].runs == 0)
        pass->steps[issue->step] = *result;
    else if (pass->steps)
        rl_step_prediction_add(&pass->steps[issue->step], result);
}

static RlTiming timing_of(const Pass *pass, const RlStep *step)
{
    RlTiming timing = pass->workload->timing;
    return step->managed && step->managed->in_graph && timing != RL_TIMING_DEVICE ? RL_TIMING_GRAPH : timing;
}

static double untimed_gap(const Pass *pass, RlTiming timing)
{
    const double *at = pass->machine->at;
    double share = timing == RL_TIMING_DEVICE  ? at[RL_KEY_LAUNCH_IDLE_SHARE]
                   : timing == RL_TIMING_GRAPH ? at[RL_KEY_LAUNCH_GRAPH_SAVING]
                                               : 0;
    return at[RL_KEY_LAUNCH_GAP] * fmin(share, 1);
}

static bool issue_step(Pass *pass, size_t index, double weight, GError **error)
{
    const RlPrepared *prepared = pass->prepared;
    const RlIssue *issue = &g_array_index(prepared->sequence.issues, RlIssue, index);
    const double room = pass->machine->at[RL_KEY_MEMORY];
    const RlStep *step = &pass->workload->steps[issue->step];
    const RlTiming timing = timing_of(pass, step);
    const RlSite site = {
        pass->machine,
        {rl_reuse_of(&prepared->reuse, index, RL_INPUT), rl_reuse_of(&prepared->reuse, index, RL_OUTPUT)},
        room > 0 && prepared->data > room && !step->managed ? 1 - room / prepared->data : 0,
        untimed_gap(pass, timing),
    };
    RlStep piece, wider;
    step = rl_layer_as_run(step, pass->machine, &wider);
    if (issue->parts > 1 && rl_step_split(step, issue->parts, issue->part, &piece))
        step = &piece;
    RlCost cost;
    if (!cost_runs(step, site, &cost, error))
        return false;
    if (step->profiled > 0 && pass->workload->profiled_on)
        project(pass, *step, &cost);
    if (step->managed)
        rl_managed_add(step, pass->machine, room > 0 ? prepared->data - room : 0, &cost);
    if (step->layer)
        rl_layer_add_runtime(step, pass->machine, &cost);
    if (timing == RL_TIMING_GRAPH && !cost.blocks_host)
        launch_from_graph(&site, &cost);
    if (weight != 1)
        rl_cost_multiply(&cost, weight);
    rl_schedule_add(&pass->schedule, step->kind->role, issue->step, issue->stream, &cost);
    count_alone(pass, step, &cost);
    tally(pass, issue, step, &cost);
    return true;
}

static size_t issue_count(const RlPrepared *prepared)
{
    return prepared->sample ? prepared->sample->len : prepared->sequence.issues->len;
}

static RlSampledIssue issue_at(const RlPrepared *prepared, size_t place)
{
    return prepared->sample ? g_array_index(prepared->sample, RlSampledIssue, place)
                            : (RlSampledIssue){(guint)place, 1};
}

/* Whether the host can issue passes without ever waiting for the device. */
static bool host_runs_ahead(const RlPrepared *prepared)
{
    const RlWorkload *workload = &prepared->workload;
    if (workload->timing == RL_TIMING_WALL || workload->timing == RL_TIMING_FIRST)
        return false;
    for (size_t place = 0; place < issue_count(prepared); place++) {
        const RlIssue *issue = &g_array_index(prepared->sequence.issues, RlIssue, issue_at(prepared, place).issue);
        const RlStep *step = &workload->steps[issue->step];
        if (issue->type == RL_ISSUE_STEP &&
            (rl_step_is_allocation(step) || (rl_step_is_transfer(step) && step->transfer.host != RL_HOST_PINNED)))
            return false;
    }
    return true;
}

/* Issues from `*place` to the end of the pass, or of the round that is open. */
static bool issue_steps(Pass *pass, size_t *place, GError **error)
{
    for (; *place < issue_count(pass->prepared); ++*place) {
        const RlSampledIssue sampled = issue_at(pass->prepared, *place);
        const RlIssue *issues = (const RlIssue *)pass->prepared->sequence.issues->data;
        if (issues[sampled.issue].type == RL_ISSUE_ROUND_END)
            return true;
        if (issues[sampled.issue].type == RL_ISSUE_ROUND_START) {
            g_autofree RlSchedule *before = rl_schedule_copy(&pass->schedule);
            ++*place;
            if (!issue_steps(pass, place, error))
                return false;
            rl_schedule_repeat(&pass->schedule, before, issues[issue_at(pass->prepared, *place).issue].times - 1);
        } else if (issues[sampled.issue].times > 0 && !issue_step(pass, sampled.issue, sampled.weight, error)) {
            return false;
        }
    }
    return true;
}

/* Each kernel's data may fit a cache while all of it together does not; the rest must come from DRAM. */
static double kernels_floor(const Pass *pass)
{
    const RlMachine *machine = pass->machine;
    const double *at = machine->at;
    double cached = at[RL_KEY_L1_SIZE] * at[RL_KEY_UNITS] + at[RL_KEY_L2_SIZE] + at[RL_KEY_L3_SIZE];
    double uncached = fmin(pass->prepared->data, pass->bytes[RL_ROLE_KERNEL]) - cached;
    double rate = machine->limit[RL_KEY_DRAM_READ];
    return fmax(pass->floors[RL_ROLE_KERNEL], rate > 0 ? uncached / rate : 0);
}

/* One stream runs its steps in turn; several may overlap kernels, uploads and downloads. */
static double floor_of(const Pass *pass)
{
    const double *floors = pass->floors, kernels = kernels_floor(pass);
    if (pass->schedule.stream_count <= 1 || pass->workload->timing == RL_TIMING_DEVICE)
        return kernels + floors[RL_ROLE_UPLOAD] + floors[RL_ROLE_DOWNLOAD];
    return fmax(kernels, fmax(floors[RL_ROLE_UPLOAD], floors[RL_ROLE_DOWNLOAD]));
}

static double pass_seconds(const Pass *pass)
{
    RlTiming timing = pass->workload->timing;
    double seconds = timing == RL_TIMING_DEVICE                              ? pass->total.seconds
                     : timing == RL_TIMING_LOOP || timing == RL_TIMING_GRAPH ? rl_schedule_period(&pass->schedule)
                                                                             : rl_schedule_wall(&pass->schedule);
    return fmax(seconds, floor_of(pass));
}

/* From one pass alone to its share of all passes. Overlap shrinks every share alike; `extra` is launching and waiting.
 */
static void share_out(RlStepPrediction *step, double repeat, double overlap, double extra, double set_up)
{
    rl_step_prediction_multiply(step, repeat);
    scale_times(step, overlap);
    step->seconds += extra + set_up;
    step->by_bound[RL_BOUND_ALLOC] += set_up;
    step->by_bound[RL_BOUND_LAUNCH] += extra;
    step->bound = largest_bound(step->by_bound);
}

static void share_among_steps(const Pass *pass, double overlap, double extra, double set_up)
{
    size_t running = 0;
    for (size_t i = 0; i < pass->workload->step_count; i++)
        running += pass->steps[i].runs > 0;
    for (size_t i = 0; i < pass->workload->step_count; i++)
        if (pass->steps[i].runs > 0) {
            share_out(&pass->steps[i], pass->workload->repeat, overlap, extra / (double)running, set_up);
            set_up = 0;
        }
}

/* Real code is more often slower than the model than faster. Launch costs belong to the host, which a probe knows. */
static void set_range(const RlMachine *machine, double uncertainty, double set_up, RlPrediction *prediction)
{
    const double *at = machine->at;
    double error = fmin(rl_model_error(machine) * uncertainty, 3);
    double passes = prediction->seconds - set_up, skew = at[RL_KEY_RANGE_SKEW],
           spread = fmax(at[RL_KEY_RANGE_SET_UP], 1);
    prediction->low = fmax(passes * exp((skew - 1) * error) + set_up / spread, prediction->floor);
    prediction->low = fmin(prediction->low, prediction->seconds);
    prediction->high = fmax(passes * exp((skew + 1) * error) + set_up * spread, prediction->seconds);
}

static void conclude(Pass *pass, RlPrediction *prediction)
{
    const RlWorkload *workload = pass->workload;
    const double *at = pass->machine->at;
    double alone = pass->total.seconds, seconds = pass_seconds(pass);
    double set_up = workload->timing == RL_TIMING_FIRST ? at[RL_KEY_HOST_CONTEXT] + pass->set_up : 0;
    double overlap = seconds < alone ? seconds / alone : 1, extra = fmax(seconds - alone, 0) * workload->repeat;
    share_out(&pass->total, workload->repeat, overlap, extra, set_up);
    if (pass->steps)
        share_among_steps(pass, overlap, extra, set_up);
    double transferred = pass->bytes[RL_ROLE_UPLOAD] + pass->bytes[RL_ROLE_DOWNLOAD];
    *prediction = (RlPrediction){
        .seconds = seconds * workload->repeat + set_up,
        .floor = floor_of(pass) * workload->repeat,
        .flops = pass->total.flops,
        .bytes = (pass->has_kernel ? pass->bytes[RL_ROLE_KERNEL] : transferred) * workload->repeat,
        .memory = pass->prepared->memory + (pass->has_managed ? rl_managed_system_memory(pass->machine) : 0),
        .lead_in = pass->lead_in > 0
                       ? (pass->lead_in * overlap * workload->repeat + set_up) / (seconds * workload->repeat + set_up)
                       : 0,
        .bound = pass->total.bound,
        .flags = pass->total.flags,
    };
    if (at[RL_KEY_MEMORY] > 0 && prediction->memory > at[RL_KEY_MEMORY])
        prediction->flags |= RL_FLAG_TOO_LARGE;
    memcpy(prediction->by_bound, pass->total.by_bound, sizeof prediction->by_bound);
    rl_energy_conclude(&pass->energy, pass->machine, workload->repeat, prediction);
    set_range(pass->machine, alone > 0 ? pass->uncertainty / alone : 1, set_up, prediction);
}

bool rl_predict_prepared(const RlPrepared *prepared, const RlMachine *machine, RlPrediction *prediction,
                         const RlDetail *detail, GError **error)
{
    GArray *timeline = detail ? detail->timeline : NULL;
    Pass pass;
    memset(&pass, 0, offsetof(Pass, schedule));
    pass.prepared = prepared;
    pass.workload = &prepared->workload;
    pass.machine = machine;
    pass.steps = detail ? detail->steps : NULL;
    if (pass.steps)
        memset(pass.steps, 0, pass.workload->step_count * sizeof *pass.steps);
    guint first_span = timeline ? timeline->len : 0;
    rl_schedule_start(&pass.schedule, machine, host_runs_ahead(prepared), timeline);
    if (!issue_steps(&pass, &(size_t){0}, error))
        return false;
    if (timeline)
        rl_schedule_finish_timeline(&pass.schedule, first_span);
    conclude(&pass, prediction);
    return true;
}
