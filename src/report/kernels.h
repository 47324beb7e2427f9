/* A profiled program: where its time went and what would save most, then its kernels, copies and gaps. */
#pragma once

#include "models/explain/result.h"
#include "report/document/document.h"

/* For a workload with `profiled_on`. On another device the times are projections, and the report says so.
 * With a timeline it begins with the answer; without one, that is the caller's.
 * `in_full` lists every kernel, range and change. */
void rl_report_kernels(RlReport *report, const RlResult *result, bool in_full);
