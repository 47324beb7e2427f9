/* Timing a dependent load. */
#pragma once

#include "probes/bench.h"

/* The seconds of one in a working set of `size`, or 0 on failure. Afterwards `a` needs rl_bench_refill(). */
double rl_time_load(RlBench *bench, size_t size, RlSampled *sampled, GError **error);
