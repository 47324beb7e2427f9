/* Checks the arguments once, above every back end. */
#include "backend/backend.h"

#include "core/quantity.h"
#include "os/allowance.h"

void rl_backend_close(RlBackend *backend)
{
    if (backend)
        backend->ops->close(backend);
}

void *rl_backend_allocate(RlBackend *backend, RlMemory memory, size_t bytes, GError **error)
{
    void *allocation = NULL;
    if (memory != RL_MEMORY_PINNED && bytes > backend->info.largest_buffer)
        rl_fail(error, RL_ERROR_UNSUPPORTED, "its largest buffer is %s",
                rl_format((double)backend->info.largest_buffer, RL_BYTES).text);
    else
        allocation = backend->ops->allocate(backend, memory, MAX(bytes, 1), error);
    if (!allocation)
        g_prefix_error(error, "cannot allocate %s %s %s: ", rl_format((double)bytes, RL_BYTES).text,
                       memory != RL_MEMORY_PINNED ? "on" : "of pinned memory for", backend->info.id);
    return allocation;
}

void rl_backend_release(RlBackend *backend, RlMemory memory, void *allocation)
{
    if (allocation)
        backend->ops->release(backend, memory, allocation);
}

RlBuffer *rl_buffer_new(RlBackend *backend, size_t bytes, GError **error)
{
    return rl_backend_allocate(backend, RL_MEMORY_DEVICE, bytes, error);
}

void rl_buffer_free(RlBackend *backend, RlBuffer *buffer)
{
    rl_backend_release(backend, RL_MEMORY_DEVICE, buffer);
}

void *rl_pinned_new(RlBackend *backend, size_t bytes, GError **error)
{
    return rl_backend_allocate(backend, RL_MEMORY_PINNED, bytes, error);
}

void rl_pinned_free(RlBackend *backend, void *host)
{
    rl_backend_release(backend, RL_MEMORY_PINNED, host);
}

RlCompiled *rl_backend_compile(RlBackend *backend, const RlKernelSpec *spec, GError **error)
{
    RlCompiled *kernel = backend->ops->compile(backend, spec, error);
    if (!kernel)
        g_prefix_error(error, "kernel %s: ", spec->name);
    return kernel;
}

int rl_backend_registers(RlBackend *backend, RlCompiled *kernel)
{
    g_assert(rl_info_has(&backend->info, RL_HAS_REGISTER_COUNTS));
    return backend->ops->registers(kernel);
}

static bool check_operation(const RlBackend *backend, const RlOperation *operation, GError **error)
{
    if (operation->queue < 0 || operation->queue >= RL_MAX_QUEUES)
        return rl_fail(error, RL_ERROR_UNSUPPORTED, "a device has at most %d queues", RL_MAX_QUEUES);
    if (operation->kind != RL_OPERATION_LAUNCH || !rl_info_has(&backend->info, RL_HAS_SHARED_MEMORY))
        return true;
    uint64_t threads = (uint64_t)rl_extent(operation->launch.block[0]) * rl_extent(operation->launch.block[1]);
    if (threads > (uint64_t)backend->info.block_threads)
        return rl_fail(error, RL_ERROR_UNSUPPORTED, "a block on %s has at most %d threads, not %" G_GUINT64_FORMAT,
                       backend->info.id, backend->info.block_threads, threads);
    return true;
}

static bool check_batch(const RlBackend *backend, const RlBatch *batch, RlBatch *checked, GError **error)
{
    *checked = *batch;
    checked->passes = MAX(batch->passes, 1);
    for (size_t i = 0; i < batch->count; i++)
        if (!check_operation(backend, &batch->operations[i], error))
            return false;
    return true;
}

bool rl_backend_run(RlBackend *backend, const RlBatch *batch, RlElapsed *elapsed, GError **error)
{
    RlBatch checked;
    /* A caller that asks for no times may be timing this call itself. */
    if ((elapsed && !rl_context_go_on(backend->context, error)) || !check_batch(backend, batch, &checked, error))
        return false;
    RlElapsed times = {0};
    if (batch->count && !backend->ops->run(backend, &checked, &times, error))
        return false;
    if (elapsed)
        *elapsed = times;
    return true;
}

static bool run_one(RlBackend *backend, RlOperation operation, GError **error)
{
    return rl_backend_run(backend, &(RlBatch){.operations = &operation, .count = 1}, NULL, error);
}

bool rl_backend_launch(RlBackend *backend, const RlLaunch *launch, GError **error)
{
    return run_one(backend, (RlOperation){.kind = RL_OPERATION_LAUNCH, .launch = *launch}, error);
}

bool rl_backend_upload(RlBackend *backend, RlCopy copy, GError **error)
{
    return run_one(backend, (RlOperation){.kind = RL_OPERATION_UPLOAD, .copy = copy}, error);
}

bool rl_backend_download(RlBackend *backend, RlCopy copy, GError **error)
{
    return run_one(backend, (RlOperation){.kind = RL_OPERATION_DOWNLOAD, .copy = copy}, error);
}

RlGraph *rl_graph_new(RlBackend *backend, const RlBatch *batch, GError **error)
{
    g_assert(rl_info_has(&backend->info, RL_HAS_GRAPHS));
    RlBatch checked;
    RlGraph *graph =
        check_batch(backend, batch, &checked, error) ? backend->ops->capture(backend, &checked, error) : NULL;
    if (!graph)
        g_prefix_error(error, "cannot capture the graph: ");
    return graph;
}

void rl_graph_free(RlBackend *backend, RlGraph *graph)
{
    if (graph)
        backend->ops->free_graph(graph);
}

bool rl_graph_replay(RlBackend *backend, RlGraph *graph, RlElapsed *elapsed, GError **error)
{
    RlOperation launch = {.kind = RL_OPERATION_CALL, .call = {backend->ops->launch_graph, graph}};
    return rl_backend_run(backend, &(RlBatch){&launch, 1, .stopwatch = RL_STOPWATCH_QUEUED}, elapsed, error);
}

RlStatus rl_backend_status(RlBackend *backend)
{
    RlStatus status = {0};
    backend->ops->status(backend, &status);
    /* An integrated GPU's driver takes the page cache for used memory, but the system gives it up on demand. */
    if (backend->info.integrated) {
        size_t allowed = rl_os_allowed_memory("/"), all = (size_t)rl_info_fact(&backend->info, "memory");
        status.free_memory = MAX(status.free_memory, MIN(allowed, all));
    }
    return status;
}

double rl_backend_joules(RlBackend *backend)
{
    return backend->ops->joules ? backend->ops->joules(backend) : 0;
}
