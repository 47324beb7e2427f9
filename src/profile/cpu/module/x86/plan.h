/* Chooses the instructions of a trace. It runs on through branches that are not taken, jumps forward, and calls.
 * A loop that starts with it is unrolled, so that it counts once in several laps. */
#pragma once

#include "profile/cpu/module/x86/instruction.h"

enum {
    RL_MOST_STEPS = 256
};

typedef struct {
    RlX86Instruction steps[RL_MOST_STEPS];
    int count;
    int laps; /* 0 unless the last step leads back to the first */
} RlTracePlan;

/* Whether a trace can start at the address. */
bool rl_plan_can_start(const RlMapping *mapping, uintptr_t address);

/* For such an address. */
void rl_plan_trace(const RlMapping *mapping, uintptr_t head, RlTracePlan *plan);
