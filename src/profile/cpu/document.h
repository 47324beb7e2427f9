/* From a CPU program's run to a workload. */
#pragma once

#include "profile/cpu/host.h"
#include "profile/cpu/program.h"
#include "profile/demangle.h"
#include "trace/trace.h"

typedef struct {
    const RlCpuProgram *program;
    const RlCpuHost *host;
    const RlDevice *device; /* or NULL */
    RlDemangler *demangler;
} RlCpuRun;

bool rl_cpu_append_workload(const RlContext *context, RlCpuRun run, const char *name, const char *description,
                            GString *out, GError **error);
