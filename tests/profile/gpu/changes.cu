// Small programs, each before and after a change that the report suggests: changes CASE[:changed]...
// Each prints the seconds of its loop, which is the NVTX range "loop" unless NO_RANGES is set. The case `ranges` tries
// each form of range instead. changes.py runs them all.
// Build: nvcc -O2 -arch=native changes.cu -o changes -lcublas
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <cublas_v2.h>
#include <functional>
#include <nvtx3/nvToolsExt.h>
#include <string>
#include <thread>

using Clock = std::chrono::steady_clock;

static cudaStream_t stream;
static float *a, *b, *c;
static const size_t large = 1 << 26, small = 1 << 12;

#define EACH(n) \
    for (size_t i = blockIdx.x * (size_t)blockDim.x + threadIdx.x; i < (n); i += (size_t)gridDim.x * blockDim.x)
#define LAUNCH(kernel, n, ...) kernel<<<((n) + 1023) / 1024, 256, 0, stream>>>(n, __VA_ARGS__)

__global__ void add(size_t n, const float *x, const float *y, float *z)
{
    EACH(n) z[i] = x[i] + y[i];
}

__global__ void scale(size_t n, float *z)
{
    EACH(n) z[i] *= 0.5f;
}

__global__ void relu(size_t n, float *z)
{
    EACH(n) z[i] = fmaxf(z[i], 0);
}

__global__ void add_scale_relu(size_t n, const float *x, const float *y, float *z)
{
    EACH(n) z[i] = fmaxf((x[i] + y[i]) * 0.5f, 0);
}

__global__ void advance(size_t n, float *z)
{
    EACH(n) z[i] = z[i] * 0.5f + (float)(i % 97) / 97;
}

static void work_on_host(int microseconds)
{
    for (const auto end = Clock::now() + std::chrono::microseconds(microseconds); Clock::now() < end;)
        continue;
}

static void time_loop(int count, const std::function<void()> &step)
{
    for (int i = 0; i < 3; i++)
        step();
    cudaDeviceSynchronize();
    if (!getenv("NO_RANGES"))
        nvtxRangePushA("loop");
    const auto start = Clock::now();
    for (int i = 0; i < count; i++)
        step();
    cudaDeviceSynchronize();
    printf("%.4f\n", std::chrono::duration<double>(Clock::now() - start).count());
    if (!getenv("NO_RANGES"))
        nvtxRangePop();
}

static std::function<void()> in_graph(const std::function<void()> &step)
{
    cudaGraph_t graph;
    cudaGraphExec_t ready;
    cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
    step();
    cudaStreamEndCapture(stream, &graph);
    cudaGraphInstantiate(&ready, graph, 0);
    return [=] { cudaGraphLaunch(ready, stream); };
}

// With `overhead`, the host is as slow as an interpreter.
static void launch_many(bool changed, int overhead, size_t size)
{
    const std::function<void()> step = [=] {
        for (int i = 0; i < 100; i++) {
            work_on_host(overhead);
            LAUNCH(advance, size, c);
        }
    };
    time_loop(overhead ? 100 : 300, changed ? in_graph(step) : step);
}

static void chain(bool changed, size_t size, int count)
{
    time_loop(count, [=] {
        if (changed) {
            LAUNCH(add_scale_relu, size, a, b, c);
        } else {
            LAUNCH(add, size, a, b, c);
            LAUNCH(scale, size, c);
            LAUNCH(relu, size, c);
        }
    });
}

static void upload(bool changed)
{
    const size_t bytes = 32 << 20;
    void *host = nullptr;
    if (changed)
        cudaMallocHost(&host, bytes);
    else
        host = malloc(bytes);
    memset(host, 1, bytes);
    time_loop(30, [=] {
        cudaMemcpyAsync(c, host, bytes, cudaMemcpyHostToDevice, stream);
        LAUNCH(advance, large, c);
        cudaStreamSynchronize(stream);
    });
}

static void wait_each_turn(bool changed)
{
    time_loop(300, [=] {
        work_on_host(150);
        LAUNCH(advance, large, c);
        if (!changed)
            cudaStreamSynchronize(stream);
    });
}

// A kernel that does a quarter of the work gains nothing, since the host takes longer.
static void slow_host(bool changed)
{
    time_loop(200, [=] {
        work_on_host(500);
        LAUNCH(advance, changed ? large / 4 : large, c);
    });
}

static void allocate(bool changed)
{
    time_loop(100, [=] {
        float *scratch = c;
        if (!changed)
            cudaMalloc(&scratch, large * sizeof *scratch);
        LAUNCH(add, large, a, b, scratch);
        cudaStreamSynchronize(stream);
        if (!changed)
            cudaFree(scratch);
    });
}

static void multiply(bool changed)
{
    const int n = 4096;
    const float one = 1, zero = 0;
    cublasHandle_t blas;
    cublasCreate(&blas);
    cublasSetStream(blas, stream);
    cublasSetMathMode(blas, changed ? CUBLAS_TF32_TENSOR_OP_MATH : CUBLAS_DEFAULT_MATH);
    time_loop(40, [&] { cublasSgemm(blas, CUBLAS_OP_N, CUBLAS_OP_N, n, n, n, &one, a, n, b, n, &zero, c, n); });
}

// The launches in each range, with those inside it: outer 1000, outer/inner 100, lib:registered 10, replay 60,
// started 7, and none in `capture`.
static void try_ranges()
{
    const auto launch = [](int count) {
        for (int i = 0; i < count; i++)
            LAUNCH(advance, 16 * small, c);
    };
    nvtxRangePushA("outer");
    launch(900);
    nvtxRangePushW(L"inner");
    launch(100);
    nvtxRangePop();
    std::thread([&] { launch(5); }).join();
    nvtxRangePop();

    const nvtxDomainHandle_t domain = nvtxDomainCreateA("lib");
    nvtxEventAttributes_t event = {NVTX_VERSION, NVTX_EVENT_ATTRIB_STRUCT_SIZE};
    event.messageType = NVTX_MESSAGE_TYPE_REGISTERED;
    event.message.registered = nvtxDomainRegisterStringA(domain, "registered");
    nvtxDomainRangePushEx(domain, &event);
    launch(9);
    cudaMemsetAsync(c, 0, small, stream);
    nvtxDomainRangePop(domain);

    nvtxRangePushA("capture");
    const auto replay = in_graph([&] { launch(3); });
    nvtxRangePop();
    nvtxRangePushA("replay");
    for (int i = 0; i < 20; i++)
        replay();
    nvtxRangePop();

    const nvtxRangeId_t started = nvtxRangeStartA("started");
    std::thread([&] {
        launch(7);
        nvtxRangeEnd(started);
    }).join();
    launch(2);
}

static bool run_case(const std::string &name, bool changed)
{
    const struct {
        const char *name;
        std::function<void()> run;
    } cases[] = {
        {"graph", [=] { launch_many(changed, 0, small); }},
        {"graph-slow-host", [=] { launch_many(changed, 12, 512 * small); }},
        {"fuse", [=] { chain(changed, large, 200); }},
        {"fuse-small", [=] { chain(changed, small, 10000); }},
        {"pin", [=] { upload(changed); }},
        {"wait", [=] { wait_each_turn(changed); }},
        {"host", [=] { slow_host(changed); }},
        {"allocate", [=] { allocate(changed); }},
        {"tf32", [=] { multiply(changed); }},
        {"ranges", try_ranges},
    };
    for (const auto &each : cases) {
        if (name != each.name)
            continue;
        each.run();
        return cudaDeviceSynchronize() == cudaSuccess && cudaGetLastError() == cudaSuccess;
    }
    return false;
}

int main(int argc, char **argv)
{
    cudaStreamCreate(&stream);
    for (float **array : {&a, &b, &c}) {
        cudaMalloc(array, large * sizeof(float));
        cudaMemsetAsync(*array, 0, large * sizeof(float), stream);
        LAUNCH(advance, large, *array);
    }
    for (int i = 1; i < argc; i++) {
        const std::string word = argv[i];
        const size_t colon = word.find(':');
        if (!run_case(word.substr(0, colon), colon != std::string::npos)) {
            fprintf(stderr, "%s failed, or is no case\n", argv[i]);
            return 1;
        }
    }
}
