#include "profile/cpu/module/x86/plan.h"

#include "profile/cpu/module/counting.h"

#include <sys/param.h>

enum {
    MOST_BRANCHES = 20, /* what follows more is seldom reached */
    MOST_JUMPS = 3,
    MOST_LAPS = 8,
    UNROLLED_STEPS = 96,
};

/* The module's own work is done natively. */
static bool decode(const RlMapping *mapping, uintptr_t address, RlX86Instruction *instruction)
{
    return address != (uintptr_t)rl_counting_pause && rl_x86_decode(mapping, address, instruction);
}

bool rl_plan_can_start(const RlMapping *mapping, uintptr_t address)
{
    RlX86Instruction first;
    return decode(mapping, address, &first);
}

void rl_plan_trace(const RlMapping *mapping, uintptr_t head, RlTracePlan *plan)
{
    plan->count = plan->laps = 0;
    int branches = 0, jumps = 0;
    for (uintptr_t address = head; address && plan->count < RL_MOST_STEPS;) {
        const RlX86Instruction *step = &plan->steps[plan->count];
        if (!decode(mapping, address, &plan->steps[plan->count]))
            return;
        plan->count++;
        if ((step->flow == RL_FLOW_BRANCH || step->flow == RL_FLOW_JUMP) && step->target == head) {
            plan->laps = MAX(1, MIN(MOST_LAPS / (1 + branches), UNROLLED_STEPS / plan->count));
            return;
        }
        if (step->flow == RL_FLOW_ON)
            address = step->next;
        else if (step->flow == RL_FLOW_BRANCH || step->flow == RL_FLOW_COUNT_BRANCH)
            address = ++branches < MOST_BRANCHES ? step->next : 0;
        else if (step->flow == RL_FLOW_JUMP)
            address = step->target > address && ++jumps <= MOST_JUMPS ? step->target : 0;
        else if (step->flow == RL_FLOW_CALL)
            address = ++jumps <= MOST_JUMPS ? step->target : 0;
        else
            address = 0;
    }
}
