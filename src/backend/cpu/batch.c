#include "backend/cpu/batch.h"

#include "os/clock.h"
#include "os/load.h"

#include <math.h>
#include <string.h>

G_STATIC_ASSERT(sizeof(RlArgument[RL_MAX_ARGUMENTS]) == sizeof(RlCpuArgument[RL_CPU_ARGUMENTS]));

/* A batch without calls, which the workers run by themselves. */
typedef struct {
    RlBatch batch;
    const RlTopology *topology;
    uint32_t workers;
} WorkerBatch;

static const RlCpuCompiled *compiled_of(const RlLaunch *launch)
{
    return (const RlCpuCompiled *)launch->kernel;
}

static uint32_t threads_of(const RlLaunch *launch, const RlTopology *topology)
{
    return compiled_of(launch)->kernel.has_blocks ? (uint32_t)topology->cores : rl_extent(launch->grid[0]);
}

/* Threads beyond the pool's size take turns. */
static void run_launch(const WorkerBatch *shared, const RlLaunch *launch, uint32_t worker)
{
    RlCpuWork work = {
        .spec = &compiled_of(launch)->spec,
        .grid = {rl_extent(launch->grid[0]), rl_extent(launch->grid[1])},
        .block = {rl_extent(launch->block[0]), rl_extent(launch->block[1])},
        .threads = threads_of(launch, shared->topology),
    };
    memcpy(work.arguments, launch->arguments, sizeof work.arguments);
    for (work.thread = worker; work.thread < work.threads; work.thread += shared->workers)
        compiled_of(launch)->kernel.function(&work);
}

static void run_operation(const WorkerBatch *shared, const RlOperation *operation, uint32_t worker)
{
    const RlCopy *copy = &operation->copy;
    if (operation->kind == RL_OPERATION_LAUNCH)
        run_launch(shared, &operation->launch, worker);
    else if (worker == 0 && operation->kind == RL_OPERATION_UPLOAD)
        memcpy((char *)copy->buffer + copy->offset, copy->host, copy->bytes);
    else if (worker == 0)
        memcpy(copy->host, (char *)copy->buffer + copy->offset, copy->bytes);
}

static void work_through(RlPool *pool, void *context, int worker)
{
    const WorkerBatch *shared = context;
    for (size_t pass = 0; pass < shared->batch.passes; pass++) {
        for (size_t i = 0; i < shared->batch.count; i++) {
            if (shared->workers > 1 && (pass || i))
                rl_pool_barrier(pool);
            run_operation(shared, &shared->batch.operations[i], (uint32_t)worker);
        }
    }
}

/* A short stretch of the one launch, so that little is left to wait for. One of few rounds, as a check's is, stays
 * whole, and so gives the same result. */
static void keep_busy(G_GNUC_UNUSED RlPool *pool, void *context, int worker)
{
    enum {
        STRETCHES = 16
    };
    const WorkerBatch *shared = context;
    RlLaunch launch = shared->batch.operations->launch;
    uint32_t *rounds = &launch.arguments[RL_ARGUMENT_ROUNDS].u32;
    *rounds = *rounds >= STRETCHES ? *rounds / STRETCHES : *rounds;
    run_launch(shared, &launch, (uint32_t)worker);
}

/* One pass of a kernel that may be repeated, with a worker for each thread. Cores of one kind differ too, as where two
 * of a virtual machine's share one of the host's, but a pass over DRAM is too long to repeat for that. */
static bool should_balance(const WorkerBatch *shared)
{
    const RlOperation *only = shared->batch.operations;
    if (shared->batch.count != 1 || shared->batch.passes != 1 || only->kind != RL_OPERATION_LAUNCH)
        return false;
    bool is_brief = (double)only->launch.arguments[RL_ARGUMENT_SIZE].u64 <= shared->topology->l2_size;
    return compiled_of(&only->launch)->kernel.is_repeatable && (shared->topology->is_mixed || is_brief) &&
           threads_of(&only->launch, shared->topology) == shared->workers;
}

static bool run_on_workers(RlPool *pool, const RlTopology *topology, RlBatch batch, RlElapsed *elapsed, GError **error)
{
    uint32_t threads = 1;
    for (size_t i = 0; i < batch.count; i++)
        if (batch.operations[i].kind == RL_OPERATION_LAUNCH)
            threads = MAX(threads, threads_of(&batch.operations[i].launch, topology));
    WorkerBatch shared = {batch, topology, MIN(threads, (uint32_t)rl_pool_size(pool))};
    RlPoolJob job = {work_through, &shared, (int)shared.workers, should_balance(&shared) ? keep_busy : NULL};
    RlPoolTime time;
    if (!rl_pool_run(pool, &job, &time, error))
        return false;
    elapsed->device += time.seconds;
    elapsed->stolen += time.stolen;
    return true;
}

/* A library brings its own threads, so it is called here, unpinned, while the workers sleep. */
static bool run_call(const RlCall *call, RlElapsed *elapsed, GError **error)
{
    double start = rl_os_now();
    bool succeeded = call->function(call->context, NULL, error);
    elapsed->device += rl_os_now() - start;
    return succeeded;
}

static size_t count_before_call(const RlOperation *operations, size_t count)
{
    size_t before = 0;
    while (before < count && operations[before].kind != RL_OPERATION_CALL)
        before++;
    return before;
}

static bool run_pass(RlPool *pool, const RlTopology *topology, const RlBatch *batch, RlElapsed *elapsed, GError **error)
{
    for (size_t done = 0; done < batch->count;) {
        const RlOperation *next = batch->operations + done;
        RlBatch part = {next, count_before_call(next, batch->count - done), .passes = 1};
        if (part.count ? !run_on_workers(pool, topology, part, elapsed, error) : !run_call(&next->call, elapsed, error))
            return false;
        done += MAX(part.count, 1);
    }
    return true;
}

/* A library's own threads are outside the pool, so their lost time comes from the scheduler's statistics. */
static bool run_with_calls(RlPool *pool, const RlTopology *topology, const RlBatch *batch, RlElapsed *elapsed,
                           GError **error)
{
    double waited_before = rl_os_run_queue_time();
    for (size_t pass = 0; pass < batch->passes; pass++)
        if (!run_pass(pool, topology, batch, elapsed, error))
            return false;
    double waited_each = (rl_os_run_queue_time() - waited_before) / topology->cores;
    elapsed->stolen = fmin(fmax(elapsed->stolen, waited_each), elapsed->device);
    return true;
}

bool rl_cpu_run_batch(RlPool *pool, const RlTopology *topology, const RlBatch *batch, RlElapsed *elapsed,
                      GError **error)
{
    *elapsed = (RlElapsed){0};
    bool has_calls = count_before_call(batch->operations, batch->count) < batch->count;
    bool succeeded = has_calls ? run_with_calls(pool, topology, batch, elapsed, error)
                               : run_on_workers(pool, topology, *batch, elapsed, error);
    elapsed->wall = elapsed->device;
    return succeeded;
}
