#include "core/formula.h"
#include "core/symbol.h"
#include "plots/charts/charts.h"

#include <math.h>
#include <string.h>

const char *const rl_metric_names[] = {"time", "flops", "bandwidth", NULL};
const char *const rl_chart_names[] = {"roofline", "ratio",    "breakdown", "timeline", "sweep",
                                      "memory",   "patterns", "accuracy",  NULL};

static const struct {
    bool (*fill)(RlChart *chart, const RlPlot *plot, GError **error);
    bool needs_workload;
} kinds[] = {
    [RL_CHART_ROOFLINE] = {rl_chart_roofline, false},  [RL_CHART_RATIO] = {rl_chart_ratio, true},
    [RL_CHART_BREAKDOWN] = {rl_chart_breakdown, true}, [RL_CHART_TIMELINE] = {rl_chart_timeline, true},
    [RL_CHART_SWEEP] = {rl_chart_sweep, true},         [RL_CHART_MEMORY] = {rl_chart_memory, false},
    [RL_CHART_PATTERNS] = {rl_chart_patterns, false},  [RL_CHART_ACCURACY] = {rl_chart_accuracy, true},
};

RlChart *rl_plot_chart(const RlPlot *plot, RlChartKind kind, const RlCanvas *canvas, GError **error)
{
    if (kinds[kind].needs_workload && plot->study->workload_count == 0) {
        rl_fail(error, RL_ERROR_USAGE, "a %s chart needs a workload: a file, or a step such as `fft length=4096`",
                rl_chart_names[kind]);
        return NULL;
    }
    g_autoptr(RlChart) chart = rl_chart_new(canvas);
    chart->title = plot->title && *plot->title ? rl_chart_text(chart, "%s", plot->title) : NULL;
    return kinds[kind].fill(chart, plot, error) ? g_steal_pointer(&chart) : NULL;
}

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

/* The "KEY=VALUE ..." of a name such as "fft length=4096 batch=10", or NULL for any other name. */
static const char *keys_in_name(const RlWorkload *workload)
{
    const char *kind = workload->steps[0].kind, *rest = workload->name;
    if (workload->step_count != 1 || !g_str_has_prefix(rest, kind) || rest[strlen(kind)] != ' ')
        return NULL;
    rest += strlen(kind) + 1;
    return rest[strcspn(rest, "= ")] == '=' ? rest : NULL;
}

static bool tells_apart(const RlStudy *study, const char *kind, const char *word)
{
    for (size_t i = 0; i < study->workload_count; i++) {
        const RlWorkload *other = study->cases[rl_study_index(study, i, 0, 0)].workload;
        if (!keys_in_name(other) || strcmp(other->steps[0].kind, kind) != 0)
            continue;
        g_auto(GStrv) words = g_strsplit(other->name, " ", -1);
        if (!g_strv_contains((const char *const *)words, word))
            return true;
    }
    return false;
}

const char *rl_plot_workload_name(RlChart *chart, const RlStudy *study, size_t workload)
{
    const RlWorkload *named = study->cases[rl_study_index(study, workload, 0, 0)].workload;
    if (!keys_in_name(named))
        return rl_chart_text(chart, "%s", named->name);
    g_auto(GStrv) words = g_strsplit(keys_in_name(named), " ", -1);
    g_autoptr(GString) name = g_string_new(named->steps[0].kind);
    for (char **word = words; *word; word++) {
        const char *value = strchr(*word, '=');
        if (study->varied && g_str_has_prefix(*word, study->varied) && *word + strlen(study->varied) == value)
            continue;
        bool speaks_for_itself = g_str_has_prefix(*word, "precision=") || g_str_has_prefix(*word, "implementation=");
        if (speaks_for_itself || !value || tells_apart(study, named->steps[0].kind, *word))
            g_string_append_printf(name, " %s", speaks_for_itself ? value + 1 : *word);
    }
    return rl_chart_text(chart, "%s", name->str);
}

const char *rl_plot_case_name(RlChart *chart, const RlStudy *study, size_t index)
{
    const char *label = study->cases[index].label;
    size_t cases = study->variant_count * study->device_count;
    if (study->workload_count == 1)
        return rl_chart_text(chart, "%s", label);
    const char *workload = rl_plot_workload_name(chart, study, index / cases);
    return cases == 1 ? workload : rl_chart_text(chart, "%s, %s", workload, label);
}

const char *rl_plot_step_name(RlChart *chart, const RlWorkload *workload, const RlStep *step)
{
    g_autofree char *name = workload->profiled_on ? rl_kernel_short_name(step->name, 28) : g_strdup(step->name);
    return rl_chart_text(chart, "%s", name);
}

const char *rl_plot_device_name(RlChart *chart, const RlStudy *study, size_t device)
{
    return rl_chart_text(chart, "%s", study->devices[device].device_name);
}

const char *rl_chart_capital(RlChart *chart, const char *words)
{
    return rl_chart_text(chart, "%c%s", g_ascii_toupper(words[0]), words + (words[0] != '\0'));
}

void rl_chart_tell_sorts(RlChart *chart, RlAxis *axis, RlPen marker, RlMarkSorts sorts)
{
    if (sorts.predicted != sorts.measured)
        axis->title = rl_chart_text(chart, "%s %c%s", sorts.measured ? "Measured" : "Predicted",
                                    g_ascii_tolower(axis->title[0]), axis->title + 1);
    if (!sorts.predicted || !sorts.measured)
        return;
    marker.hollow = true;
    rl_chart_add_legend(chart, RL_LEGEND_SYMBOLS, "Predicted", marker);
    marker.hollow = false;
    marker.radius *= RL_MEASURED_SIZE;
    rl_chart_add_legend(chart, RL_LEGEND_SYMBOLS, "Measured", marker);
}

void rl_chart_note_cut_off(RlChart *chart, const RlPanel *panel)
{
    size_t count = 0;
    for (guint i = 0; i < panel->series->len; i++) {
        const RlSeries *series = panel->series->pdata[i];
        for (guint j = 0; series->kind == RL_SERIES_MARKS && j < series->points->len; j++)
            count += !rl_panel_shows(panel, g_array_index(series->points, RlPoint, j));
    }
    if (count > 0)
        rl_chart_add_note(
            chart, rl_chart_text(chart, "%zu %s outside the ranges", count, count > 1 ? "points lie" : "point lies"));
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
