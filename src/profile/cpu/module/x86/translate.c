#include "profile/cpu/module/x86/translate.h"

#include "profile/cpu/module/x86/plan.h"
#include "profile/cpu/module/x86/probes.h"
#include "profile/cpu/module/x86/recorder.h"
#include "profile/cpu/module/x86/relocate.h"
#include "profile/cpu/module/x86/syscalls.h"

#include <string.h>
#include <sys/param.h>

enum {
    LOOP_ALIGNMENT = 64
};

typedef struct {
    RlEmitter emitter;
    RlBorrowed borrowed;
    uint32_t piece;       /* of the step that is being translated */
    uint32_t early_count; /* the offset of the distance to the last exit's counter, if that is counted early */
} Translator;

static bool is_indirect(const RlX86Instruction *step)
{
    return step->flow == RL_FLOW_RETURN || step->flow == RL_FLOW_INDIRECT_CALL || step->flow == RL_FLOW_INDIRECT_JUMP;
}

static bool starts_piece(const RlTracePlan *plan, int step)
{
    return step == 0 || plan->leaps[step - 1];
}

/* The bytes are kept, for the code may be gone by the time that they are sent. */
static void add_pieces(RlCodeCache *cache, const RlTracePlan *plan)
{
    for (int i = 0; i < plan->count; i++) {
        const RlX86Instruction *step = &plan->steps[i];
        if (starts_piece(plan, i))
            cache->pieces[cache->used.pieces++] = (RlPiece){step->address, .original = cache->used.originals};
        memcpy(cache->originals + cache->used.originals, (const void *)step->address, step->decoded.length);
        cache->used.originals += step->decoded.length;
        cache->pieces[cache->used.pieces - 1].length += step->decoded.length;
        cache->pieces[cache->used.pieces - 1].ends_indirectly = is_indirect(step);
    }
}

/* An exit that is taken once the present piece has run up to `end`. */
static uint32_t add_exit(Translator *translator, uintptr_t end, RlExitKind kind, uintptr_t target)
{
    const uint16_t length = (uint16_t)(end - translator->emitter.cache->pieces[translator->piece].address);
    return rl_emit_add_exit(&translator->emitter, (RlExit){.piece = translator->piece, .length = length, .kind = kind},
                            target);
}

/* The program is at the exit's target. */
static void emit_count(RlEmitter *emitter, uint32_t exit)
{
    RlCodeCache *cache = emitter->cache;
    rl_emit_added_at(emitter, RL_AT_ADDRESS, cache->targets[exit]);
    if (rl_x86_flags_are_dead(emitter->mapping, cache->targets[exit])) {
        rl_emit_on_slot(emitter, RL_OP_INCREMENT, RL_RAX, &cache->counts[exit]);
    } else {
        rl_emit_spill(emitter, RL_R11);
        rl_emit_count_with(emitter, RL_R11, &cache->counts[exit]);
        rl_emit_restore(emitter, RL_R11);
    }
}

static void emit_last_jump(RlEmitter *emitter, uint32_t exit)
{
    RlCodeCache *cache = emitter->cache;
    rl_emit_program_at(emitter, RL_AT_ADDRESS, cache->targets[exit]);
    rl_emit_jump_to_exit(emitter, RL_ALWAYS, exit);
    const uint32_t known = rl_cache_find(cache, cache->targets[exit]);
    if (known)
        rl_cache_aim(cache, cache->exits[exit].jump, cache->code + known);
}

/* After a step that leads to a known address: the trace goes on there, or ends. */
static void emit_onward(Translator *translator, const RlX86Instruction *step, uintptr_t target, bool is_last)
{
    const uint32_t exit = add_exit(translator, step->next, is_last ? RL_EXIT_COUNTED : RL_EXIT_PASSAGE, target);
    if (!is_last)
        return;
    rl_relocate_give_back(&translator->emitter, &translator->borrowed, target);
    emit_count(&translator->emitter, exit);
    emit_last_jump(&translator->emitter, exit);
}

static void emit_push(RlEmitter *emitter, uintptr_t value)
{
    RlCodeCache *cache = emitter->cache;
    if (value <= INT32_MAX) {
        RL_EMIT(emitter, 0x68);
        rl_emit_32(emitter, (uint32_t)value);
    } else {
        cache->constants[cache->used.constants] = value;
        RL_EMIT(emitter, 0xff, 0x35);
        rl_emit_distance(emitter, &cache->constants[cache->used.constants++]);
    }
}

static void emit_load_operand(RlEmitter *emitter, RlRegister reg, const RlX86Instruction *step)
{
    RlOperands operands;
    rl_x86_operands(step, &operands);
    rl_emit_on_operand(emitter, RL_OP_LOAD, reg, step, &operands.at[0]);
}

static void emit_load_target(RlEmitter *emitter, const RlX86Instruction *step)
{
    if (step->flow != RL_FLOW_RETURN) {
        emit_load_operand(emitter, RL_R11, step);
        if (step->flow == RL_FLOW_INDIRECT_CALL)
            emit_push(emitter, step->next);
    } else if (step->decoded.operand_count_visible) {
        rl_emit_on_memory(emitter, RL_OP_LOAD, RL_R11, rl_based(RL_RSP, 0));
        rl_emit_on_memory(emitter, RL_OP_LEA, RL_RSP, rl_based(RL_RSP, 8 + (uint16_t)step->decoded.raw.imm[0].value.u));
    } else {
        RL_EMIT(emitter, 0x41, 0x5b); /* pop r11 */
    }
}

/* Jumps to the check that the target's low bits choose, with the target in r11. */
static void emit_indirect(Translator *translator, const RlX86Instruction *step)
{
    RlEmitter *emitter = &translator->emitter;
    RlCodeCache *cache = emitter->cache;
    const uint32_t exit = add_exit(translator, step->next, RL_EXIT_INDIRECT, 0);
    rl_emit_spill(emitter, RL_R11);
    emit_load_target(emitter, step);
    rl_emit_added_at(emitter, RL_AT_R11, step->address);
    rl_emit_spill(emitter, RL_RCX);
    if (translator->early_count)
        rl_cache_aim(cache, translator->early_count, &cache->counts[exit]);
    else
        rl_emit_count_with(emitter, RL_RCX, &cache->counts[exit]);
    rl_emit_constant(emitter, RL_RCX, (uintptr_t)cache->checks / sizeof *cache->checks);
    RL_EMIT(emitter, 0x66, 0x44, 0x89, 0xd9);       /* mov cx, r11w */
    RL_EMIT(emitter, 0xff, 0x24, 0xcd, 0, 0, 0, 0); /* jmp [rcx * 8] */
}

/* Falls through if r11 holds the address, and otherwise goes to the check that was in the table before. */
static void emit_check(RlEmitter *emitter, uintptr_t address)
{
    RlCodeCache *cache = emitter->cache;
    uintptr_t *entry = &cache->checks[address % RL_BUCKETS];
    const uintptr_t start = (uintptr_t)cache->code + rl_emit_offset(emitter);
    emitter->state.spilled = 1U << RL_R11 | 1U << RL_RCX;
    rl_emit_program_at(emitter, RL_AT_R11, address); /* a sample here is the delay of the program's branch */
    if (address <= INT32_MAX) {
        rl_emit_on_memory(emitter, RL_OP_LEA, RL_RCX, rl_based(RL_R11, -(int32_t)address));
        rl_emit_added_at(emitter, RL_AT_R11, address);
    } else {
        rl_emit_constant(emitter, RL_RCX, -address);
        rl_emit_added_at(emitter, RL_AT_R11, address);
        rl_emit_on_memory(emitter, RL_OP_LEA, RL_RCX, (RlAddressing){RL_RCX, RL_R11, 1, 0});
    }
    RL_EMIT(emitter, 0xe3); /* jrcxz */
    const uint32_t found = rl_emit_short_distance(emitter);
    rl_emit_jump(emitter, (const void *)*entry);
    rl_emit_land(emitter, found);
    rl_emit_added_at(emitter, RL_AT_ADDRESS, address);
    rl_emit_restore(emitter, RL_RCX);
    rl_emit_restore(emitter, RL_R11);
    *entry = start;
}

static void emit_syscall(Translator *translator, const RlX86Instruction *step)
{
    RlEmitter *emitter = &translator->emitter;
    const uint32_t counted = add_exit(translator, step->next, RL_EXIT_COUNTED, step->next);
    rl_emit_added_at(emitter, RL_AT_ADDRESS, step->address);
    rl_emit_spill(emitter, RL_RCX);
    rl_emit_count_with(emitter, RL_RCX, &emitter->cache->counts[counted]);
    rl_syscalls_emit_filter(emitter);
    rl_emit_exit_on_rcx(emitter, true, rl_emit_add_exit(emitter, (RlExit){.kind = RL_EXIT_SYSCALL}, step->address));
    rl_emit_program_at(emitter, RL_AT_ADDRESS, step->address);
    RL_EMIT(emitter, 0x0f, 0x05);
    rl_emit_program_at(emitter, RL_AT_SYSCALL_END, step->next);
    rl_emit_constant(emitter, RL_RCX, step->next);
    emit_last_jump(emitter, rl_emit_add_exit(emitter, (RlExit){.kind = RL_EXIT_COUNTED}, step->next));
}

static void emit_count_branch(Translator *translator, const RlX86Instruction *step)
{
    RlEmitter *emitter = &translator->emitter;
    rl_emit_bytes(emitter, (const void *)step->address, step->decoded.length - 1);
    RL_EMIT(emitter, 2); /* over the next jump */
    rl_emit_added_at(emitter, RL_AT_ADDRESS, step->next);
    RL_EMIT(emitter, 0xeb);
    const uint32_t not_taken = rl_emit_short_distance(emitter);
    rl_emit_added_at(emitter, RL_AT_ADDRESS, step->target);
    rl_emit_jump_to_exit(emitter, RL_ALWAYS, add_exit(translator, step->next, RL_EXIT_SIDE, step->target));
    rl_emit_land(emitter, not_taken);
}

/* A branch that the trace follows is turned round. */
static void emit_branch(Translator *translator, const RlX86Instruction *step, bool is_followed)
{
    const uint32_t exit = add_exit(translator, step->next, RL_EXIT_SIDE, is_followed ? step->next : step->target);
    rl_emit_jump_to_exit(&translator->emitter, (step->decoded.opcode & 0xf) ^ is_followed, exit);
}

static void emit_plain(Translator *translator, const RlX86Instruction *step)
{
    RlEmitter *emitter = &translator->emitter;
    const int lanes = rl_probe_masked_lanes(step);
    const bool is_repeat = rl_probe_is_repeat(step);
    if (lanes || is_repeat)
        rl_relocate_give_back(emitter, &translator->borrowed, step->address);
    if (is_repeat) {
        rl_probe_repeats(emitter, step);
        rl_emit_program_at(emitter, RL_AT_REPEAT, step->address);
        rl_emit_bytes(emitter, (const void *)step->address, step->decoded.length);
        return;
    }
    if (lanes)
        rl_probe_lanes(emitter, step, lanes);
    rl_relocate(emitter, &translator->borrowed, step);
}

/* Makes rcx 0 if it holds the value. A `lea` takes only 32 bits, so the upper half is swapped down for its turn. */
static void emit_subtract(RlEmitter *emitter, uint64_t value)
{
    const int32_t low = (int32_t)-value;
    rl_emit_on_memory(emitter, RL_OP_LEA, RL_RCX, rl_based(RL_RCX, low));
    int64_t rest = (int64_t)__builtin_bswap64(value + low);
    if (rest)
        RL_EMIT(emitter, 0x48, 0x0f, 0xc9); /* bswap rcx */
    for (int64_t part; rest; rest -= part) {
        part = MIN(rest, -(int64_t)INT32_MIN);
        rl_emit_on_memory(emitter, RL_OP_LEA, RL_RCX, rl_based(RL_RCX, (int32_t)-part));
    }
}

/* An indirect branch that the trace follows. If it leads elsewhere, the trace is left before it. */
static void emit_expected(Translator *translator, const RlX86Instruction *step, uintptr_t target)
{
    RlEmitter *emitter = &translator->emitter;
    rl_emit_spill(emitter, RL_RCX);
    if (step->flow == RL_FLOW_RETURN)
        rl_emit_on_memory(emitter, RL_OP_LOAD, RL_RCX, rl_based(RL_RSP, 0));
    else
        emit_load_operand(emitter, RL_RCX, step);
    emit_subtract(emitter, target);
    rl_emit_exit_on_rcx(emitter, false, add_exit(translator, step->address, RL_EXIT_SIDE, step->address));
    if (step->flow == RL_FLOW_RETURN)
        rl_emit_on_memory(emitter, RL_OP_LEA, RL_RSP, rl_based(RL_RSP, sizeof target));
    else if (step->flow == RL_FLOW_INDIRECT_CALL)
        emit_push(emitter, step->next);
}

static void emit_step(Translator *translator, const RlX86Instruction *step, uintptr_t leap, bool is_last)
{
    RlEmitter *emitter = &translator->emitter;
    if (step->flow != RL_FLOW_ON || emitter->cache->recorder)
        rl_relocate_give_back(emitter, &translator->borrowed, step->address);
    if (emitter->cache->recorder)
        rl_recorder_emit(emitter, step);
    if (step->flow != RL_FLOW_ON)
        rl_emit_program_at(emitter, RL_AT_ADDRESS, step->address);

    if (step->flow == RL_FLOW_SYSCALL) {
        emit_syscall(translator, step);
    } else if (step->flow == RL_FLOW_ON) {
        emit_plain(translator, step);
    } else if (step->flow == RL_FLOW_BRANCH) {
        emit_branch(translator, step, leap);
    } else if (step->flow == RL_FLOW_COUNT_BRANCH) {
        emit_count_branch(translator, step);
    } else if (step->flow == RL_FLOW_CALL) {
        emit_push(emitter, step->next);
    } else if (is_indirect(step) && leap) {
        emit_expected(translator, step, leap);
    } else if (is_indirect(step)) {
        emit_indirect(translator, step);
        return;
    }

    if (leap)
        emit_onward(translator, step, leap, is_last);
    else if (is_last && step->flow != RL_FLOW_SYSCALL)
        emit_onward(translator, step, step->next, true);
}

/* Nothing is known of the flags after an indirect branch. So it is counted before the last instruction that sets them,
 * if no exit lies between. Returns that step, or -1. */
static int step_for_early_count(const RlTracePlan *plan)
{
    if (!is_indirect(&plan->steps[plan->count - 1]) || plan->leaps[plan->count - 1])
        return -1;
    for (int i = plan->count - 2; i >= 0; i--) {
        const RlX86Instruction *step = &plan->steps[i];
        if (step->flow == RL_FLOW_BRANCH || step->flow == RL_FLOW_COUNT_BRANCH || is_indirect(step) ||
            rl_probe_is_repeat(step))
            break;
        if (rl_x86_sets_all_flags(step))
            return i;
    }
    return -1;
}

static void emit_early_count(Translator *translator, const RlX86Instruction *step)
{
    RlEmitter *emitter = &translator->emitter;
    rl_emit_added_at(emitter, RL_AT_ADDRESS, step->address);
    rl_emit_on_slot(emitter, RL_OP_INCREMENT, RL_RAX, emitter->cache->counts);
    translator->early_count = rl_emit_offset(emitter) - sizeof(int32_t);
}

/* Emits code that goes on at the address: its trace, or a jump to that. Returns the trace's offset. */
static uint32_t emit_way_to(RlEmitter *emitter, uintptr_t address)
{
    static RlTracePlan plan;
    RlCodeCache *cache = emitter->cache;
    rl_emit_added_at(emitter, RL_AT_ADDRESS, address);
    const uint32_t known = rl_cache_find(cache, address);
    if (known) {
        rl_emit_jump(emitter, cache->code + known);
        return known;
    }
    rl_plan_trace(emitter->mapping, address, cache->is_hot, &plan);
    if (plan.laps)
        rl_emit_align(emitter, LOOP_ALIGNMENT);
    const uint32_t start = rl_emit_offset(emitter), first_piece = cache->used.pieces;
    rl_cache_add_trace(cache, address, start);
    add_pieces(cache, &plan);
    if (cache->recorder)
        rl_recorder_emit_check(emitter, address);
    Translator translator = {*emitter, .borrowed.reg = RL_NO_REGISTER};
    const int counted_before = step_for_early_count(&plan);
    for (int lap = 1; lap == 1 || lap <= plan.laps; lap++) {
        translator.piece = first_piece - 1;
        for (int i = 0; i < plan.count; i++) {
            translator.piece += starts_piece(&plan, i);
            if (i == counted_before)
                emit_early_count(&translator, &plan.steps[i]);
            emit_step(&translator, &plan.steps[i], plan.leaps[i], i == plan.count - 1 && lap >= plan.laps);
        }
    }
    cache->exits[cache->used.exits - 1].is_last = true;
    return start;
}

uint32_t rl_translate(RlCodeCache *cache, const RlMapping *mapping, uintptr_t address)
{
    const uint32_t known = rl_cache_find(cache, address);
    return known ? known : emit_way_to(&(RlEmitter){.cache = cache, .mapping = mapping}, address);
}

uint32_t rl_translate_exit(RlCodeCache *cache, const RlMapping *mapping, uint32_t exit)
{
    RlEmitter emitter = {.cache = cache, .mapping = mapping};
    const RlExit *record = &cache->exits[exit];
    const uintptr_t target = cache->targets[exit];
    const uint32_t start = rl_emit_offset(&emitter);
    if (record->kind == RL_EXIT_INDIRECT) {
        emit_check(&emitter, target);
        return emit_way_to(&emitter, target);
    }
    if (record->kind == RL_EXIT_SIDE)
        emit_count(&emitter, exit);
    const uint32_t trace =
        record->kind == RL_EXIT_SIDE ? emit_way_to(&emitter, target) : rl_translate(cache, mapping, target);
    rl_cache_aim(cache, record->jump, cache->code + (record->kind == RL_EXIT_SIDE ? start : trace));
    return trace;
}
