/* Checks the arguments once, above every back end. */
#include "backend/backend.h"

#include "core/quantity.h"

void rl_backend_close(RlBackend *backend)
{
    if (backend)
        backend->class->close(backend);
}

static void *allocate(RlBackend *backend, RlMemory memory, size_t bytes, GError **error)
{
    void *allocation = NULL;
    if (memory == RL_MEMORY_DEVICE && bytes > backend->info.largest_buffer)
        rl_fail(error, RL_ERROR_UNSUPPORTED, "its largest buffer is %s",
                rl_format((double)backend->info.largest_buffer, RL_BYTES).text);
    else
        allocation = backend->class->allocate(backend, memory, MAX(bytes, 1), error);
    if (!allocation)
        g_prefix_error(error, "cannot allocate %s %s %s: ", rl_format((double)bytes, RL_BYTES).text,
                       memory == RL_MEMORY_DEVICE ? "on" : "of pinned memory for", backend->info.id);
    return allocation;
}

RlBuffer *rl_buffer_new(RlBackend *backend, size_t bytes, GError **error)
{
    return allocate(backend, RL_MEMORY_DEVICE, bytes, error);
}

void rl_buffer_free(RlBackend *backend, RlBuffer *buffer)
{
    if (buffer)
        backend->class->release(backend, RL_MEMORY_DEVICE, buffer);
}

void *rl_pinned_new(RlBackend *backend, size_t bytes, GError **error)
{
    return allocate(backend, RL_MEMORY_PINNED, bytes, error);
}

void rl_pinned_free(RlBackend *backend, void *host)
{
    if (host)
        backend->class->release(backend, RL_MEMORY_PINNED, host);
}

RlCompiled *rl_backend_compile(RlBackend *backend, const RlKernelSpec *spec, GError **error)
{
    RlCompiled *kernel = backend->class->compile(backend, spec, error);
    if (!kernel)
        g_prefix_error(error, "kernel %s: ", spec->name);
    return kernel;
}

int rl_backend_registers(RlBackend *backend, RlCompiled *kernel)
{
    return backend->class->registers ? backend->class->registers(kernel) : 0;
}

static bool check_operation(const RlBackend *backend, const RlOperation *operation, GError **error)
{
    if (operation->queue < 0 || operation->queue >= RL_MAX_QUEUES)
        return rl_fail(error, RL_ERROR_UNSUPPORTED, "a device has at most %d queues", RL_MAX_QUEUES);
    if (operation->kind != RL_OPERATION_LAUNCH || !backend->info.has_shared)
        return true;
    uint64_t threads = (uint64_t)rl_extent(operation->launch.block[0]) * rl_extent(operation->launch.block[1]);
    if (threads > (uint64_t)backend->info.block_threads)
        return rl_fail(error, RL_ERROR_UNSUPPORTED, "a block on %s has at most %d threads, not %" G_GUINT64_FORMAT,
                       backend->info.id, backend->info.block_threads, threads);
    return true;
}

bool rl_backend_run(RlBackend *backend, const RlBatch *batch, RlElapsed *elapsed, GError **error)
{
    for (size_t i = 0; i < batch->count; i++)
        if (!check_operation(backend, &batch->operations[i], error))
            return false;
    RlBatch checked = *batch;
    checked.passes = MAX(batch->passes, 1);
    RlElapsed times = {0};
    if (batch->count && !backend->class->run(backend, &checked, &times, error))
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

RlStatus rl_backend_status(RlBackend *backend)
{
    RlStatus status = {0};
    backend->class->status(backend, &status);
    return status;
}
