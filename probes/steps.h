/* The steps of a probe. Each measures what applies to the device, and leaves `a` as it was filled. */
#pragma once

#include "probes/bench.h"

/* compute.c */
bool rl_probe_main_peaks(RlBench *bench, GError **error);
bool rl_probe_other_peaks(RlBench *bench, GError **error);

/* tensor.c */
bool rl_probe_tensor_peaks(RlBench *bench, GError **error);
bool rl_probe_tensor_bursts(RlBench *bench, GError **error); /* once all other roofs have settled */

/* instructions.c */
bool rl_probe_instructions(RlBench *bench, GError **error);

/* memory.c */
bool rl_probe_dram(RlBench *bench, GError **error);
bool rl_probe_strides(RlBench *bench, GError **error);

/* caches.c, latency.c and capacity.c, in this order after the DRAM */
bool rl_probe_caches(RlBench *bench, GError **error);
bool rl_probe_latencies(RlBench *bench, GError **error);
bool rl_probe_capacities(RlBench *bench, GError **error);
bool rl_probe_in_flight(RlBench *bench, GError **error);

/* random.c, after the caches */
bool rl_probe_random_reads(RlBench *bench, GError **error);

/* parts.c, after the caches */
bool rl_probe_parts(RlBench *bench, GError **error);

/* unit.c */
bool rl_probe_shared(RlBench *bench, GError **error);
bool rl_probe_registers(RlBench *bench, GError **error);

/* link.c and overheads.c */
bool rl_probe_link(RlBench *bench, GError **error);
bool rl_probe_launches(RlBench *bench, GError **error);

/* Runs before the bench allocates its buffers, after which the driver would reuse their mappings and seem faster. */
bool rl_probe_allocation(RlBench *bench, GError **error);

bool rl_probe_patterns(RlBench *bench, GError **error);
bool rl_probe_sustained(RlBench *bench, GError **error);
