/* The instruction sets that the kernels were built for. */
#pragma once

#include "kernels/cpu/kernel.h"
#include "kernels/probe.h"

typedef struct {
    const char *name;
    int vector_bytes;
    int chains;     /* independent vectors in the `peak` kernel */
    unsigned types; /* bit 1 << RlType for each that `peak` takes on this processor */
    RlCpuLookup *find_probe_kernel, *find_workload_kernel; /* the first set has both */
    RlCpuFunction *narrow_peaks[RL_TYPE_COUNT];
    RlCpuFunction *tensors[RL_TYPE_COUNT];
    RlMatrixInstruction matrix[RL_TYPE_COUNT]; /* of those */
} RlCpuSet;

enum {
    RL_CPU_MAX_SETS = 4
};

/* Enough chains to fill four pipes of latency four, or two of latency six, with registers left for constants. */
#define RL_CHAINS_FOR(registers) ((registers) == 32 ? 24 : 14)

/* Fills `sets` with those that this processor runs, and returns their number. The first is the widest that runs
 * workloads. */
int rl_cpu_sets(RlCpuSet sets[RL_CPU_MAX_SETS]);

/* A probe's or a workload's kernel. */
RlCpuKernel rl_cpu_set_find(const RlCpuSet *set, const RlKernelSpec *spec);
