/* What is missing from a CPU program's profile, and why. */
#pragma once

#include "profile/cpu/program.h"

typedef struct {
    bool wants_counts;
    bool has_module;
    const char *why_not_sampled; /* from outside; or NULL */
} RlCpuSetup;

/* Adds sentences as profile/collector.h describes them. */
void rl_cpu_add_notes(const RlCpuProgram *program, RlCpuSetup setup, bool has_work, GPtrArray *notes);
