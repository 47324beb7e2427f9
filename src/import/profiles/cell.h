/* From the titles, units and numbers in a profiler's cells to metrics. */
#pragma once

#include "import/number.h"
#include "import/profiles/profiler.h"

/* How one title gives a metric. */
typedef struct {
    const char *title;
    RlProfilerMetric metric;
    double scale;
    RlAliasMode mode;
    const char *implied_unit; /* or NULL */
    char unit[32];            /* the last that came with it */
    double unit_value;        /* of `unit` in base units, or 0 until one is read */
} RlCellRule;

typedef struct {
    const RlProfiler *profiler;
    const RlSource *source;
    RlNumberStyle style;
    char start_unit[8]; /* of RL_COLUMN_ROUNDED_START, from the row of units */
    GHashTable *rules;  /* RlCellRule by title as met, NULL for one that does not matter */
} RlCellReader;

void rl_cell_reader_init(RlCellReader *reader, const RlProfiler *profiler, const RlSource *source);
void rl_cell_reader_clear(RlCellReader *reader);

/* NULL for a metric that does not matter. */
RlCellRule *rl_cell_rule(RlCellReader *reader, const char *title);

/* Puts a cell's value into `launch`, unless it says that there is none. A unit in the cell overrides `unit`. */
bool rl_cell_read(RlCellReader *reader, RlCellRule *rule, const char *cell, const char *unit, RlProfiledLaunch *launch,
                  GError **error);

/* Sets the launch's count, shape, compute capability, start and duration from those columns. */
bool rl_cell_read_launch(RlCellReader *reader, const RlCells cells, RlProfiledLaunch *launch, GError **error);
