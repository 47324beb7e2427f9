/* The ceilings under a CPU's peak: what code reaches with narrower vectors, without FMA, or on fewer cores. */
#pragma once

#include "device/machine.h"

enum {
    RL_VECTOR_SCALAR = 1, /* one element at a time, whatever its size */
    RL_VECTOR_SSE2 = 128, /* and NEON */
    RL_VECTOR_AVX2 = 256,
};

/* What the code forgoes. Zeroed, it forgoes nothing. */
typedef struct {
    double vector_bits; /* of its instructions, or RL_VECTOR_SCALAR */
    double cores;
    bool no_fma;
} RlCeiling;

/* FLOP/s of a CPU's vector pipe under a ceiling: from a probe's figures where it has them, else from its lanes. */
double rl_cpu_ceiling(const RlMachine *machine, RlPipe pipe, RlCeiling ceiling);
