#include "backend/cpu/pool.h"

#include "os/clock.h"
#include "os/processor.h"

#include <errno.h>
#include <math.h>
#include <stdatomic.h>

#define LOST_CPU_SECONDS 1e-3
enum {
    SPINS_BETWEEN_CHECKS = 8192
};

typedef struct {
    RlPool *pool;
    int cpu;
    GThread *thread;
    int pinning_error;
    GAsyncQueue *wake;
    double start, end, stolen; /* of its last job */
} PoolWorker;

struct RlPool {
    hwloc_topology_t machine;
    PoolWorker *workers;
    int count, started;
    RlPoolJob job; /* without a function, it ends the workers */
    GAsyncQueue *done;
    atomic_int arrived, phase; /* of the barrier */
    atomic_int unfinished;     /* workers still at their first pass */
    atomic_int awake;
    atomic_bool is_contended;
};

/* The queues serve as semaphores, so any item will do. */
static void post(GAsyncQueue *semaphore)
{
    g_async_queue_push(semaphore, semaphore);
}

RlPool *rl_pool_new(hwloc_topology_t machine, const int *cpus, int count)
{
    RlPool *pool = g_new0(RlPool, 1);
    pool->workers = g_new0(PoolWorker, count);
    pool->count = count;
    pool->machine = machine;
    pool->done = g_async_queue_new();
    for (int i = 0; i < count; i++)
        pool->workers[i] = (PoolWorker){.pool = pool, .cpu = cpus[i], .wake = g_async_queue_new()};
    return pool;
}

void rl_pool_free(RlPool *pool)
{
    if (!pool)
        return;
    pool->job = (RlPoolJob){0};
    for (int i = 0; i < pool->started; i++) {
        post(pool->workers[i].wake);
        g_thread_join(pool->workers[i].thread);
    }
    for (int i = 0; i < pool->count; i++)
        g_async_queue_unref(pool->workers[i].wake);
    g_async_queue_unref(pool->done);
    g_free(pool->workers);
    g_free(pool);
}

int rl_pool_size(const RlPool *pool)
{
    return pool->count;
}

/* Two workers that share their CPUs with others can fall out of step, each spinning away the time slice in which the
 * other does not run. So once one has lost its CPU at a barrier, long waits sleep for the rest of the job. */
static void sleep_if_contended(RlPool *pool, double *last_check)
{
    double now = rl_os_now();
    if (*last_check && now - *last_check > LOST_CPU_SECONDS)
        atomic_store(&pool->is_contended, true);
    if (atomic_load(&pool->is_contended))
        g_usleep(1);
    *last_check = now;
}

/* It spins: each worker has a CPU of its own, and waking from sleep takes longer than a small kernel. */
void rl_pool_barrier(RlPool *pool)
{
    int phase = atomic_load(&pool->phase);
    if (atomic_fetch_add(&pool->arrived, 1) + 1 == pool->job.workers) {
        atomic_store_explicit(&pool->arrived, 0, memory_order_relaxed);
        atomic_store_explicit(&pool->phase, phase ^ 1, memory_order_release);
    }
    double last_check = 0;
    for (unsigned spins = 1; atomic_load(&pool->phase) == phase; spins++) {
        if (spins % SPINS_BETWEEN_CHECKS == 0)
            sleep_if_contended(pool, &last_check);
        rl_os_spin_pause();
    }
}

/* Grows while this thread does not run: for another process, a control group's quota, or the hypervisor. */
static double seconds_off_cpu(void)
{
    double used = rl_os_thread_seconds();
    return rl_os_now() - used;
}

static void do_job(PoolWorker *worker)
{
    RlPool *pool = worker->pool;
    RlPoolJob job = pool->job;
    int index = (int)(worker - pool->workers);
    /* Workers wake each other: the caller could lose its CPU to one that spins for those not yet woken. */
    for (int child = 2 * index + 1; child <= 2 * index + 2 && child < job.workers; child++)
        post(pool->workers[child].wake);
    /* The first barrier absorbs the time to wake up, so that only what delays the job counts as stolen. */
    rl_pool_barrier(pool);
    double off_before = seconds_off_cpu();
    rl_pool_barrier(pool);
    worker->start = rl_os_now();
    job.function(pool, job.context, index);
    worker->end = rl_os_now();
    worker->stolen = seconds_off_cpu() - off_before;
    atomic_fetch_sub(&pool->unfinished, 1);
    while (job.keep_busy && atomic_load(&pool->unfinished))
        job.keep_busy(pool, job.context, index);
}

/* Returns the system's error code, or 0. */
static int pin_this_thread(hwloc_topology_t machine, int cpu)
{
    hwloc_bitmap_t set = hwloc_bitmap_alloc();
    hwloc_bitmap_only(set, (unsigned)cpu);
    int code = hwloc_set_cpubind(machine, set, HWLOC_CPUBIND_THREAD) == 0 ? 0 : errno;
    hwloc_bitmap_free(set);
    return code;
}

static void *work(void *data)
{
    PoolWorker *worker = data;
    RlPool *pool = worker->pool;
    worker->pinning_error = pin_this_thread(pool->machine, worker->cpu);
    post(pool->done);
    if (worker->pinning_error)
        return NULL;
    for (g_async_queue_pop(worker->wake); pool->job.function; g_async_queue_pop(worker->wake)) {
        do_job(worker);
        if (atomic_fetch_sub(&pool->awake, 1) == 1)
            post(pool->done);
    }
    return NULL;
}

static bool start_worker(PoolWorker *worker, GError **error)
{
    g_autoptr(GError) failure = NULL;
    worker->thread = g_thread_try_new("worker", work, worker, &failure);
    if (worker->thread) {
        g_async_queue_pop(worker->pool->done);
        if (!worker->pinning_error)
            return true;
        g_thread_join(worker->thread);
    }
    return rl_fail(error, RL_ERROR_FAILED, "cannot start a thread on CPU %d: %s", worker->cpu,
                   failure ? failure->message : g_strerror(worker->pinning_error));
}

static RlPoolTime time_of_job(const RlPool *pool)
{
    double start = INFINITY, end = 0, stolen = 0, rate = 0;
    for (const PoolWorker *worker = pool->workers; worker < pool->workers + pool->job.workers; worker++) {
        start = fmin(start, worker->start);
        end = fmax(end, worker->end);
        stolen = fmax(stolen, worker->stolen);
        rate += 1 / (worker->end - worker->start);
    }
    double seconds = pool->job.keep_busy ? pool->job.workers / rate : end - start;
    return (RlPoolTime){seconds, fmin(stolen, seconds)};
}

bool rl_pool_run(RlPool *pool, const RlPoolJob *job, RlPoolTime *time, GError **error)
{
    g_assert(job->workers > 0 && job->workers <= pool->count);
    for (; pool->started < job->workers; pool->started++)
        if (!start_worker(&pool->workers[pool->started], error))
            return false;
    atomic_store(&pool->is_contended, false);
    pool->job = *job;
    atomic_store(&pool->unfinished, job->workers);
    atomic_store(&pool->awake, job->workers);
    post(pool->workers[0].wake);
    g_async_queue_pop(pool->done);
    *time = time_of_job(pool);
    return true;
}
