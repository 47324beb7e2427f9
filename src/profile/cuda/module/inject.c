/* The entry that the CUDA driver calls in the user's process, and the ways in which that process may end. */
#include "profile/cuda/events.h"
#include "profile/cuda/module/activity.h"
#include "profile/cuda/module/calls.h"
#include "profile/cuda/module/metrics.h"
#include "profile/cuda/module/sampling.h"
#include "profile/cuda/module/threads.h"
#include "profile/sender.h"

#include <errno.h>
#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <time.h>
#include <unistd.h>

enum {
    FLUSH_MILLISECONDS = 100,
    SHORTEST_FLUSH_MILLISECONDS = 10,
    FLUSH_BYTES = 1 << 20, /* CUPTI keeps several times as much for records that wait */
    SIGNAL_FLUSH_MILLISECONDS = 300,
    EXIT_FLUSH_MILLISECONDS = 60000,
};

static pid_t owner;
static sem_t ending;
static _Atomic bool ended;

static void *keep_flushing(void *unused)
{
    long period = FLUSH_MILLISECONDS;
    for (bool last = false; !last;) {
        struct timespec next;
        clock_gettime(CLOCK_REALTIME, &next);
        next.tv_nsec += period * 1000000L;
        next.tv_sec += next.tv_nsec / 1000000000;
        next.tv_nsec %= 1000000000;
        last = sem_timedwait(&ending, &next) == 0;
        period = period * FLUSH_BYTES / (long)(rl_activity_flush(last) + 1);
        period = MIN(MAX(period, SHORTEST_FLUSH_MILLISECONDS), FLUSH_MILLISECONDS);
    }
    rl_sampling_end();
    rl_send("end", NULL, 0, NULL);
    rl_sender_flush();
    ended = true;
    return unused;
}

/* Safe in a signal handler. The wait is bounded, since the thread that was stopped may hold a lock that the flush
 * needs. */
static void wait_for_last_flush(int milliseconds)
{
    if (getpid() != owner)
        return;
    sem_post(&ending);
    for (int waited = 0; !ended && waited < milliseconds; waited++)
        nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
}

static void on_exit_of_program(void)
{
    wait_for_last_flush(EXIT_FLUSH_MILLISECONDS);
}

static void on_fatal_signal(int number)
{
    struct sigaction current;
    if (number == SIGFPE)
        rl_sampling_escape_fault();
    if (sigaction(number, NULL, &current) != 0 || current.sa_handler != on_fatal_signal)
        return; /* a handler that the program installed later is passing the signal on */
    wait_for_last_flush(SIGNAL_FLUSH_MILLISECONDS);
    signal(number, SIG_DFL);
    raise(number);
}

/* Only those that would end the program anyway. */
static void catch_fatal_signals(void)
{
    static const int numbers[] = {SIGHUP, SIGINT,  SIGQUIT, SIGILL,  SIGABRT, SIGBUS,
                                  SIGFPE, SIGSEGV, SIGPIPE, SIGTERM, SIGXCPU};
    const struct sigaction action = {.sa_handler = on_fatal_signal, .sa_flags = SA_ONSTACK};
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) {
        struct sigaction current;
        if (sigaction(numbers[i], NULL, &current) == 0 && current.sa_handler == SIG_DFL)
            sigaction(numbers[i], &action, NULL);
    }
}

__attribute__((visibility("default"))) int InitializeInjection(void);

/* Whatever fails here, the program runs on. */
int InitializeInjection(void)
{
    if (owner || !rl_sender_open(RL_CUDA_COLLECTOR))
        return 1;
    owner = getpid();
    pthread_atfork(NULL, NULL, rl_sender_forget);
    RL_SEND("process", program_invocation_short_name, owner);
    const char *counters = getenv(RL_PROFILE_COUNTERS);
    const RlCudaMode mode = counters ? (RlCudaMode)strtol(counters, NULL, 10) : RL_CUDA_TRACE;
    sem_init(&ending, 0, 0);

    CUptiResult result = rl_calls_watch(mode);
    result = result ? result : rl_activity_start(mode);
    if (!result && mode == RL_CUDA_SAMPLE)
        rl_sampling_prepare();
    if (!result && mode >= RL_CUDA_COUNT)
        rl_metrics_load();
    if (!result && !rl_threads_spawn(keep_flushing, NULL))
        result = CUPTI_ERROR_OUT_OF_MEMORY;

    if (result) {
        rl_send("end", NULL, 0, rl_activity_error_name(result));
    } else {
        atexit(on_exit_of_program);
        catch_fatal_signals();
    }
    rl_sender_flush();
    return 1;
}
