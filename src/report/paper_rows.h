/* What the table for a paper holds, before it gets its columns and units. */
#pragma once

#include "models/explain/fit.h"
#include "report/analysis.h"

/* A row on one side. A side is a group of columns: a device or, of several profiles, one of them on a device. */
typedef struct {
    double measured, predicted; /* seconds; here and below, 0 is unknown */
    double flops, floor;
    RlFit fit;
    bool is_present; /* one profile may lack another's kernel */
} RlPaperFigures;

typedef struct {
    char *name;
    double intensities[RL_LEVEL_COUNT];
    RlPaperFigures *sides;
    bool is_total;
} RlPaperRow;

static inline double rl_paper_seconds(const RlPaperFigures *figures)
{
    return figures->measured > 0 ? figures->measured : figures->predicted;
}

/* The RlResult of each side where a few profiles stand side by side; else NULL. */
GPtrArray *rl_paper_profile_sides(const RlAnalysis *analysis);

/* RlPaperRow. The sides are `profiles`, from the function above, or the devices where that is NULL. */
GArray *rl_paper_rows(const RlAnalysis *analysis, const GPtrArray *profiles);
