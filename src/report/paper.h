/* The table for a paper: kernels by devices, with the units in its headings. */
#pragma once

#include "report/analysis.h"
#include "report/document/document.h"

/* Whether the workloads are profiles, or are written as several `kernel` steps. */
bool rl_study_is_of_kernels(const RlStudy *study);

/* Whether one table can say it: of one such workload's kernels, of a few profiles' or of a few workloads, and without a
 * sweep. */
bool rl_analysis_fits_paper(const RlAnalysis *analysis);

/* An RlSectionBuilder, whose subject is such an RlAnalysis. */
void rl_report_paper_table(RlReport *report, const void *subject);
