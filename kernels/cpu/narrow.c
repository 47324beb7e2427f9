/* The `peak` kernel in one narrow type. It is exported as rl_peak_TYPE_SET, which is NULL if the compiler is too old.
 */
#include "kernels/cpu/peak.h"

#ifdef __x86_64__
#include <immintrin.h>
#else
#include <arm_neon.h>
#endif

#if defined(NARROW_INT8) && defined(__AVX512VNNI__)
#define DOT_STEP(x, chain) (Integers) _mm512_dpbusd_epi32((__m512i)(x), (__m512i)(x), (__m512i)m)
#elif defined(NARROW_INT8) && defined(__AVXVNNI__)
#define DOT_STEP(x, chain) (Integers) _mm256_dpbusd_avx_epi32((__m256i)(x), (__m256i)(x), (__m256i)m)
#elif defined(NARROW_INT16) && defined(__AVX512VNNI__)
#define DOT_STEP(x, chain) (Integers) _mm512_dpwssd_epi32((__m512i)(x), (__m512i)(x), (__m512i)m)
#elif defined(NARROW_INT16) && defined(__AVXVNNI__)
#define DOT_STEP(x, chain) (Integers) _mm256_dpwssd_avx_epi32((__m256i)(x), (__m256i)(x), (__m256i)m)
#elif defined(NARROW_INT8) && defined(__ARM_FEATURE_DOTPROD)
/* Round the intrinsic, gcc copies `x` to another register at every step. */
INLINE Integers add_byte_products(Integers x, Integers m)
{
    __asm__("udot %0.4s, %0.16b, %1.16b" : "+w"(x) : "w"(m));
    return x;
}
#define DOT_STEP(x, chain) add_byte_products(x, m)
#elif defined(NARROW_BF16) && defined(__AVX512BF16__)
#define ADD_PRODUCTS(sum, a, b) (Floats) _mm512_dpbf16_ps((__m512)(sum), (__m512bh)(a), (__m512bh)(b))
#elif defined(NARROW_BF16) && defined(__ARM_FEATURE_BF16_VECTOR_ARITHMETIC)
#define PAIRS(words) vreinterpretq_bf16_u32((uint32x4_t)(words))
#define ADD_PRODUCTS(sum, a, b) (Floats) vbfdotq_f32((float32x4_t)(sum), PAIRS(a), PAIRS(b))
#endif

#if defined(DOT_STEP)

DEFINE_PEAK(peak, uint32_t, Integers, uint32_t, INTEGER, DOT_STEP, CHAINS)

#elif defined(NARROW_FP16) && (defined(__AVX512FP16__) || defined(__ARM_FEATURE_FP16_VECTOR_ARITHMETIC))

typedef _Float16 Halves __attribute__((vector_size(RL_VECTOR_BYTES)));
DEFINE_PEAK(peak, _Float16, Halves, double, REAL, FUSED_STEP, CHAINS)

#elif defined(ADD_PRODUCTS)

/* Two floats' bits, each rounded to the nearest even bf16, in one word. */
INLINE uint32_t pair_of(uint32_t low, uint32_t high)
{
    return (low + 0x7FFF + (low >> 16 & 1)) >> 16 | ((high + 0x7FFF + (high >> 16 & 1)) & 0xFFFF0000);
}

/* These processors multiply bf16 only in pairs, into fp32 sums: the DOT form of the contract. */
static void peak(const RlCpuWork *work)
{
    Arguments in = arguments_of(work);
    const uint32_t *words = in.a + work->thread % 64;
    Integers pairs[CHAINS], m = pair_of(in.parameter, in.parameter) - (Integers){0};
    for (size_t j = 0; j < sizeof pairs / 2; j += 2)
        pairs[j / (sizeof m / 2)][j % (sizeof m / 2) / 2] =
            pair_of(rl_word_float_bits(words[j]), rl_word_float_bits(words[j + 1]));
    Floats x[CHAINS], total = {0};
    EACH_CHAIN(CHAINS)
    x[chain] = (Floats)(pairs[chain] << 16) + (Floats)(pairs[chain] & 0xFFFF0000);
    for (uint64_t left = (uint64_t)in.rounds * RL_PEAK_STEPS; left; left--) {
        EACH_CHAIN(CHAINS)
        x[chain] = ADD_PRODUCTS(x[chain], pairs[0], m);
    }
    EACH_CHAIN(CHAINS)
    total += x[chain];
    float sum = 0;
    for (int lane = 0; lane < RL_VECTOR_BYTES / 4; lane++)
        sum += total[lane];
    in.out[work->thread] = rl_float_bits(sum);
}

#else
#define peak NULL
#endif

RlCpuFunction *const G_PASTE(G_PASTE(rl_peak_, NARROW_TYPE), G_PASTE(_, RL_SET)) = peak;
