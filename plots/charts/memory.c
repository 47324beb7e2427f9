/* A probe's bandwidth and latency against the working set. */
#include "plots/charts/kinds.h"
#include "plots/charts/names.h"
#include "plots/charts/roofs.h"

#include <math.h>

/* Names a level at the middle of the stretch of the curve that comes near its figure. */
static void add_level(RlChart *chart, RlPanel *panel, const RlCurve *curve, const char *name, RlFigure figure)
{
    RlLabel label = {.kind = RL_LABEL_POINT, .pen = {.colour = RL_INK, .radius = 1}, .above = true};
    g_autoptr(GArray) near = g_array_new(FALSE, FALSE, sizeof(RlPoint));
    for (guint i = 0; figure.origin == RL_ORIGIN_MEASURED && i < curve->points->len; i++)
        if (fabs(log(g_array_index(curve->points, RlPoint, i).y / figure.value)) < 0.12)
            g_array_append_vals(near, &g_array_index(curve->points, RlPoint, i), 1);
    for (guint i = 0; i < MIN(near->len, RL_MAX_ANCHORS); i++)
        label.anchors[label.anchor_count++] =
            g_array_index(near, RlPoint, i % 2 ? near->len / 2 - (i + 1) / 2 : near->len / 2 + i / 2);
    label.text = rl_chart_text(chart, "%s %s", name, rl_chart_quantity(figure.value, curve->y).text);
    if (near->len > 0)
        rl_panel_add_label(panel, label);
}

static void add_curves(RlChart *chart, const RlStudy *study, const char *name, const char *title,
                       RlKey (*key_of)(RlLevel))
{
    RlPanel *panel = NULL;
    for (size_t i = 0; i < study->device_count; i++) {
        const RlDevice *device = study->devices[i].device;
        const RlCurve *curve = rl_device_curve(device, name);
        if (!curve)
            continue;
        panel = panel ? panel : rl_chart_add_panel(chart);
        panel->height = 0.65;
        panel->x.title = "Working set";
        panel->x.dimension = RL_BYTES;
        panel->y.title = title;
        panel->y.dimension = curve->y;
        panel->x.log = panel->y.log = true;
        RlSeries *line =
            rl_panel_add_series(panel, RL_SERIES_LINE, rl_plot_device_name(chart, study, i), rl_pen_line(i));
        RlPen line_mark = rl_pen_marks(i, false);
        line_mark.radius = 1.1;
        RlSeries *line_marks = rl_panel_add_series(panel, RL_SERIES_LINE_MARKS, line->name, line_mark);
        for (guint j = 0; j < curve->points->len; j++) {
            RlPoint at = g_array_index(curve->points, RlPoint, j);
            rl_series_add(line, at);
            if (!rl_canvas_is_text(&chart->canvas))
                rl_series_add(line_marks, at);
            rl_axis_cover(&panel->x, at.x);
            rl_axis_cover(&panel->y, at.y);
        }
        for (RlLevel level = RL_LEVEL_DRAM; study->device_count == 1 && level >= RL_LEVEL_L1; level--)
            add_level(chart, panel, curve, rl_level_title(level), device->figures[key_of(level)]);
    }
    if (panel) {
        rl_axis_pad(&panel->x, 0.025, 0.025);
        rl_axis_pad(&panel->y, 0.1, 0.22);
    }
}

static bool fill(RlChart *chart, const RlPlot *plot, GError **error)
{
    const RlStudy *study = plot->study;
    if (!rl_plot_check_count(study->device_count, RL_MAX_PENS, "devices", error))
        return false;
    for (size_t i = 0; i < study->device_count; i++) {
        const RlDevice *device = study->devices[i].device;
        if (!rl_device_curve(device, "read") && !rl_device_curve(device, "latency"))
            return rl_plot_fail_unprobed(&study->devices[i], "memory curves", "", error);
        if (!rl_plot_check_as_probed(&study->devices[i], "memory curves", error))
            return false;
        rl_chart_add_legend(chart, RL_LEGEND_SERIES, rl_plot_device_name(chart, study, i), rl_pen_line(i));
    }
    add_curves(chart, study, "read", "Bandwidth", rl_level_key);
    add_curves(chart, study, "latency", "Latency", rl_level_latency_key);
    RlPlot x_only = *plot; /* a y range is the first panel's */
    x_only.y_range = NULL;
    return rl_plot_share_x(chart, &x_only, error) && rl_plot_apply_ranges(plot, chart->panels->pdata[0], error);
}

const RlChartKind rl_chart_memory = {"memory", "Bandwidth and latency against working set", RL_WORKLOAD_REFUSED, fill};
