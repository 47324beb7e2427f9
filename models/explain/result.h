/* A prediction beside its measured figure. */
#pragma once

#include "models/engine/predict.h"
#include "models/explain/study.h"

/* Boost clocks and factory overclocks pass a datasheet by up to this much. */
#define RL_OVERCLOCK 1.25

typedef enum {
    RL_VERDICT_NONE, /* nothing was measured */
    RL_VERDICT_AS_EXPECTED,
    RL_VERDICT_SLOWER,
    RL_VERDICT_FASTER,
    RL_VERDICT_ABOVE_DATASHEET,
    RL_VERDICT_IMPOSSIBLE,
} RlVerdict;

extern const char *const rl_verdict_names[];

static inline bool rl_verdict_is_unexpected(RlVerdict verdict)
{
    return verdict != RL_VERDICT_NONE && verdict != RL_VERDICT_AS_EXPECTED;
}

typedef struct {
    const RlCase *subject;
    RlPrediction prediction;
    RlStepPrediction *steps;                /* one for each step of the workload */
    double *step_measured;                  /* likewise: seconds, or 0 */
    double measured;                        /* seconds, of the fastest repeat; or 0 */
    double slowest;                         /* seconds, of the slowest repeat */
    double measured_joules, measured_watts; /* in a long run; or 0 */
    double least_launch; /* seconds under which its passes cannot even be launched, however little they do */
    RlVerdict verdict;
    unsigned modes;    /* bit 1 << RlMode for each that a time beyond the roof needs */
    bool timed_by_run; /* so the measurement is above suspicion */
} RlResult;

/* Predicts a case and judges its measured figure. An error names the device. */
bool rl_result_init(RlResult *result, const RlCase *subject, GError **error);
void rl_result_clear(RlResult *result);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RlResult, rl_result_clear)

/* Frees what it knows of each step. Its case must then be given a workload without steps. */
void rl_result_drop_steps(RlResult *result);

/* A `least_launch`: of one launch in each pass, and of the wait for it if `waits`. */
double rl_result_least_launch(const RlResult *result, bool waits);

/* Replaces the measured seconds, and judges them. */
void rl_result_set_measured(RlResult *result, double fastest, double slowest);

/* Its workload, with a `count` of 0 for the steps of the plans that lost. The caller frees `*steps` after it. */
RlWorkload rl_result_planned_workload(const RlResult *result, RlStep **steps);

/* What a plain rate such as 27/s counts in its time. */
static inline double rl_result_items(const RlResult *result)
{
    return rl_predicted_items(result->subject->workload, &result->prediction);
}

/* Whether `test` holds for a step that runs: the steps of the plans that lost do not count. */
bool rl_result_runs_step(const RlResult *result, bool (*test)(const RlStep *));

/* The step with the most flops. */
const RlStepPrediction *rl_result_busiest_step(const RlResult *result);

/* The share of the time in kernels whose work is not all known. */
double rl_result_uncounted(const RlResult *result);

/* The name of `bound`; or NULL if too much of the time is in such kernels to say that it limits the result. */
const char *rl_result_bound_name(const RlResult *result, RlBound bound);

/* Whether it is a profile on the device that it was taken on: a record, not a prediction. */
bool rl_result_is_recorded(const RlResult *result);

/* Whether its measured time is that record's own. The prediction is derived from it, so a verdict would be circular. */
bool rl_result_has_recorded_time(const RlResult *result);

/* An empty array of RlResult that clears them when it is freed. */
GArray *rl_results_new(size_t room);

/* Such an array with one for each case, in order. */
GArray *rl_study_results(const RlStudy *study, GError **error);

/* How far predictions are from measurements. An error is |predicted / measured - 1|. */
typedef struct {
    size_t count; /* of the results with a measured figure; the rest is 0 if there is none */
    double median, percentile_90, worst;
    double bias;     /* the median of predicted / measured - 1 */
    double in_range; /* the share that `range` holds */
} RlAccuracy;

RlAccuracy rl_results_accuracy(const RlResult *results, size_t count);

/* The same for energies, which have no range: `in_range` is NAN. */
RlAccuracy rl_results_energy_accuracy(const RlResult *results, size_t count);
