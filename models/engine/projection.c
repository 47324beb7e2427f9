#include "models/engine/projection.h"

#include "models/engine/cost.h"
#include "models/engine/loop_ceiling.h"
#include "models/engine/memory.h"

/* The power with which a kernel's time in DRAM and the rest add up. It is under `memory.knee`, which is for a steady
 * stream, as a whole kernel also has phases in which only one of the two limits it. For the rows that
 * measurements/training/hopper*.yaml have on both an H100 and an H200, the error is least from 1.5 to 2. */
static const double knee = 2;

/* The model's time for one run, were DRAM's bandwidth no limit. */
static double seconds_on_chip(const RlStep *step, const RlMachine *machine)
{
    static const RlKey bandwidths[] = {RL_KEY_DRAM_READ, RL_KEY_DRAM_WRITE, RL_KEY_DRAM_COPY, RL_KEY_DRAM_TRIAD};
    const double ample = 1e3;
    RlMachine unlimited = *machine;
    for (size_t i = 0; i < G_N_ELEMENTS(bandwidths); i++) {
        unlimited.at[bandwidths[i]] *= ample;
        unlimited.limit[bandwidths[i]] *= ample;
    }
    RlCost cost;
    return rl_cost_step(step, &(RlSite){.machine = &unlimited}, &cost, NULL) ? cost.step.busy : 0;
}

static double ratio_or_1(double above, double below)
{
    return above > 0 && below > 0 ? above / below : 1;
}

/* On a GPU, a numerical loop is as far under the model's rate as it was under its own ceiling. The rest stay behind. */
static double loop_seconds(const RlStep *step, const RlMachine *source, const RlMachine *target,
                           const RlStepPrediction *on_target)
{
    if (target->is_cpu)
        return rl_loop_seconds((RlLoopOnCpu){step, source, target});
    const double ceiling = rl_loop_ceiling((RlLoopOnCpu){step, source, source}, RL_ALL_HANDICAPS).seconds * step->count;
    if (!rl_loop_is_numerical(step, source) || ceiling <= 0)
        return step->profiled;
    return on_target->busy * fmax(step->profiled / ceiling, 1);
}

/* A kernel far under the DRAM roof gains little from faster DRAM, whatever its intensity. So the measured time is split
 * into the time that its bytes need and a rest, and each part follows its own hardware. */
double rl_projection_seconds(const RlStep *step, const RlMachine *source, const RlStepPrediction *on_source,
                             const RlMachine *target, const RlStepPrediction *on_target)
{
    if (!rl_step_totals(step))
        return step->profiled * ratio_or_1(on_target->busy, on_source->busy);
    if (rl_step_loop(step) && source->is_cpu)
        return loop_seconds(step, source, target, on_target);
    const RlKernel *kernel = &step->kernel;
    const double measured = step->profiled;
    double in_dram, dram_ratio, rest_ratio;
    if (kernel->uncounted && kernel->read + kernel->written == 0) { /* nothing is known: equal parts */
        in_dram = measured / pow(2, 1 / knee);
        dram_ratio = ratio_or_1(source->at[RL_KEY_DRAM_READ], target->at[RL_KEY_DRAM_READ]);
        rest_ratio = ratio_or_1(source->at[RL_KEY_FP32], target->at[RL_KEY_FP32]);
    } else {
        const double needed = rl_memory_dram_seconds(source, kernel->read, kernel->written);
        in_dram = fmin(needed * step->count, measured);
        dram_ratio = ratio_or_1(rl_memory_dram_seconds(target, kernel->read, kernel->written), needed);
        rest_ratio = ratio_or_1(seconds_on_chip(step, target), seconds_on_chip(step, source));
    }
    if (dram_ratio == rest_ratio)
        return measured * rest_ratio;
    const double rest = measured * pow(1 - pow(in_dram / measured, knee), 1 / knee);
    return rl_soft_max(in_dram * dram_ratio, rest * rest_ratio, knee);
}

double rl_projection_floor(const RlStep *step, const RlMachine *source, const RlMachine *target)
{
    if (!rl_step_totals(step))
        return 0;
    if (rl_step_loop(step) && source->is_cpu && target->is_cpu)
        return rl_loop_ceiling((RlLoopOnCpu){step, source, target}, 0).seconds * step->count;
    const RlKernel *kernel = &step->kernel;
    const double bytes[RL_LEVEL_COUNT] = {[RL_LEVEL_SHARED] = kernel->shared_traffic,
                                          [RL_LEVEL_L1] = kernel->l1,
                                          [RL_LEVEL_L2] = kernel->l2,
                                          [RL_LEVEL_DRAM] = kernel->read + kernel->written};
    double floor = 0;
    for (RlLevel level = 0; level < RL_LEVEL_COUNT; level++) {
        const RlKey key = rl_level_key(level);
        /* Counted with cold caches, the bytes may be more than could have moved in the time. */
        const double moved = fmin(bytes[level] * step->count, step->profiled * source->limit[key]);
        if (target->limit[key] > 0)
            floor = fmax(floor, moved / target->limit[key]);
    }
    return floor;
}
