#include "profile/cpu/module/x86/plan.h"

#include "profile/cpu/module/counting.h"
#include "profile/cpu/module/x86/cache.h"

#include <sys/param.h>

enum {
    MOST_BRANCHES = 8, /* what follows more is seldom reached */
    MOST_JUMPS = 2,
    MOST_INLINED = 24, /* instructions of a function */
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

static bool could_change_return_address(const RlX86Instruction *instruction)
{
    RlOperands operands;
    rl_x86_operands(instruction, &operands);
    for (int i = 0; i < operands.count; i++)
        if (operands.at[i].type == ZYDIS_OPERAND_TYPE_MEMORY &&
            operands.at[i].actions & ZYDIS_OPERAND_ACTION_MASK_WRITE)
            return true;
    return rl_x86_registers_used(&operands) >> RL_RSP & 1;
}

/* Adds the function that the last step calls, if it surely returns there or only jumps on, as a PLT entry does. */
static bool add_callee(const RlMapping *mapping, RlTracePlan *plan)
{
    const RlX86Instruction *call = &plan->steps[plan->count - 1];
    uintptr_t address = call->target;
    for (int i = plan->count; i < MIN(plan->count + MOST_INLINED, RL_MOST_STEPS); i++) {
        RlX86Instruction *step = &plan->steps[i];
        if (!decode(mapping, address, step))
            return false;
        const bool returns = step->flow == RL_FLOW_RETURN && step->decoded.operand_count_visible == 0;
        if (returns || step->flow == RL_FLOW_INDIRECT_JUMP) {
            step->target = returns ? call->next : 0;
            plan->count = i + 1;
            return true;
        }
        if (step->flow != RL_FLOW_ON || could_change_return_address(step))
            return false;
        address = step->next;
    }
    return false;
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
            address = add_callee(mapping, plan) ? plan->steps[plan->count - 1].target : 0;
        else
            address = 0;
    }
}
