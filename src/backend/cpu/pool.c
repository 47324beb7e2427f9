#include "backend/cpu/pool.h"

#include "backend/backend.h"

#include <math.h>
#include <pthread.h>
#include <sched.h>
#include <semaphore.h>
#include <stdatomic.h>
#include <time.h>

#define LOST_CPU_SECONDS 1e-3
enum {
    SPINS_BETWEEN_LOOKS = 8192
};

typedef struct {
    RlPool *pool;
    int cpu;
    pthread_t thread;
    sem_t wake;
    double start, end, stolen; /* of its last job */
} Worker;

struct RlPool {
    Worker *workers;
    int count, started;
    RlJob job; /* without a function, it ends the workers */
    sem_t done;
    atomic_int arrived, meetings; /* of the barrier */
    atomic_int unfinished;        /* workers still at their first pass */
    atomic_int awake;
    atomic_bool is_contended;
};

RlPool *rl_pool_new(const int *cpus, int count)
{
    RlPool *pool = g_new0(RlPool, 1);
    pool->workers = g_new0(Worker, count);
    pool->count = count;
    sem_init(&pool->done, 0, 0);
    for (int i = 0; i < count; i++) {
        pool->workers[i] = (Worker){.pool = pool, .cpu = cpus[i]};
        sem_init(&pool->workers[i].wake, 0, 0);
    }
    return pool;
}

void rl_pool_free(RlPool *pool)
{
    if (!pool)
        return;
    pool->job = (RlJob){0};
    for (int i = 0; i < pool->started; i++) {
        sem_post(&pool->workers[i].wake);
        pthread_join(pool->workers[i].thread, NULL);
    }
    g_free(pool->workers);
    g_free(pool);
}

/* Two workers that share their CPUs with others can fall out of step, each spinning away the time slice in which the
 * other does not run. So once one has lost its CPU in a meeting, long waits sleep for the rest of the job. */
static void rest_if_contended(RlPool *pool, double *last_look)
{
    double now = rl_now();
    if (*last_look && now - *last_look > LOST_CPU_SECONDS)
        atomic_store(&pool->is_contended, true);
    if (atomic_load(&pool->is_contended))
        g_usleep(1);
    *last_look = now;
}

/* It spins: each worker has a CPU of its own, and waking from sleep takes longer than a small kernel. */
void rl_pool_meet(RlPool *pool)
{
    int meeting = atomic_load(&pool->meetings);
    if (atomic_fetch_add(&pool->arrived, 1) + 1 == pool->job.workers) {
        atomic_store_explicit(&pool->arrived, 0, memory_order_relaxed);
        atomic_store_explicit(&pool->meetings, meeting ^ 1, memory_order_release);
    }
    double last_look = 0;
    for (unsigned spins = 1; atomic_load(&pool->meetings) == meeting; spins++) {
        if (spins % SPINS_BETWEEN_LOOKS == 0)
            rest_if_contended(pool, &last_look);
#ifdef __x86_64__
        __builtin_ia32_pause();
#endif
    }
}

static void wait_for(sem_t *semaphore)
{
    while (sem_wait(semaphore))
        continue; /* a signal interrupted it */
}

/* Grows while this thread does not run: for another process, a control group's quota, or the hypervisor. */
static double seconds_off_cpu(void)
{
    struct timespec used;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
    return rl_now() - ((double)used.tv_sec + 1e-9 * (double)used.tv_nsec);
}

static void do_job(Worker *worker)
{
    RlPool *pool = worker->pool;
    RlJob job = pool->job;
    int index = (int)(worker - pool->workers);
    /* Workers wake each other: the caller could lose its CPU to one that spins for those not yet woken. */
    for (int child = 2 * index + 1; child <= 2 * index + 2 && child < job.workers; child++)
        sem_post(&pool->workers[child].wake);
    /* The first meeting absorbs the wait for sleepers, so that only what delays the job counts as stolen. */
    rl_pool_meet(pool);
    double off_before = seconds_off_cpu();
    rl_pool_meet(pool);
    worker->start = rl_now();
    job.function(pool, job.context, index);
    worker->end = rl_now();
    worker->stolen = seconds_off_cpu() - off_before;
    atomic_fetch_sub(&pool->unfinished, 1);
    while (job.is_balanced && atomic_load(&pool->unfinished))
        job.function(pool, job.context, index);
}

static void *work(void *data)
{
    Worker *worker = data;
    RlPool *pool = worker->pool;
    for (wait_for(&worker->wake); pool->job.function; wait_for(&worker->wake)) {
        do_job(worker);
        if (atomic_fetch_sub(&pool->awake, 1) == 1)
            sem_post(&pool->done);
    }
    return NULL;
}

static bool start_worker(Worker *worker, GError **error)
{
    cpu_set_t *cpus = CPU_ALLOC(worker->cpu + 1);
    size_t size = CPU_ALLOC_SIZE(worker->cpu + 1);
    CPU_ZERO_S(size, cpus);
    CPU_SET_S(worker->cpu, size, cpus);
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    int code = pthread_attr_setaffinity_np(&attributes, size, cpus);
    if (!code)
        code = pthread_create(&worker->thread, &attributes, work, worker);
    pthread_attr_destroy(&attributes);
    CPU_FREE(cpus);
    return !code ||
           rl_fail(error, RL_ERROR_FAILED, "cannot start a thread on CPU %d: %s", worker->cpu, g_strerror(code));
}

static RlJobTime time_of_job(const RlPool *pool)
{
    double start = INFINITY, end = 0, stolen = 0, rate = 0;
    for (const Worker *worker = pool->workers; worker < pool->workers + pool->job.workers; worker++) {
        start = fmin(start, worker->start);
        end = fmax(end, worker->end);
        stolen = fmax(stolen, worker->stolen);
        rate += 1 / (worker->end - worker->start);
    }
    double seconds = pool->job.is_balanced ? pool->job.workers / rate : end - start;
    return (RlJobTime){seconds, fmin(stolen, seconds)};
}

bool rl_pool_run(RlPool *pool, const RlJob *job, RlJobTime *time, GError **error)
{
    g_assert(job->workers > 0 && job->workers <= pool->count);
    for (; pool->started < job->workers; pool->started++)
        if (!start_worker(&pool->workers[pool->started], error))
            return false;
    atomic_store(&pool->is_contended, false);
    pool->job = *job;
    atomic_store(&pool->unfinished, job->workers);
    atomic_store(&pool->awake, job->workers);
    sem_post(&pool->workers[0].wake);
    wait_for(&pool->done);
    *time = time_of_job(pool);
    return true;
}
