/* Timing a dependent load. */
#pragma once

#include "probes/bench.h"

/* The seconds of one in a working set of `size`, or 0 on failure. Afterwards `a` needs rl_bench_refill(). */
double rl_time_load(RlBench *bench, size_t size, RlSampled *sampled, GError **error);

/* Far larger than the caches, but within the reach of the TLB where possible. */
size_t rl_distant_size(const RlBench *bench);

/* The time of a dependent load in a set of that size, from a part of a CPU's cores. It overwrites `a`. */
double rl_time_distant_load(RlBench *bench, int part, RlSampled *sampled, GError **error);
