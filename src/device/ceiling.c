#include "device/ceiling.h"

#include <math.h>

enum {
    AVX512_BITS = 512,
};

static double element_bits(RlPipe pipe)
{
    return pipe == RL_PIPE_FP64 ? 64 : 32;
}

/* A probe's peak with vectors of that width, or 0. */
static double probed_peak(const double *at, RlPipe pipe, double bits)
{
    if (pipe != RL_PIPE_FP64 && pipe != RL_PIPE_FP32)
        return 0;
    bool is_double = pipe == RL_PIPE_FP64;
    if (bits <= element_bits(pipe))
        return at[is_double ? RL_KEY_FP64_SCALAR : RL_KEY_FP32_SCALAR];
    if (bits == RL_VECTOR_SSE2)
        return at[is_double ? RL_KEY_FP64_SSE2 : RL_KEY_FP32_SSE2] +
               at[is_double ? RL_KEY_FP64_NEON : RL_KEY_FP32_NEON];
    return bits == RL_VECTOR_AVX2 ? at[is_double ? RL_KEY_FP64_AVX2 : RL_KEY_FP32_AVX2] : 0;
}

/* The widest vectors that still issue at the full rate. A core with one AVX-512 pipe has two of half the width. */
static double full_rate_bits(const double *at)
{
    double bits = fmax(at[RL_KEY_WARP], 1) * element_bits(RL_PIPE_FP32);
    bool has_one_pipe = at[RL_KEY_LANES_FP32] > 0 && at[RL_KEY_LANES_FP32] <= at[RL_KEY_WARP];
    return bits == AVX512_BITS && has_one_pipe ? RL_VECTOR_AVX2 : bits;
}

static double peak_at_width(const double *at, RlPipe pipe, double bits)
{
    double peak = at[rl_pipe_key(pipe)];
    if (bits <= 0)
        return peak;
    bits = fmax(bits, element_bits(pipe));
    if (bits == element_bits(pipe) && probed_peak(at, pipe, bits) > 0)
        return fmin(peak, probed_peak(at, pipe, bits));
    double vector = bits <= RL_VECTOR_SSE2 ? RL_VECTOR_SSE2 : RL_VECTOR_AVX2;
    double probed = bits <= RL_VECTOR_AVX2 ? probed_peak(at, pipe, vector) : 0;
    /* SSE2 has no FMA, so its probe says less of narrow code than that of AVX2 does. */
    double by_avx2 = bits <= RL_VECTOR_AVX2 ? probed_peak(at, pipe, RL_VECTOR_AVX2) * bits / RL_VECTOR_AVX2 : 0;
    return fmin(peak, probed > 0 ? fmax(probed * bits / vector, by_avx2) : peak * bits / full_rate_bits(at));
}

double rl_cpu_ceiling(const RlMachine *machine, RlPipe pipe, RlCeiling ceiling)
{
    const double *at = machine->at;
    double peak = at[rl_pipe_key(pipe)], rate = peak_at_width(at, pipe, ceiling.vector_bits);
    if (peak <= 0)
        return 0;
    bool is_double = pipe == RL_PIPE_FP64;
    double pipe_peak = at[is_double ? RL_KEY_FP64 : RL_KEY_FP32];
    double separate = at[is_double ? RL_KEY_FP64_NO_FMA : RL_KEY_FP32_NO_FMA];
    if (ceiling.no_fma)
        rate *= separate > 0 ? fmin(separate / pipe_peak, 1) : 0.5;
    /* A core by itself may run at a higher clock. */
    double alone = at[is_double ? RL_KEY_FP64_ONE_CORE : RL_KEY_FP32_ONE_CORE];
    double core_share = alone > 0 ? alone / pipe_peak : 1 / fmax(at[RL_KEY_UNITS], 1);
    return ceiling.cores > 0 ? rate * fmin(ceiling.cores * core_share, 1) : rate;
}

bool rl_cpu_roof_is_disturbed(const RlDevice *device, RlLevel level, RlPipe pipe, bool with_ceilings)
{
    static const RlKey doubles[] = {RL_KEY_FP64_ONE_CORE, RL_KEY_FP64_NO_FMA, RL_KEY_FP64_AVX2, RL_KEY_FP64_SCALAR,
                                    RL_KEY_SPECIAL};
    static const RlKey singles[] = {RL_KEY_FP32_ONE_CORE, RL_KEY_FP32_NO_FMA, RL_KEY_FP32_AVX2, RL_KEY_FP32_SCALAR,
                                    RL_KEY_SPECIAL};
    const RlFigure *figures = device->figures;
    if (level != RL_LEVEL_COUNT)
        return figures[rl_level_key(level)].disturbed ||
               (with_ceilings && level == RL_LEVEL_DRAM && figures[RL_KEY_DRAM_CORE].disturbed);
    bool is_disturbed = figures[rl_pipe_key(pipe)].disturbed;
    for (size_t i = 0; with_ceilings && i < G_N_ELEMENTS(doubles); i++)
        is_disturbed |= figures[(pipe == RL_PIPE_FP64 ? doubles : singles)[i]].disturbed;
    return is_disturbed;
}

bool rl_cpu_roofs_are_disturbed(const RlDevice *device)
{
    bool is_disturbed =
        device->figures[RL_KEY_CLOCK].disturbed || rl_cpu_roof_is_disturbed(device, RL_LEVEL_COUNT, RL_PIPE_FP32, true);
    for (RlLevel level = RL_LEVEL_L1; level <= RL_LEVEL_COUNT; level++)
        is_disturbed |= rl_cpu_roof_is_disturbed(device, level, RL_PIPE_FP64, true);
    return is_disturbed;
}
