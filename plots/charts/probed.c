/* What a probe keeps besides its roofs: curves against the working set, and the access patterns. */
#include "plots/charts/roofs.h"

#include <math.h>
#include <string.h>

static bool fail_unprobed(const RlCase *subject, const char *what, GError **error)
{
    return rl_fail(
        error, RL_ERROR_UNSUPPORTED,
        "%s has no %s: they come from `roofline probe` without --quick, so name a device such as cpu or cuda:0",
        subject->device_name, what);
}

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
        RlPen bead = rl_pen_marks(i, false);
        bead.radius = 1.1;
        RlSeries *beads = rl_panel_add_series(panel, RL_SERIES_BEADS, line->name, bead);
        for (guint j = 0; j < curve->points->len; j++) {
            RlPoint at = g_array_index(curve->points, RlPoint, j);
            rl_series_add(line, at);
            if (!rl_canvas_is_text(&chart->canvas))
                rl_series_add(beads, at);
            rl_axis_cover(&panel->x, at.x);
            rl_axis_cover(&panel->y, at.y);
        }
        for (RlLevel level = RL_LEVEL_L1; study->device_count == 1 && level < RL_LEVEL_COUNT; level++)
            add_level(chart, panel, curve, rl_level_title(level), device->figures[key_of(level)]);
    }
    if (panel) {
        rl_axis_pad(&panel->x, 0.025, 0.025);
        rl_axis_pad(&panel->y, 0.1, 0.22);
    }
}

bool rl_chart_memory(RlChart *chart, const RlPlot *plot, GError **error)
{
    const RlStudy *study = plot->study;
    if (!rl_plot_check_count(study->device_count, RL_MAX_PENS, "devices", error))
        return false;
    for (size_t i = 0; i < study->device_count; i++) {
        const RlDevice *device = study->devices[i].device;
        if (!rl_device_curve(device, "read") && !rl_device_curve(device, "latency"))
            return fail_unprobed(&study->devices[i], "memory curves", error);
        rl_chart_add_legend(chart, RL_LEGEND_SERIES, rl_plot_device_name(chart, study, i), rl_pen_line(i));
    }
    add_curves(chart, study, "read", "Bandwidth", rl_level_key);
    add_curves(chart, study, "latency", "Latency", rl_level_latency_key);
    RlPlot x_only = *plot; /* a y range is the first panel's */
    x_only.y_range = NULL;
    return rl_plot_share_x(chart, &x_only, error) && rl_plot_apply_ranges(plot, chart->panels->pdata[0], error);
}

/* The y of the row with that name, which is added if it is new. */
static double row_of(RlPanel *panel, const char *name, const char *value)
{
    for (guint i = 0; i < panel->rows->len; i++)
        if (strcmp(g_array_index(panel->rows, RlRow, i).name, name) == 0)
            return -(double)i;
    return rl_panel_add_row(panel, name, value);
}

bool rl_chart_patterns(RlChart *chart, const RlPlot *plot, GError **error)
{
    const RlStudy *study = plot->study;
    if (!rl_plot_check_count(study->device_count, RL_MAX_PENS, "devices", error))
        return false;
    RlPanel *panel = rl_chart_add_panel(chart);
    panel->height = 0.72;
    panel->x.title = "Bandwidth";
    panel->x.dimension = RL_BYTE_RATE;
    panel->x.log = true;
    RlSeries *guides = rl_panel_add_series(panel, RL_SERIES_GUIDE, "Rows", rl_pen_guide(RL_DASH_DOTTED));
    for (size_t i = 0; i < study->device_count; i++) {
        const GArray *patterns = study->devices[i].device->patterns;
        if (patterns->len == 0)
            return fail_unprobed(&study->devices[i], "access patterns", error);
        RlSeries *marks =
            rl_panel_add_series(panel, RL_SERIES_MARKS, rl_plot_device_name(chart, study, i), rl_pen_marks(i, i % 2));
        rl_chart_add_legend(chart, RL_LEGEND_SERIES, marks->name, marks->pen);
        for (guint j = 0; j < patterns->len; j++) {
            const RlPattern *pattern = &g_array_index(patterns, RlPattern, j);
            const char *value = rl_chart_text(chart, "%s", rl_chart_quantity(pattern->bandwidth, RL_BYTE_RATE).text);
            double y =
                row_of(panel, rl_chart_text(chart, "%s", pattern->name), study->device_count == 1 ? value : NULL);
            rl_series_add(marks, (RlPoint){pattern->bandwidth, y});
            rl_axis_cover(&panel->x, pattern->bandwidth);
        }
    }
    rl_axis_pad(&panel->x, 0.06, 0.06);
    if (!rl_plot_check_count(panel->rows->len, RL_MAX_ROWS, "rows", error) || !rl_plot_apply_ranges(plot, panel, error))
        return false;
    for (guint i = 0; i < panel->rows->len; i++)
        rl_series_add_pair(guides, (RlPoint){panel->x.low, -(double)i}, (RlPoint){panel->x.high, -(double)i});
    rl_chart_note_cut_off(chart, panel);
    return true;
}
