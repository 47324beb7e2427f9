/* The least times of a profiled CPU loop: under a CPU's roofs, and under the lower ceilings that its own code sets. */
#pragma once

#include "device/machine.h"
#include "workload/loop.h"

/* What keeps code under the roofs. A mask has bit 1 << RlHandicap. */
typedef enum {
    RL_HANDICAP_THREADS, /* fewer than the cores */
    RL_HANDICAP_WIDTH,   /* of its arithmetic, loads and stores */
    RL_HANDICAP_NO_FMA,
    RL_HANDICAP_DIVIDES,
    RL_HANDICAP_IMBALANCE,
    RL_HANDICAP_COUNT,
} RlHandicap;

enum {
    RL_ALL_HANDICAPS = (1 << RL_HANDICAP_COUNT) - 1
};

/* A step that rl_step_loop() knows, profiled on `source`, as it would run on the CPU `target`. A loop that used every
 * core of the source, or its widest vectors, does so on the target too. Any other keeps its threads and its widths. */
typedef struct {
    const RlStep *step;
    const RlMachine *source, *target;
} RlLoopOnCpu;

typedef struct {
    double seconds; /* of one run; 0 if its work is unknown */
    RlLevel level;  /* whose bandwidth sets that time; RL_LEVEL_COUNT where the arithmetic does */
} RlLoopCeiling;

/* Without any handicap, this is the roof. */
RlLoopCeiling rl_loop_ceiling(RlLoopOnCpu loop, unsigned handicaps);

/* The target's cores that it keeps busy. */
double rl_loop_cores(RlLoopOnCpu loop);

/* The bits of a vector of that width, or RL_VECTOR_SCALAR; and those of a CPU's widest. */
double rl_width_bits(RlWidth width);
double rl_cpu_vector_bits(const RlMachine *machine);

/* Whether a roofline says anything of it: it is counted, and it computes or streams. An interpreter does neither. */
bool rl_loop_is_numerical(const RlStep *step, const RlMachine *source);

/* Its time on the target, for all the step's runs. */
double rl_loop_seconds(RlLoopOnCpu loop);
