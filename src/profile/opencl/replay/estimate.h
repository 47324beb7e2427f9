/* The work of a whole launch, from running a bounded part of it. */
#pragma once

#include "profile/opencl/replay/replay.h"
#include "profile/opencl/replayed.h"

/* The replay is built and bound. The error is RL_ERROR_UNSUPPORTED if another build may do better. */
bool rl_replay_estimate(const RlReplay *replay, double numbers[RL_REPLAYED_COUNT], GError **error);
