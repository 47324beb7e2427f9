/* Issuing a batch on CUDA streams, and timing it. */
#include "backend/cuda/module.h"

/* Holds a stream until the host has issued everything. It gives up after some milliseconds, because the host itself
 * waits for the stream when the queue is full or a call is synchronous. */
static const RlKernelSpec gate_spec = {
    .name = "gate",
    .source = "KERNEL gate(volatile u32 *open)\n"
              "{\n"
              "    for (long long start = clock64(); !*open && clock64() - start < 20000000;)\n"
              "        continue;\n"
              "}\n",
};

static bool prepare(RlCuda *cuda, int queues, RlStopwatch stopwatch, GError **error)
{
    if (!rl_cuda_check(cudaSetDevice(cuda->index), error))
        return false;
    for (; cuda->stream_count < queues; cuda->stream_count++)
        if (!rl_cuda_check(cudaStreamCreate(&cuda->streams[cuda->stream_count]), error))
            return false;
    if (stopwatch != RL_STOPWATCH_QUEUED || cuda->gate)
        return true;
    if (!cuda->gate_open &&
        !rl_cuda_check(cudaHostAlloc((void **)&cuda->gate_open, sizeof *cuda->gate_open, cudaHostAllocMapped), error))
        return false;
    cuda->gate = (CUfunction)rl_programs_get(cuda->programs, &cuda->base, &gate_spec, error);
    return cuda->gate != NULL;
}

static bool launch_kernel(const RlLaunch *launch, cudaStream_t stream, GError **error)
{
    void *arguments[RL_MAX_ARGUMENTS];
    for (size_t i = 0; i < RL_MAX_ARGUMENTS; i++)
        arguments[i] = (void *)&launch->arguments[i];
    return rl_cuda_check_driver(cuLaunchKernel((CUfunction)launch->kernel, rl_extent(launch->grid[0]),
                                               rl_extent(launch->grid[1]), 1, rl_extent(launch->block[0]),
                                               rl_extent(launch->block[1]), 1, 0, stream, arguments, NULL),
                                error);
}

static bool issue(const RlOperation *operation, cudaStream_t stream, GError **error)
{
    if (operation->kind == RL_OPERATION_LAUNCH)
        return launch_kernel(&operation->launch, stream, error);
    if (operation->kind == RL_OPERATION_CALL)
        return operation->call.function(operation->call.context, stream, error);
    const RlCopy *copy = &operation->copy;
    char *device = (char *)copy->buffer + copy->offset;
    return rl_cuda_check(operation->kind == RL_OPERATION_UPLOAD
                             ? cudaMemcpyAsync(device, copy->host, copy->bytes, cudaMemcpyHostToDevice, stream)
                             : cudaMemcpyAsync(copy->host, device, copy->bytes, cudaMemcpyDeviceToHost, stream),
                         error);
}

static bool close_gate(RlCuda *cuda, GError **error)
{
    *cuda->gate_open = 0;
    RlLaunch launch = {.kernel = (RlCompiled *)cuda->gate, .arguments = {{.buffer = (RlBuffer *)cuda->gate_open}}};
    return launch_kernel(&launch, cuda->streams[0], error);
}

static bool mark_start(RlCuda *cuda, int queues, GError **error)
{
    bool ok = rl_cuda_check(cudaEventRecord(cuda->start, cuda->streams[0]), error);
    for (int i = 1; ok && i < queues; i++)
        ok = rl_cuda_check(cudaStreamWaitEvent(cuda->streams[i], cuda->start, 0), error);
    return ok;
}

static bool mark_end(RlCuda *cuda, int queues, GError **error)
{
    for (int i = 1; i < queues; i++)
        if (!rl_cuda_check(cudaEventRecord(cuda->join, cuda->streams[i]), error) ||
            !rl_cuda_check(cudaStreamWaitEvent(cuda->streams[0], cuda->join, 0), error))
            return false;
    return rl_cuda_check(cudaEventRecord(cuda->end, cuda->streams[0]), error);
}

bool rl_cuda_run(RlBackend *backend, const RlBatch *batch, RlElapsed *elapsed, GError **error)
{
    RlCuda *cuda = (RlCuda *)backend;
    int queues = rl_batch_queues(batch);
    bool marked = batch->stopwatch != RL_STOPWATCH_WALL, gated = batch->stopwatch == RL_STOPWATCH_QUEUED;
    if (!prepare(cuda, queues, batch->stopwatch, error))
        return false;

    double start = rl_now();
    bool ok = (!gated || close_gate(cuda, error)) && (!marked || mark_start(cuda, queues, error));
    for (size_t pass = 0; ok && pass < batch->passes; pass++)
        for (size_t i = 0; ok && i < batch->count; i++)
            ok = issue(&batch->operations[i], cuda->streams[batch->operations[i].queue], error);
    ok = ok && (!marked || mark_end(cuda, queues, error));
    if (gated)
        *cuda->gate_open = 1;
    cudaError_t waited = queues == 1 ? cudaStreamSynchronize(cuda->streams[0]) : cudaDeviceSynchronize();
    elapsed->wall = elapsed->device = rl_now() - start;
    if (!ok || !rl_cuda_check(waited, error))
        return false;
    if (!marked)
        return true;

    float milliseconds = 0;
    ok = rl_cuda_check(cudaEventElapsedTime(&milliseconds, cuda->start, cuda->end), error);
    elapsed->device = 1e-3 * milliseconds;
    return ok;
}
