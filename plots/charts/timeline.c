/* One pass of a workload over the copy engines and the compute units: a panel for each case. */
#include "models/explain/findings.h"
#include "plots/charts/kinds.h"
#include "plots/charts/names.h"
#include "plots/charts/phases.h"

#include <math.h>

enum {
    MAX_EDGED = 200, /* spans that fit across the chart; narrower ones get no white edges, which would hide them */
    SLOTS = 1000,    /* the resolution across the chart: no span is narrower, and among many spans no gap is */
};

/* From the top down. */
static const RlEngine engines[RL_ENGINE_COUNT] = {RL_ENGINE_HOST, RL_ENGINE_UPLOAD, RL_ENGINE_COMPUTE,
                                                  RL_ENGINE_DOWNLOAD};

/* Adds a row for each engine that is used, and gives its y. */
static void add_rows(RlPanel *panel, const RlWorkload *workload, const GArray *spans, double *rows)
{
    const char *names[RL_ENGINE_COUNT] = {[RL_ENGINE_HOST] = "Host",
                                          [RL_ENGINE_COMPUTE] = "Kernels",
                                          [RL_ENGINE_UPLOAD] = "Uploads",
                                          [RL_ENGINE_DOWNLOAD] = "Downloads"};
    bool used[RL_ENGINE_COUNT] = {[RL_ENGINE_COMPUTE] = spans->len == 0};
    for (guint i = 0; i < spans->len; i++) {
        const RlSpan *span = &g_array_index(spans, RlSpan, i);
        used[span->engine] = true;
        if (span->engine == RL_ENGINE_UPLOAD && workload->steps[span->step].kind->role == RL_ROLE_DOWNLOAD)
            names[RL_ENGINE_UPLOAD] = "Copies";
    }
    for (size_t i = 0; i < RL_ENGINE_COUNT; i++)
        if (used[engines[i]])
            rows[engines[i]] = rl_panel_add_row(panel, names[engines[i]], NULL);
}

static int count_streams(const GArray *spans)
{
    int count = 1;
    for (guint i = 0; i < spans->len; i++)
        count = MAX(count, g_array_index(spans, RlSpan, i).stream + 1);
    return count;
}

static void add_spans(RlChart *chart, RlPanel *panel, const RlPhases *phases, const RlWorkload *workload,
                      const GArray *spans)
{
    const double half = 0.42;
    double rows[RL_ENGINE_COUNT] = {0};
    add_rows(panel, workload, spans, rows);
    double shortest = INFINITY;
    for (guint i = 0; i < spans->len; i++) {
        const RlSpan *span = &g_array_index(spans, RlSpan, i);
        rl_axis_cover(&panel->x, span->end);
        shortest = fmin(shortest, span->end - span->start);
    }
    bool edged = shortest > panel->x.high / MAX_EDGED;
    RlSeries *bars[RL_MAX_PENS] = {0};
    for (size_t phase = 0; phase < phases->count; phase++) {
        bars[phase] = rl_panel_add_series(panel, RL_SERIES_BARS, phases->titles[phase], rl_pen_fill(phase));
        bars[phase]->pen.width = edged ? 0.3 : 0;
    }
    bool several_streams = count_streams(spans) > 1;
    for (guint i = 0; i < spans->len; i++) {
        const RlSpan *span = &g_array_index(spans, RlSpan, i);
        RlSeries *series = bars[rl_phases_find(phases, &workload->steps[span->step])];
        RlPoint from = {span->start, rows[span->engine] - half},
                to = {fmax(span->end, span->start + panel->x.high / SLOTS), rows[span->engine] + half};
        RlPoint *last =
            series->points->len > 0 ? &g_array_index(series->points, RlPoint, series->points->len - 1) : NULL;
        if (spans->len > SLOTS && last && last->y == to.y && fabs(from.x - last->x) < panel->x.high / SLOTS)
            last->x = fmax(last->x, to.x);
        else
            rl_series_add_pair(series, from, to);
        if (several_streams && span->engine != RL_ENGINE_HOST && spans->len <= MAX_EDGED)
            rl_panel_add_label(panel, (RlLabel){RL_LABEL_INSIDE, rl_chart_text(chart, "%d", span->stream + 1),
                                                series->pen, .anchors = {from, to}});
    }
}

/* The engine schedules a group's first two runs, and lets the second stand for all that follow. */
static bool has_merged_runs(const RlResult *result, const RlGroup *groups, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (rl_result_runs_group(result, &groups[i]) &&
            (groups[i].count > 2 || has_merged_runs(result, groups[i].groups, groups[i].group_count)))
            return true;
    return false;
}

static bool fill(RlChart *chart, const RlPlot *plot, GError **error)
{
    size_t count = rl_study_count(plot->study);
    if (!rl_plot_check_count(count, RL_MAX_PANELS, "timelines", error))
        return false;
    g_auto(RlPhases) phases = rl_phases_of(chart, plot);
    for (size_t phase = 0; phase < phases.count; phase++)
        rl_chart_add_legend(chart, RL_LEGEND_SERIES, phases.titles[phase], rl_pen_fill(phase));
    bool merges_runs = false;
    for (size_t i = 0; i < count; i++) {
        const RlCase *subject = plot->results[i].subject;
        g_autoptr(GArray) spans = g_array_new(FALSE, FALSE, sizeof(RlSpan));
        RlPrediction prediction;
        if (!rl_predict(subject->workload, &subject->device->machine, &prediction, &(RlDetail){.timeline = spans},
                        error))
            return false;
        merges_runs |= has_merged_runs(&plot->results[i], subject->workload->groups, subject->workload->group_count);
        RlPanel *panel = rl_chart_add_panel(chart);
        panel->x.title = "Predicted time";
        panel->x.dimension = RL_SECONDS;
        rl_axis_cover(&panel->x, 0);
        add_spans(chart, panel, &phases, subject->workload, spans);
        rl_axis_pad(&panel->x, 0, 0.005);
        const char *streams =
            count_streams(spans) > 1 ? rl_chart_text(chart, " on %d streams", count_streams(spans)) : "";
        panel->title = rl_chart_text(chart, "%s: %s%s%s", rl_plot_case_name(chart, plot->study, i),
                                     rl_chart_quantity(prediction.seconds / subject->workload->repeat, RL_SECONDS).text,
                                     subject->workload->repeat > 1 ? " a pass" : "", streams);
    }
    if (merges_runs)
        rl_chart_add_note(chart, "A repeated group shows its first run, then all the others summed by step");
    return rl_plot_share_x(chart, plot, error);
}

const RlChartKind rl_chart_timeline = {"timeline", "Predicted timeline of one pass", RL_WORKLOAD_NEEDED, fill};
