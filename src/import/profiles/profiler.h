/* A profiler's CSV. A table has a row for each launch and a column for each metric, or a row for each of both. */
#pragma once

#include "import/profiles/run.h"
#include "import/profiles/text.h"
#include "import/row.h"

typedef enum {
    RL_COLUMN_ID,
    RL_COLUMN_PROCESS,
    RL_COLUMN_KERNEL,
    RL_COLUMN_DEVICE,
    RL_COLUMN_GRID,
    RL_COLUMN_BLOCK, /* the last of those that tell launches apart */
    RL_COLUMN_PROGRAM,
    RL_COLUMN_GPU_NAME,
    RL_COLUMN_CAPABILITY,
    RL_COLUMN_LAUNCHES,
    RL_COLUMN_TYPE,
    RL_COLUMN_FROM,
    RL_COLUMN_TO,
    RL_COLUMN_START, /* these two in nanoseconds */
    RL_COLUMN_END,
    RL_COLUMN_ROUNDED_START, /* in the unit that the cell or the row of units gives */
    RL_COLUMN_STREAM,        /* of such a start */
    RL_COLUMN_METRIC,
    RL_COLUMN_UNIT,
    RL_COLUMN_VALUE,
    RL_COLUMN_COUNT,
} RlProfilerColumn;

typedef enum {
    RL_ALIAS_EXACT,    /* the metric's own name, which wins */
    RL_ALIAS_FALLBACK, /* used only where the metric has no value yet */
    RL_ALIAS_TERM,     /* added to the metric */
    RL_ALIAS_FACTOR,   /* multiplied into it */
    RL_ALIAS_TOTAL,    /* its sum over the row's launches */
} RlAliasMode;

/* Another title for a metric. */
typedef struct {
    const char *title; /* in lower case */
    const char *metric;
    double scale;
    RlAliasMode mode;
} RlAlias;

/* The unit of a metric for which the table gives none. */
typedef struct {
    const char *title; /* as in an alias */
    const char *unit;
} RlImpliedUnit;

/* The cells of a row, by RlProfilerColumn; "" for a column that the table lacks. */
typedef const char *RlCells[RL_COLUMN_COUNT];

/* What a line of the profiler's own, between its tables, says. */
typedef struct {
    bool ends_table;     /* if not, the rest means nothing */
    bool skips_next;     /* what follows holds no kernels */
    bool starts_run;     /* what follows is another run of a program */
    const char *command; /* that the next tables profile, within the line; or NULL */
} RlHeading;

struct RlProfiler {
    const char *tool;
    const char *advice; /* how to collect flops, bytes and times */
    bool (*is_header)(const RlCsvRow *row);
    const char *const *titles[RL_COLUMN_COUNT];
    const RlAlias *aliases; /* ends in one without a title */
    bool binary_units;
    bool has_units_in_parentheses; /* in its titles, where the others have square brackets */
    /* Each may be NULL. */
    const RlImpliedUnit *implied_units;           /* ends in one without a title */
    bool (*is_other_header)(const RlCsvRow *row); /* of a table that holds no kernels or copies */
    RlHeading (*read_heading)(const char *line);  /* one that starts with "=" */
    void (*classify)(const RlCells cells, RlProfiledLaunch *launch, GString *name);
    void (*finish)(RlMetricValues *metrics); /* of a launch, once all are read */
    const RlTextForm *text;
};

/* Tells copies from kernels by the names that NVIDIA's tools give them, such as "[CUDA memcpy HtoD]". */
void rl_cuda_classify(const RlCells cells, RlProfiledLaunch *launch, const char *name);

/* Adds a run for each GPU in each kind of table. */
bool rl_profiler_read(const RlProfiler *profiler, RlImport *import, RlSource *source, GError **error);

/* The same for the profiler's `text`. */
bool rl_profiler_read_text(const RlProfiler *profiler, RlImport *import, RlSource *source, GError **error);
