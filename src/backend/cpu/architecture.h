/* From a processor's numbers to its architecture in the catalogue. */
#pragma once

#include <stddef.h>

typedef struct {
    const char *vendor;          /* CPUID's string, or Arm's implementer code */
    int family;                  /* 0 on Arm */
    int first_model, last_model; /* Arm's part number */
    const char *name;
} RlCpuArchitecture;

extern const RlCpuArchitecture rl_cpu_architectures[];
extern const size_t rl_cpu_architecture_count;

/* An id or an alias in the catalogue, or "": never a guess, since the hardware's limits follow from it. */
const char *rl_cpu_architecture(const char *vendor, int family, int model);
