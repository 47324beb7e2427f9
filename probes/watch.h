/* Detecting throttling and other work on the device. */
#pragma once

#include "probes/bench.h"

/* Whether it is a GPU whose cycle counter reveals both its clock and other processes' time slices. */
static inline bool rl_watch_has_counter(const RlBench *bench)
{
    return !bench->info->is_cpu && rl_info_has(bench->info, RL_HAS_CYCLE_COUNTER);
}

/* Sets the bench's `busy` if the device is throttled or has other work. Waits until a GPU's clock is back to normal. */
void rl_watch(RlBench *bench);

/* The same without that wait, for amid a load that raises the clock. */
void rl_watch_at_once(RlBench *bench);
