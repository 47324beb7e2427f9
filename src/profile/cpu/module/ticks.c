#include "profile/cpu/module/ticks.h"

#include "profile/cpu/module/counting.h"
#include "profile/cpu/module/handlers.h"
#include "profile/cpu/module/machine.h"
#include "profile/cpu/module/samples.h"
#include "profile/cpu/module/session.h"

typedef struct {
    RlThread *thread;
    ucontext_t *context;
    bool is_timed; /* or else the thread asked for it */
} Tick;

static void record(RlThread *thread, const ucontext_t *context)
{
    rl_counting_book_window(thread);
    rl_lock();
    if (!thread->is_in_copy)
        rl_counting_end_window(thread);
    if (rl_session.is_counting && rl_handlers_are_too_many())
        rl_session_stop_counting("it has too many different signal handlers");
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
    if (tick->is_timed && rl_session.is_recording)
        record(thread, tick->context);
    /* After one of the program's own signals, an EINTR is as it should be. */
    if (tick->is_timed && !thread->has_handled_signal)
        rl_context_undo_interruption(tick->context);
    rl_counting_steer(thread, tick->context, tick->is_timed);
    if (tick->is_timed) {
        thread->has_run_natively = !thread->is_in_copy;
        thread->has_handled_signal = false;
    }
}

/* The C library cancels a thread by unwinding from its handler, which must find the program's own addresses. */
static void pass_on(int signal, siginfo_t *info, ucontext_t *context)
{
    const RlSignalAction action = rl_ticks_displaced_action();
    if (!rl_is_function(action.handler))
        return;
    rl_counting_leave(info, context);
    rl_set_signal_mask(rl_context_signal_mask(context) | action.mask | rl_signal_bit(signal));
    action.handler(signal, info, context);
}

void rl_on_tick_signal(int signal, siginfo_t *info, void *context)
{
    if (info->si_code != SI_TIMER) {
        pass_on(signal, info, context);
        return;
    }
    RlThread *thread = rl_thread_self();
    if (thread)
        rl_call_on_stack(&(Tick){thread, context, info->si_value.sival_ptr != NULL}, serve, thread->work_stack_top);
}
