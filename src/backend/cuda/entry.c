/* The CUDA back end and its libraries, as the registry lists them. Part of the program, so it uses nothing of CUDA. */
#include "backend/library.h"
#include "backend/routines/spmv.h"

#define CUB_MODULE \
    .module = RL_LIBRARY_MODULE("cub", "CUB", "the CUDA toolkit with nvcc, and a C++ compiler that it takes")

static const RlLibraryEntry libraries[] = {
    {RL_ROUTINE_MATMUL, RL_LIBRARY_MODULE("cublas", "cuBLAS", "the CUDA toolkit"),
     .precisions = "floating point (fp8 from CUDA 11.8) and int8"},
    {RL_ROUTINE_FFT, RL_LIBRARY_MODULE("cufft", "cuFFT", "the CUDA toolkit"),
     .precisions = "fp64, fp32, fp16 and bf16"},
    {RL_ROUTINE_CONV, RL_LIBRARY_MODULE("cudnn-conv", "cuDNN", "cuDNN 9 or later"),
     .precisions = "fp64, fp32, tf32, fp16, bf16 and int8"},
    {RL_ROUTINE_ATTENTION, RL_LIBRARY_MODULE("cudnn-attention", "cuDNN", "cuDNN 9 or later"),
     .precisions = "fp16 and bf16", .only_for = 1U << RL_TYPE_FP16 | 1U << RL_TYPE_BF16},
    {RL_ROUTINE_SPMV, RL_LIBRARY_MODULE("cusparse", "cuSPARSE", "the CUDA toolkit"),
     .precisions = "fp64, fp32, fp16 and bf16", .only_for = RL_SPMV_FLOATS},
    {RL_ROUTINE_SCAN, CUB_MODULE},
    {RL_ROUTINE_SORT, CUB_MODULE},
    {RL_ROUTINE_HISTOGRAM, CUB_MODULE},
    {0},
};

const RlBackendEntry rl_backend_cuda = {
    .name = "cuda",
    .module.file = "cuda",
    .module.title = "cuda module",
    .module.to_build = "install the CUDA toolkit (11.2 or later)",
    .module.to_load = "it needs NVIDIA's driver, and the NVRTC library of the toolkit that built it (with pip, the "
                      "extra cuda or cuda12)",
    .module.instead = "`deviceQuery > gpu.txt` describes the GPU, and `-d gpu.txt` takes that file",
    .libraries = libraries,
};
