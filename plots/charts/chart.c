#include "plots/charts/chart.h"

#include "core/escape.h"

#include <math.h>
#include <string.h>

/* After Okabe and Ito's palette, with its pale colours darkened enough to carry text. */
static const guint32 line_colours[RL_MAX_PENS] = {0x0067a8, 0xd05500, 0x008a63, 0xa84d8b,
                                                  0x1a1a1a, 0xa87400, 0x3a93c4, 0x707070};

RlPen rl_pen_line(size_t index)
{
    return (RlPen){.colour = line_colours[index % RL_MAX_PENS], .width = 1.1, .dash = index % RL_DASH_COUNT};
}

RlPen rl_pen_marks(size_t index, bool hollow)
{
    return (RlPen){.colour = line_colours[index % RL_MAX_PENS],
                   .marker = RL_MARKER_CIRCLE + index % (RL_MARKER_COUNT - 1),
                   .radius = 2.2,
                   .hollow = hollow};
}

RlPen rl_pen_fill(size_t index)
{
    static const RlPen fills[RL_MAX_PENS] = {
        {.colour = 0x0067a8, .dark = true}, {.colour = 0xf2b441},
        {.colour = 0x1fa37e, .dark = true}, {.colour = 0xc5e3f6},
        {.colour = 0x5c2200, .dark = true}, {.colour = 0xd68fb8},
        {.colour = 0x404040, .dark = true}, {.colour = 0xcccccc},
    };
    RlPen pen = fills[index % RL_MAX_PENS];
    pen.fills = true;
    return pen;
}

RlPen rl_pen_guide(RlDash dash)
{
    return (RlPen){.colour = RL_INK_GUIDE, .width = 0.5, .dash = dash};
}

static void free_series(void *data)
{
    RlSeries *series = data;
    g_array_unref(series->points);
    g_free(series);
}

static void free_panel(void *data)
{
    RlPanel *panel = data;
    g_ptr_array_unref(panel->x.categories);
    g_array_unref(panel->rows);
    g_ptr_array_unref(panel->series);
    g_array_unref(panel->labels);
    g_array_unref(panel->details);
    g_free(panel);
}

RlChart *rl_chart_new(const RlCanvas *canvas)
{
    RlChart *chart = g_new0(RlChart, 1);
    chart->canvas = *canvas;
    chart->panels = g_ptr_array_new_with_free_func(free_panel);
    chart->legend = g_array_new(FALSE, FALSE, sizeof(RlLegendEntry));
    chart->notes = g_ptr_array_new();
    chart->strings = g_string_chunk_new(4096);
    return chart;
}

void rl_chart_free(RlChart *chart)
{
    g_ptr_array_unref(chart->panels);
    g_array_unref(chart->legend);
    g_ptr_array_unref(chart->notes);
    g_string_chunk_free(chart->strings);
    g_free(chart);
}

const char *rl_chart_text(RlChart *chart, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *raw = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *visible = rl_escape_controls(raw, "");
    return g_string_chunk_insert_const(chart->strings, visible);
}

RlText rl_chart_quantity(double value, RlDimension dimension)
{
    RlText text = rl_format(value, dimension);
    char *micro = strstr(text.text, " us");
    if (micro)
        g_strlcpy(micro, " µs", sizeof text.text - (micro - text.text));
    return text;
}

RlPanel *rl_chart_add_panel(RlChart *chart)
{
    RlPanel *panel = g_new0(RlPanel, 1);
    panel->x = panel->y = (RlAxis){.low = INFINITY, .high = -INFINITY};
    panel->x.categories = g_ptr_array_new();
    panel->height = 1;
    panel->rows = g_array_new(FALSE, FALSE, sizeof(RlPanelRow));
    panel->series = g_ptr_array_new_with_free_func(free_series);
    panel->labels = g_array_new(FALSE, FALSE, sizeof(RlLabel));
    panel->details = g_array_new(FALSE, FALSE, sizeof(RlChartDetail));
    g_ptr_array_add(chart->panels, panel);
    return panel;
}

void rl_chart_add_legend(RlChart *chart, RlLegendGroup group, const char *text, RlPen pen)
{
    g_array_append_vals(chart->legend, &(RlLegendEntry){group, text, pen}, 1);
}

void rl_chart_add_note(RlChart *chart, const char *text)
{
    g_ptr_array_add(chart->notes, (char *)text);
}

RlSeries *rl_panel_add_series(RlPanel *panel, RlSeriesKind kind, const char *name, RlPen pen)
{
    RlSeries *series = g_new(RlSeries, 1);
    *series = (RlSeries){kind, name, pen, .points = g_array_new(FALSE, FALSE, sizeof(RlPoint))};
    guint place = panel->series->len;
    while (place > 0 && ((RlSeries *)panel->series->pdata[place - 1])->kind > kind)
        place--;
    g_ptr_array_insert(panel->series, (int)place, series);
    return series;
}

void rl_panel_add_label(RlPanel *panel, RlLabel label)
{
    g_array_append_val(panel->labels, label);
}

double rl_panel_add_row(RlPanel *panel, const char *name, const char *value)
{
    double y = -(double)panel->rows->len;
    g_array_append_vals(panel->rows, &(RlPanelRow){name, value, false}, 1);
    panel->y.low = y - 0.5;
    panel->y.high = 0.5;
    return y;
}

bool rl_panel_shows(const RlPanel *panel, RlPoint point)
{
    return point.x >= panel->x.low && point.x <= panel->x.high && point.y >= panel->y.low && point.y <= panel->y.high;
}

void rl_series_add(RlSeries *series, RlPoint point)
{
    g_array_append_val(series->points, point);
}

void rl_series_add_pair(RlSeries *series, RlPoint first, RlPoint second)
{
    rl_series_add(series, first);
    rl_series_add(series, second);
}

void rl_axis_cover(RlAxis *axis, double value)
{
    if (!isfinite(value) || (axis->log && value <= 0))
        return;
    axis->low = fmin(axis->low, value);
    axis->high = fmax(axis->high, value);
}

void rl_axis_pad(RlAxis *axis, double below, double above)
{
    if (axis->low > axis->high)
        axis->low = axis->high = 1;
    if (axis->high - axis->low <= 1e-6 * fabs(axis->high)) {
        double reach = axis->high == 0 ? 1 : 0.2 * fabs(axis->high);
        axis->low -= axis->low == 0 ? 0 : reach;
        axis->high += reach;
    }
    double low = rl_axis_value(axis, -below);
    axis->high = rl_axis_value(axis, 1 + above);
    axis->low = low;
}

double rl_axis_share(const RlAxis *axis, double value)
{
    return axis->log ? log(value / axis->low) / log(axis->high / axis->low)
                     : (value - axis->low) / (axis->high - axis->low);
}

double rl_axis_value(const RlAxis *axis, double share)
{
    return axis->log ? axis->low * pow(axis->high / axis->low, share) : axis->low + share * (axis->high - axis->low);
}
