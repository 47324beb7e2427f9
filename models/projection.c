#include "models/projection.h"

double rl_projection_seconds(const RlStep *step, const RlMachine *source, const RlStepPrediction *on_source,
                             const RlMachine *target, const RlStepPrediction *on_target)
{
    (void)source, (void)target;
    return on_source->busy > 0 ? step->profiled * on_target->busy / on_source->busy : on_target->busy;
}
