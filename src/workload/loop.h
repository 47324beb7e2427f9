/* What a profile knows of a CPU program's loop or function beyond a kernel's totals: the `cpu` key of `kernel`. */
#pragma once

#include "workload/kind.h"
#include "workload/scope.h"

typedef enum {
    RL_WIDTH_SCALAR,
    RL_WIDTH_128,
    RL_WIDTH_256,
    RL_WIDTH_512,
    RL_WIDTH_COUNT,
} RlWidth;

enum {
    RL_LOOP_PIPES = RL_PIPE_BF16 + 1, /* the floating-point vector pipes */
};

/* Less CPU time has too few samples for a rate. */
#define RL_LOOP_LEAST_SECONDS 0.005

/* Code with fewer flops for each instruction does not compute, as a roofline means it. */
#define RL_LOOP_LEAST_FLOPS_EACH 0.02

/* Totals are those of one run of the step, over all threads. NULL and 0 mean unknown. */
struct RlLoop {
    const char *file; /* of the source */
    double line;
    const char *binary;                          /* the name of the program or library that holds the code */
    double threads;                              /* that shared the work */
    double cpu_seconds;                          /* of them all; the step's `profiled` is the time that passed */
    double imbalance;                            /* the busiest thread's time over the mean, less 1 */
    double flops[RL_LOOP_PIPES][RL_WIDTH_COUNT]; /* by RlPipe and RlWidth */
    double fused;                                /* those of the flops that are in multiply-adds */
    double divides;                              /* those that are divisions and square roots */
    double instructions;
    double loaded, stored; /* bytes, whose sum is the kernel's `l1` */
    double accesses;       /* instructions' loads and stores */
};

/* The keys of `cpu`, with offsets into RlLoop. The last has no name. */
extern const RlStepKey rl_loop_keys[];

/* "scalar", "128", "256" and "512" */
extern const char *const rl_width_names[];

/* What it returns is in the scope's memory. */
const RlLoop *rl_loop_read(const RlScope *scope, const RlNode *map, GError **error);

/* As a YAML map on one line, which the caller frees. */
char *rl_loop_format(const RlLoop *loop);

/* NULL unless the step is a CPU program's loop or function. */
const RlLoop *rl_step_loop(const RlStep *step);

/* Whether such a step took less than RL_LOOP_LEAST_SECONDS. */
bool rl_loop_is_too_short(const RlStep *step);

/* Its flops in all precisions: in all, and at one width. Those of matrix tiles are in neither. */
double rl_loop_flops(const RlLoop *loop);
double rl_loop_flops_at(const RlLoop *loop, RlWidth width);

/* The bytes of such a step at L2, L3 or DRAM; NAN if they are unknown. */
double rl_loop_traffic(const RlStep *step, RlLevel level);

/* "solver.c:42", else the binary's name, else "". The caller frees it. */
char *rl_loop_place(const RlLoop *loop);

/* A function of a CPU profile that was counted, but ran too briefly for any sample to time it. */
static inline bool rl_step_is_untimed_loop(const RlStep *step)
{
    return rl_step_loop(step) && step->profiled == 0 && step->measured.count == 0;
}
