/* Why times differ: the factors of comparisons, and the specifications behind them. */
#pragma once

#include "models/explain/comparison.h"
#include "report/json.h"
#include "report/table.h"

/* The weightiest factor on the side of the ratio, or NULL where none is worth naming. */
const RlFactor *rl_main_factor(const RlComparison *comparison);

/* A row for each cause, and a column with that heading for each comparison. */
void rl_report_causes(RlReport *report, const char *title, const RlComparison *comparisons, const char *const *headings,
                      size_t count);

#define RL_FLOPS_MATTER (1U << RL_CAUSE_COUNT)

/* The mask of the causes that move any of the ratios; with that bit, if they do so through the peaks. */
unsigned rl_causes_that_matter(const RlComparison *comparisons, size_t count);

/* The devices of `count` results side by side, marking the rows outside the mask `matter`. */
void rl_report_specifications(RlReport *report, const RlResult *results, size_t count, unsigned matter);

/* The same as the field "specifications". */
void rl_json_specifications(RlJson *json, const RlComparison *comparison);
