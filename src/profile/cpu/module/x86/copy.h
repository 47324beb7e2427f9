/* All that one thread has translated, and what decides when it may translate more or record a window. */
#pragma once

#include "profile/cpu/module/threads.h"
#include "profile/cpu/module/x86/cache.h"

/* Time that the module may still spend on one of its jobs. It grows by a share of the thread's CPU time. */
typedef struct {
    int64_t left;
    uint64_t cpu_time; /* of the thread, when it last grew */
} RlBudget;

typedef struct RlCopy {
    RlCodeCache *counting;
    RlCodeCache *recording; /* or NULL */
    RlBudget translating, windows;
    uint64_t reviewed_at; /* on the thread's CPU clock: when the habits of branches were last looked at */
    unsigned rearrangements;
    unsigned visits;    /* to the gate, outside windows, since the last tick */
    uint64_t least_gap; /* of CPU time between two visits; 0 if there is none yet */
    bool has_advance;   /* see steering.c */
    bool is_in_window;
    uint8_t window_price;     /* see pacing.c */
    uint64_t window_began_at; /* on the thread's CPU clock */
} RlCopy;

/* The thread's cache that holds the address, or NULL. */
static inline RlCodeCache *rl_copy_cache_at(const RlThread *thread, uintptr_t address)
{
    const RlCopy *copy = thread->copy;
    if (!copy)
        return NULL;
    return rl_cache_holds(copy->counting, address)    ? copy->counting
           : rl_cache_holds(copy->recording, address) ? copy->recording
                                                      : NULL;
}

/* Adds a part of the CPU time since the last call, and returns whether any time is left. */
static inline bool rl_budget_allows(RlBudget *budget, uint64_t cpu_time, int part, int64_t most)
{
    budget->left += cpu_time > budget->cpu_time ? (int64_t)(cpu_time - budget->cpu_time) / part : 0;
    budget->left = budget->left < most ? budget->left : most;
    budget->cpu_time = cpu_time;
    return budget->left > 0;
}
