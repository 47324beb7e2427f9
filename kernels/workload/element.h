/* The element that BYTES, MANTISSA and UNSIGNED name, for GPU and CPU kernels: Stored in memory, a Value in arithmetic.
 * An integer's Value is unsigned, so that it wraps; a signed one is in two's complement. */
#ifndef RL_ELEMENT_H
#define RL_ELEMENT_H

#ifndef FUNCTION
#include "kernels/workload/numbers.h"
#endif

#if MANTISSA == 0 && BYTES == 8
typedef u64 Value;
#define FACTOR RL_INTEGER_FACTOR
#elif MANTISSA == 0
typedef unsigned Value;
#define FACTOR RL_INTEGER_FACTOR
#elif BYTES == 8
typedef double Value;
#define FACTOR RL_REAL_FACTOR
#else
typedef float Value;
#define FACTOR RL_REAL_FACTOR
#endif

#if BYTES >= 4
typedef Value Stored;
#elif BYTES == 2
typedef unsigned short Stored;
#else
typedef unsigned char Stored;
#endif

RL_EVERYWHERE Value load(Stored stored)
{
#if defined NVIDIA && NVIDIA && MANTISSA == 10
    float value;
    asm("cvt.f32.f16 %0, %1;" : "=f"(value) : "h"(stored));
    return value;
#elif MANTISSA && BYTES < 4
    return rl_narrow_decode(stored, BYTES, MANTISSA);
#elif BYTES < 4 && !(defined UNSIGNED && UNSIGNED)
    const Value sign = 1U << (8 * BYTES - 1);
    return (stored ^ sign) - sign;
#else
    return stored;
#endif
}

RL_EVERYWHERE Stored store(Value value)
{
#if defined NVIDIA && NVIDIA && MANTISSA == 10
    Stored stored;
    asm("cvt.rn.f16.f32 %0, %1;" : "=h"(stored) : "f"(value));
    return stored;
#elif MANTISSA && BYTES < 4
    return (Stored)rl_narrow_encode(value, BYTES, MANTISSA);
#else
    return (Stored)value;
#endif
}

RL_EVERYWHERE Stored brightened(Stored pixel)
{
    return store(load(pixel) + RL_PIXEL_STEP);
}

RL_EVERYWHERE Stored scaled_sum(Stored a, Stored b)
{
    return store(load(a) + RL_TRIAD_SCALE * load(b));
}

RL_EVERYWHERE Stored squared_norm(Stored real, Stored imaginary)
{
    return store(load(real) * load(real) + load(imaginary) * load(imaginary));
}

#endif
