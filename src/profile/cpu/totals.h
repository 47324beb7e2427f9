/* The work and the time of each row, as they would have been without the counting. */
#pragma once

#include "profile/cpu/rows.h"
#include "trace/trace.h"

typedef struct {
    RlLoop loop;
    double tile_flops;               /* of AMX */
    double seconds;                  /* that passed */
    double in_windows;               /* instructions */
    RlCpuTime time;                  /* of all threads, as sampled */
    bool is_counted;                 /* nearly all of it ran in the counting copy, and the rest is scaled from that */
    double fetched[RL_SERVER_COUNT]; /* bytes, by hardware counters */
} RlRowTotals;

/* Returns one for each row, for the caller to free. `cpus` is how many the program could use. */
RlRowTotals *rl_cpu_totals(const RlCpuProgram *program, const RlCpuRows *rows, const GPtrArray *workers, guint cpus,
                           RlRecording *recording);
