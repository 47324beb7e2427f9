/* Counts a program's captured launches under Oclgrind, each in a process of its own. Oclgrind may link GPL code, so
 * nothing of ours links it. */
#pragma once

#include "os/memory_file.h"
#include "profile/opencl/reader.h"

typedef struct {
    char *oclgrind, *replayer, *plugin;
    RlMemoryFile store;
} RlSimulator;

/* NULL, with what to do about it, where a part is missing. */
RlSimulator *rl_simulator_new(const RlContext *context, GError **error);
void rl_simulator_free(RlSimulator *simulator);

/* Counts the variants that matter most, for a bounded time. Sets their `replayed`, or their kernel's `why_unknown`. */
void rl_simulator_count(const RlSimulator *simulator, const RlContext *context, RlOpenclProgram *program);
