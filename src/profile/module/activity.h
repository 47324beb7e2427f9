/* CUPTI's activity records, passed on as events. */
#pragma once

#include <cupti.h>
#include <stdbool.h>

/* `for_counters` has the sampler told each duration. */
CUptiResult rl_activity_start(bool for_counters);

/* Passes on the records that are complete; at the `last` call, all of them.
 * Returns the bytes of records since the call before. */
size_t rl_activity_flush(bool last);

/* Attaches a number to the records of the API call `correlation`: a launch's variant, an allocation's nanoseconds. */
void rl_activity_tag(uint32_t correlation, uint32_t tag);

/* Added to the variant of a launch that ran under the counters, whose record says nothing of its usual time. */
#define RL_TAG_COUNTED (1U << 31)

/* On the clock of the records. */
uint64_t rl_activity_now(void);
