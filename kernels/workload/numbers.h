/* The constants of the workload kernels, and floats of 16 and 8 bits. The host and the device both compile this. */
#ifndef RL_NUMBERS_H
#define RL_NUMBERS_H

#ifndef FUNCTION
#include "kernels/words.h"
#endif

#define RL_TABLE_PERIOD 65521 /* a prime, so that no row of a workload repeats its neighbour */
#define RL_PIXEL_STEP 25
#define RL_TRIAD_SCALE 3
#define RL_REAL_FACTOR (-0.9990234375F) /* just inside -1: a chain neither grows nor soon forgets its start */
#define RL_INTEGER_FACTOR 1664525U
#define RL_TRANSPOSE_TILE 32
#define RL_LAYERNORM_EPSILON 1e-5F
#define RL_SPECIAL_DIVIDEND 3
#define RL_SPECIAL_RUN 1024 /* neighbouring elements that take as many special functions */
#define RL_SHARE_BITS 16

typedef union {
    unsigned bits;
    float value;
} RlFloatBits;

/* 2 to the power of `sign` times the difference between the exponent biases of a float and of a narrow format. */
RL_EVERYWHERE float rl_narrow_scale(int bytes, int mantissa, int sign)
{
    RlFloatBits scale = {(unsigned)(127 + sign * (128 - (1 << (8 * bytes - 2 - mantissa)))) << 23};
    return scale.value;
}

/* These two know no infinity and no NaN. */
RL_EVERYWHERE float rl_narrow_decode(unsigned bits, int bytes, int mantissa)
{
    unsigned sign = 1U << (8 * bytes - 1);
    RlFloatBits wide = {(bits & sign) << (32 - 8 * bytes) | (bits & (sign - 1)) << (23 - mantissa)};
    return wide.value * rl_narrow_scale(bytes, mantissa, 1);
}

RL_EVERYWHERE unsigned rl_narrow_encode(float value, int bytes, int mantissa)
{
    unsigned sign = 1U << (8 * bytes - 1);
    RlFloatBits wide;
    wide.value = value * rl_narrow_scale(bytes, mantissa, -1);
    return (wide.bits >> (32 - 8 * bytes) & sign) |
           ((wide.bits + (1U << (22 - mantissa))) >> (23 - mantissa) & (sign - 1));
}

/* The special functions of element `index`: `whole`, and one more for an evenly spread `share` of 2^RL_SHARE_BITS. */
RL_EVERYWHERE int rl_special_steps(u64 index, int whole, unsigned share)
{
    u64 run = index / RL_SPECIAL_RUN;
    return whole + (int)(((run + 1) * share >> RL_SHARE_BITS) - (run * share >> RL_SHARE_BITS));
}

/* The random one of so many counters to which an atomic goes. */
RL_EVERYWHERE unsigned rl_counter_of(u64 atomic, unsigned counters)
{
    return (unsigned)((u64)rl_hash((unsigned)atomic + 1) * counters >> 32);
}

/* Whether element `index` is among the first two or last two of its row. Never, if `row`, the length, is 0. */
RL_EVERYWHERE int rl_is_row_end(u64 index, u64 row)
{
    return row && (index + 2) % row < 4;
}

#endif
