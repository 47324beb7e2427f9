#include "profile/cuda/module/sampling.h"

#include "profile/cuda/events.h"
#include "profile/cuda/module/activity.h"
#include "profile/cuda/module/meter.h"
#include "profile/cuda/module/pace.h"
#include "profile/cuda/module/threads.h"
#include "profile/cuda/module/trim.h"
#include "profile/sender.h"

#include <pthread.h>
#include <setjmp.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

enum {
    MAX_DEVICES = 64,
    INTERVAL_NANOSECONDS = 50000, /* about the time that it takes to decode and evaluate a sample */
    LISTEN_MICROSECONDS = 2000,
    REST_MICROSECONDS = 40000,
    BACKLOG = RL_METER_SAMPLES / 3, /* with more in one go, the next lot might not fit into the meter */
    NICENESS = 10,                  /* the program's own threads come first */
    PATIENCE_MICROSECONDS = 2000000,
    POLL_MICROSECONDS = 500,
};

static pid_t owner;
static _Atomic bool is_added[MAX_DEVICES], is_ending;
static _Atomic int starting, running;     /* threads */
static _Thread_local sigjmp_buf *way_out; /* while this thread reads samples */
static _Thread_local bool is_own_thread;

/* How C++ registers the destructor of a thread's variable. They run at exit before any other handler. It came with
 * glibc 2.18. */
__attribute__((weak)) int at_thread_exit(void (*function)(void *), void *argument,
                                         void *in_library) __asm__("__cxa_thread_atexit_impl");

/* Bounded, since the caller may hold the loader's lock or the driver's, which those threads need. */
static void wait_for_none(const _Atomic int *threads)
{
    for (int waited = 0; owner == getpid() && *threads > 0 && waited < PATIENCE_MICROSECONDS;
         waited += POLL_MICROSECONDS)
        usleep(POLL_MICROSECONDS);
}

static void start_thread(void *(*work)(void *), void *argument)
{
    starting++;
    running++;
    if (rl_threads_spawn(work, argument))
        return;
    starting--;
    running--;
}

static void *load_tables(void *unused)
{
    rl_metrics_load();
    starting--;
    running--;
    return unused;
}

/* Listens for a moment, and sends what came. When sparse or behind, it stops the timer while it does so. */
static CUptiResult take_turn(RlMeter *meter, bool is_dense)
{
    CUptiResult result = rl_meter_run(meter, true);
    usleep(LISTEN_MICROSECONDS);
    if (!result && !is_dense)
        result = rl_meter_run(meter, false);
    result = result ? result : rl_meter_decode(meter);
    if (!result && meter->decoded - meter->sent > BACKLOG)
        result = rl_meter_run(meter, false);
    if (rl_meter_send(meter))
        rl_pace_note_busy();
    return result;
}

static CUptiResult keep_reading(RlMeter *meter)
{
    CUptiResult result = take_turn(meter, true);
    /* Again, so that it runs before the destructors of whatever CUPTI has made by now. */
    atexit(rl_sampling_end);
    rl_trim_code("libnvperf");
    setpriority(PRIO_PROCESS, gettid(), NICENESS);
    while (!result && !is_ending) {
        const bool is_dense = rl_pace_is_dense(rl_activity_now());
        result = take_turn(meter, is_dense);
        for (int rested = 0; !is_dense && !is_ending && rested < REST_MICROSECONDS; rested += LISTEN_MICROSECONDS)
            usleep(LISTEN_MICROSECONDS);
    }
    return result ? result : take_turn(meter, false);
}

/* CUPTI was seen to divide by zero once the hardware had outrun it. That must not end the user's program.
 * Gives the reason for which the reading ended early, or NULL. */
static const char *read_guarded(RlMeter *meter)
{
    sigjmp_buf fault;
    sigset_t arithmetic;
    if (sigsetjmp(fault, true) != 0) {
        way_out = NULL;
        return RL_CUDA_SAMPLING_FAULT;
    }
    way_out = &fault;
    sigemptyset(&arithmetic);
    sigaddset(&arithmetic, SIGFPE);
    pthread_sigmask(SIG_UNBLOCK, &arithmetic, NULL);
    const CUptiResult result = keep_reading(meter);
    if (result)
        rl_meter_run(meter, false);
    way_out = NULL;
    return result ? rl_activity_error_name(result) : NULL;
}

static void *sample_device(void *argument)
{
    static pthread_mutex_t opening = PTHREAD_MUTEX_INITIALIZER;
    const CUdevice device = (CUdevice)((_Atomic bool *)argument - is_added);
    RlMeter meter;
    is_own_thread = true;
    rl_metrics_load();
    pthread_mutex_lock(&opening);
    CUptiResult result = rl_meter_open(&meter, device, INTERVAL_NANOSECONDS);
    pthread_mutex_unlock(&opening);
    result = result ? result : rl_meter_run(&meter, true);
    atexit(rl_sampling_end);
    rl_pace_note_change();
    starting--;
    const char *failure = result ? rl_activity_error_name(result) : read_guarded(&meter);
    if (failure)
        RL_SEND("unsampled", failure, device);
    running--;
    return NULL;
}

void rl_sampling_prepare(void)
{
    owner = getpid();
    start_thread(load_tables, NULL);
}

void rl_sampling_add_device(CUdevice device)
{
    if (owner == getpid() && !is_ending && device >= 0 && device < MAX_DEVICES &&
        !atomic_exchange(&is_added[device], true))
        start_thread(sample_device, (void *)&is_added[device]);
}

bool rl_sampling_wait_until_ready(void)
{
    const bool must_wait = starting > 0 && !is_own_thread;
    if (must_wait)
        wait_for_none(&starting);
    return must_wait;
}

static void wait_as_destructor(void *unused)
{
    (void)unused;
    rl_sampling_wait_until_ready();
}

void rl_sampling_wait_at_exit(void)
{
    static _Thread_local bool will_wait;
    if (starting == 0 || will_wait)
        return;
    will_wait = true;
    if (at_thread_exit)
        at_thread_exit(wait_as_destructor, NULL, &owner);
    atexit(rl_sampling_end); /* should another thread end the process */
}

bool rl_sampling_is_own_thread(void)
{
    return is_own_thread;
}

void rl_sampling_escape_fault(void)
{
    if (way_out)
        siglongjmp(*way_out, 1);
}

void rl_sampling_end(void)
{
    is_ending = true;
    wait_for_none(&running);
}
