/* Carrying a profiled step's measured efficiency over to another machine. Private to the engine. */
#pragma once

#include "models/predict.h"

/* The seconds that a profiler would show on `target` for all the step's runs, which took `step->profiled` on `source`.
 * The two predictions are the model's own for those runs; their `busy` is what a profiler shows. */
double rl_projection_seconds(const RlStep *step, const RlMachine *source, const RlStepPrediction *on_source,
                             const RlMachine *target, const RlStepPrediction *on_target);
