#include "api/commands/drawing.h"
#include "api/commands/study.h"
#include "api/results.h"
#include "core/names.h"
#include "report/paper.h"

typedef struct {
    RlRequest *request;
    GArray *results;
    RlDrawing drawing;
} Plotting;

static void clear(void *state)
{
    Plotting *plotting = state;
    rl_drawing_clear(&plotting->drawing);
    g_clear_pointer(&plotting->results, g_array_unref);
    g_clear_pointer(&plotting->request, rl_request_free);
}

static bool check_format(RlOutputFormat format, GError **error)
{
    return rl_format_shows_figures(format) ||
           rl_fail(error, RL_ERROR_USAGE, "%s cannot hold a chart; `roofline analyze --format %s` gives the numbers",
                   rl_format_names[format], rl_format_names[format]);
}

static bool check_options(const RooflineQuery *options, const RlChartKind *kind, GError **error)
{
    const char *misplaced = rl_query_has(options, "roofs") ? "roofs" : "points";
    if (rl_query_has(options, misplaced) && kind != &rl_chart_roofline)
        return rl_fail(error, RL_ERROR_USAGE, "--%s is for the roofline chart", misplaced);
    return !rl_query_has(options, "metric") || kind == &rl_chart_sweep ||
           rl_fail(error, RL_ERROR_USAGE, "--metric is for --chart sweep");
}

static bool read_options(const RlInquiry *inquiry, RlDrawing *drawing, GError **error)
{
    const RooflineQuery *options = inquiry->options;
    const char *chart = rl_query_value(options, "chart"), *metric_name = rl_query_value(options, "metric");
    const RlChartKind *kind = chart ? rl_chart_kind_find(chart, error) : &rl_chart_roofline;
    if (!kind)
        return false;
    int metric =
        rl_name_choose("metric", metric_name ? metric_name : "time", rl_sweep_metric_names, RL_ERROR_USAGE, error);
    const char *points_name = rl_query_value(options, "points");
    int points =
        points_name && metric >= 0 ? rl_name_choose("points", points_name, rl_points_names, RL_ERROR_USAGE, error) : 0;
    if (metric < 0 || points < 0 || !check_options(options, kind, error) ||
        !rl_drawing_init(drawing, inquiry, kind, error))
        return false;
    drawing->plot = (RlPlot){
        .title = rl_query_value(options, "title"),
        .x_range = rl_query_value(options, "x-range"),
        .y_range = rl_query_value(options, "y-range"),
        .roofs = rl_query_value(options, "roofs"),
        .points = points_name ? RL_POINTS_MEASURED + points : RL_POINTS_USUAL,
        .metric = metric,
    };
    return true;
}

static bool work(RlInquiry *inquiry, void *state, GError **error)
{
    Plotting *plotting = state;
    RlDrawing *drawing = &plotting->drawing;
    plotting->request = rl_inquiry_request(inquiry, (RlRequestParams){.workload_is_optional = true}, error);
    if (!plotting->request || !check_format(inquiry->style.format, error) || !read_options(inquiry, drawing, error))
        return false;
    rl_drawing_prepare(drawing);
    plotting->results =
        (drawing->kind == &rl_chart_sweep ? rl_request_totals : rl_request_results)(plotting->request, error);
    if (!plotting->results)
        return false;
    drawing->plot.study = &plotting->request->study;
    drawing->plot.results = (const RlResult *)plotting->results->data;
    /* A file is printed as a figure only where a format is asked for. */
    inquiry->is_silent = drawing->path && !rl_query_has(inquiry->options, "format");
    return rl_drawing_save(drawing, error);
}

static bool report_chart(void *state, RlStyle style, RlReport *report, GError **error)
{
    RlDrawing *drawing = &((Plotting *)state)->drawing;
    if (!check_format(style.format, error) || !rl_drawing_report(drawing, style, report, error))
        return false;
    const RlAnalysis analysis = {.study = drawing->plot.study, .results = drawing->plot.results};
    if (style.format == RL_FORMAT_LATEX && drawing->kind == &rl_chart_roofline && rl_analysis_fits_paper(&analysis) &&
        rl_study_is_of_kernels(analysis.study))
        rl_report_paper_table(report, &analysis);
    return true;
}

static GString *draw_svg(void *state, GError **error)
{
    return rl_drawing_svg(&((Plotting *)state)->drawing, error);
}

RooflineAnswer *roofline_plot(const RooflineContext *context, const RooflineQuery *query, RooflineError **error)
{
    static const RlAnswerer answerer = {
        RL_STUDY_OPTIONS " measured= output= chart= size= title= x-range= y-range= roofs= points= metric=",
        sizeof(Plotting),
        work,
        .chart = report_chart,
        .svg = draw_svg,
        .clear = clear,
    };
    return rl_answer_new(&answerer, context, query, error);
}
