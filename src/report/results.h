/* What `analyze` and `run` say about results, which are those of rl_study_results(). */
#pragma once

#include "models/explain/result.h"
#include "report/json.h"
#include "report/table.h"

/* Whether to give each result's steps, suspects and advice. */
typedef enum {
    RL_DEPTH_AUTOMATIC, /* only where the results are few */
    RL_DEPTH_FULL,
} RlDepth;

/* Whether a study is small enough for remarks, suspects and advice, or `depth` asks for them. */
bool rl_depth_is_full(RlDepth depth, const RlStudy *study);

/* Ends with the error statistics, given several measured figures. In csv, a row for each result, or in full for each
 * step. */
void rl_report_results(RlReport *report, const RlStudy *study, const RlResult *results, RlDepth depth);

/* The fields of one item of "results", into an open object. Advice costs a dozen predictions. */
void rl_json_result_fields(RlJson *json, const RlResult *result, bool with_advice);

/* The field "warnings": what is wrong between results, such as two devices with one time. */
void rl_json_warnings(RlJson *json, const RlResult *results, size_t count);

/* The field "accuracy", unless nothing was measured. */
void rl_json_accuracy(RlJson *json, RlAccuracy accuracy);
