/* The flops and bytes of one kernel launch, however they were counted. In a zeroed struct, everything is unknown. */
#pragma once

#include "device/key.h"

/* Totals below RL_PIPE_COUNT are the flops of that RlPipe. The others are bytes. */
typedef enum {
    RL_TOTAL_DRAM_READ = RL_PIPE_COUNT,
    RL_TOTAL_DRAM_WRITTEN,
    RL_TOTAL_L2,
    RL_TOTAL_L1,
    RL_TOTAL_SHARED,
    RL_TOTAL_L3,
    RL_TOTAL_COUNT,
} RlTotal;

typedef struct {
    double totals[RL_TOTAL_COUNT]; /* 0 where not known */
    bool known[RL_TOTAL_COUNT];
    bool misses_work; /* the kernel did work that these totals leave out, so they are a lower bound */
    bool sampled;     /* from counters read on a timer, so the flops are estimates from the pipes' loads */
    double flops_error, bytes_error; /* the likely relative error of the flops and of the DRAM bytes; 0 if exact */
    double seconds;                  /* of the launch that was counted, or 0 if it was not timed */

    /* Of a launch that was timed, and counted apart in a simulator. Its DRAM bytes are the distinct ones that it needs,
     * which caches may hold. */
    bool is_simulated;
    bool is_fixed;    /* its variant's launches all do this work, however long they take */
    bool is_rough;    /* the totals are estimates */
    double special;   /* divides, roots and transcendentals */
    double footprint; /* distinct bytes, where some are both read and written; else 0 */
} RlCounts;

/* `total` is an RlPipe or an RlTotal. */
void rl_counts_set(RlCounts *counts, int total, double value);

/* Whether the flops of any pipe are known. */
bool rl_counts_have_flops(const RlCounts *counts);

/* Whether the DRAM reads or the DRAM writes are known. */
bool rl_counts_have_bytes(const RlCounts *counts);

/* Whether flops, DRAM reads and DRAM writes are all known, and no work is missed. */
bool rl_counts_are_complete(const RlCounts *counts);

/* The sum over the pipes from `first` on. */
double rl_counts_flops(const RlCounts *counts, RlPipe first);

/* The counts of a launch that does `factor` times the work. */
RlCounts rl_counts_scale(const RlCounts *counts, double factor);
