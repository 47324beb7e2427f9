/* Nsight Systems' `stats`: the GPU trace, and the summaries of kernels and of the copies' times and sizes. */
#include "import/profiles/profiler.h"

#include <math.h>

static const RlAlias aliases[] = {
    {"duration", "gpu__time_duration.sum", 1, RL_ALIAS_EXACT},
    {"total time", "gpu__time_duration.sum", 1, RL_ALIAS_TOTAL},
    {"grd?", "launch__grid_size", 1, RL_ALIAS_FACTOR},
    {"blk?", "launch__block_size", 1, RL_ALIAS_FACTOR},
    {"reg/trd", "launch__registers_per_thread", 1, RL_ALIAS_EXACT},
    {"stcsmem", "launch__shared_mem_per_block_static", 1, RL_ALIAS_EXACT},
    {"dymsmem", "launch__shared_mem_per_block_dynamic", 1, RL_ALIAS_EXACT},
    {"bytes", "copy__size", 1, RL_ALIAS_EXACT},
    {"total", "copy__size", 1, RL_ALIAS_TOTAL},
    {"throughput", "copy__rate", 1, RL_ALIAS_EXACT},
    {0},
};

/* Versions before 2021.2 leave some units to the report's heading. */
static const RlImpliedUnit implied_units[] = {{"total time", "ns"}, {"duration", "ns"}, {"total", "KiB"}, {0}};

/* Whatever unit follows it. */
static bool has(const RlCsvRow *row, const char *title)
{
    for (int column = 0; column < rl_csv_row_count(row); column++) {
        char bare[32];
        const char *cell = rl_csv_row_cell(row, column);
        g_strlcpy(bare, cell, MIN(strcspn(cell, "(") + 1, sizeof bare));
        if (rl_title_equal(bare, title))
            return true;
    }
    return false;
}

/* The summaries of API calls count "Calls", and those of NVTX name a "Range". */
static bool is_header(const RlCsvRow *row)
{
    if (has(row, "Total Time") || has(row, "Total"))
        return (has(row, "Operation") && (has(row, "Count") || has(row, "Operations") || has(row, "Instances"))) ||
               (has(row, "Name") && (has(row, "Instances") || has(row, "Operations")));
    return has(row, "Duration") && has(row, "Name") && has(row, "GrdX");
}

static bool is_other_header(const RlCsvRow *row)
{
    return has(row, "Total Time") || has(row, "Duration") || has(row, "PID") || has(row, "Virtual Address");
}

static void classify(const RlCells cells, RlProfiledLaunch *launch, GString *name)
{
    rl_cuda_classify(cells, launch, name->str);
    if (g_str_has_suffix(cells[RL_COLUMN_TYPE], "_API"))
        launch->meaning = RL_ROW_HOST_CALL;
}

/* Sizes are printed to a kilobyte, so a small copy's follows better from its rate. */
static void finish(RlMetricValues *metrics)
{
    const double size = metrics->at[RL_METRIC_COPY_RATE] * metrics->at[RL_METRIC_SECONDS];
    if (metrics->at[RL_METRIC_COPY_SIZE] == 0 && size > 0 && size < 1e3)
        rl_metrics_set(metrics, RL_METRIC_COPY_SIZE, round(size));
}

const RlProfiler rl_profiler_nsys = {
    .tool = "Nsight Systems",
    .advice = "Nsight Systems only times kernels, and `roofline profile -- PROGRAM` counts their work too",
    .is_header = is_header,
    .is_other_header = is_other_header,
    .titles =
        {
            [RL_COLUMN_KERNEL] = RL_TITLES("Name", "Operation"),
            [RL_COLUMN_DEVICE] = RL_TITLES("Device"),
            [RL_COLUMN_GRID] = RL_TITLES("GridXYZ"),
            [RL_COLUMN_BLOCK] = RL_TITLES("BlockXYZ"),
            [RL_COLUMN_LAUNCHES] = RL_TITLES("Instances", "Count", "Operations"),
            [RL_COLUMN_TYPE] = RL_TITLES("Category"),
            [RL_COLUMN_FROM] = RL_TITLES("SrcMemKd"),
            [RL_COLUMN_TO] = RL_TITLES("DstMemKd"),
            [RL_COLUMN_START] = RL_TITLES("Start (ns)", "Start (nsec)"),
        },
    .aliases = aliases,
    .implied_units = implied_units,
    .has_units_in_parentheses = true,
    .classify = classify,
    .finish = finish,
    .text = &rl_text_nsys,
};
