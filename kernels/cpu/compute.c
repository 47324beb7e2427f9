/* The compute-bound kernels: peak and clock_load. */
#include "kernels/cpu/peak.h"

/* Its chains must not be joined into vectors. */
#define DEFINE_SCALAR_STEP(Scalar)                  \
    INLINE Scalar step_##Scalar(Scalar x, Scalar m) \
    {                                               \
        x = FUSED_STEP(x, 0);                       \
        OPAQUE(x);                                  \
        return x;                                   \
    }
DEFINE_SCALAR_STEP(double)
DEFINE_SCALAR_STEP(float)
#define DOUBLE_STEP(x, chain) step_double(x, m)
#define FLOAT_STEP(x, chain) step_float(x, m)

DEFINE_PEAK(fp64_scalar, double, double, double, REAL, DOUBLE_STEP, CHAINS)
DEFINE_PEAK(fp32_scalar, float, float, double, REAL, FLOAT_STEP, CHAINS)
#ifdef __arm__
/* 32-bit Arm has no vectors of doubles, and GCC would keep them in memory. So each lane is a chain of its own. */
#define SEPARATE_LANE_STEP(x, lane) SEPARATE_STEP(x, (lane) / 2)
DEFINE_PEAK(fp64_fused, double, double, double, REAL, FUSED_STEP, 2 * CHAINS)
DEFINE_PEAK(fp64_separate, double, double, double, REAL, SEPARATE_LANE_STEP, 2 * CHAINS)
#else
DEFINE_PEAK(fp64_fused, double, Doubles, double, REAL, FUSED_STEP, CHAINS)
DEFINE_PEAK(fp64_separate, double, Doubles, double, REAL, SEPARATE_STEP, CHAINS)
#endif
DEFINE_PEAK(fp32_fused, float, Floats, double, REAL, FUSED_STEP, CHAINS)
DEFINE_PEAK(fp32_separate, float, Floats, double, REAL, SEPARATE_STEP, CHAINS)
DEFINE_PEAK(int32_fused, uint32_t, Integers, uint32_t, INTEGER, INTEGER_STEP, CHAINS)
DEFINE_PEAK(fp64_dependent, double, double, double, REAL, FUSED_STEP, 1)
DEFINE_PEAK(fp32_dependent, float, float, double, REAL, FUSED_STEP, 1)

/* A dependent register-to-register addition takes one cycle on every core; some cores fold away the addition of a
 * constant. A multiply-add every other cycle puts the core at its vector clock, without delaying the additions. */
static void count_cycles(const RlCpuWork *work)
{
    enum {
        LOADED_CHAINS = 8,
        SPACING = sizeof(size_t) == 8 ? 2 : 8, /* a 32-bit Arm core may take four cycles for a vector */
        STEPS = 256,                           /* in one iteration, whose branch may cost the chain a cycle */
    };
    Arguments in = arguments_of(work);
    Floats x[LOADED_CHAINS], m = 0x1p-40F - (Floats){0};
    UNROLLED
    for (int chain = 0; chain < LOADED_CHAINS; chain++) {
        x[chain] = (float)G_SQRT2 * (float)(chain + 1) - (Floats){0};
        OPAQUE(x[chain]);
    }
    size_t cycles = 0, one = 1; /* each in one register */
    __asm__("" : "+r"(one));
    for (uint64_t left = (uint64_t)in.rounds * (RL_CLOCK_CYCLES / STEPS); left; left--) {
        UNROLLED
        for (int step = 0; step < STEPS; step++) {
            cycles += one;
            __asm__ volatile("" : "+r"(cycles));
            if (step % SPACING == 1)
                x[step / SPACING % LOADED_CHAINS] = FUSED_STEP(x[step / SPACING % LOADED_CHAINS], 0);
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
        {RL_TYPE_FP64, true, CHAINS, 1, fp64_scalar},
        {RL_TYPE_FP32, true, CHAINS, 1, fp32_scalar},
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
    if (is_named(spec, "clock_load"))
        return (RlCpuKernel){count_cycles, .is_repeatable = true};
    return (RlCpuKernel){is_named(spec, "peak") ? find_peak(spec) : NULL, .is_repeatable = true};
}
