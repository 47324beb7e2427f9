/* Watching the program's calls to the driver: timing allocations, and counting some launches. */
#pragma once

#include "profile/cuda/events.h"

#include <cupti.h>

CUptiResult rl_calls_watch(RlCudaMode mode);
