#include "kernels/cpu/sets.h"

#include "kernels/probe.h"

/* Code of a set must not run before the processor is known to have it, so all of this is built for the baseline. */
#define ADD_SET(set, bytes, registers)                                                                     \
    do {                                                                                                   \
        extern RlCpuLookup rl_find_probe_kernel_##set, rl_find_workload_kernel_##set;                      \
        sets[count++] = (RlCpuSet){.name = #set,                                                           \
                                   .vector_bytes = (bytes),                                                \
                                   .chains = RL_CHAINS_FOR(registers),                                     \
                                   .types = 1U << RL_TYPE_FP64 | 1U << RL_TYPE_FP32 | 1U << RL_TYPE_INT32, \
                                   .find_probe_kernel = rl_find_probe_kernel_##set,                        \
                                   .find_workload_kernel = rl_find_workload_kernel_##set};                 \
    } while (0)

int rl_cpu_sets(RlCpuSet sets[RL_CPU_MAX_SETS])
{
    int count = 0;
#if defined(__x86_64__)
    bool has_avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma");
    if (has_avx2 && __builtin_cpu_supports("avx512f"))
        ADD_SET(avx512, 64, 32);
    if (has_avx2)
        ADD_SET(avx2, 32, 16);
    else if (__builtin_cpu_supports("avx"))
        ADD_SET(avx, 32, 16);
    ADD_SET(sse2, 16, 16);
#elif defined(__aarch64__)
    ADD_SET(neon, 16, 32);
#else
    ADD_SET(generic, 16, 16);
#endif
    return count;
}

RlCpuKernel rl_cpu_set_find(const RlCpuSet *set, const RlKernelSpec *spec)
{
    RlCpuKernel kernel = set->find_probe_kernel(spec);
    return kernel.function ? kernel : set->find_workload_kernel(spec);
}
