/* Sampling a program from outside: times for the processes that the module cannot enter, and hardware counters for all.
 */
#pragma once

#include "profile/cpu/program.h"

typedef struct RlCpuSampling RlCpuSampling;

/* Call it before the program starts. The arrays are as in rings.h. The error says why the system refuses. */
RlCpuSampling *rl_cpu_sampling_start(RlCpuProgram *program, const GArray *cpus, const GArray *counters, GError **error);

bool rl_cpu_sampling_has_counters(const RlCpuSampling *sampling);

/* Adds the samples so far to the program. Call it a few times a second. */
void rl_cpu_sampling_poll(RlCpuSampling *sampling);

/* Adds the rest, and only now the counters. Frees it. */
void rl_cpu_sampling_stop(RlCpuSampling *sampling);
