/* The task behind a vector peak. */
#pragma once

#include "probes/bench.h"

/* On every unit, with all the chains and lanes of the instruction set. */
RlProbeTask rl_peak_task(const RlBench *bench, int set, RlType type, bool fused);
