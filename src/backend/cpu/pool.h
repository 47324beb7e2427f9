/* Threads, each pinned to one CPU, that start a job together. Between jobs they sleep. */
#pragma once

#include "core/error.h"

typedef struct RlPool RlPool;

typedef struct {
    void (*function)(RlPool *pool, void *context, int worker);
    void *context;
    int workers; /* the pool's first ones */
    /* For cores of unlike speed: a worker that is done does its part again until all are, so each is timed under the
     * full load, and the job takes the time of the same work dealt out in proportion. No rl_pool_meet() then. */
    bool is_balanced;
} RlJob;

typedef struct {
    double seconds; /* from the first worker's start to the last one's end, without waking them */
    double stolen;  /* the longest that a worker was kept off its CPU meanwhile */
} RlJobTime;

/* `cpus` are the system's numbers. No thread starts before a job needs it. */
RlPool *rl_pool_new(const int *cpus, int count);
void rl_pool_free(RlPool *pool);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RlPool, rl_pool_free)

/* The calling thread sleeps meanwhile, and is never pinned. */
bool rl_pool_run(RlPool *pool, const RlJob *job, RlJobTime *time, GError **error);

/* Inside a job: waits until every worker has come here. */
void rl_pool_meet(RlPool *pool);
