/* Where a profiled program's time went, what would save most, and its kernels by family and by range. */
#pragma once

#include "models/explain/breakdown.h"
#include "report/document/document.h"
#include "report/json/writer.h"

enum {
    RL_TOP_SAVINGS = 3
};

/* `in_full` lists every change and every range. */
void rl_report_breakdown(RlReport *report, const RlBreakdown *breakdown, bool in_full);

/* Whether all have one, and are few enough to stand side by side, as the next function sets them. */
bool rl_results_have_breakdowns(const RlResult *results, size_t count);
void rl_report_breakdowns(RlReport *report, const RlResult *results, size_t count);

/* The field "profile" of a result that has one. */
void rl_json_breakdown(RlJson *json, const RlResult *result);

/* Columns of records, which are blank for a result without one. */
void rl_table_breakdown_columns(RlTable *table);
void rl_table_breakdown(RlTable *table, const RlResult *result);
