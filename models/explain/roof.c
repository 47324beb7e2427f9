#include "models/explain/roof.h"

#include <math.h>

#define CAUSE(NAME) (1U << RL_CAUSE_##NAME)
#define MOSTLY_ONE_PIPE 0.9

double rl_result_dram_share(const RlResult *result)
{
    double in_dram = 0;
    for (size_t i = 0; i < result->subject->workload->step_count; i++)
        in_dram += result->steps[i].traffic[RL_LEVEL_DRAM];
    return result->prediction.bytes > 0 ? in_dram / result->prediction.bytes : 1;
}

static double share_of_flops(const RlResult *result, RlPipe pipe)
{
    double flops = 0;
    for (size_t i = 0; i < result->subject->workload->step_count; i++)
        flops += result->steps[i].pipe == pipe ? result->steps[i].flops : 0;
    return flops / result->prediction.flops;
}

/* The key of the roof, and the flops or bytes that go through it; 0 of those if it is not the only one. */
static RlKey read_roof(const RlResult *result, double *work)
{
    const RlStepPrediction *longest = result->steps;
    RlBound bound = result->prediction.bound;
    *work = 0;
    for (const RlStepPrediction *step = longest; step < result->steps + result->subject->workload->step_count; step++) {
        longest = step->by_bound[bound] > longest->by_bound[bound] ? step : longest;
        *work += step->traffic[RL_LEVEL_SHARED];
    }
    if (bound == RL_BOUND_SHARED)
        return RL_KEY_SHARED_READ;
    *work = bound == RL_BOUND_DRAM ? result->prediction.bytes : result->prediction.flops;
    if (bound == RL_BOUND_DRAM && rl_result_dram_share(result) < RL_MOSTLY_UNCACHED)
        *work = 0;
    if (bound == RL_BOUND_COMPUTE && share_of_flops(result, longest->pipe) < MOSTLY_ONE_PIPE)
        *work = 0;
    return bound == RL_BOUND_DRAM ? RL_KEY_DRAM_READ : rl_pipe_key(longest->pipe);
}

static double log_growth(const RlMachine *a, const RlMachine *b, RlKey key)
{
    return a->at[key] > 0 && b->at[key] > 0 ? log(b->at[key] / a->at[key]) : 0;
}

/* Shares out `whole`, the logarithm of the ratio of two roofs, and returns the causes that make up such a roof. */
static unsigned split_roof(const RlCommonRoof *roof, const RlMachine *a, const RlMachine *b, double whole,
                           double *shares)
{
    const RlBound bound = roof->bound;
    if (bound == RL_BOUND_DRAM) {
        shares[RL_CAUSE_BANDWIDTH] = whole;
        return CAUSE(BANDWIDTH);
    }
    shares[RL_CAUSE_UNITS] = log_growth(a, b, RL_KEY_UNITS);
    shares[RL_CAUSE_CLOCK] = log_growth(a, b, RL_KEY_CLOCK);
    double per_cycle = whole - shares[RL_CAUSE_UNITS] - shares[RL_CAUSE_CLOCK];
    if (bound == RL_BOUND_SHARED) {
        shares[RL_CAUSE_SHARED] = per_cycle;
        return CAUSE(UNITS) | CAUSE(CLOCK) | CAUSE(SHARED);
    }
    /* Tensor pipes owe nothing to the fp32 lanes. */
    bool by_lanes = MAX(roof->keys[0], roof->keys[1]) < rl_pipe_key(RL_PIPE_TENSOR_FP64) &&
                    a->at[RL_KEY_FP32] * b->at[RL_KEY_FP32] > 0;
    shares[RL_CAUSE_PRECISION] = by_lanes ? whole - log_growth(a, b, RL_KEY_FP32) : per_cycle;
    shares[RL_CAUSE_LANES] = per_cycle - shares[RL_CAUSE_PRECISION];
    return CAUSE(UNITS) | CAUSE(CLOCK) | CAUSE(LANES) | CAUSE(PRECISION);
}

RlCommonRoof rl_common_roof(const RlResult *a, const RlResult *b)
{
    const RlCommonRoof none = {.bound = RL_BOUND_COUNT};
    const RlResult *both[] = {a, b};
    RlCommonRoof roof = {.bound = a->prediction.bound};
    if (roof.bound != b->prediction.bound ||
        (roof.bound != RL_BOUND_COMPUTE && roof.bound != RL_BOUND_DRAM && roof.bound != RL_BOUND_SHARED))
        return none;
    for (int i = 0; i < 2; i++) {
        double work;
        roof.keys[i] = read_roof(both[i], &work);
        roof.rates[i] = both[i]->subject->device->machine.limit[roof.keys[i]];
        if (roof.rates[i] <= 0 || work <= 0 || rl_result_uncounted(both[i]) > 0.5)
            return none;
        roof.reached[i] = work / both[i]->prediction.seconds / roof.rates[i];
    }
    /* Where the devices do different work, such as two plans, their roofs do not compare. */
    double ratio = roof.rates[1] * roof.reached[1] / (roof.rates[0] * roof.reached[0]);
    if (fabs(log(ratio * b->prediction.seconds / a->prediction.seconds)) > 1e-6)
        return none;
    split_roof(&roof, &a->subject->device->machine, &b->subject->device->machine, log(roof.rates[1] / roof.rates[0]),
               roof.shares);
    return roof;
}

/* The roof's causes get the ratio of what code can reach, which counts ECC and what a probe measured. The others keep
 * only as much as is left to explain: being near a second limit on both devices is no difference between them. */
void rl_common_roof_lead(const RlCommonRoof *roof, const RlResult *a, const RlResult *b,
                         double shares[RL_CAUSE_COUNT + 1])
{
    const RlMachine *from = &a->subject->device->machine, *to = &b->subject->device->machine;
    double exact[RL_CAUSE_COUNT] = {0}, left = 0, of_others = 0;
    unsigned own = split_roof(roof, from, to, log(to->at[roof->keys[1]] / from->at[roof->keys[0]]), exact);
    int acting = 0;
    for (RlCause cause = 0; cause < RL_CAUSE_COUNT; cause++)
        acting += shares[cause] != 0;
    if (acting <= 1) /* it has all of the ratio */
        return;
    for (RlCause cause = 0; cause < RL_CAUSE_COUNT; cause++) {
        left += shares[cause] - exact[cause];
        of_others += own >> cause & 1 ? 0 : shares[cause];
    }
    double kept = of_others != 0 ? CLAMP(left / of_others, 0, 1) : 0;
    for (RlCause cause = 0; cause < RL_CAUSE_COUNT; cause++)
        shares[cause] = own >> cause & 1 ? exact[cause] : kept * shares[cause];
    shares[RL_CAUSE_EFFICIENCY] = left - kept * of_others;
}
