/* The workload kernels for the CPU, built once for each instruction set. */
#include "kernels/cpu/kernel.h"

RlCpuKernel RL_PER_SET(rl_find_workload_kernel)(const RlKernelSpec *spec G_GNUC_UNUSED)
{
    return (RlCpuKernel){0};
}
