/* Threads, each pinned to one CPU, that start a job together. Between jobs they sleep. */
#pragma once

#include "core/error.h"

#include <hwloc.h>

typedef struct RlPool RlPool;

typedef struct {
    void (*function)(RlPool *pool, void *context, int worker);
    void *context;
    int workers; /* the pool's first ones */
    /* For cores of different speeds, or NULL. A worker that has finished calls it until all have, so each is timed
     * under full load. The result is the time of the same work split in proportion to their speeds. No
     * rl_pool_barrier() then. */
    void (*keep_busy)(RlPool *pool, void *context, int worker);
} RlPoolJob;

typedef struct {
    double seconds; /* from the first worker's start to the last one's end, without waking them */
    double stolen;  /* the longest that a worker was kept off its CPU meanwhile */
} RlPoolTime;

/* `cpus` are the system's numbers, on a `machine` that outlives the pool. No thread starts before a job needs it. */
RlPool *rl_pool_new(hwloc_topology_t machine, const int *cpus, int count);
void rl_pool_free(RlPool *pool);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RlPool, rl_pool_free)

int rl_pool_size(const RlPool *pool);

/* The calling thread sleeps meanwhile, and is never pinned. */
bool rl_pool_run(RlPool *pool, const RlPoolJob *job, RlPoolTime *time, GError **error);

/* Inside a job: waits until every worker has come here. */
void rl_pool_barrier(RlPool *pool);
