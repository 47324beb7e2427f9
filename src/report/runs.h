/* Profiles side by side: one run on several devices, or a program before and after a change. */
#pragma once

#include "models/explain/result.h"
#include "report/document/document.h"

/* Whether all have a breakdown, and are few enough for the functions below. */
bool rl_results_have_breakdowns(const RlResult *results, size_t count);

/* Says which run is the longest, and in which part. False, having said nothing, unless all have timelines. */
bool rl_report_longest_run(RlReport *report, const RlResult *results, size_t count);

/* Tables of the parts of the runs, and of their families, kernels and ranges. */
void rl_report_runs(RlReport *report, const RlResult *results, size_t count);

/* All that `compare` says of two profiles. */
void rl_report_two_runs(RlReport *report, const RlResult results[2]);
