#include "plots/charts/details.h"

#include <math.h>

bool rl_panel_wants_details(const RlChart *chart, const RlPanel *panel)
{
    return chart->canvas.is_interactive && panel->details->len < RL_MAX_DETAILS;
}

static void add_detail(RlChart *chart, RlPanel *panel, RlChartDetail detail, const char *facts)
{
    g_autofree char *text = g_strconcat(rl_chart_text(chart, "%s", detail.text), "\n", facts, NULL);
    detail.text = g_string_chunk_insert(chart->strings, text);
    g_array_append_val(panel->details, detail);
}

void rl_panel_add_detail(RlChart *chart, RlPanel *panel, RlPoint mark, const void *subject, const char *name,
                         const char *facts)
{
    add_detail(chart, panel, (RlChartDetail){mark, mark, name, subject}, facts);
}

static const char *value_on(RlChart *chart, const RlAxis *axis, double value)
{
    if (axis->categories && axis->categories->len > 0)
        return axis->categories->pdata[CLAMP(lround(value), 0, (long)axis->categories->len - 1)];
    return rl_chart_text(chart, "%s%s", rl_chart_quantity(value, axis->dimension).text,
                         axis->suffix ? axis->suffix : "");
}

static const RlPanelRow *row_at(const RlPanel *panel, double y)
{
    return &g_array_index(panel->rows, RlPanelRow, CLAMP(lround(-y), 0, (long)panel->rows->len - 1));
}

/* On a logarithmic axis a bar's length is a factor, which its row states. */
static void describe_bar(RlChart *chart, RlPanel *panel, const RlSeries *series, RlPoint from, RlPoint to)
{
    const RlPanelRow *row = row_at(panel, (from.y + to.y) / 2);
    const char *length = panel->x.log && row->value ? row->value : value_on(chart, &panel->x, to.x - from.x);
    add_detail(chart, panel, (RlChartDetail){from, to, row->name, NULL},
               rl_chart_text(chart, "%s: %s", series->name, length));
}

static void describe_mark(RlChart *chart, RlPanel *panel, const RlSeries *series, RlPoint at)
{
    bool has_rows = panel->rows->len > 0;
    g_autofree char *facts = has_rows
                                 ? g_strdup_printf("%s: %s", series->name, value_on(chart, &panel->x, at.x))
                                 : g_strdup_printf("%s: %s\n%s: %s", panel->x.title, value_on(chart, &panel->x, at.x),
                                                   panel->y.title, value_on(chart, &panel->y, at.y));
    rl_panel_add_detail(chart, panel, at, NULL, has_rows ? row_at(panel, at.y)->name : series->name, facts);
}

static void describe_series(RlChart *chart, RlPanel *panel, const RlSeries *series)
{
    const RlPoint *points = (const RlPoint *)series->points->data;
    bool is_curve = series->kind == RL_SERIES_LINE && series->points->len > 2;
    for (guint i = 0; i < series->points->len && rl_panel_wants_details(chart, panel); i++) {
        if (series->kind == RL_SERIES_BARS && i % 2 && panel->rows->len > 0)
            describe_bar(chart, panel, series, points[i - 1], points[i]);
        else if ((is_curve || series->kind >= RL_SERIES_LINE_MARKS) && rl_panel_shows(panel, points[i]))
            describe_mark(chart, panel, series, points[i]);
    }
}

void rl_chart_complete_details(RlChart *chart)
{
    for (guint i = 0; i < chart->panels->len; i++) {
        RlPanel *panel = chart->panels->pdata[i];
        bool is_described = panel->details->len > 0;
        for (guint j = 0; !is_described && j < panel->series->len; j++)
            describe_series(chart, panel, panel->series->pdata[j]);
    }
}
