#include "profile/cpu/module/life.h"

#include "profile/cpu/module/counting.h"
#include "profile/cpu/module/handlers.h"
#include "profile/cpu/module/output.h"
#include "profile/cpu/module/samples.h"
#include "profile/cpu/module/session.h"
#include "profile/cpu/module/ticks.h"

#include <dlfcn.h>
#include <pthread.h>
#include <stdlib.h>

static pthread_key_t own_record;

static long setting(const char *name)
{
    const char *text = getenv(name);
    long value = 0;
    while (text && *text >= '0' && *text <= '9')
        value = 10 * value + (*text++ - '0');
    return value;
}

void rl_life_lend_signal_stack(const RlThread *thread)
{
    /* A tick must not overflow a fibre's small stack. The sanitizers unmap whatever stack they find installed. */
    stack_t present = {0};
    if (!rl_session.is_sanitized && RL_SYSCALL(SYS_sigaltstack, 0, (long)&present) == 0 &&
        present.ss_flags & SS_DISABLE)
        RL_SYSCALL(SYS_sigaltstack, (long)&thread->signal_stack);
}

/* The caller is paused, and holds the lock. */
static void begin_thread(RlThread *thread)
{
    rl_thread_begin(thread);
    rl_life_lend_signal_stack(thread);
    if (!rl_timer_start(&thread->timer, thread))
        rl_output_note("untimed", "the system gave it no timer");
    thread->will_return = rl_session.is_established && rl_session.is_counting;
    thread->has_run_natively = !thread->will_return;
    if (thread->will_return)
        thread->last_place.state = RL_CPU_COUNTED;
}

static void take_last_samples(RlThread *thread)
{
    rl_lock();
    rl_counting_end_window(thread);
    if (rl_session.is_established || thread->connection == rl_output_connection())
        rl_samples_take(thread, NULL);
    rl_unlock();
}

static void end_thread(void *record)
{
    RlThread *thread = record;
    const uint64_t mask = rl_counting_pause();
    if (rl_session_is_ours()) {
        take_last_samples(thread);
        rl_lock();
        rl_counting_send(thread);
        rl_thread_end(thread);
        rl_unlock();
    }
    rl_counting_resume(mask);
}

void *rl_life_run_thread(void *record)
{
    RlThread *thread = record;
    pthread_setspecific(own_record, thread);
    const uint64_t mask = rl_counting_pause();
    rl_lock();
    if (rl_session.is_recording)
        begin_thread(thread);
    rl_unlock();
    rl_counting_resume(mask);
    return thread->routine(thread->argument); /* a tail call, which leaves no frame in backtraces */
}

/* Forking takes the thread out of its copy. */
static void resume_in_parent(void)
{
    if (rl_session.is_counting)
        rl_counting_resume(rl_counting_pause());
}

static void restart_in_child(void)
{
    if (!rl_session.is_recording)
        return;
    RlThread *survivor = pthread_getspecific(own_record);
    const uint64_t mask = rl_counting_pause();
    rl_lock_reset();
    rl_lock();
    rl_session.pid = (pid_t)RL_SYSCALL(SYS_getpid, 0);
    rl_session.is_launchers_child = false;
    rl_session.is_established = rl_session.has_arithmetic = false;
    rl_output_restart();
    rl_threads_forked(survivor);
    for (RlThread *thread = rl_threads(); thread; thread = thread->next)
        rl_counting_forked(thread);
    rl_mappings_repair();
    if (survivor)
        begin_thread(survivor);
    rl_unlock();
    rl_counting_resume(mask);
}

/* The loader resolves these only in a program that has the sanitizer. */
extern const char address_sanitizer[] __asm__("__asan_init") __attribute__((weak, visibility("default")));
extern const char thread_sanitizer[] __asm__("__tsan_init") __attribute__((weak, visibility("default")));
extern const char memory_sanitizer[] __asm__("__msan_init") __attribute__((weak, visibility("default")));
extern const char leak_sanitizer[] __asm__("__lsan_disable") __attribute__((weak, visibility("default")));

/* Returns NULL, or why the process is not counted. */
static const char *open_counting(void)
{
    if (setting(RL_CPU_TIMES_ONLY))
        return "only times were asked for";
    if (rl_session.is_sanitized)
        return "it was built with a sanitizer";
    return rl_counting_open();
}

static void start_recording(void)
{
    rl_session.pid = (pid_t)RL_SYSCALL(SYS_getpid, 0);
    rl_session.is_launchers_child = RL_SYSCALL(SYS_getppid, 0) == setting(RL_CPU_LAUNCHER);
    rl_session.is_established = rl_session.is_launchers_child;
    rl_session.counts_with_gpu = setting(RL_CPU_WITH_GPU);
    rl_session.has_gpu = setting(RL_CPU_HAS_GPU);
    rl_session.sends_copies = setting(RL_CPU_SEND_COPIES);
    rl_session.is_unlimited = setting(RL_CPU_UNLIMITED);
    rl_session.is_sanitized = address_sanitizer || thread_sanitizer || memory_sanitizer || leak_sanitizer;
    RlThread *thread = rl_thread_take();
    if (!thread || pthread_key_create(&own_record, end_thread) != 0 ||
        pthread_atfork(NULL, resume_in_parent, restart_in_child))
        return;
    pthread_setspecific(own_record, thread);
    rl_mappings_open(rl_session_forget_mapping);
    const char *why_uncounted = open_counting();

    const uint64_t mask = rl_counting_pause();
    rl_lock();
    if (why_uncounted)
        rl_output_note("uncounted", why_uncounted);
    rl_session.is_counting = !why_uncounted;
    rl_session.is_recording = true;
    rl_ticks_handle(rl_on_tick_signal);
    rl_handlers_check();
    begin_thread(thread);
    if (rl_session.is_established)
        rl_timer_open_ring(&thread->timer);
    rl_unlock();
    rl_samples_book_overhead(thread);
    rl_counting_resume(mask);
}

__attribute__((constructor)) void rl_life_start(void)
{
    static atomic_flag has_started = ATOMIC_FLAG_INIT;
    if (!atomic_flag_test_and_set(&has_started) && rl_output_open())
        start_recording();
}

__attribute__((destructor)) void rl_life_report_last(void)
{
    if (!rl_session.is_recording)
        return;
    const uint64_t mask = rl_counting_pause();
    if (rl_session_is_ours()) {
        RlThread *thread = rl_thread_self();
        if (thread)
            take_last_samples(thread);
        rl_lock();
        rl_session_report();
        rl_unlock();
    }
    rl_counting_resume(mask);
}

/* See profile/gpu_use.h. */
RL_EXPORTED void roofline_profile_gpu_used(void);
void roofline_profile_gpu_used(void)
{
    if (rl_session.counts_with_gpu || !rl_session_is_ours())
        return;
    const uint64_t mask = rl_counting_pause();
    rl_lock();
    rl_session_end("gpu", NULL);
    rl_unlock();
    rl_counting_resume(mask);
}
