/* A workload with its formulas evaluated. */
#pragma once

#include "device/device.h"
#include "workload/kind.h"
#include "workload/recording.h"

typedef enum {
    RL_TIMING_WALL,
    RL_TIMING_LOOP,
    RL_TIMING_DEVICE,
    RL_TIMING_FIRST,
    RL_TIMING_GRAPH,
} RlTiming;

extern const char *const rl_timing_names[];

/* The keys at the top of a workload file. */
extern const char *const rl_workload_keys[];

/* Neighbouring steps that belong together. */
typedef struct RlGroup RlGroup;
struct RlGroup {
    size_t first, end;     /* its steps, at any depth */
    double count;          /* times that they run, in turn */
    const RlGroup *groups; /* those directly inside it, in order */
    size_t group_count;
    bool is_choice;   /* its groups are plans, of which only one runs */
    const guint *own; /* the data of which each of its runs has its own */
    size_t own_count;
};

/* A plain value: to try a change, copy it and its steps. What it points to belongs to its RlWorkloads. */
typedef struct {
    const char *name;
    const char *description; /* or NULL */
    RlTiming timing;
    int streams;
    double repeat;
    double items;        /* that a pass yields, such as tokens; 0 counts as 1 */
    const RlStep *steps; /* each once, in the order of the file, whatever groups and plans they are in */
    size_t step_count;
    const RlGroup *groups; /* the outermost ones, in order */
    size_t group_count;
    bool has_plans;
    guint datum_count; /* the highest number in the steps' bindings */
    RlMeasuredList measured;
    const RlDevice *profiled_on; /* whose measured efficiency the `profiled` steps carry over, or NULL */
    RlRecording recording;
    const RlNode *document; /* what it was evaluated from */
} RlWorkload;

/* One pass of just that step. */
RlWorkload rl_workload_of_step(const RlStep *step, RlTiming timing);

/* What a plain rate such as 27/s counts in all of its `repeat` passes. */
static inline double rl_workload_items(const RlWorkload *workload)
{
    return MAX(workload->items, 1) * workload->repeat;
}

/* Whether two workloads do the same work, however it is timed and whatever was measured. */
bool rl_workload_same_work(const RlWorkload *a, const RlWorkload *b);

/* Whether it, or one of its steps, has a measured figure for any device. */
bool rl_workload_has_measured(const RlWorkload *workload);
