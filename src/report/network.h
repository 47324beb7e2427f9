/* The parts of an answer that are about a neural network. */
#pragma once

#include "models/explain/result.h"
#include "report/document/document.h"
#include "report/json/writer.h"

/* Its parameters, its flops and its rate. False, with nothing said, unless the workload has exactly one. */
bool rl_report_network(RlReport *report, const RlResult *result);

/* Where the time goes, by groups of layers. */
void rl_report_layer_groups(RlReport *report, const RlResult *result, size_t limit);

/* The field `network` of a result, where it has one. */
void rl_json_network(RlJson *json, const RlResult *result);

/* A step's figures, of which those of an unknown operator, and counts that a profile lacks, are NAN. */
RlStepPrediction rl_step_as_stated(const RlStep *step, const RlStepPrediction *predicted);

/* For records: whether any case has unknown operators, and a cell that names those of one. */
bool rl_study_has_unknown(const RlStudy *study);
void rl_table_unknown(RlTable *table, const RlResult *result);

/* Two cells: a part of the result's time, and its share. */
void rl_table_time_and_share(RlTable *table, double seconds, const RlResult *result, bool is_unknown);

/* Says so where the times are in fp32 only because the file is. For pages that give no advice. */
void rl_report_network_precision(RlReport *report, const RlResult *result);
