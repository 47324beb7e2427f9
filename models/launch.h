/* The one kind of kernel that the engine times, and the cost of a step. Private to the engine. */
#pragma once

#include "models/predict.h"

#include <math.h>

/* Requests queue before a level saturates, so its latency and its bandwidth meet in a soft knee of this power. */
static const double rl_memory_knee = 2.5;

/* The host's time for a matmul that needs no search among the fp32 kernels, over that of one that does. */
static const double rl_direct_call = 0.76;

/* A core's window of instructions hides little of a miss behind arithmetic. */
static const double rl_cpu_overlap = 2.11;

enum {
    RL_LINE = 128
};

/* A kernel, lowered for one machine. */
typedef struct {
    double compute; /* seconds of arithmetic, were it spread over every unit */
    double useful;  /* the part of that which is not overhead, if the two differ */
    double shared;  /* bytes through shared memory, conflicts included */
    double l1, l2;  /* bytes through those caches; at least `read` plus `written` pass through each */
    double read;    /* bytes from DRAM, were the caches cold */
    double written;
    double allocated;   /* bytes that stores fetch before they write them */
    double overfetched; /* bytes that DRAM delivers beyond the sectors read */
    double blocks;
    double resident; /* blocks that a unit holds at once */
    double chain;    /* seconds that a block's dependent operations take, however idle its unit */
    double trips;    /* dependent round trips to memory that a block makes */
    double barriers; /* that a block passes */
    double serial;   /* seconds that nothing overlaps */
    double overlap;  /* how well work on chip hides memory time: 1 adds the two, 0 stands for perfectly */
    double scratch;  /* bytes of work space beside the step's own data */
    bool follows;    /* reads what the launch before it wrote */
} RlLaunch;

/* Where a step runs. */
typedef struct {
    const RlMachine *machine;
    double working_set; /* bytes touched between two runs of the step; INFINITY where nothing stays cached */
    double produced;    /* bytes that the kernel before it wrote */
} RlPlace;

/* One run of a step. Times are on the device, except `issue`. */
typedef struct {
    RlStepPrediction step; /* `seconds` is the device's time with the gaps between kernels */
    double footprint;      /* distinct bytes */
    double written;
    double issue;       /* the host's time to submit it */
    double exclusive;   /* the part of the device's time during which no other stream's kernel could run */
    double set_up;      /* once in a process: loading and planning */
    double uncertainty; /* relative to the machine's typical error */
    bool blocks_host;
} RlCost;

/* Each starts from a zeroed cost and adds its launches. The transfers cannot fail. */
bool rl_cost_kernel(const RlStep *step, const RlPlace *place, RlCost *cost, GError **error);
bool rl_cost_matmul(const RlStep *step, const RlPlace *place, RlCost *cost, GError **error);
bool rl_cost_fft(const RlStep *step, const RlPlace *place, RlCost *cost, GError **error);
void rl_cost_transfer(const RlStep *step, const RlPlace *place, RlCost *cost);

/* The launches of a library's matmul, on the pipe that `cost` names. */
void rl_lower_library_matmul(const RlStep *step, const RlPlace *place, RlCost *cost);

/* One run of any step, whole. */
bool rl_cost_step(const RlStep *step, const RlPlace *place, RlCost *cost, GError **error);

/* The distinct bytes that a step touches on the device, and those that it writes. */
double rl_step_footprint(const RlStep *step, const RlMachine *machine, double *written);
double rl_fft_footprint(const RlStep *step, double *written);
double rl_matmul_footprint(const RlStep *step, double *written);
double rl_kernel_footprint(const RlStep *step, const RlMachine *machine, double *written);

/* Times `launch` and adds it to `cost`, whose footprint is set. */
void rl_launch_add(const RlLaunch *launch, const RlPlace *place, RlCost *cost);

/* The cost of `runs` such runs in a row. */
void rl_cost_multiply(RlCost *cost, double runs);

/* The blocks of that shape that a unit holds; 0 if none fits. Registers are a thread's, shared bytes a block's. */
double rl_launch_resident(const RlMachine *machine, double threads, double registers, double shared);

/* The pipe on which compiled code, or a library's matmul, does that precision. Fails where there is none. */
bool rl_pipe_choose(const RlMachine *machine, RlPrecision precision, bool for_matmul, RlCost *cost, GError **error);

/* The largest power of two, up to a GPU's cache line, that divides a whole number of bytes. */
static inline double rl_alignment(double bytes)
{
    guint64 whole = (guint64)bytes;
    return (double)MIN(whole & -whole, RL_LINE);
}

/* Like the larger of the two, and above it where they are close: the `power`-norm. */
static inline double rl_soft_max(double a, double b, double power)
{
    double high = fmax(a, b), low = fmin(a, b);
    return low <= 0 || power <= 0 ? high : high * pow(1 + pow(low / high, power), 1 / power);
}
