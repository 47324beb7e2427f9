/* Where a profiled program's time went, what would save most, and its kernels by family and by range. */
#pragma once

#include "models/explain/breakdown.h"
#include "report/document/document.h"

enum {
    RL_MOST_SETS_SHOWN = 12,   /* rows of ranges or kernels, unless all are wanted */
    RL_MOST_IN_BROWSER = 3000, /* of the same, on a web page */
};

/* With a timeline it begins with the answer. `in_full` lists every change and every range. */
void rl_report_breakdown(RlReport *report, const RlBreakdown *breakdown, bool in_full);

/* The table of changes (RlFinding), for a run of so many seconds. */
void rl_report_savings(RlReport *report, const GArray *savings, double seconds, bool in_full);

/* The table of where the time went, with columns for each of up to RL_MOST_SIDE_BY_SIDE runs. */
void rl_report_run_parts(RlReport *report, const RlBreakdown *breakdowns, const char *const *headings, size_t count);

/* "GPU", or "device" for a CPU. */
const char *rl_device_word(const RlBreakdown *breakdown);

/* A cell with a share of the roof, which is blank for NAN. */
void rl_table_of_roof(RlTable *table, double share, bool is_estimated);

/* A cell with a range's path, of which a long one keeps only its end. */
void rl_table_range_name(RlTable *table, const char *path);
