/* The parts that the reports of `analyze` and `compare` share. `results` are `count` results in a row. */
#pragma once

#include "models/explain/findings.h"
#include "report/document/document.h"

/* Its name, and what its `timing` covers. The caller frees it. */
char *rl_workload_heading(const RlWorkload *workload);

/* "3.1 ms to 4 ms". */
RlText rl_format_range(double low, double high, RlDimension dimension);

/* A cell each: the likely range; passes per second, for work that runs in a loop (tokens, frames). */
void rl_table_range(RlTable *table, const RlResult *result);
void rl_table_verdict(RlTable *table, const RlResult *result);
void rl_table_passes(RlTable *table, const RlResult *result, double seconds);

/* The bound that all of them have, in words that follow "limited by"; NULL where they differ or it is not known. */
const char *rl_common_bound(const RlResult *results, size_t count);

/* The heading of a result's column: its device, or else its variant. */
const char *rl_result_heading(const RlResult *results, size_t count, size_t index);

/* A table whose title ends with what limits the results, where that is one thing. `title` may be NULL. */
RlTable *rl_report_bound_table(RlReport *report, const char *title, const RlResult *results, size_t count);

/* Each returns whether it said anything. The first reports a time of zero, such as the device time of allocations
 * alone. The second reports two devices whose measured times are suspiciously equal. */
bool rl_report_zero_time(RlReport *report, const RlResult *results, size_t count);
bool rl_report_same_times(RlReport *report, const RlResult *results, size_t count);

/* A row for each result: time, range, measured time, verdict, share of the roof and bound.
 * `baseline`, if not NULL, adds each time over its time. */
void rl_report_times(RlReport *report, const char *title, const RlResult *results, size_t count,
                     const RlResult *baseline);

/* Warnings, then notes, each once; with the labels of the results that it holds for, unless that is all of them. */
void rl_report_remarks(RlReport *report, const RlResult *results, size_t count);

/* At most `limit` changes, with a column of gains for each result. */
void rl_report_advice(RlReport *report, const RlResult *results, size_t count, size_t limit);
