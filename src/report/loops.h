/* A CPU program's profile: its functions and hot loops under their roofs, and their work. */
#pragma once

#include "models/explain/loops.h"
#include "report/document/document.h"
#include "report/json/writer.h"

/* For a result that rl_result_has_loops() accepts. `in_full` lists every row and every change. */
void rl_report_loops(RlReport *report, const RlResult *result, bool in_full);

/* The field "cpu" of such a result, and that of one of its steps. Any other result gets none. */
void rl_json_cpu_run(RlJson *json, const RlResult *result);
void rl_json_loop(RlJson *json, const RlResult *result, size_t index);
