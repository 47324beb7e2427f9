#include "profile/cpu/module/ticks.h"

#include "profile/cpu/module/counting.h"
#include "profile/cpu/module/machine.h"
#include "profile/cpu/module/samples.h"
#include "profile/cpu/module/session.h"

typedef struct {
    RlThread *thread;
    ucontext_t *context;
} Tick;

static void record(RlThread *thread, const ucontext_t *context)
{
    rl_counting_end_window(thread);
    rl_lock();
    if (!rl_session.is_established && rl_clock(CLOCK_PROCESS_CPUTIME_ID) >= RL_SHORT_LIFE)
        rl_session.is_established = true;
    rl_samples_take(thread, context);
    if (rl_session.is_established)
        rl_timer_open_ring(&thread->timer);
    rl_session_report_when_due();
    rl_unlock();
    rl_samples_book_overhead(thread);
}

static void serve(void *data)
{
    const Tick *tick = data;
    RlThread *thread = tick->thread;
    if (rl_session.is_recording)
        record(thread, tick->context);
    rl_context_undo_interruption(tick->context, rl_counting_syscall_before(thread, rl_context_address(tick->context)));
    rl_counting_steer(thread, tick->context);
    thread->has_run_natively = !thread->is_in_copy;
}

/* The C library cancels a thread by unwinding from its handler, which must find the program's own addresses. */
static void pass_on(RlThread *thread, int signal, siginfo_t *info, ucontext_t *context)
{
    const RlSignalAction action = rl_ticks_displaced_action();
    if (!rl_is_function(action.handler))
        return;
    if (thread)
        rl_counting_leave(thread, context);
    rl_set_signal_mask(rl_context_signal_mask(context) | action.mask | rl_signal_bit(signal));
    action.handler(signal, info, context);
}

void rl_on_tick_signal(int signal, siginfo_t *info, void *context)
{
    RlThread *thread = rl_thread_self();
    if (info->si_code != SI_TIMER)
        pass_on(thread, signal, info, context);
    else if (thread)
        rl_call_on_stack(&(Tick){thread, context}, serve, thread->work_stack_top);
}
