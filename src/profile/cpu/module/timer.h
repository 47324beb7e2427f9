/* A thread's two sources of samples. A timer on its CPU clock sends it a signal, the "tick", at most once in each of
 * the kernel's own ticks. Where perf_event_open is allowed, the kernel also writes the thread's address to a ring,
 * several times as often, with no signal. Neither keeps a descriptor open. */
#pragma once

#include "profile/cpu/module/system.h"

enum {
    /* The C library keeps this signal for cancelling threads, so no program can handle, block or wait for it. */
    RL_TICK_SIGNAL = 32,
    RL_TICK_PERIOD = 4 * RL_MILLISECOND,
    RL_RING_PERIOD = 997000, /* no divisor of a millisecond, so that it does not keep step with the program */
};

typedef struct {
    bool is_running, has_tried_ring;
    int id;
    struct perf_event_mmap_page *ring; /* or NULL */
} RlTimer;

/* Installs the ticks' handler, which runs with every signal blocked. */
void rl_ticks_handle(RlHandler handler);

/* Installs it again, if the C library has put its own there since. */
void rl_ticks_reclaim(void);

/* What would have handled the signal without the module. */
RlSignalAction rl_ticks_displaced_action(void);

/* For the calling thread. Each tick carries `value`, and has the code SI_TIMER. */
bool rl_timer_start(RlTimer *timer, void *value);
void rl_timer_open_ring(RlTimer *timer);
void rl_timer_stop(RlTimer *timer);

/* Empties the ring, and returns how many of its addresses it wrote, at most `room`. */
size_t rl_timer_read_ring(RlTimer *timer, uintptr_t *addresses, size_t room);
