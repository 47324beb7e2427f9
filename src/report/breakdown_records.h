/* Where a profiled program's time went, for other programs to read. */
#pragma once

#include "models/explain/result.h"
#include "report/document/table.h"
#include "report/json/writer.h"

/* The field "profile" of a result that has a breakdown. */
void rl_json_breakdown(RlJson *json, const RlResult *result);

/* Columns of records, which are blank for a result without one. */
void rl_table_breakdown_columns(RlTable *table);
void rl_table_breakdown(RlTable *table, const RlResult *result);
