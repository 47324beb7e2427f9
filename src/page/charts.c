#include "page/charts.h"

#include "models/explain/comparison.h"
#include "plots/charts/kinds.h"
#include "plots/gnuplot/web.h"

enum {
    FEWEST_MEASURED = 5, /* for an accuracy chart */
    MOST_RATIOS = 3,
    MOST_BARS = 24,
};

/* The charts of one page. Each is there twice: for a wide screen, then for a narrow one. */
typedef struct {
    RlGnuplot *gnuplot;
    GPtrArray *charts; /* RlChart */
} Sheet;

static Sheet sheet_new(const RlContext *context)
{
    return (Sheet){rl_gnuplot_start(context), g_ptr_array_new_with_free_func((GDestroyNotify)rl_chart_free)};
}

static void sheet_clear(Sheet *sheet)
{
    rl_gnuplot_free(sheet->gnuplot);
    g_ptr_array_unref(sheet->charts);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Sheet, sheet_clear)

static bool add_chart(Sheet *sheet, const RlPlot *plot, const RlChartKind *kind, GError **error)
{
    const RlCanvas wide_canvas = rl_canvas_for_web(true), narrow_canvas = rl_canvas_for_web(false);
    g_autoptr(RlChart) wide = rl_plot_chart(plot, kind, &wide_canvas, error);
    RlChart *narrow = wide ? rl_plot_chart(plot, kind, &narrow_canvas, error) : NULL;
    if (!narrow)
        return false;
    g_ptr_array_add(sheet->charts, g_steal_pointer(&wide));
    g_ptr_array_add(sheet->charts, narrow);
    return true;
}

/* The result borrows from `drawn`, and from `spots`, which this fills. */
static RlWebPicture drawing_of(const RlWebDrawing *drawn, GArray *spots)
{
    for (guint i = 0; i < drawn->details->len; i++) {
        const RlChartDetail *detail = &g_array_index(drawn->details, RlChartDetail, i);
        const RlPictureSpot spot = {
            detail->from.x, detail->from.y, detail->to.x - detail->from.x, detail->to.y - detail->from.y,
            detail->text,   detail->subject};
        g_array_append_val(spots, spot);
    }
    return (RlWebPicture){drawn->markup, drawn->size.x, drawn->size.y, (const RlPictureSpot *)spots->data, spots->len};
}

static bool draw_figures(RlReport *report, const Sheet *sheet, GError **error)
{
    g_autoptr(GArray) drawings = rl_draw_for_web(sheet->gnuplot, sheet->charts, error);
    for (guint i = 0; drawings && i < drawings->len; i += 2) {
        g_autoptr(GArray) wide = g_array_new(FALSE, FALSE, sizeof(RlPictureSpot));
        g_autoptr(GArray) narrow = g_array_new(FALSE, FALSE, sizeof(RlPictureSpot));
        const RlPicture picture = {.wide = drawing_of(&g_array_index(drawings, RlWebDrawing, i), wide),
                                   .narrow = drawing_of(&g_array_index(drawings, RlWebDrawing, i + 1), narrow)};
        rl_report_figure(report, picture, ((const RlChart *)sheet->charts->pdata[i])->caption);
    }
    return drawings != NULL;
}

/* For a page that is of use without them. */
static void add_figures(RlReport *report, const Sheet *sheet)
{
    g_autoptr(GError) failure = NULL;
    if (sheet->charts->len > 0 && !draw_figures(report, sheet, &failure))
        rl_report_say(report, RL_TONE_WARNING, "There is no chart, because %s", failure->message);
}

bool rl_page_add_chart(RlReport *report, const RlPlot *plot, const RlChartKind *kind, GError **error)
{
    g_auto(Sheet) sheet = sheet_new(plot->study->devices[0].device->context);
    if (!add_chart(&sheet, plot, kind, error))
        return false;
    rl_report_about(report, (RlTopic){RL_TOPIC_CHART, .study = plot->study});
    return draw_figures(report, &sheet, error);
}

/* Below, a chart that does not suit, such as one with too many devices, is simply left out. */

static void draw_devices(RlReport *report, const GPtrArray *devices)
{
    if (!devices || devices->len == 0 || devices->len > RL_MAX_PENS)
        return;
    RlCase cases[RL_MAX_PENS];
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < devices->len; i++) {
        const RlDevice *device = devices->pdata[i];
        g_ptr_array_add(names, device->what_ifs ? g_strdup_printf("%s (%s)", device->name, device->what_ifs)
                                                : g_strdup(device->name));
        cases[i] = (RlCase){.device = device, .device_label = device->id, .device_name = names->pdata[i]};
    }
    const RlStudy study = {.variant_count = 1, .device_count = devices->len, .devices = cases};
    const RlChartKind *const kinds[] = {&rl_chart_roofline, &rl_chart_memory, &rl_chart_patterns};
    g_auto(Sheet) sheet = sheet_new(cases[0].device->context);
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++)
        add_chart(&sheet, &(RlPlot){.study = &study}, kinds[i], NULL);
    add_figures(report, &sheet);
}

static void draw_ranking(RlReport *report, const RlStandings *standings)
{
    const RlResult *best = standings->rows->len > 0 ? rl_standings_at(standings, 0)->result : NULL;
    if (!best)
        return;
    g_auto(Sheet) sheet = sheet_new(best->subject->device->context);
    add_chart(&sheet, &(RlPlot){.standings = standings}, &rl_chart_energy, NULL);
    add_figures(report, &sheet);
}

/* A large study keeps only its totals. */
static bool has_steps(const RlPlot *plot)
{
    for (size_t i = 0; i < rl_study_count(plot->study); i++)
        if (!plot->results[i].steps || plot->results[i].subject->workload->step_count == 0)
            return false;
    return true;
}

static void draw_results(RlReport *report, const RlTopic *topic)
{
    const RlStudy *study = topic->study;
    const RlPlot plot = {.study = study, .results = topic->results};
    size_t count = rl_study_count(study);
    g_auto(Sheet) sheet = sheet_new(study->devices[0].device->context);
    bool is_swept = study->variant_count > 2 && add_chart(&sheet, &plot, &rl_chart_sweep, NULL);
    if (count > 0 && has_steps(&plot)) {
        const RlWorkload *workload = study->cases[0].workload;
        if (topic->kind == RL_TOPIC_COMPARISON && !is_swept && rl_study_comparison_count(study) <= MOST_RATIOS)
            add_chart(&sheet, &plot, &rl_chart_ratio, NULL);
        if (rl_results_accuracy(plot.results, count).count >= FEWEST_MEASURED && !workload->profiled_on)
            add_chart(&sheet, &plot, &rl_chart_accuracy, NULL);
        bool has_flops = false;
        for (size_t i = 0; i < count; i++)
            has_flops |= plot.results[i].prediction.flops > 0;
        if (has_flops)
            add_chart(&sheet, &plot, &rl_chart_roofline, NULL);
        if (count <= MOST_BARS && (count > 1 || workload->step_count > 1 || !has_flops))
            add_chart(&sheet, &plot, &rl_chart_breakdown, NULL);
    }
    add_figures(report, &sheet);
}

void rl_page_add_charts(RlReport *report, const RlTopic *topic)
{
    if (topic->kind == RL_TOPIC_DEVICES)
        draw_devices(report, topic->devices);
    else if (topic->kind == RL_TOPIC_RANKING)
        draw_ranking(report, topic->standings);
    else if (topic->kind != RL_TOPIC_CHART)
        draw_results(report, topic);
}
