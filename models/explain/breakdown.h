/* Where a profiled program's time went: by activity, by family of kernels and by range.
 * On another device than the profiled one, every figure is a projection. */
#pragma once

#include "models/explain/result.h"

/* One step of the profile. */
typedef struct {
    const RlStep *step;
    const RlStepPrediction *predicted;
    const char *label;
    RlKernelFamily family; /* of a kernel */
    double calls, seconds; /* on the device, in one pass */
    double floor;          /* the least seconds under its roof, or 0 where counts are missing */
    double critical_share; /* of its seconds, for which the run would be shorter without it */
    bool is_floor_estimated;
} RlProfiledStep;

typedef struct {
    const RlResult *result;
    GArray *steps;   /* RlProfiledStep: the kernels and copies that run */
    RlRecording run; /* without a timeline, `span` is the sum of the steps' times, and the rest is as if idle were 0 */
    bool has_timeline;   /* so `idle` is known */
    bool has_gap_causes; /* and `idle_by` too */
    GStringChunk *texts;
} RlBreakdown;

/* Whether it is a profile of a GPU program, or of another that launches kernels. */
bool rl_result_has_breakdown(const RlResult *result);

/* Whether it is a profile that says how long its run took. */
bool rl_result_has_timeline(const RlResult *result);

RlBreakdown rl_breakdown_new(const RlResult *result);
void rl_breakdown_clear(RlBreakdown *breakdown);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RlBreakdown, rl_breakdown_clear)

/* The parts of the run, which add up to its span. */
typedef struct {
    const char *key, *words;
    double seconds;
} RlRunPart;

enum {
    RL_RUN_PARTS = RL_GAP_COUNT + 3
};

void rl_breakdown_parts(const RlBreakdown *breakdown, RlRunPart parts[RL_RUN_PARTS]);

/* Steps that belong together. */
typedef struct {
    char *name;
    GPtrArray *members; /* RlProfiledStep */
    double calls, seconds;
    double floor, counted_seconds; /* of the members that have a floor */
    double estimated_seconds;      /* of those whose floor rests on an estimate */
} RlStepSet;

/* NAN unless most of its time has counts. */
double rl_step_set_of_roof(const RlStepSet *set);

/* Whether that share rests mostly on estimates. */
bool rl_step_set_is_estimated(const RlStepSet *set);

/* These give RlStepSet, the longest first. The first two take RlProfiledStep, and leave the copies out. */
GPtrArray *rl_steps_by_family(const GPtrArray *steps);
GPtrArray *rl_steps_by_label(const GPtrArray *steps);

/* A range holds the work of those inside it too. Its name is its path. Empty if the program has no ranges. */
GPtrArray *rl_steps_by_range(const GPtrArray *steps);

/* The RlProfiledStep of a breakdown, for those. */
GPtrArray *rl_breakdown_steps(const RlBreakdown *breakdown);

#define RL_NO_RANGE "(in no range)"

/* A clause on the part of the run that a recording leaves out or keeps, for the caller to free; or NULL. */
char *rl_recording_part_words(const RlRecording *recording);
