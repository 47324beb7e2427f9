/* A step's arithmetic intensity at each level of memory. */
#pragma once

#include "models/engine/prediction.h"
#include "workload/kind.h"

/* "DRAM", "L2", "shared" */
static inline const char *rl_level_title(RlLevel level)
{
    static const char *const titles[RL_LEVEL_COUNT] = {"shared", "L1", "L2", "L3", "DRAM"};
    return titles[level];
}

/* The bytes through a cache, or shared memory, that a profile counted or a `kernel` step states; else 0. */
static inline double rl_step_stated_traffic(const RlStep *step, RlLevel level)
{
    if (!g_str_equal(step->kind->name, "kernel"))
        return 0;
    const RlKernel *kernel = &step->kernel;
    const double bytes[RL_LEVEL_COUNT] = {[RL_LEVEL_SHARED] = kernel->shared_traffic,
                                          [RL_LEVEL_L1] = kernel->l1,
                                          [RL_LEVEL_L2] = kernel->l2,
                                          [RL_LEVEL_L3] = kernel->l3};
    return bytes[level];
}

/* FLOP/byte; 0 where either is unknown, or nothing moves. */
static inline double rl_step_intensity(const RlStep *step, const RlStepPrediction *predicted, RlLevel level)
{
    double bytes = level == RL_LEVEL_DRAM ? predicted->bytes : rl_step_stated_traffic(step, level);
    if (bytes <= 0 || (predicted->flags & RL_FLAG_UNCOUNTED))
        return 0;
    return (level == RL_LEVEL_DRAM ? predicted->flops : step->kernel.flops) / bytes;
}
