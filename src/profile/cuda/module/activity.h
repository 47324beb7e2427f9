/* CUPTI's activity records, passed on as events. */
#pragma once

#include "profile/cuda/events.h"

#include <cupti.h>
#include <stdbool.h>

/* The mode decides who is told the duration of each kernel. */
CUptiResult rl_activity_start(RlCudaMode chosen);

/* Passes on the records that are complete; at the `last` call, all of them.
 * Returns the bytes of records since the call before. */
size_t rl_activity_flush(bool last);

/* Attaches a number to the records of the API call `correlation`: a launch's variant, an allocation's nanoseconds. */
void rl_activity_tag(uint32_t correlation, uint32_t tag);

/* Off round a counted launch. Its record would never be complete, and CUPTI would reuse no buffer after it. */
void rl_activity_trace_kernels(bool on);

/* On the clock of the records. */
uint64_t rl_activity_now(void);

/* Such as "CUPTI_ERROR_NOT_SUPPORTED". */
const char *rl_activity_error_name(CUptiResult result);
