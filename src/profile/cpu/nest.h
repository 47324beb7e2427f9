/* The loops of one function in a binary. A loop is the code from the target of a backward jump to that jump. */
#pragma once

#include "profile/cpu/program.h"

typedef struct RlCodeLoop RlCodeLoop;
struct RlCodeLoop {
    uint64_t start, end;         /* offsets; the jump starts at `end` */
    RlCodeLoop *outer;           /* or NULL */
    RlElfLine line;              /* of the jump, which is that of the `for`. Zeroed without debug information. */
    double seconds, own_seconds; /* with and without the loops inside it that come from the same source function */
    bool spins;                  /* it is a few instructions round a `pause` */
};

/* RlCodeLoop, each after those inside it. `sites` are the function's, in order, and `seconds` is by their `index`. */
GArray *rl_nest_find(const RlCpuProgram *program, RlCpuSite *const *sites, size_t count, const double *seconds);

/* Or NULL. */
RlCodeLoop *rl_nest_innermost(const GArray *loops, uint64_t offset);

/* The loop round it, unless that belongs to a function into which its own was inlined. Or NULL. */
RlCodeLoop *rl_nest_outer_in_source(const RlCodeLoop *loop);
