/* The ceilings under a CPU's peak: what code reaches with narrower vectors, without FMA, or on fewer cores. */
#pragma once

#include "device/device.h"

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

/* Whether other work disturbed the probe of a level's bandwidth, or for RL_LEVEL_COUNT of the pipe's peak, so that it
 * is too low. `with_ceilings` adds the figures that give the ceilings under that roof. */
bool rl_cpu_roof_is_disturbed(const RlDevice *device, RlLevel level, RlPipe pipe, bool with_ceilings);

/* The same for any roof, ceiling or the clock. */
bool rl_cpu_roofs_are_disturbed(const RlDevice *device);
