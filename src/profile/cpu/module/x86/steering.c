/* Decides, in the handler of the ticks' signal, whether a thread goes on in its copy or natively. */
#include "profile/cpu/module/counting.h"
#include "profile/cpu/module/handlers.h"
#include "profile/cpu/module/output.h"
#include "profile/cpu/module/samples.h"
#include "profile/cpu/module/session.h"
#include "profile/cpu/module/x86/copy.h"
#include "profile/cpu/module/x86/gate.h"
#include "profile/cpu/module/x86/habits.h"
#include "profile/cpu/module/x86/pacing.h"
#include "profile/cpu/module/x86/plan.h"
#include "profile/cpu/module/x86/recorder.h"
#include "profile/cpu/module/x86/syscalls.h"
#include "profile/cpu/module/x86/tally.h"
#include "profile/cpu/module/x86/translate.h"

#include <sys/param.h>

enum {
    ADVANCE = 40 * RL_MILLISECOND,
    MOST_BUDGET = 200 * RL_MILLISECOND,
    TRANSLATING_PART = 5,
    LONGEST_SIGNAL = 10000,
    SETTLED_VISITS = 64, /* between two ticks */
    REVIEW_PERIOD = 32 * RL_MILLISECOND,
    AVOIDABLE_EXITS = 10000000, /* cost about as much as translating the hot code of an interpreter */
    TRAP_FLAG = 0x100,
    CODE_SEGMENT_64 = 0x33,
};

/* The caller holds the lock, here and up to serve_gate(). */
static bool make_copy(RlThread *thread)
{
    RlCopy *copy = rl_reserve(0, sizeof *copy);
    RlCodeCache *cache = copy ? rl_gate_new_cache(thread) : NULL;
    if (!cache) {
        rl_session_stop_counting("the system refused memory for a copy of its code");
        return false;
    }
    *copy = (RlCopy){.counting = cache};
    thread->copy = copy;
    return true;
}

static void go_native(RlThread *thread, RlCpuState why)
{
    if (thread->copy)
        rl_pacing_end_window(thread);
    thread->is_in_copy = false;
    thread->has_run_natively = true;
    thread->native_state = why;
}

/* The many short processes of a script or a build get no advance, which would be most of their time. */
static bool may_translate(const RlThread *thread)
{
    RlCopy *copy = thread->copy;
    if (!copy->has_advance && (rl_session.is_launchers_child || rl_session.has_arithmetic)) {
        copy->has_advance = true;
        copy->translating.left += ADVANCE;
    }
    return rl_budget_allows(&copy->translating, thread->cpu_time, TRANSLATING_PART, MOST_BUDGET) ||
           rl_session.is_unlimited;
}

/* RL_CPU_COUNTED if the thread may go on in its copy at that address, and otherwise why not. */
static RlCpuState admit(RlThread *thread, uintptr_t address, RlMapping **mapping)
{
    if (!rl_session.is_counting || (!thread->copy && !make_copy(thread)))
        return RL_CPU_NOT_COUNTING;
    *mapping = rl_mappings_find(address);
    if (rl_session_awaits_gpu())
        return RL_CPU_AWAITING_GPU;
    if (rl_session_may_import_gpu())
        return RL_CPU_NOT_STARTED;
    if (!*mapping)
        return RL_CPU_UNSUITABLE_CODE;
    if (rl_mapping_state(*mapping) != RL_CPU_COUNTED)
        return (*mapping)->state;
    if (!may_translate(thread))
        return RL_CPU_OVER_BUDGET;
    return rl_plan_can_start(*mapping, address) ? RL_CPU_COUNTED : RL_CPU_UNSUITABLE_CODE;
}

static void send_copy_line(const RlCodeCache *cache, RlMapping *mapping, uint32_t start, uintptr_t address)
{
    if (!rl_session.sends_copies || cache->used.code == start || rl_is_in_module(address))
        return;
    rl_mapping_describe(mapping);
    RL_OUTPUT("copy", NULL, (uintptr_t)cache->code + start, (uintptr_t)cache->code + cache->used.code, address);
}

/* Moves the program's registers into the copy, if they may go there. `from` is the cache whose exit has just been
 * taken and is to be linked, or NULL. */
static void enter(RlThread *thread, greg_t *registers, const RlCodeCache *from)
{
    const uintptr_t address = registers[REG_RIP];
    RlMapping *mapping = NULL;
    const RlCpuState state = admit(thread, address, &mapping);
    if (state != RL_CPU_COUNTED) {
        go_native(thread, state);
        return;
    }
    RlCodeCache *cache = thread->copy->is_in_window ? thread->copy->recording : thread->copy->counting;
    if (cache->is_stale || rl_cache_is_full(cache)) {
        rl_tally_send(cache, thread);
        rl_cache_empty(cache);
        from = NULL;
    }
    const uint32_t start = cache->used.code;
    const uint32_t trace =
        from == cache ? rl_translate_exit(cache, mapping, cache->taken) : rl_translate(cache, mapping, address);
    send_copy_line(cache, mapping, start, address);
    mapping->is_translated = true;
    cache->pid = rl_session.pid;
    cache->tid = thread->tid;
    registers[REG_RIP] = (greg_t)(cache->code + trace);
    thread->is_in_copy = true;
    thread->will_return = false;
}

static void leave_for_a_moment(RlThread *thread)
{
    rl_pacing_end_window(thread);
    thread->is_in_copy = false;
    thread->will_return = true;
    thread->native_state = RL_CPU_NOT_STARTED;
}

static void serve_exit(RlThread *thread, RlCodeCache *cache, greg_t *registers)
{
    const RlExit *exit = &cache->exits[cache->taken];
    if (exit->kind == RL_EXIT_SIDE)
        cache->counts[cache->taken]++;
    if (exit->kind == RL_EXIT_REPEAT && !cache->is_stale && rl_recorder_add_repeat(cache, registers) &&
        !rl_pacing_is_overdue(thread)) {
        registers[REG_RIP] = (greg_t)(cache->code + exit->resume);
        return;
    }
    if (exit->kind == RL_EXIT_REPEAT || (cache->recorder && rl_pacing_is_overdue(thread)))
        rl_pacing_end_window(thread);
    if ((uintptr_t)registers[REG_RIP] == (uintptr_t)rl_counting_pause)
        leave_for_a_moment(thread);
    else
        enter(thread, registers, exit->kind <= RL_EXIT_INDIRECT ? cache : NULL);
}

static void serve_gate(RlThread *thread, RlCodeCache *cache, greg_t *registers)
{
    rl_cache_recover(cache, registers);
    const RlExitKind kind = cache->exits[cache->taken].kind;
    const bool is_whole = kind == RL_EXIT_FULL && !rl_recorder_drain(cache);
    const bool stays = kind != RL_EXIT_SYSCALL || rl_syscalls_serve(registers);
    if (kind == RL_EXIT_SYSCALL && stays && !thread->copy->is_in_window)
        rl_thread_read_clock(thread); /* the call's time is the program's */
    rl_lock();
    if (is_whole)
        rl_pacing_end_window(thread);
    if (stays) {
        serve_exit(thread, cache, registers);
    } else {
        leave_for_a_moment(thread);
        thread->has_run_natively = true;
    }
    rl_unlock();
}

/* Whether the counting cache is worth translating again. Each time takes more evidence than the last. */
static bool should_rearrange(const RlThread *thread)
{
    RlCopy *copy = thread->copy;
    if (copy->is_in_window || thread->cpu_time - copy->reviewed_at < REVIEW_PERIOD || copy->counting->is_stale)
        return false;
    copy->reviewed_at = thread->cpu_time;
    const uint64_t enough = rl_session.is_unlimited ? 0 : AVOIDABLE_EXITS;
    return rl_habits_avoidable(copy->counting) >> 2 * copy->rearrangements > enough && may_translate(thread) &&
           (rl_session.is_unlimited || copy->translating.left > ADVANCE / 4);
}

static void rearrange(RlThread *thread)
{
    RlCodeCache *cache = thread->copy->counting;
    rl_habits_learn(cache);
    rl_tally_send(cache, thread);
    rl_cache_unlink(cache);
    cache->is_hot = true;
    thread->copy->rearrangements++;
}

static void serve_tick_in_copy(RlThread *thread, RlCodeCache *cache, greg_t *registers)
{
    rl_lock();
    const bool ends_window = thread->copy->is_in_window && rl_pacing_is_overdue(thread);
    if (ends_window)
        rl_pacing_end_window(thread);
    const bool rearranges = !ends_window && should_rearrange(thread);
    if (rearranges)
        rearrange(thread);
    /* Among new code, a window would spend its time on translating that again. */
    const bool is_settled = thread->copy->visits < SETTLED_VISITS || rl_session.is_unlimited;
    if (ends_window || rearranges || (is_settled && rl_pacing_start_window(thread))) {
        rl_cache_recover(cache, registers);
        enter(thread, registers, NULL);
    }
    rl_unlock();
}

static bool can_enter(const RlThread *thread, const greg_t *registers)
{
    /* If it seems to be in its copy and is not, a signal's frame holds its place there. */
    return !thread->is_in_copy && rl_session.is_counting && rl_session.is_established &&
           !(registers[REG_EFL] & TRAP_FLAG) && (uint16_t)registers[REG_CSGSFS] == CODE_SEGMENT_64;
}

static bool is_in_window(const RlThread *thread)
{
    return thread->copy && thread->copy->is_in_window;
}

/* Reads the clock for a visit to the gate, and sets it back by the kernel's part of the visit, which lies between two
 * readings. The shortest such gap is all the kernel's, with its caches warm; it usually takes about twice as long. */
static void start_visit(RlThread *thread)
{
    RlCopy *copy = thread->copy;
    const uint64_t before = thread->cpu_time, gap = rl_thread_read_clock(thread) - before;
    copy->least_gap = MIN(gap, copy->least_gap ? copy->least_gap : LONGEST_SIGNAL / 2);
    thread->cpu_time -= MIN(gap, 2 * copy->least_gap);
    copy->visits++;
}

void rl_counting_steer(RlThread *thread, ucontext_t *context, bool is_tick)
{
    greg_t *registers = context->uc_mcontext.gregs;
    RlCodeCache *cache = rl_copy_cache_at(thread, registers[REG_RIP]);
    const bool is_at_gate = cache && (uintptr_t)registers[REG_RIP] == (uintptr_t)cache->code + cache->gate_signalled;
    if (!is_at_gate && !(cache ? is_tick && thread->is_in_copy : can_enter(thread, registers)))
        return;
    if (is_in_window(thread))
        rl_pacing_book(thread);
    else if (is_at_gate && !is_tick)
        start_visit(thread);
    else
        rl_thread_read_clock(thread);

    if (is_at_gate) {
        serve_gate(thread, cache, registers);
    } else if (cache) {
        serve_tick_in_copy(thread, cache, registers);
    } else {
        if (is_tick && !rl_session_awaits_gpu())
            rl_handlers_check();
        rl_lock();
        enter(thread, registers, NULL);
        rl_unlock();
    }

    const uint64_t start = thread->cpu_time;
    if (is_in_window(thread)) {
        rl_pacing_book(thread);
    } else {
        rl_samples_book_overhead(thread);
        if (thread->copy)
            thread->copy->translating.left -= (int64_t)(thread->cpu_time - start);
    }
    if (is_tick && thread->copy)
        thread->copy->visits = 0;
}

void rl_counting_book_window(RlThread *thread)
{
    if (is_in_window(thread))
        rl_pacing_book(thread);
}

void rl_counting_end_window(RlThread *thread)
{
    if (thread->copy)
        rl_pacing_end_window(thread);
}
