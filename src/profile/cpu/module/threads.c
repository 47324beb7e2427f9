#include "profile/cpu/module/threads.h"

#include "profile/cpu/module/output.h"

#include <errno.h>
#include <sys/mman.h>

enum {
    /* A record takes about 14 of the 65,530 mappings that Linux allows a process, where the thread itself takes 2. */
    MOST_RECORDS = 2048,
    HINTS = 4096,
};

/* The program's handlers run on the signal stack too, if they ask for one and have none of their own. */
typedef struct {
    char guard[64 << 10];
    char signal_stack[1 << 20];
    char work_stack[128 << 10];
    RlThread thread;
} Memory;

static RlThread *_Atomic first;
static RlThread *_Atomic by_tid[HINTS]; /* the last to begin, of those whose ids share a remainder */
static uint64_t last_number;
static unsigned count;

RlThread *rl_threads(void)
{
    return first;
}

/* Thread-local storage would mislead in a vfork's child, and may not exist in a thread that a runtime cloned. */
RlThread *rl_thread_self(void)
{
    const long tid = RL_SYSCALL(SYS_gettid, 0);
    RlThread *thread = by_tid[tid % HINTS];
    if (thread && thread->tid == tid)
        return thread;
    thread = first;
    while (thread && thread->tid != tid)
        thread = thread->next;
    return thread;
}

uint64_t rl_thread_read_clock(RlThread *thread)
{
    return thread->cpu_time = rl_clock(CLOCK_THREAD_CPUTIME_ID);
}

static RlThread *new_thread(void)
{
    Memory *memory = count < MOST_RECORDS ? rl_reserve(0, sizeof *memory) : NULL;
    if (!memory)
        return NULL;
    count++;
    RL_SYSCALL(SYS_mprotect, (long)memory->guard, sizeof memory->guard, PROT_NONE);
    memory->thread = (RlThread){
        .next = first,
        .signal_stack = {.ss_sp = memory->signal_stack, .ss_size = sizeof memory->signal_stack},
        .work_stack_top = memory->work_stack + sizeof memory->work_stack,
    };
    first = &memory->thread;
    return &memory->thread;
}

static bool is_free(const RlThread *thread)
{
    return !thread->is_taken &&
           (!thread->former_tid || RL_SYSCALL(SYS_tgkill, RL_SYSCALL(SYS_getpid, 0), thread->former_tid, 0) == -ESRCH);
}

RlThread *rl_thread_take(void)
{
    RlThread *thread = first;
    while (thread && !is_free(thread))
        thread = thread->next;
    thread = thread ? thread : new_thread();
    if (thread)
        thread->is_taken = true;
    return thread;
}

void rl_thread_begin(RlThread *thread)
{
    thread->number = ++last_number;
    thread->started_at = rl_clock(CLOCK_MONOTONIC);
    thread->connection = 0;
    thread->accounted = rl_thread_read_clock(thread);
    thread->overhead_time = thread->window_time = 0;
    thread->last_place = (RlPlace){(uintptr_t)thread->routine, RL_CPU_NOT_STARTED};
    thread->is_in_copy = thread->will_return = thread->has_run_natively = false;
    thread->native_state = RL_CPU_NOT_STARTED;
    thread->tid = (pid_t)RL_SYSCALL(SYS_gettid, 0);
    by_tid[thread->tid % HINTS] = thread;
}

void rl_thread_end(RlThread *thread)
{
    if (thread->connection == rl_output_connection())
        RL_OUTPUT("ended", NULL, thread->number, rl_clock(CLOCK_MONOTONIC));
    rl_timer_stop(&thread->timer);
    thread->former_tid = thread->tid;
    thread->tid = 0;
    thread->is_taken = false;
}

void rl_thread_describe(RlThread *thread)
{
    if (thread->connection == rl_output_connection())
        return;
    RL_OUTPUT("thread", NULL, thread->number, thread->tid, thread->started_at);
    thread->connection = rl_output_connection();
}

void rl_threads_forked(RlThread *survivor)
{
    for (RlThread *thread = first; thread; thread = thread->next) {
        thread->tid = thread->former_tid = 0;
        thread->is_taken = thread == survivor;
        thread->timer = (RlTimer){0}; /* a child inherits neither timers nor rings */
    }
}
