/* The tasks behind a vector peak and the clock. */
#pragma once

#include "probes/bench.h"

/* On every unit, with all the chains and lanes of the instruction set. */
RlProbeTask rl_peak_task(const RlBench *bench, int set, RlType type, bool fused);

/* `clock_load` on every unit. */
RlProbeTask rl_clock_task(const RlBench *bench);
