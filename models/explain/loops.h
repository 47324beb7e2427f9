/* A CPU program's profile: how far each loop is from its roof, why, and what would save most. */
#pragma once

#include "models/engine/loop_ceiling.h"
#include "models/explain/findings.h"

/* Whether it is a profile that holds only a CPU's loops and functions. */
bool rl_result_has_loops(const RlResult *result);

/* One reason for the distance from the roof. */
typedef struct {
    const char *name; /* stable, for JSON */
    RlText words;
    double factor; /* by which it lengthens the time. All of a loop's multiply to its time over its floor. */
} RlLoopCause;

/* Times are those of one run of the step, on the result's device. */
typedef struct {
    const RlStep *step;
    double seconds;
    bool is_numerical;
    bool is_too_short; /* to be judged */
    double floor;      /* under the roof, with all cores and full vectors; 0 unless it is judged */
    const char *roof;  /* "fp64", "L2", "DRAM"; or NULL */
    bool is_by_memory;
    bool is_estimated;                         /* the floor rests on estimated traffic */
    bool lacks_traffic;                        /* so that the floor may be too low */
    bool is_disturbed;                         /* its roof's probe was, so that the floor is too high */
    bool lacks_causes;                         /* as the probe of its roof or its ceiling was disturbed */
    double cores;                              /* 0 on a GPU */
    RlLoopCause causes[RL_HANDICAP_COUNT + 1]; /* the largest first; none on a GPU */
    int cause_count;
} RlLoopJudgement;

RlLoopJudgement rl_loop_judge(const RlResult *result, size_t index);

/* Its floor over its time; NAN where it is not judged, or its roof is disturbed. */
double rl_loop_share_of_roof(const RlLoopJudgement *judgement);

/* Its name, of which a long one loses its templates' arguments, its outer scopes and then its middle. The caller frees
 * it. */
char *rl_loop_label(const RlStep *step);

/* "scalar", "256-bit" */
const char *rl_width_words(RlWidth width);

/* "a projection from ...", with what it assumes. The caller frees it. */
char *rl_loops_projection_words(const RlResult *result);

/* What rl_advice() gives for such a profile. */
GArray *rl_loops_advice(const RlResult *result);
