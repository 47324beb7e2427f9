/* The kernels that the arithmetic pipes bound: peak and clock. */
#include "kernels/cpu/vector.h"

enum {
    STEPS_UNROLLED = 2 /* hides the loop, and still fits the smallest cache of decoded instructions */
};

#define FUSED_STEP(x, chain) ((x)*m + (x))
#define SEPARATE_STEP(x, chain) ((chain) % 2 ? (x) + m : (x)*m)
#define INTEGER_STEP(x, chain) ((x) * (x) + m)

#define REAL_START(word) float_from_bits(rl_word_float_bits(word))
#define REAL_CONSTANT(parameter) float_from_bits(parameter)
#define REAL_RESULT(sum) bits_from_float((float)(sum))
#define INTEGER_START(word) (word)
#define INTEGER_CONSTANT(parameter) (parameter)
#define INTEGER_RESULT(sum) (sum)

/* `Vector` is a vector of `Scalar`, or `Scalar` itself. The chains stay in registers: `values` carries them in and out.
 */
#define DEFINE_PEAK(name, Scalar, Vector, Sum, KIND, STEP, chains)                                   \
    static void name(const RlCpuWork *work)                                                          \
    {                                                                                                \
        Arguments in = arguments_of(work);                                                           \
        union {                                                                                      \
            Vector vectors[chains];                                                                  \
            Scalar scalars[(chains) * sizeof(Vector) / sizeof(Scalar)];                              \
        } values;                                                                                    \
        for (size_t j = 0; j < G_N_ELEMENTS(values.scalars); j++)                                    \
            values.scalars[j] = (Scalar)KIND##_START(in.a[work->thread % 64 + j]);                   \
        Vector x[chains], m = (Scalar)KIND##_CONSTANT(in.parameter) - (Vector){0};                   \
        UNROLLED for (int chain = 0; chain < (chains); chain++) x[chain] = values.vectors[chain];    \
        for (uint64_t left = (uint64_t)in.rounds * (RL_PEAK_STEPS / STEPS_UNROLLED); left; left--) { \
            UNROLLED for (int i = 0; i < STEPS_UNROLLED * (chains); i++) x[i % (chains)] =           \
                STEP(x[i % (chains)], i % (chains));                                                 \
        }                                                                                            \
        UNROLLED for (int chain = 0; chain < (chains); chain++) values.vectors[chain] = x[chain];    \
        Sum sum = 0;                                                                                 \
        for (size_t j = 0; j < G_N_ELEMENTS(values.scalars); j++)                                    \
            sum += values.scalars[j];                                                                \
        in.out[work->thread] = KIND##_RESULT(sum);                                                   \
    }

DEFINE_PEAK(fp64_fused, double, Doubles, double, REAL, FUSED_STEP, CHAINS)
DEFINE_PEAK(fp32_fused, float, Floats, double, REAL, FUSED_STEP, CHAINS)
DEFINE_PEAK(fp64_separate, double, Doubles, double, REAL, SEPARATE_STEP, CHAINS)
DEFINE_PEAK(fp32_separate, float, Floats, double, REAL, SEPARATE_STEP, CHAINS)
DEFINE_PEAK(int32_fused, uint32_t, Integers, uint32_t, INTEGER, INTEGER_STEP, CHAINS)
DEFINE_PEAK(fp64_dependent, double, double, double, REAL, FUSED_STEP, 1)
DEFINE_PEAK(fp32_dependent, float, float, double, REAL, FUSED_STEP, 1)

/* A dependent addition of two registers takes one cycle on every core; some fold away the addition of a constant. A
 * multiply-add in every other cycle brings on the clock of vector code, and never holds the additions up. */
static void count_cycles(const RlCpuWork *work)
{
    enum {
        LOADED_CHAINS = 8,
        STEPS = 32,
    };
    Arguments in = arguments_of(work);
    Floats x[LOADED_CHAINS], m = 0x1p-40F - (Floats){0};
    UNROLLED
    for (int chain = 0; chain < LOADED_CHAINS; chain++) {
        x[chain] = (float)G_SQRT2 * (float)(chain + 1) - (Floats){0};
        OPAQUE(x[chain]);
    }
    uint64_t cycles = 0, one = 1;
    __asm__("" : "+r"(one));
    for (uint64_t left = (uint64_t)in.rounds * (RL_CLOCK_CYCLES / STEPS); left; left--) {
        UNROLLED
        for (int step = 0; step < STEPS; step++) {
            cycles += one;
            __asm__ volatile("" : "+r"(cycles));
            if (step % 2)
                x[step / 2 % LOADED_CHAINS] = FUSED_STEP(x[step / 2 % LOADED_CHAINS], 0);
        }
    }
    bool is_intact = true;
    UNROLLED
    for (int chain = 0; chain < LOADED_CHAINS; chain++) {
        OPAQUE(x[chain]);
        is_intact &= x[chain][0] > 1;
    }
    in.out[work->thread] = is_intact ? (uint32_t)cycles : 0;
}

static RlCpuFunction *find_peak(const RlKernelSpec *spec)
{
    static const struct {
        RlType type;
        bool fused;
        int chains, width;
        RlCpuFunction *function;
    } variants[] = {
        {RL_TYPE_FP64, true, CHAINS, RL_VECTOR_BYTES / 8, fp64_fused},
        {RL_TYPE_FP32, true, CHAINS, RL_VECTOR_BYTES / 4, fp32_fused},
        {RL_TYPE_FP64, false, CHAINS, RL_VECTOR_BYTES / 8, fp64_separate},
        {RL_TYPE_FP32, false, CHAINS, RL_VECTOR_BYTES / 4, fp32_separate},
        {RL_TYPE_INT32, true, CHAINS, RL_VECTOR_BYTES / 4, int32_fused},
        {RL_TYPE_FP64, true, 1, 1, fp64_dependent},
        {RL_TYPE_FP32, true, 1, 1, fp32_dependent},
    };
    RlType type = (RlType)rl_kernel_define(spec, "TYPE");
    bool fused = rl_kernel_define(spec, "FUSED") || type == RL_TYPE_INT32;
    int chains = rl_kernel_define(spec, "CHAINS"), width = rl_kernel_define(spec, "WIDTH");
    for (size_t i = 0; i < G_N_ELEMENTS(variants); i++)
        if (variants[i].type == type && variants[i].fused == fused && variants[i].chains == chains &&
            variants[i].width == width)
            return variants[i].function;
    return NULL;
}

RlCpuKernel RL_PER_SET(rl_find_compute_kernel)(const RlKernelSpec *spec)
{
    if (is_named(spec, "clock"))
        return (RlCpuKernel){count_cycles, .is_repeatable = true};
    return (RlCpuKernel){is_named(spec, "peak") ? find_peak(spec) : NULL, .is_repeatable = true};
}
