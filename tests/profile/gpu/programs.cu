/* CUDA programs whose work is known, for checking `roofline profile` on a GPU. The first argument names one. */
#include <cublas_v2.h>
#include <cuda_bf16.h>
#include <cufft.h>

#include <atomic>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <thread>
#include <vector>

template <typename T> __global__ void fill(T *x, size_t n)
{
    size_t i = blockIdx.x * (size_t)blockDim.x + threadIdx.x;
    if (i < n)
        x[i] = (T)((unsigned)(i * 2654435761u) / 4294967296.f);
}

template <typename T> __global__ void triad(T *a, const T *b, const T *c, T scale, size_t n)
{
    size_t i = blockIdx.x * (size_t)blockDim.x + threadIdx.x;
    if (i < n)
        a[i] = b[i] + scale * c[i];
}

/* In place, so a replay that was not undone shows in the result. */
__global__ void increment(float *x, int n)
{
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
        x[i] += 1;
}

/* Its work depends on data, not on an argument. */
__global__ void iterate(float *x, const int *rounds)
{
    float value = x[threadIdx.x];
    for (int i = 0; i < *rounds; i++)
        value = value * 0.5f + 1;
    x[threadIdx.x] = value;
}

__global__ void greet()
{
    printf("printed once\n");
}

template <typename T> static T *zeros(size_t n)
{
    T *x;
    cudaMalloc(&x, n * sizeof(T));
    cudaMemset(x, 0, n * sizeof(T));
    return x;
}

template <typename T> static T *noise(size_t n)
{
    T *x = zeros<T>(n);
    fill<<<n / 256, 256>>>(x, n);
    return x;
}

static void print_first(const float *x)
{
    float first;
    cudaMemcpy(&first, x, sizeof first, cudaMemcpyDeviceToHost);
    printf("result %.0f\n", first);
}

static void known(int rounds)
{
    const size_t n = 1 << 28;
    const int side = 8192, length = 4096, batch = 65536;
    float *a = noise<float>(2 * n), *b = noise<float>(2 * n), *c = noise<float>(2 * n);
    double *wide = noise<double>(n);
    __nv_bfloat16 *halves = noise<__nv_bfloat16>(n);
    const float one = 1, zero = 0;
    cublasHandle_t blas;
    cufftHandle plan;
    cublasCreate(&blas);
    cufftPlan1d(&plan, length, CUFFT_C2C, batch);
    for (int i = 0; i < rounds; i++) {
        triad<<<n / 256, 256>>>(a, b, c, 3.f, n);
        triad<<<n / 256, 256>>>((double *)a, wide, (double *)b, 3., n);
        cublasSgemm(blas, CUBLAS_OP_N, CUBLAS_OP_N, side, side, side, &one, b, side, c, side, &zero, a, side);
        cublasGemmEx(blas, CUBLAS_OP_N, CUBLAS_OP_N, side, side, side, &one, halves, CUDA_R_16BF, side, halves + n / 2,
                     CUDA_R_16BF, side, &zero, a, CUDA_R_16BF, side, CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT);
        cufftExecC2C(plan, (cufftComplex *)b, (cufftComplex *)a, CUFFT_FORWARD);
    }
}

/* One name and shape with differing work, and every kind of copy. */
static void mixed(int rounds)
{
    const int n = 1 << 24;
    float *x = zeros<float>(n), *y = zeros<float>(n), *pinned;
    int *turns = zeros<int>(1);
    std::vector<float> pageable(n);
    cudaMallocHost(&pinned, n * sizeof(float));
    for (int i = 0; i < rounds; i++) {
        const int count = i % 2 ? 100000 : 1000;
        cudaMemcpy(turns, &count, sizeof count, cudaMemcpyHostToDevice);
        increment<<<1024, 256>>>(x, n);
        increment<<<1024, 256>>>(x, n / 16);
        iterate<<<1, 32>>>(y, turns);
    }
    greet<<<1, 1>>>();
    cudaMemcpy(y, pageable.data(), n * sizeof(float), cudaMemcpyHostToDevice);
    cudaMemcpy(y, x, n * sizeof(float), cudaMemcpyDeviceToDevice);
    cudaMemcpy(pinned, y, n * sizeof(float), cudaMemcpyDeviceToHost);
    print_first(x);
    cudaFreeHost(pinned);
    cudaFree(y);
}

static void graph(int rounds)
{
    const int n = 1 << 24;
    float *x = zeros<float>(n), *y = zeros<float>(n);
    cudaStream_t stream;
    cudaGraph_t captured;
    cudaGraphExec_t runnable;
    cudaStreamCreate(&stream);
    cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
    increment<<<1024, 256, 0, stream>>>(x, n);
    cudaMemsetAsync(y, 0, n * sizeof(float), stream);
    increment<<<1024, 256, 0, stream>>>(x, n / 16);
    triad<<<n / 256, 256, 0, stream>>>(y, x, x, 3.f, n);
    cudaStreamEndCapture(stream, &captured);
    cudaGraphInstantiate(&runnable, captured);
    for (int i = 0; i < rounds; i++)
        cudaGraphLaunch(runnable, stream);
    print_first(x);
}

static void threads(int rounds)
{
    std::vector<std::thread> workers;
    for (int blocks = 1; blocks <= 4; blocks++)
        workers.emplace_back([=] {
            float *x = zeros<float>(1024);
            for (int i = 0; i < rounds; i++)
                increment<<<blocks, 256, 0, cudaStreamPerThread>>>(x, 1024);
            print_first(x);
        });
    for (std::thread &worker : workers)
        worker.join();
}

/* A second thread fills pinned memory, as a data loader does. None of its writes may be undone. */
static void loader(int rounds)
{
    float *x = zeros<float>(1024);
    volatile int *pinned;
    std::atomic<bool> done(false);
    int undone = 0;
    cudaMallocHost(&pinned, 1 << 20);
    *pinned = 0;
    std::thread writer([&] {
        for (int next = 1; !done; next++) {
            undone += *pinned != next - 1;
            *pinned = next;
            std::this_thread::sleep_for(std::chrono::microseconds(200));
        }
    });
    for (int i = 0; i < rounds; i++)
        increment<<<1 + i % 4, 256>>>(x, 1024);
    print_first(x);
    done = true;
    writer.join();
    printf("undone %d\n", undone);
}

static void many(int rounds)
{
    float *x = zeros<float>(32);
    const auto start = std::chrono::steady_clock::now();
    for (int i = 0; i < rounds; i++)
        increment<<<1, 32>>>(x, 32);
    print_first(x);
    printf("loop %.3f s\n", std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
}

static void crash(int rounds)
{
    many(rounds);
    abort();
}

static void reset(int rounds)
{
    many(rounds);
    cudaDeviceReset();
    mixed(rounds);
}

int main(int argc, char **argv)
{
    const struct {
        const char *name;
        void (*run)(int rounds);
    } programs[] = {{"known", known}, {"mixed", mixed}, {"graph", graph}, {"threads", threads},
                    {"many", many},   {"crash", crash}, {"reset", reset}, {"loader", loader}};
    for (const auto &program : programs)
        if (argc == 3 && strcmp(argv[1], program.name) == 0) {
            program.run(atoi(argv[2]));
            return cudaDeviceSynchronize() != cudaSuccess;
        }
    fputs("usage: programs known|mixed|graph|threads|many|crash|reset|loader ROUNDS\n", stderr);
    return 2;
}
