/* What `compare` says about the results of rl_study_results(). */
#pragma once

#include "models/explain/comparison.h"
#include "report/results.h"

/* In csv, one table with a row for each comparison and a column for each cause. */
void rl_report_comparisons(RlReport *report, const RlStudy *study, const RlResult *results, RlDepth depth);

/* One item of "comparisons"; `in_full` adds the specifications and the suspects. */
void rl_json_comparison(RlJson *json, const RlComparison *comparison, bool in_full);

/* The field "crossovers". */
void rl_json_crossovers(RlJson *json, const RlStudy *study, const RlResult *results);
