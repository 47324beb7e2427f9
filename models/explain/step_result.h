/* Some of a workload's steps as a result of their own, to judge them and to find their suspects. */
#pragma once

#include "models/explain/result.h"

/* It points into itself, so it must not be copied. */
typedef struct {
    RlResult result;
    RlCase subject;
    RlWorkload workload;
    RlStep *steps;
} RlPartResult;

void rl_part_result_clear(RlPartResult *part);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RlPartResult, rl_part_result_clear)

/* Step `index` beside its measured time; false if it has none to judge. `part` starts zeroed. */
bool rl_step_result_init(RlPartResult *part, const RlResult *whole, size_t index);

/* The steps without a measured time, beside `seconds`; false if there is none. */
bool rl_unmeasured_result_init(RlPartResult *part, const RlResult *whole, double seconds);

/* The seconds with which a step's measured time is compared: its own on the device, else its share of the total. */
double rl_step_expected(const RlStepPrediction *step);

RlVerdict rl_step_verdict(const RlResult *result, size_t index);

/* The measured step that is most seconds from its prediction, of those outside their ranges; or -1. */
ptrdiff_t rl_most_unexpected_step(const RlResult *result);
