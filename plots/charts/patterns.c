/* A probe's access patterns: a row for each, with a mark for each device. */
#include "plots/charts/kinds.h"
#include "plots/charts/names.h"

#include <string.h>

/* The length of what stands before a name's last comma, if a neighbour has the same; else 0. */
static int family_length(const GPtrArray *names, guint index)
{
    const char *name = names->pdata[index], *comma = g_strrstr(name, ", ");
    for (guint other = MAX(index, 1) - 1; comma && other <= index + 1 && other < names->len; other++)
        if (other != index && strncmp(name, names->pdata[other], comma - name + 2) == 0)
            return (int)(comma - name);
    return 0;
}

/* Adds a pattern's row, under a heading for its family. Returns its y. */
static double add_row(RlChart *chart, RlPanel *panel, const GPtrArray *names, guint index, const char **heading)
{
    const char *name = names->pdata[index];
    int length = family_length(names, index);
    const char *family = length > 0 ? rl_chart_text(chart, "%.*s", length, name) : *heading ? "other" : NULL;
    if (g_strcmp0(family, *heading) != 0) {
        rl_panel_add_row(panel, family, NULL);
        g_array_index(panel->rows, RlPanelRow, panel->rows->len - 1).is_heading = true;
        *heading = family;
    }
    return rl_panel_add_row(panel, rl_chart_text(chart, "%s", name + (length > 0 ? length + 2 : 0)), NULL);
}

/* Every device's patterns, each once. */
static GPtrArray *list_names(const RlStudy *study, GError **error)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (size_t i = 0; i < study->device_count; i++) {
        const GArray *patterns = study->devices[i].device->patterns;
        if (patterns->len == 0) {
            rl_plot_fail_unprobed(&study->devices[i], "access patterns", " --patterns", error);
            return NULL;
        }
        if (!rl_plot_check_as_probed(&study->devices[i], "access patterns", error))
            return NULL;
        for (guint j = 0; j < patterns->len; j++)
            if (!g_ptr_array_find_with_equal_func(names, g_array_index(patterns, RlPattern, j).name, g_str_equal, NULL))
                g_ptr_array_add(names, g_array_index(patterns, RlPattern, j).name);
    }
    return rl_plot_check_count(names->len, RL_MAX_ROWS, "rows", error) ? g_steal_pointer(&names) : NULL;
}

static void add_device(RlChart *chart, RlPanel *panel, const RlStudy *study, size_t device, GPtrArray *names,
                       const double *rows)
{
    const GArray *patterns = study->devices[device].device->patterns;
    RlSeries *marks = rl_panel_add_series(panel, RL_SERIES_MARKS, rl_plot_device_name(chart, study, device),
                                          rl_pen_marks(device, device % 2));
    rl_chart_add_legend(chart, RL_LEGEND_SERIES, marks->name, marks->pen);
    for (guint i = 0; i < patterns->len; i++) {
        const RlPattern *pattern = &g_array_index(patterns, RlPattern, i);
        guint index = 0;
        g_ptr_array_find_with_equal_func(names, pattern->name, g_str_equal, &index);
        rl_series_add(marks, (RlPoint){pattern->bandwidth, rows[index]});
        rl_axis_cover(&panel->x, pattern->bandwidth);
        if (study->device_count == 1)
            g_array_index(panel->rows, RlPanelRow, (guint)-rows[index]).value =
                rl_chart_text(chart, "%s", rl_chart_quantity(pattern->bandwidth, RL_BYTE_RATE).text);
    }
}

static bool fill(RlChart *chart, const RlPlot *plot, GError **error)
{
    const RlStudy *study = plot->study;
    g_autoptr(GPtrArray) names =
        rl_plot_check_count(study->device_count, RL_MAX_PENS, "devices", error) ? list_names(study, error) : NULL;
    if (!names)
        return false;
    RlPanel *panel = rl_chart_add_panel(chart);
    panel->height = 0.7;
    panel->x.title = "Bandwidth";
    panel->x.dimension = RL_BYTE_RATE;
    panel->x.log = true;
    double rows[RL_MAX_ROWS] = {0};
    const char *heading = NULL;
    for (guint i = 0; i < names->len; i++)
        rows[i] = add_row(chart, panel, names, i, &heading);
    for (size_t device = 0; device < study->device_count; device++)
        add_device(chart, panel, study, device, names, rows);
    rl_axis_pad(&panel->x, 0.06, 0.06);
    if (!rl_plot_apply_ranges(plot, panel, error))
        return false;
    RlSeries *guides = rl_panel_add_series(panel, RL_SERIES_GUIDE, "Rows", (RlPen){.colour = 0xd8d8d8, .width = 0.4});
    for (guint i = 0; i < names->len; i++)
        rl_series_add_pair(guides, (RlPoint){panel->x.low, rows[i]}, (RlPoint){panel->x.high, rows[i]});
    rl_chart_note_cut_off(chart, panel);
    return true;
}

const RlChartKind rl_chart_patterns = {"patterns", "Bandwidth of each access pattern", RL_WORKLOAD_REFUSED, fill};
