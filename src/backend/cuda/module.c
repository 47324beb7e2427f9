/* The CUDA back end: the runtime API for memory and streams, as programs use them, and the driver API for kernels. */
#include "backend/cuda/module.h"

#include "backend/cuda/compile.h"

bool rl_cuda_check(cudaError_t status, GError **error)
{
    if (status == cudaSuccess)
        return true;
    cudaGetLastError();
    return rl_fail(error, RL_ERROR_FAILED, "CUDA: %s", cudaGetErrorString(status));
}

bool rl_cuda_check_driver(CUresult status, GError **error)
{
    if (status == CUDA_SUCCESS)
        return true;
    const char *text = NULL;
    cuGetErrorString(status, &text);
    return rl_fail(error, RL_ERROR_FAILED, "CUDA: %s", text ? text : "unknown error");
}

static RlCuda *enter(RlBackend *backend)
{
    RlCuda *cuda = (RlCuda *)backend;
    cudaSetDevice(cuda->index);
    return cuda;
}

static void *build(RlBackend *backend, const char *text, GError **error)
{
    g_autoptr(GBytes) code = rl_cuda_compile(text, enter(backend)->architecture, error);
    CUmodule module = NULL;
    return code && rl_cuda_check_driver(cuModuleLoadData(&module, g_bytes_get_data(code, NULL)), error) ? module : NULL;
}

static RlCompiled *find(void *module, const char *name, GError **error)
{
    CUfunction function = NULL;
    return rl_cuda_check_driver(cuModuleGetFunction(&function, module, name), error) ? (RlCompiled *)function : NULL;
}

static void unload(void *module)
{
    cuModuleUnload(module);
}

static void close_device(RlBackend *backend)
{
    RlCuda *cuda = enter(backend);
    rl_programs_free(cuda->programs);
    for (int i = 0; i < cuda->stream_count; i++)
        cudaStreamDestroy(cuda->streams[i]);
    const cudaEvent_t events[] = {cuda->start, cuda->end, cuda->join};
    for (size_t i = 0; i < G_N_ELEMENTS(events); i++)
        if (events[i])
            cudaEventDestroy(events[i]);
    cudaFreeHost((void *)cuda->gate_open);
    if (cuda->callers)
        cuCtxSetCurrent(cuda->callers);
    g_free(cuda);
}

static RlBackend *open_device(int index, const RlBackendInfo *info, GError **error)
{
    (void)info;
    static const RlCompiler compiler = {build, find, unload, NULL};
    CUcontext callers = NULL;
    cuCtxGetCurrent(&callers);
    if (!rl_cuda_check(cudaSetDevice(index), error) || !rl_cuda_check(cudaFree(NULL), error))
        return NULL;
    RlCuda *cuda = g_new0(RlCuda, 1);
    cuda->index = index;
    cuda->callers = callers;
    cuda->architecture = rl_cuda_architecture(index);
    cuda->programs = rl_programs_new(&compiler);
    cudaDeviceGetPCIBusId(cuda->address, sizeof cuda->address, index);
    if (rl_cuda_check(cudaEventCreate(&cuda->start), error) && rl_cuda_check(cudaEventCreate(&cuda->end), error) &&
        rl_cuda_check(cudaEventCreateWithFlags(&cuda->join, cudaEventDisableTiming), error))
        return &cuda->base;
    close_device(&cuda->base);
    return NULL;
}

static void *allocate(RlBackend *backend, RlMemory memory, size_t bytes, GError **error)
{
    enter(backend);
    void *allocation = NULL;
    cudaError_t status = memory == RL_MEMORY_PINNED    ? cudaMallocHost(&allocation, bytes)
                         : memory == RL_MEMORY_MANAGED ? cudaMallocManaged(&allocation, bytes, cudaMemAttachGlobal)
                                                       : cudaMalloc(&allocation, bytes);
    return rl_cuda_check(status, error) ? allocation : NULL;
}

static void release(RlBackend *backend, RlMemory memory, void *allocation)
{
    enter(backend);
    (memory == RL_MEMORY_PINNED ? cudaFreeHost : cudaFree)(allocation);
}

static RlCompiled *compile(RlBackend *backend, const RlKernelSpec *spec, GError **error)
{
    return rl_programs_get(enter(backend)->programs, backend, spec, error);
}

static int count_registers(RlCompiled *kernel)
{
    int registers = 0;
    cuFuncGetAttribute(&registers, CU_FUNC_ATTRIBUTE_NUM_REGS, (CUfunction)kernel);
    return registers;
}

static void read_status(RlBackend *backend, RlStatus *status)
{
    RlCuda *cuda = enter(backend);
    size_t total = 0;
    cudaMemGetInfo(&status->free_memory, &total);
    rl_nvml_status(&cuda->nvml, cuda->address, status);
}

static double read_joules(RlBackend *backend)
{
    RlCuda *cuda = (RlCuda *)backend;
    return rl_nvml_joules(&cuda->nvml, cuda->address);
}

static bool launch_graph(void *graph, void *stream, GError **error)
{
    return rl_cuda_check(cudaGraphLaunch(graph, stream), error);
}

static void free_graph(RlGraph *graph)
{
    cudaGraphExecDestroy((cudaGraphExec_t)graph);
}

RL_MODULE_EXPORT const RlBackendOps rl_backend_ops = {
    .version = RL_BACKEND_VERSION,
    .capabilities = RL_HAS_SHARED_MEMORY | RL_HAS_REGISTER_COUNTS | RL_HAS_GRAPHS,
    .list = rl_cuda_list,
    .open = open_device,
    .close = close_device,
    .allocate = allocate,
    .release = release,
    .compile = compile,
    .run = rl_cuda_run,
    .status = read_status,
    .joules = read_joules,
    .registers = count_registers,
    .capture = rl_cuda_capture,
    .launch_graph = launch_graph,
    .free_graph = free_graph,
};
