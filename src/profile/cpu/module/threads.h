/* The module's record of each of the program's threads. Records are never freed: a new thread takes over that of one
 * that has gone, with its translated code. */
#pragma once

#include "profile/cpu/events.h"
#include "profile/cpu/module/timer.h"

/* Where a sample of time belongs. */
typedef struct {
    uintptr_t address; /* in the program's own code */
    RlCpuState state;
} RlPlace;

typedef struct RlThread {
    struct RlThread *next;
    _Atomic pid_t tid; /* 0 unless it is running */
    pid_t former_tid;  /* of a thread that has ended, and may not be gone yet */
    bool is_taken;
    uint64_t number, started_at;
    unsigned connection; /* the last that was told of it */
    void *(*routine)(void *), *argument;
    stack_t signal_stack;
    void *work_stack_top; /* for the module's own code, while every signal is blocked */
    RlTimer timer;

    uint64_t cpu_time;                   /* when the clock was last read */
    uint64_t accounted;                  /* of that, what has been sent or is in the next two */
    uint64_t overhead_time, window_time; /* not yet sent */
    RlPlace last_place;

    struct RlCopy *copy;     /* its translated code, or NULL */
    bool is_in_copy;         /* it was sent there, and has not been seen to leave */
    bool will_return;        /* it left for a moment, to run the module's code or to start a thread */
    bool has_run_natively;   /* for longer than that, since the last tick */
    RlCpuState native_state; /* why */
    bool has_handled_signal; /* one of the program's, since the last tick */
} RlThread;

/* The start of a list that may be walked without the lock. */
RlThread *rl_threads(void);

/* The calling thread's, or NULL if it has none. */
RlThread *rl_thread_self(void);

/* Reads the calling thread's clock into `cpu_time`, and returns it. */
uint64_t rl_thread_read_clock(RlThread *thread);

/* For the rest, the caller holds the lock. */

/* A record for a thread that is about to start, or NULL. If the thread does not, clear `is_taken`. */
RlThread *rl_thread_take(void);

/* The thread itself calls these two. */
void rl_thread_begin(RlThread *thread);
void rl_thread_end(RlThread *thread);

/* Sends its line, unless this connection has it. */
void rl_thread_describe(RlThread *thread);

/* Frees all records but that of the thread that forked, which may be NULL. */
void rl_threads_forked(RlThread *survivor);
