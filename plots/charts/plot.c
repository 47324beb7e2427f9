#include "plots/charts/plot.h"
#include "core/formula.h"
#include "device/load.h"

#include <math.h>
#include <string.h>

const char *const rl_sweep_metric_names[] = {"time", "flops", "bandwidth", NULL};
const char *const rl_points_names[] = {"measured", "predicted", "both", NULL};

static bool read_range(const char *range, RlAxis *axis, GError **error)
{
    g_auto(GStrv) ends = g_strsplit(range, strstr(range, "..") ? ".." : ":", -1);
    if (g_strv_length(ends) != 2)
        return rl_fail(error, RL_ERROR_USAGE, "expected LOW..HIGH, where either may be left out");
    if ((*g_strstrip(ends[0]) && !rl_formula_value(ends[0], axis->dimension, &axis->low, error)) ||
        (*g_strstrip(ends[1]) && !rl_formula_value(ends[1], axis->dimension, &axis->high, error)))
        return false;
    if (axis->log && fmin(axis->low, axis->high) <= 0)
        return rl_fail(error, RL_ERROR_INPUT, "the axis is logarithmic, so both ends must be above 0");
    axis->fixed = true;
    double largest = fmax(fabs(axis->low), fabs(axis->high));
    if (axis->high - axis->low < 1e-3 * largest || largest < 1e-30 || largest > 1e30 ||
        (axis->log && axis->low < 1e-30))
        return rl_fail(error, RL_ERROR_INPUT,
                       "from %s to %s is no usable range: HIGH must pass LOW by 0.1%%, and both lie within 1e-30..1e30",
                       rl_chart_quantity(axis->low, axis->dimension).text,
                       rl_chart_quantity(axis->high, axis->dimension).text);
    return true;
}

static bool apply_range(char name, const char *range, bool has_names, RlAxis *axis, GError **error)
{
    if (!range || (has_names ? rl_fail(error, RL_ERROR_USAGE, "that axis of this chart holds names, not numbers")
                             : read_range(range, axis, error)))
        return true;
    g_prefix_error(error, "--%c-range '%s': ", name, range);
    return false;
}

bool rl_plot_apply_ranges(const RlPlot *plot, RlPanel *panel, GError **error)
{
    return apply_range('x', plot->x_range, panel->x.categories->len > 0, &panel->x, error) &&
           apply_range('y', plot->y_range, panel->rows->len > 0, &panel->y, error);
}

bool rl_plot_check_count(size_t count, size_t limit, const char *things, GError **error)
{
    return count <= limit ||
           rl_fail(error, RL_ERROR_INPUT,
                   "this chart would have %zu %s, and can show %zu: give fewer workloads, devices or variants", count,
                   things, limit);
}

bool rl_plot_check_as_probed(const RlCase *subject, const char *what, GError **error)
{
    const char *what_ifs = subject->device->what_ifs;
    return !what_ifs || g_regex_match_simple("^ *name *=[^,]*$", what_ifs, G_REGEX_CASELESS, 0) ||
           rl_fail(error, RL_ERROR_UNSUPPORTED, "%s are measured, and do not follow what-ifs; leave out %s", what,
                   what_ifs);
}

bool rl_plot_fail_unprobed(const RlCase *subject, const char *what, const char *options, GError **error)
{
    bool attached = rl_device_is_attached_id(subject->device->id);
    return rl_fail(error, RL_ERROR_UNSUPPORTED, "%s has no %s; `roofline probe %s%s` measures them%s",
                   subject->device_name, what, attached ? subject->device->id : "DEVICE", options,
                   attached ? "" : " on an attached device");
}

void rl_chart_explain_marks(RlChart *chart, RlAxis *axis, RlPen marker, RlMarksShown shown)
{
    if (shown.predicted != shown.measured)
        axis->title = rl_chart_text(chart, "%s %c%s", shown.measured ? "Measured" : "Predicted",
                                    g_ascii_tolower(axis->title[0]), axis->title + 1);
    if (!shown.predicted || !shown.measured)
        return;
    marker.hollow = true;
    rl_chart_add_legend(chart, RL_LEGEND_SYMBOLS, "Predicted", marker);
    marker.hollow = false;
    marker.radius *= RL_MEASURED_SIZE;
    rl_chart_add_legend(chart, RL_LEGEND_SYMBOLS, "Measured", marker);
    if (shown.spread)
        rl_chart_add_legend(chart, RL_LEGEND_SYMBOLS, "Slower repeats", (RlPen){.colour = marker.colour, .width = 1.2});
}

void rl_chart_note_cut_off(RlChart *chart, const RlPanel *panel)
{
    size_t count = 0;
    for (guint i = 0; i < panel->series->len; i++) {
        const RlSeries *series = panel->series->pdata[i];
        for (guint j = 0; series->kind >= RL_SERIES_FAINT_MARKS && j < series->points->len; j++)
            count += !rl_panel_shows(panel, g_array_index(series->points, RlPoint, j));
    }
    if (count > 0)
        rl_chart_add_note(chart, rl_chart_text(chart, "%zu %s outside the ranges%s%s", count,
                                               count > 1 ? "points lie" : "point lies", panel->title ? " of " : "",
                                               panel->title ? panel->title : ""));
}

bool rl_plot_share_x(RlChart *chart, const RlPlot *plot, GError **error)
{
    RlAxis shared = {.low = INFINITY, .high = -INFINITY};
    for (guint i = 0; i < chart->panels->len; i++) {
        const RlPanel *panel = chart->panels->pdata[i];
        rl_axis_cover(&shared, panel->x.low);
        rl_axis_cover(&shared, panel->x.high);
    }
    chart->shared_x = true;
    for (guint i = 0; i < chart->panels->len; i++) {
        RlPanel *panel = chart->panels->pdata[i];
        panel->x.low = shared.low;
        panel->x.high = shared.high;
        if (!rl_plot_apply_ranges(plot, panel, error))
            return false;
    }
    return true;
}
