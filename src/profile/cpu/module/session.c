#include "profile/cpu/module/session.h"

#include "profile/cpu/module/counting.h"
#include "profile/cpu/module/output.h"

#include <linux/seccomp.h>
#include <sys/param.h>
#include <sys/prctl.h>

enum {
    SHORTEST_INTERVAL = 100 * RL_MILLISECOND,
    LONGEST_INTERVAL = 1000 * RL_MILLISECOND,
    FIRST_IMPORTS = 500 * RL_MILLISECOND,
    INTERVAL_OVER_COST = 200, /* the reader spends about as much again */
};

RlSession rl_session;
static uint64_t next_report;

bool rl_session_is_ours(void)
{
    return rl_session.is_recording && RL_SYSCALL(SYS_getpid, 0) == rl_session.pid;
}

bool rl_session_awaits_gpu(void)
{
    return rl_mappings_have_gpu_library() && !rl_session.counts_with_gpu && !rl_session.is_computing;
}

/* The loader resolves it only in a program that holds the interpreter. */
extern const char python[] __asm__("Py_Initialize") __attribute__((weak, visibility("default")));

bool rl_session_may_import_gpu(void)
{
    return python && rl_session.has_gpu && !rl_session.counts_with_gpu && !rl_session.has_arithmetic &&
           rl_clock(CLOCK_PROCESS_CPUTIME_ID) < FIRST_IMPORTS;
}

static void send_counts(void)
{
    rl_output_check();
    for (RlThread *thread = rl_threads(); thread; thread = thread->next)
        if (thread->tid)
            rl_counting_send(thread);
}

void rl_session_report(void)
{
    send_counts();
    rl_output_flush();
}

void rl_session_report_when_due(void)
{
    const uint64_t start = rl_clock(CLOCK_MONOTONIC);
    if (start < next_report || !rl_session.is_established)
        return;
    const uint64_t before = rl_clock(CLOCK_THREAD_CPUTIME_ID);
    rl_session_report();
    const uint64_t cost = rl_clock(CLOCK_THREAD_CPUTIME_ID) - before;
    next_report = start + MIN(MAX(INTERVAL_OVER_COST * cost, SHORTEST_INTERVAL), LONGEST_INTERVAL);
}

void rl_session_forget_mapping(const RlMapping *mapping)
{
    if (!mapping->is_translated)
        return;
    send_counts();
    rl_counting_forget(mapping);
}

void rl_session_stop_counting(const char *why)
{
    send_counts();
    rl_output_note("uncounted", why);
    rl_session.is_counting = false;
    rl_counting_stop();
}

void rl_session_end(const char *word, const char *text)
{
    if (!rl_session.is_recording)
        return;
    send_counts();
    rl_output_note(word, text);
    rl_output_close();
    rl_session.is_recording = false;
    rl_session.is_counting = false;
    rl_counting_stop();
    for (RlThread *thread = rl_threads(); thread; thread = thread->next)
        rl_timer_stop(&thread->timer);
}

void rl_session_end_if_sandboxed(long number, long first_argument)
{
    const int operation = (int)first_argument;
    if ((number == SYS_prctl && operation == PR_SET_SECCOMP) ||
        (number == SYS_seccomp && (operation == SECCOMP_SET_MODE_STRICT || operation == SECCOMP_SET_MODE_FILTER)))
        rl_session_end("untimed", "it restricted its own system calls, and was recorded only until then");
}
