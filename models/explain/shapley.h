/* The share of each cause in the ratio of a workload's times on two machines. */
#pragma once

#include "models/predict.h"

/* Fills `shares` with the Shapley values of log(seconds_a / seconds_b), to which they add up. Causes that make little
 * or no difference play as one, at RL_CAUSE_NONE, whose share stays under 5%. */
void rl_shapley_shares(const RlWorkload *workload, const RlMachine *a, const RlMachine *b, double seconds_a,
                       double seconds_b, double shares[RL_CAUSE_COUNT + 1]);
