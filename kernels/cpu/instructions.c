/* Special functions, divisions and atomics. The contracts are in kernels/instructions.cl and kernels/probe.h. */
#include "kernels/cpu/vector.h"

#include <math.h>
#include <stdatomic.h>

enum {
    CHAIN_BYTES = RL_SPECIAL_CHAINS * RL_VECTOR_BYTES
};

/* The compiler turns the loop over the values into vectors. */
#define DEFINE_GROWTH(name, Real, growth)                                              \
    static void name(const RlCpuWork *work)                                            \
    {                                                                                  \
        Arguments in = arguments_of(work);                                             \
        Real x[CHAIN_BYTES / sizeof(Real)], sum = 0;                                   \
        for (size_t j = 0; j < G_N_ELEMENTS(x); j++)                                   \
            x[j] = rl_bits_float(rl_word_float_bits(in.a[work->thread % 64 + j]));     \
        for (uint64_t left = (uint64_t)in.rounds * RL_INSTRUCTION_STEPS; left; left--) \
            for (size_t j = 0; j < G_N_ELEMENTS(x); j++)                               \
                x[j] += (growth);                                                      \
        for (size_t j = 0; j < G_N_ELEMENTS(x); j++)                                   \
            sum += x[j];                                                               \
        in.out[work->thread] = rl_float_bits((float)sum);                              \
    }

DEFINE_GROWTH(special, float, 1 / sqrtf(x[j]))
DEFINE_GROWTH(fp32_divide, float, 1 / x[j])
DEFINE_GROWTH(fp64_divide, double, 1 / x[j])
DEFINE_GROWTH(fp32_root, float, sqrtf(x[j]))
DEFINE_GROWTH(fp64_root, double, sqrt(x[j]))

static void quotients(const RlCpuWork *work)
{
    Arguments in = arguments_of(work);
    uint64_t sum = 0;
    for (uint64_t i = 0; i < (uint64_t)in.rounds * RL_INSTRUCTION_STEPS; i++)
        sum += rl_dividend(i) / in.parameter;
    in.out[work->thread] = (uint32_t)sum;
}

/* Runs `increment` with `counter` set to each of the thread's places in turn. */
#define COUNT(increment)                                                                \
    uint32_t place = rl_hash(work->thread + 1), stride = rl_hash(place) | 1;            \
    for (uint32_t round = 0; round < in.rounds; round++) {                              \
        _Pragma("GCC unroll 8") for (int step = 0; step < RL_INSTRUCTION_STEPS; step++) \
        {                                                                               \
            uint32_t counter = (place += stride) >> RL_COUNTER_SHIFT & in.parameter;    \
            increment;                                                                  \
        }                                                                               \
    }

static void count_shared(const RlCpuWork *work)
{
    Arguments in = arguments_of(work);
    uint32_t counters[RL_SHARED_COUNTERS] = {0}, sum = 0;
    COUNT(counters[counter]++)
    for (int i = 0; i < RL_SHARED_COUNTERS; i++)
        sum += counters[i];
    in.out[work->thread] = sum;
}

static void count_global(const RlCpuWork *work)
{
    Arguments in = arguments_of(work);
    atomic_uint *counters = (atomic_uint *)in.out + work->thread * (in.size / 4);
    COUNT(atomic_fetch_add_explicit(&counters[counter], 1, memory_order_relaxed))
}

static RlCpuFunction *find_divider(const RlKernelSpec *spec)
{
    int type = rl_kernel_define(spec, "TYPE"), values = rl_kernel_define(spec, "VALUES");
    bool is_root = rl_kernel_define(spec, "ROOT");
    if (type == RL_TYPE_FP64 && values == CHAIN_BYTES / 8)
        return is_root ? fp64_root : fp64_divide;
    if (type == RL_TYPE_FP32 && values == CHAIN_BYTES / 4)
        return is_root ? fp32_root : fp32_divide;
    return NULL;
}

RlCpuKernel RL_PER_SET(rl_find_instruction_kernel)(const RlKernelSpec *spec)
{
    if (is_named(spec, "special") && rl_kernel_define(spec, "VALUES") == CHAIN_BYTES / 4)
        return (RlCpuKernel){special, .is_repeatable = true};
    if (is_named(spec, "divider"))
        return (RlCpuKernel){find_divider(spec), .is_repeatable = true};
    if (is_named(spec, "quotients"))
        return (RlCpuKernel){quotients, .is_repeatable = true};
    if (is_named(spec, "count_shared"))
        return (RlCpuKernel){count_shared, .is_repeatable = true};
    return (RlCpuKernel){.function = is_named(spec, "count_global") ? count_global : NULL};
}
