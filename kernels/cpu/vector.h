/* What the probe kernels of one instruction set share. Their contracts are in kernels/probe.h. */
#pragma once

#include "kernels/cpu/sets.h"
#include "kernels/probe.h"

#include <string.h>

#define UNROLLED _Pragma("GCC unroll 256")
#define INLINE static inline __attribute__((always_inline))

#if defined(__AVX512F__) || defined(__aarch64__)
#define CHAINS RL_CHAINS_FOR(32)
#else
#define CHAINS RL_CHAINS_FOR(16)
#endif

/* AVX has wide vectors of floats only. */
#if defined(__AVX__) && !defined(__AVX2__)
#define WORDS_BYTES 16
#else
#define WORDS_BYTES RL_VECTOR_BYTES
#endif

typedef uint32_t Words __attribute__((vector_size(WORDS_BYTES), may_alias));
typedef uint32_t Integers __attribute__((vector_size(RL_VECTOR_BYTES)));
typedef float Floats __attribute__((vector_size(RL_VECTOR_BYTES)));
typedef double Doubles __attribute__((vector_size(RL_VECTOR_BYTES)));

/* The compiler must forget what it knows of a vector, so that it cannot merge or reorder the steps on it. */
#if defined(__x86_64__)
#define OPAQUE(vector) __asm__("" : "+v"(vector))
#elif defined(__ARM_NEON)
#define OPAQUE(vector) __asm__("" : "+w"(vector))
#else
#define OPAQUE(vector) (void)(vector)
#endif

/* And of memory, so that every round loads and stores again. */
#define FORGET_MEMORY() __asm__ volatile("" ::: "memory")

typedef struct {
    uint32_t *out, *a, *b, *c;
    uint64_t size;
    uint32_t rounds, parameter;
} Arguments;

INLINE Arguments arguments_of(const RlCpuWork *work)
{
    const RlCpuArgument *at = work->arguments;
    return (Arguments){at[RL_ARGUMENT_OUT].pointer,  at[RL_ARGUMENT_A].pointer, at[RL_ARGUMENT_B].pointer,
                       at[RL_ARGUMENT_C].pointer,    at[RL_ARGUMENT_SIZE].u64,  at[RL_ARGUMENT_ROUNDS].u32,
                       at[RL_ARGUMENT_PARAMETER].u32};
}

INLINE bool is_named(const RlKernelSpec *spec, const char *name)
{
    return strcmp(spec->name, name) == 0;
}

RlCpuLookup RL_PER_SET(rl_find_compute_kernel), RL_PER_SET(rl_find_stream_kernel), RL_PER_SET(rl_find_access_kernel),
    RL_PER_SET(rl_find_instruction_kernel);
