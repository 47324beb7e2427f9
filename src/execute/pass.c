#include "execute/pass.h"

#include "execute/managed.h"
#include "os/clock.h"

#include <math.h>

enum {
    MOST_OPERATIONS = 1000000,
    MOST_JOBS = 20000, /* each may have buffers and a plan of its own */
    HOST_ALIGNMENT = 4096,
};

/* What an `alloc` step makes. An upload that fits goes into it, and so pays for its first touch. */
typedef struct {
    RlTransfer size;
    void *memory;
    bool is_made, is_freed; /* by a step; otherwise before or after the pass, untimed */
    size_t filled;
    const RlJob *migration; /* the transfer of managed memory whose array this is instead, or NULL */
} StepAllocation;

typedef struct {
    guint before; /* operation */
    guint allocation;
    bool frees;
} MemoryEvent;

#define JOB(pass, i) (&g_array_index((pass)->jobs, RlJob, i))
#define ALLOCATION(pass, i) (&g_array_index((pass)->allocations, StepAllocation, i))

bool rl_pass_name_step(const RlPass *pass, const RlJob *job, GError **error)
{
    if (pass->workload->step_count > 1)
        g_prefix_error(error, "step %zu (%s): ", job->step_index + 1, job->step.name);
    return false;
}

static bool check_length(const RlWorkload *workload, GError **error)
{
    double jobs = 0, runs = 0;
    for (const RlStep *step = workload->steps; step < workload->steps + workload->step_count; step++) {
        double issues = step->rounds * (step->stream < 0 && step->kind->split ? workload->streams : 1);
        jobs += step->count > 0 ? issues : 0;
        runs += step->count * issues;
    }
    return (jobs <= MOST_JOBS && runs <= MOST_OPERATIONS) ||
           rl_fail(
               error, RL_ERROR_UNSUPPORTED,
               "a pass may hold %d steps times streams and rounds of groups, and %d with their counts; use `repeat`",
               MOST_JOBS, MOST_OPERATIONS);
}

static bool describe_jobs(RlPass *pass, GError **error)
{
    const RlWorkload *workload = pass->workload;
    g_auto(RlSequence) sequence;
    rl_sequence_init(&sequence, workload, (RlSequenceParams){.line = 1, .unrolls = true});
    rl_sequence_build(&sequence, NULL, workload->streams);
    for (guint i = 0; i < sequence.issues->len; i++) {
        const RlIssue *issue = &g_array_index(sequence.issues, RlIssue, i);
        RlStep part;
        rl_step_split(&workload->steps[issue->step], issue->parts, issue->part, &part);
        RlJob job = {.runner = pass->runner, .step = part};
        bool is_runnable = (!pass->is_for_graph || rl_step_check_capturable(&part, error)) &&
                           rl_managed_check_step(&pass->runner->backend->info, &part, workload->timing, error) &&
                           (rl_step_is_allocation(&part) || rl_job_init(&job, pass->runner, &part, error));
        job.is_for_graph = pass->is_for_graph;
        job.step_index = issue->step;
        job.queue = workload->timing == RL_TIMING_DEVICE ? 0 : issue->stream;
        if (!is_runnable)
            return rl_pass_name_step(pass, &job, error);
        g_array_append_val(pass->jobs, job);
        rl_buffers_claim(pass->buffers, JOB(pass, i), &g_array_index(sequence.touches, RlTouch, issue->first_touch),
                         issue->touch_count);
    }
    return true;
}

static double host_bytes(const RlStep *step)
{
    return rl_step_is_transfer(step) && !rl_step_migrates(step)
               ? ceil(step->transfer.bytes / HOST_ALIGNMENT) * HOST_ALIGNMENT
               : 0;
}

static bool reserve_host(RlRunner *runner, bool pinned, double bytes, GError **error)
{
    RlHostArena *arena = &runner->host[pinned];
    if (bytes <= (double)arena->size)
        return true;
    if (pinned)
        rl_pinned_free(runner->backend, arena->memory);
    else
        g_free(arena->memory);
    *arena =
        (RlHostArena){pinned ? rl_pinned_new(runner->backend, (size_t)bytes, error) : g_try_malloc((size_t)bytes), 0};
    if (!arena->memory)
        return pinned ? false
                      : rl_fail(error, RL_ERROR_UNSUPPORTED, "too little host memory for %s",
                                rl_format(bytes, RL_BYTES).text);
    arena->size = (size_t)bytes;
    memset(arena->memory, 1, arena->size);
    return true;
}

static bool check_free_memory(const char *where, double needed, size_t room, GError **error)
{
    return !room || needed <= (double)room ||
           rl_fail(error, RL_ERROR_UNSUPPORTED,
                   "too little memory: the arrays take %s, and the %s has %s free; "
                   "make the workload smaller, or predict it with `roofline analyze`",
                   rl_format(needed, RL_BYTES).text, where, rl_format((double)room, RL_BYTES).text);
}

static size_t free_host_memory(const RlContext *context)
{
    g_autoptr(RlBackend) cpu = rl_backend_open(context, "cpu", NULL);
    return cpu ? rl_backend_status(cpu).free_memory : 0;
}

static bool reserve_memory(RlPass *pass, GError **error)
{
    RlRunner *runner = pass->runner;
    double device = rl_buffers_bytes(pass->buffers), host[2] = {0}, live = 0, most_live = 0, managed = 0;
    for (guint i = 0; i < pass->jobs->len; i++) {
        const RlStep *step = &JOB(pass, i)->step;
        if (rl_step_migrates(step))
            managed += step->count * rl_managed_bytes(JOB(pass, i));
        else if (rl_step_is_transfer(step))
            host[step->transfer.host] += host_bytes(step);
        if (rl_step_is_allocation(step)) {
            double bytes = step->count * step->transfer.bytes;
            live = step->kind->role == RL_ROLE_ALLOC ? live + bytes : fmax(0, live - bytes);
            most_live = fmax(most_live, fmax(live, bytes));
        }
    }
    double new_host = fmax(0, host[0] - (double)runner->host[0].size) + fmax(0, host[1] - (double)runner->host[1].size);
    /* Managed memory must fit on each side: a card that has to page it may hang. */
    new_host += managed;
    bool shares = runner->backend->info.is_cpu || runner->backend->info.integrated;
    return check_free_memory("device", device + most_live + (shares ? new_host : managed),
                             rl_backend_status(runner->backend).free_memory, error) &&
           (shares || !new_host ||
            check_free_memory("host", new_host, free_host_memory(runner->backend->context), error)) &&
           reserve_host(runner, false, host[0], error) && reserve_host(runner, true, host[1], error);
}

/* A `free` takes the latest allocation of its size that is still there. */
static void add_memory_event(RlPass *pass, const RlStep *step)
{
    MemoryEvent event = {pass->operations->len, pass->allocations->len, step->kind->role == RL_ROLE_FREE};
    for (guint i = pass->allocations->len; event.frees && i-- > 0 && event.allocation == pass->allocations->len;) {
        const StepAllocation *made = ALLOCATION(pass, i);
        if (!made->is_freed && !made->migration && made->size.bytes == step->transfer.bytes &&
            made->size.host == step->transfer.host)
            event.allocation = i;
    }
    if (event.allocation == pass->allocations->len)
        g_array_append_vals(pass->allocations, &(StepAllocation){.size = step->transfer, .is_made = !event.frees}, 1);
    ALLOCATION(pass, event.allocation)->is_freed = event.frees;
    g_array_append_val(pass->memory_events, event);
}

static void add_migration(RlPass *pass, const RlJob *job)
{
    const MemoryEvent event = {.before = pass->operations->len, .allocation = pass->allocations->len};
    const StepAllocation array = {.size = {rl_managed_bytes(job), RL_HOST_MANAGED}, .migration = job};
    g_array_append_val(pass->allocations, array);
    g_array_append_val(pass->memory_events, event);
}

static bool issue_jobs(RlPass *pass, GError **error)
{
    size_t used[2] = {0};
    for (guint i = 0; i < pass->jobs->len; i++) {
        RlJob *job = JOB(pass, i);
        if (job->kind && !(rl_buffers_give(pass->buffers, job, error) && rl_job_prepare(job, error)))
            return rl_pass_name_step(pass, job, error);
        if (host_bytes(&job->step)) {
            bool pinned = job->step.transfer.host == RL_HOST_PINNED;
            job->operations[0].copy.host = (char *)pass->runner->host[pinned].memory + used[pinned];
            used[pinned] += (size_t)host_bytes(&job->step);
        }
        for (size_t run = 0; run < (size_t)job->step.count; run++)
            if (rl_step_migrates(&job->step) && job->step.transfer.bytes)
                add_migration(pass, job);
            else if (job->kind)
                g_array_append_vals(pass->operations, job->operations, job->operation_count);
            else if (job->step.transfer.bytes)
                add_memory_event(pass, &job->step);
    }
    return true;
}

bool rl_pass_init(RlPass *pass, RlRunner *runner, const RlWorkload *workload, GError **error)
{
    *pass = (RlPass){
        .runner = runner,
        .workload = workload,
        .is_for_graph = workload->timing == RL_TIMING_GRAPH && rl_info_has(&runner->backend->info, RL_HAS_GRAPHS),
        .jobs = g_array_new(FALSE, FALSE, sizeof(RlJob)),
        .buffers = rl_buffers_new(runner->backend),
        .operations = g_array_new(FALSE, FALSE, sizeof(RlOperation)),
        .allocations = g_array_new(FALSE, FALSE, sizeof(StepAllocation)),
        .memory_events = g_array_new(FALSE, FALSE, sizeof(MemoryEvent)),
    };
    return check_length(workload, error) && describe_jobs(pass, error) && reserve_memory(pass, error) &&
           issue_jobs(pass, error);
}

/* A CPU's memory is of no use before its pages are touched, so that belongs to allocating it. */
static RlMemory memory_of(const RlBackend *backend, const StepAllocation *allocation)
{
    static const RlMemory kinds[] = {[RL_HOST_PAGEABLE] = RL_MEMORY_DEVICE,
                                     [RL_HOST_PINNED] = RL_MEMORY_PINNED,
                                     [RL_HOST_MANAGED] = RL_MEMORY_MANAGED};
    return rl_info_has(&backend->info, RL_HAS_PAGE_FAULTS) ? RL_MEMORY_TOUCHED : kinds[allocation->size.host];
}

static bool allocate(RlBackend *backend, StepAllocation *allocation, GError **error)
{
    allocation->memory =
        rl_backend_allocate(backend, memory_of(backend, allocation), (size_t)allocation->size.bytes, error);
    allocation->filled = 0;
    return allocation->memory &&
           (!allocation->migration || rl_managed_place(allocation->migration, allocation->memory, error));
}

static void release(RlBackend *backend, StepAllocation *allocation)
{
    rl_backend_release(backend, memory_of(backend, allocation), g_steal_pointer(&allocation->memory));
}

void rl_pass_clear(RlPass *pass)
{
    for (guint i = 0; i < pass->jobs->len; i++)
        rl_job_clear(JOB(pass, i));
    rl_buffers_free(pass->buffers);
    g_array_unref(pass->jobs);
    g_array_unref(pass->operations);
    g_array_unref(pass->allocations);
    g_array_unref(pass->memory_events);
}

static void redirect_upload(RlPass *pass, RlCopy *copy)
{
    for (guint i = 0; i < pass->allocations->len; i++) {
        StepAllocation *fresh = ALLOCATION(pass, i);
        if (fresh->memory && fresh->is_made && fresh->size.host == RL_HOST_PAGEABLE &&
            (double)(fresh->filled + copy->bytes) <= fresh->size.bytes) {
            copy->buffer = fresh->memory;
            copy->offset = fresh->filled;
            fresh->filled += copy->bytes;
            return;
        }
    }
}

static bool run_operations(RlPass *pass, GArray *all, guint begin, guint end, GError **error)
{
    if (begin == end)
        return true;
    RlOperation *operations = &g_array_index(all, RlOperation, begin);
    size_t count = end - begin;
    for (size_t i = 0; i < count && pass->allocations->len; i++)
        if (operations[i].kind == RL_OPERATION_UPLOAD)
            redirect_upload(pass, &operations[i].copy);
    return rl_backend_run(pass->runner->backend, &(RlBatch){.operations = operations, .count = count}, NULL, error);
}

static bool run_with_memory_events(RlPass *pass, GArray *operations, GError **error)
{
    guint done = 0;
    for (guint i = 0; i < pass->memory_events->len; i++) {
        MemoryEvent event = g_array_index(pass->memory_events, MemoryEvent, i);
        if (!run_operations(pass, operations, done, event.before, error))
            return false;
        done = event.before;
        StepAllocation *allocation = ALLOCATION(pass, event.allocation);
        if (event.frees)
            release(pass->runner->backend, allocation);
        else if (allocation->migration ? !rl_managed_migrate(allocation->migration, allocation->memory, error)
                                       : !allocate(pass->runner->backend, allocation, error))
            return false;
    }
    return run_operations(pass, operations, done, operations->len, error);
}

bool rl_pass_run(RlPass *pass, double *seconds, GError **error)
{
    g_autoptr(GArray) operations = g_array_copy(pass->operations); /* whose uploads may be redirected */
    bool succeeded = rl_context_go_on(pass->runner->backend->context, error);
    for (guint i = 0; i < pass->allocations->len && succeeded; i++)
        succeeded = ALLOCATION(pass, i)->is_made || allocate(pass->runner->backend, ALLOCATION(pass, i), error);
    double start = rl_os_now();
    succeeded = succeeded && run_with_memory_events(pass, operations, error);
    *seconds = rl_os_now() - start;
    for (guint i = 0; i < pass->allocations->len; i++)
        release(pass->runner->backend, ALLOCATION(pass, i));
    return succeeded;
}
