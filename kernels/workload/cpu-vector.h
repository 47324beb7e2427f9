/* What the CPU's workload kernels share. */
#pragma once

#include "kernels/workload/cpu.h"

#include "kernels/workload/element.h"
#include "kernels/workload/workload.h"

#include <string.h>

#define INLINE static inline __attribute__((always_inline))
#define FOR_UNROLLED(i, count) _Pragma("GCC unroll 8") for (size_t i = 0; (i) < (count); (i)++)

typedef Value Vector __attribute__((vector_size(RL_VECTOR_BYTES)));

enum {
    LANES = sizeof(Vector) / sizeof(Value),
    GROUP = RL_CPU_CHAINS * LANES, /* elements in enough vectors to fill the pipes */
};

typedef struct {
    Stored *restrict out;
    const Stored *restrict a, *restrict b;
    size_t count, first, second, third;
    size_t begin, end; /* this thread's part of `count` */
} Task;

INLINE Task task_of(const RlCpuWork *work)
{
    const RlCpuArgument *at = work->arguments;
    RlCpuRange part = rl_cpu_range(work, at[RL_WORKLOAD_COUNT].u64, GROUP);
    return (Task){at[RL_WORKLOAD_OUT].pointer,
                  at[RL_WORKLOAD_A].pointer,
                  at[RL_WORKLOAD_B].pointer,
                  at[RL_WORKLOAD_COUNT].u64,
                  at[RL_WORKLOAD_FIRST].u64,
                  at[RL_WORKLOAD_SECOND].u64,
                  at[RL_WORKLOAD_THIRD].u64,
                  part.begin,
                  part.end};
}

INLINE size_t define(const RlCpuWork *work, const char *name)
{
    return (size_t)rl_kernel_define(work->spec, name);
}

INLINE Vector load_vector(const Stored *from)
{
    Vector vector;
#if BYTES < 4
    Value values[LANES];
    for (size_t lane = 0; lane < LANES; lane++)
        values[lane] = load(from[lane]);
    memcpy(&vector, values, sizeof vector);
#else
    memcpy(&vector, from, sizeof vector);
#endif
    return vector;
}

INLINE void store_vector(Stored *to, Vector vector)
{
#if BYTES < 4
    Value values[LANES];
    memcpy(values, &vector, sizeof vector);
    for (size_t lane = 0; lane < LANES; lane++)
        to[lane] = store(values[lane]);
#else
    memcpy(to, &vector, sizeof vector);
#endif
}

INLINE void add_group(Vector sums[RL_CPU_CHAINS], const Stored *from)
{
    FOR_UNROLLED (v, RL_CPU_CHAINS)
        sums[v] += load_vector(from + v * LANES);
}
