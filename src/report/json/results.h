/* The JSON of `analyze`, and the parts of it that `compare` and `run` share. */
#pragma once

#include "report/analysis.h"
#include "report/json/writer.h"

/* The whole root object. Fails only where the writer's `drain` does. */
bool rl_json_analysis(RlJson *json, const RlAnalysis *analysis, GError **error);

/* Its two halves. The first opens the root, and gives a large study one line for each item. The second writes the
 * fields from "results" on, and closes the root. */
void rl_json_analysis_begin(RlJson *json, const RlAnalysis *analysis);
bool rl_json_analysis_end(RlJson *json, const RlAnalysis *analysis, GError **error);

/* Some of the items of "results", into an open array. */
bool rl_json_results(RlJson *json, const RlAnalysis *analysis, size_t first, size_t count, GError **error);

/* The field "warnings": the cases that do not fit, then what is wrong between results, such as two devices with one
 * time. Of a large study it names a few cases and counts the others. */
void rl_json_warnings(RlJson *json, const RlAnalysis *analysis);

/* The fields that say which variant a case is, if it is one. */
void rl_json_variant(RlJson *json, const RlCase *subject);

/* The fields of one item of "results", into an open object. Advice costs a dozen predictions. */
void rl_json_result_fields(RlJson *json, const RlResult *result, bool with_advice);

/* An array of findings as a field. Frees `findings`, which may be NULL for none. */
void rl_json_findings(RlJson *json, const char *key, GArray *findings);

/* A field, unless nothing was measured. */
void rl_json_accuracy(RlJson *json, const char *key, RlAccuracy accuracy);
