/* Where the time goes: a stacked bar for each case, by step, or by what bounds it where there is only one. */
#include "models/explain/words.h"
#include "plots/charts/kinds.h"
#include "plots/charts/names.h"
#include "plots/charts/phases.h"

#include <math.h>

/* Where the longest time is this many times the shortest, each bar shows shares of its own total. */
#define DISPARATE 25

/* The last bound, the links between GPUs, is drawn among the transfers. */
enum {
    DRAWN_BOUNDS = RL_BOUND_PEER
};
G_STATIC_ASSERT(DRAWN_BOUNDS + 2 == RL_BOUND_COUNT && (int)DRAWN_BOUNDS <= (int)RL_MAX_PENS);

/* `phases` is NULL to split by bound. */
static void split(const RlResult *result, const RlPhases *phases, double *parts)
{
    const RlWorkload *workload = result->subject->workload;
    for (size_t i = 0; i < RL_MAX_PENS; i++)
        parts[i] = !phases && i < DRAWN_BOUNDS ? result->prediction.by_bound[i] : 0;
    parts[RL_BOUND_TRANSFER] += phases ? 0 : result->prediction.by_bound[RL_BOUND_PEER];
    parts[RL_BOUND_CACHE] += phases ? 0 : result->prediction.by_bound[RL_BOUND_ATOMICS];
    for (size_t i = 0; phases && i < workload->step_count; i++)
        parts[rl_phases_find(phases, &workload->steps[i])] += result->steps[i].seconds;
}

/* Adds one part's bars, each from the end of its row so far. A part too small to see stays out of the legend. */
static void add_part(RlChart *chart, RlPanel *panel, const RlPlot *plot, const RlPhases *phases, size_t part,
                     double (*times)[RL_MAX_PENS], double *ends)
{
    const double half = 0.34;
    const char *name = phases ? phases->titles[part] : rl_bound_label(part);
    /* DRAM, the commonest bound, takes the first colour. */
    RlPen pen = rl_pen_fill(phases || part > RL_BOUND_DRAM ? part : RL_BOUND_DRAM - part);
    RlSeries *bars = rl_panel_add_series(panel, RL_SERIES_BARS, name, pen);
    double largest = 0;
    for (size_t row = 0; row < rl_study_count(plot->study); row++) {
        const double *parts = times[row];
        if (parts[part] <= 0)
            continue;
        double percent = 100 * parts[part] / plot->results[row].prediction.seconds;
        RlPoint from = {ends[row], -(double)row - half};
        ends[row] += panel->x.suffix ? percent : parts[part];
        RlPoint to = {ends[row], -(double)row + half};
        rl_series_add_pair(bars, from, to);
        rl_axis_cover(&panel->x, to.x);
        rl_panel_add_label(
            panel, (RlLabel){RL_LABEL_INSIDE, rl_chart_text(chart, "%.0f%%", percent), pen, .anchors = {from, to}});
        largest = fmax(largest, percent);
    }
    if (largest >= 0.3)
        rl_chart_add_legend(chart, RL_LEGEND_SERIES, name, pen);
}

static void add_measured(RlChart *chart, RlPanel *panel, const RlPlot *plot)
{
    RlPen pen = {.colour = RL_INK, .marker = RL_MARKER_DIAMOND, .radius = 2.2, .hollow = true};
    RlSeries *marks = rl_panel_add_series(panel, RL_SERIES_MARKS, "Measured", pen);
    for (size_t row = 0; row < rl_study_count(plot->study); row++) {
        const RlResult *result = &plot->results[row];
        /* A profile's bar on its own device is the measured time already. */
        if (rl_result_is_recorded(result) && !panel->x.suffix)
            panel->x.title = "Time";
        if (rl_result_is_recorded(result) || result->measured <= 0 || result->prediction.seconds <= 0)
            continue;
        double x = panel->x.suffix ? 100 * result->measured / result->prediction.seconds : result->measured;
        rl_series_add(marks, (RlPoint){x, -(double)row});
        rl_axis_cover(&panel->x, x * 1.04);
        RlPanelRow *named = &g_array_index(panel->rows, RlPanelRow, row);
        named->value =
            rl_chart_text(chart, "%s (%s)", named->value, rl_chart_quantity(result->measured, RL_SECONDS).text);
    }
    if (marks->points->len == 0)
        return;
    rl_chart_add_legend(chart, RL_LEGEND_SYMBOLS, "measured (in brackets)", pen);
    panel->x.title = panel->x.suffix ? panel->x.title : "Time";
}

static bool fill(RlChart *chart, const RlPlot *plot, GError **error)
{
    size_t count = rl_study_count(plot->study);
    if (!rl_plot_check_count(count, RL_MAX_ROWS, "bars", error))
        return false;
    RlPanel *panel = rl_chart_add_panel(chart);
    double shortest = INFINITY, longest = 0;
    bool by_step = false;
    for (size_t row = 0; row < count; row++) {
        double seconds = plot->results[row].prediction.seconds;
        rl_panel_add_row(panel, rl_plot_case_name(chart, plot->study, row),
                         rl_chart_text(chart, "%s", rl_chart_quantity(seconds, RL_SECONDS).text));
        shortest = fmin(shortest, seconds);
        longest = fmax(longest, seconds);
        by_step |= plot->results[row].subject->workload->step_count > 1;
    }
    bool shares = longest > DISPARATE * shortest;
    panel->height = count > 8 ? 1 : 1.4;
    panel->x.title = shares ? "Share of the predicted time" : "Predicted time";
    panel->x.dimension = shares ? RL_NUMBER : RL_SECONDS;
    panel->x.suffix = shares ? "%" : NULL;
    rl_axis_cover(&panel->x, 0);

    g_auto(RlPhases) phases = rl_phases_of(chart, plot);
    double times[RL_MAX_ROWS][RL_MAX_PENS], ends[RL_MAX_ROWS] = {0};
    for (size_t row = 0; row < count; row++)
        split(&plot->results[row], by_step ? &phases : NULL, times[row]);
    for (size_t part = 0; part < (by_step ? phases.count : DRAWN_BOUNDS); part++)
        add_part(chart, panel, plot, by_step ? &phases : NULL, part, times, ends);
    add_measured(chart, panel, plot);
    rl_axis_pad(&panel->x, 0, 0);
    if (!rl_plot_apply_ranges(plot, panel, error))
        return false;
    rl_chart_note_cut_off(chart, panel);
    return true;
}

const RlChartKind rl_chart_breakdown = {"breakdown", "Breakdown of the time", RL_WORKLOAD_NEEDED, fill};
