#include "profile/cpu/module/x86/plan.h"

#include "profile/cpu/module/counting.h"
#include "profile/cpu/module/x86/habits.h"

#include <sys/param.h>

enum {
    /* What lies behind more of these is seldom reached. */
    MOST_NEW_BRANCHES = 6,
    MOST_BRANCHES = 24,
    MOST_COLD_LEAPS = 2,
    MOST_HOT_LEAPS = 24,

    MOST_LAPS = 8,
    UNROLLED_STEPS = 96,
};

typedef struct {
    RlTracePlan *plan;
    int branches, new_branches, leaps;
    int depth;
    int until_loop;                        /* the steps up to the last backward branch that it has followed, or 0 */
    uintptr_t returns[MOST_HOT_LEAPS + 1]; /* of the calls that it has followed */
} Planner;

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

static bool has_passed(const RlTracePlan *plan, uintptr_t address)
{
    for (int i = 0; i < plan->count; i++)
        if (plan->steps[i].address == address)
            return true;
    return false;
}

/* A call into a library goes through a pointer that hardly ever changes. Returns that, or 0. */
static uintptr_t fixed_pointer(const RlX86Instruction *step)
{
    const uintptr_t *pointer = (const uintptr_t *)(step->next + step->decoded.raw.disp.value);
    return rl_x86_is_rip_relative(step) && rl_is_readable(pointer, sizeof *pointer) ? *pointer : 0;
}

/* A trace that starts at an indirect branch expects nothing of it, for that is where a wrong guess leads. */
static uintptr_t expected_leap(Planner *planner, const RlX86Instruction *step, bool is_hot)
{
    const uintptr_t head = planner->plan->steps[0].address;
    switch (step->flow) {
    case RL_FLOW_BRANCH:
        if (step->target == head && planner->depth == 0)
            return rl_habit_of(step->next) < 0 && planner->branches > 1 ? 0 : head;
        return rl_habit_of(step->next) > 0 && step->target != step->next ? step->target : 0;
    case RL_FLOW_JUMP:
    case RL_FLOW_CALL:
        return step->target;
    case RL_FLOW_INDIRECT_JUMP:
    case RL_FLOW_INDIRECT_CALL:
        return is_hot && step->address != head ? fixed_pointer(step) : 0;
    case RL_FLOW_RETURN:
        return is_hot && planner->depth && step->address != head && !step->decoded.operand_count_visible
                   ? planner->returns[--planner->depth]
                   : 0;
    default:
        return 0;
    }
}

/* A trace that grows too long ends where it last entered a loop. Otherwise each lap of a long loop would be cut at
 * other places, and be translated anew. */
static uintptr_t cut_short(Planner *planner)
{
    if (planner->until_loop)
        planner->plan->count = planner->until_loop;
    return 0;
}

/* Adds the step that has just been decoded. Returns where the trace goes on, or 0. */
static uintptr_t add_step(Planner *planner, bool is_hot)
{
    RlTracePlan *plan = planner->plan;
    const RlX86Instruction *step = &plan->steps[plan->count];
    const bool is_branch = step->flow == RL_FLOW_BRANCH || step->flow == RL_FLOW_COUNT_BRANCH;
    planner->branches += is_branch;
    planner->new_branches += is_branch && rl_habit_of(step->next) == 0;
    const uintptr_t leap = plan->leaps[plan->count++] = expected_leap(planner, step, is_hot);
    if (step->flow == RL_FLOW_CALL || step->flow == RL_FLOW_INDIRECT_CALL)
        planner->returns[planner->depth++] = step->next;

    if (leap && leap == plan->steps[0].address) {
        plan->laps = MAX(1, MIN(MOST_LAPS / MAX(planner->branches, 1), UNROLLED_STEPS / plan->count));
        return 0;
    }
    if (planner->new_branches >= MOST_NEW_BRANCHES)
        return 0;
    if (planner->branches >= MOST_BRANCHES || plan->count == RL_MOST_STEPS)
        return cut_short(planner);
    if (!leap)
        return is_branch || step->flow == RL_FLOW_ON ? step->next : 0;
    /* A loop gets a trace of its own. */
    const bool may_loop = (is_branch || step->flow == RL_FLOW_JUMP) && leap < step->address;
    if (may_loop && (!is_hot || has_passed(plan, leap)))
        return 0;
    if (may_loop)
        planner->until_loop = plan->count;
    return ++planner->leaps <= (is_hot ? MOST_HOT_LEAPS : MOST_COLD_LEAPS) ? leap : cut_short(planner);
}

void rl_plan_trace(const RlMapping *mapping, uintptr_t head, bool is_hot, RlTracePlan *plan)
{
    Planner planner = {.plan = plan};
    plan->count = plan->laps = 0;
    for (uintptr_t address = head; address && decode(mapping, address, &plan->steps[plan->count]);)
        address = add_step(&planner, is_hot);
}
