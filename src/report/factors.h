/* The table of the factors that multiply to a ratio. */
#pragma once

#include "models/explain/comparison.h"
#include "report/document/document.h"

/* Within this factor two predictions are "about the same": the model cannot tell them apart. */
#define RL_SAME_TIME 1.05

enum {
    RL_MOST_SIDE_BY_SIDE = 5, /* devices that a table has columns for */
};

/* In log time. A smaller factor joins "other causes". */
#define RL_VISIBLE_FACTOR 0.015

/* A column with that heading for each comparison. Where one roof limits them all, it leads. */
void rl_report_factors(RlReport *report, const char *title, const RlComparison *comparisons,
                       const char *const *headings, size_t count);
