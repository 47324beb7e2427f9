/* Compiling a probe's kernels at once, on all cores, before anything is timed. */
#pragma once

#include "probes/bench.h"

/* While `bench->foreseen` is set, steps only name their kernels: this notes the task's, and says to do no more. */
bool rl_foresee(RlBench *bench, const RlProbeTask *task);

/* Compiles what was foreseen, and ends that state. A failure is left for the step that needs the kernel to report. */
void rl_precompile(RlBench *bench);
