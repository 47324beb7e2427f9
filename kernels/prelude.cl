/* The macros behind which one kernel compiles as CUDA and as OpenCL C 1.1. The back end defines:
 *   NVIDIA              ten times the compute capability where inline PTX works, else 0
 *   HAS_FP64, HAS_FP16  whether `double` and 16-bit arithmetic exist
 *   IS_CPU              1 where OpenCL runs on a CPU */

typedef unsigned int u32;

#ifdef __CUDACC__

typedef unsigned long long u64;
#define KERNEL extern "C" __global__ void
#define BOUNDED(threads) __launch_bounds__(threads) /* after KERNEL, where a block is always that size */
#define FUNCTION static __device__ __forceinline__
#define GLOBAL
#define SHARED __shared__ /* declares an array */
#define IN_SHARED         /* qualifies a pointer to one */
#define RESTRICT __restrict__
#define BARRIER() __syncthreads()
#define THREAD_X threadIdx.x
#define THREAD_Y threadIdx.y
#define BLOCK_X blockIdx.x
#define BLOCK_Y blockIdx.y
#define BLOCK_WIDTH blockDim.x
#define BLOCK_HEIGHT blockDim.y
#define GRID_WIDTH gridDim.x
#define GRID_HEIGHT gridDim.y
#define ATOMIC_ADD atomicAdd
#define AS_FLOAT __uint_as_float
#define AS_WORD __float_as_uint
#define UINT4 make_uint4

#else

#if HAS_FP64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif
#if HAS_FP16
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#endif

typedef unsigned long u64;
#define KERNEL __kernel void
#define BOUNDED(threads) __attribute__((reqd_work_group_size(threads, 1, 1)))
#define FUNCTION __attribute__((always_inline))
#define GLOBAL __global
#define SHARED __local
#define IN_SHARED __local
#define RESTRICT restrict
#define BARRIER() barrier(CLK_LOCAL_MEM_FENCE)
#define THREAD_X ((u32)get_local_id(0))
#define THREAD_Y ((u32)get_local_id(1))
#define BLOCK_X ((u32)get_group_id(0))
#define BLOCK_Y ((u32)get_group_id(1))
#define BLOCK_WIDTH ((u32)get_local_size(0))
#define BLOCK_HEIGHT ((u32)get_local_size(1))
#define GRID_WIDTH ((u32)get_num_groups(0))
#define GRID_HEIGHT ((u32)get_num_groups(1))
#define ATOMIC_ADD atomic_add
#define AS_FLOAT as_float
#define AS_WORD as_uint
#define UINT4(x, y, z, w) ((uint4)(x, y, z, w))

#endif

/* Of a one-dimensional launch. */
#define THREAD_INDEX ((u64)BLOCK_X * BLOCK_WIDTH + THREAD_X)
#define THREAD_COUNT ((u64)GRID_WIDTH * BLOCK_WIDTH)

/* The one signature of kernels/probe.h. */
#define PROBE_PARAMETERS                                                                                        \
    GLOBAL u32 *RESTRICT out, GLOBAL u32 *RESTRICT a, GLOBAL u32 *RESTRICT b, GLOBAL u32 *RESTRICT c, u64 size, \
        u32 rounds, u32 parameter
