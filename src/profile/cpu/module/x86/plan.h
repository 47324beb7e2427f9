/* Chooses the instructions of a trace. It follows the usual way of each branch, jumps and calls, and returns from those
 * calls. A loop that starts with it is unrolled, so that it counts once in several laps. */
#pragma once

#include "profile/cpu/module/x86/instruction.h"

enum {
    RL_MOST_STEPS = 256
};

typedef struct {
    RlX86Instruction steps[RL_MOST_STEPS];
    /* Where a step is expected to lead. 0 if to the next instruction, or if that is not known. */
    uintptr_t leaps[RL_MOST_STEPS];
    int count;
    int laps; /* 0 unless the last step leads back to the first */
} RlTracePlan;

/* Whether a trace can start at the address. */
bool rl_plan_can_start(const RlMapping *mapping, uintptr_t address);

/* For such an address. Most code runs only a few times, so traces are short unless `is_hot`. */
void rl_plan_trace(const RlMapping *mapping, uintptr_t head, bool is_hot, RlTracePlan *plan);
