/* Performance against arithmetic intensity, under the roofs of one device or several. */
#include "plots/charts/details.h"
#include "plots/charts/hierarchy.h"
#include "plots/charts/kinds.h"
#include "plots/charts/names.h"
#include "plots/charts/points.h"

#include <math.h>
#include <string.h>

enum {
    MOST_HIERARCHIES = 4, /* devices that get a panel each */
};

static const RlRoof *slowest_slope(const RlRoofs *roofs)
{
    return &roofs->slopes[roofs->slope_count - 1];
}

/* Leaves the sloped and flat roofs enough length for their labels, and the highest roof room above it. */
static void choose_ranges(RlPanel *panel, const RlRoofSets *sets)
{
    double first_ridge = INFINITY, last_ridge = 0, slowest = INFINITY, highest = 0;
    for (const RlRoofs *roofs = sets->roofs; roofs < sets->roofs + sets->count; roofs++) {
        double lowest_peak = roofs->peaks[roofs->peak_count - 1].value;
        first_ridge = fmin(first_ridge, fmin(roofs->ridge.y, lowest_peak * 4) / roofs->slopes[0].value);
        last_ridge = fmax(last_ridge, roofs->peaks[0].value / slowest_slope(roofs)->value);
        slowest = fmin(slowest, slowest_slope(roofs)->value);
        highest = fmax(highest, roofs->peaks[0].value);
        rl_axis_cover(&panel->y, lowest_peak);
    }
    double low = fmin(panel->x.low / 2, first_ridge / 20), high = fmax(panel->x.high * 2, last_ridge * 6);
    double decades = log10(high / low);
    panel->x.low = fmin(low, first_ridge / pow(10, 0.3 * decades));
    panel->x.high = fmax(high, last_ridge * pow(10, 0.3 * decades));
    panel->y.low =
        fmin(panel->y.low / pow(10, 0.13 * log10(fmax(highest / panel->y.low, 100))), slowest * panel->x.low);
    panel->y.high = fmax(panel->y.high, highest);
    rl_axis_pad(&panel->y, 0, 0.11);
}

/* A hierarchy has many slopes, and its marks spread sideways. So its ranges are tight, the slopes may leave through
 * the bottom, and the layout widens the axis only as far as their labels need. */
static void choose_tight_ranges(RlPanel *panel, const RlRoofs *roofs)
{
    double highest = roofs->peaks[0].value, lowest = roofs->peaks[roofs->peak_count - 1].value;
    panel->x.low = fmin(panel->x.low / 2, fmin(roofs->ridge.y, lowest * 4) / roofs->slopes[0].value / 12);
    panel->x.high = fmax(panel->x.high * 2, highest / slowest_slope(roofs)->value * 6);
    panel->y.low = fmin(fmin(panel->y.low, lowest) / 2.5, highest / 100);
    panel->y.high = fmax(panel->y.high, highest);
    rl_axis_pad(&panel->y, 0, 0.09);
}

/* Roofs of several devices with the same text get one label, in black. */
static void add_label(GArray *labels, RlLabel label)
{
    for (guint i = 0; i < labels->len; i++) {
        RlLabel *other = &g_array_index(labels, RlLabel, i);
        if (other->kind == label.kind && strcmp(other->text, label.text) == 0) {
            other->pen.colour = RL_INK;
            return;
        }
    }
    g_array_append_val(labels, label);
}

/* A hierarchy's slopes go with their marks, and its peaks are black. Otherwise a device has one colour. */
static RlPen roof_pen(const RlRoofs *roofs, const RlRoof *roof, size_t set)
{
    bool is_slope = roof >= roofs->slopes && roof < roofs->slopes + roofs->slope_count;
    RlPen pen = rl_pen_line(set);
    if (roofs->marked_levels)
        pen = is_slope ? rl_level_line_pen(roof->level) : (RlPen){.colour = RL_INK, .width = pen.width};
    if (roof != roofs->peaks && !(is_slope && (roofs->marked_levels || roof == roofs->slopes)))
        pen.width = 0.6;
    if (roof->is_ceiling)
        pen = (RlPen){roofs->marked_levels && !is_slope ? RL_INK_SOFT : pen.colour, RL_DASH_DASHED, .width = 0.45};
    return pen;
}

/* The top roof continues the fastest slope in one series where they have one pen, so that the corner is clean. */
static void add_roofs(RlChart *chart, RlPanel *panel, const RlRoofs *roofs, size_t set, GArray *labels)
{
    double top = roofs->peaks[0].value, fastest = roofs->slopes[0].value;
    /* Far past the frame, since the layout may lengthen the axis, and so may whoever edits the script. */
    double reach = fmax(1e3, sqrt(panel->x.high / panel->x.low));
    double left = fmin(panel->x.low, top / fastest) / reach, right = fmax(panel->x.high, top / fastest) * reach;
    RlSeries *outer = NULL;
    for (int i = 0; i < roofs->slope_count + roofs->peak_count; i++) {
        bool is_slope = i < roofs->slope_count, is_top = i == roofs->slope_count;
        const RlRoof *roof = is_slope ? &roofs->slopes[i] : &roofs->peaks[i - roofs->slope_count];
        RlPoint from = is_slope ? (RlPoint){left, left * roof->value} : (RlPoint){roof->value / fastest, roof->value};
        RlPoint to = is_slope ? (RlPoint){top / roof->value, top} : (RlPoint){right, roof->value};
        RlPen pen = roof_pen(roofs, roof, set);
        /* One core's slope runs just right of the marks, where their names belong. So it gives way to them. */
        bool gives_way = is_slope && roof->is_ceiling && !rl_canvas_is_text(&chart->canvas);
        if (is_top && !roofs->marked_levels) {
            rl_series_add(outer, to);
        } else {
            const char *name = i == 0 ? rl_chart_text(chart, "Roof of %s", roofs->name)
                                      : rl_chart_text(chart, "%s, of %s", roof->text, roofs->name);
            RlSeries *series = rl_panel_add_series(panel, gives_way ? RL_SERIES_GUIDE : RL_SERIES_LINE, name, pen);
            rl_series_add_pair(series, from, to);
            outer = i == 0 ? series : outer;
        }
        add_label(
            gives_way ? panel->labels : labels,
            (RlLabel){RL_LABEL_ALONG, roof->text, pen, {from, to}, .along = is_slope ? 0.12 : 1, .overhangs = is_top});
    }
}

/* On a web page, each corner of a roof with the slowest memory tells its intensity. */
static void describe_roofs(RlChart *chart, RlPanel *panel, const RlRoofs *roofs)
{
    const RlRoof *slope = slowest_slope(roofs);
    for (const RlRoof *peak = roofs->peaks; peak < roofs->peaks + roofs->peak_count; peak++) {
        RlPoint corner = {peak->value / slope->value, peak->value};
        g_autofree char *facts = g_strdup_printf("%s meets %s\nat %s FLOP/byte", peak->text, slope->text,
                                                 rl_chart_quantity(corner.x, RL_NUMBER).text);
        if (chart->canvas.is_interactive)
            rl_panel_add_detail(chart, panel, corner, NULL, roofs->name, facts);
    }
}

static void add_ridge(RlChart *chart, RlPanel *panel, const RlRoofSets *sets, size_t set, RlSeries *guides,
                      GArray *labels)
{
    RlPoint ridge = sets->roofs[set].ridge, foot = {ridge.x, panel->y.low};
    if (!rl_panel_shows(panel, ridge))
        return;
    rl_series_add_pair(guides, foot, ridge);
    RlPen pen = {.colour = sets->count > 1 ? rl_pen_line(set).colour : RL_INK_SOFT};
    const char *text =
        rl_chart_text(chart, "%s%s", sets->count > 2 ? "" : "ridge ", rl_chart_quantity(ridge.x, RL_NUMBER).text);
    bool leftmost = sets->count > 1;
    for (size_t other = 0; other < sets->count; other++)
        leftmost &= other == set || sets->roofs[other].ridge.x > ridge.x;
    RlPoint knee = {ridge.x, fmin(ridge.y, rl_axis_value(&panel->y, sets->count > 2 ? 0.17 : 0.3))};
    /* A label takes the left of its line's direction first. */
    add_label(labels, leftmost ? (RlLabel){RL_LABEL_BESIDE, text, pen, {foot, knee}, .along = 0}
                               : (RlLabel){RL_LABEL_BESIDE, text, pen, {knee, foot}, .along = 1});
}

static void add_legend(RlChart *chart, RlPanel *panel, const RlRoofSets *sets, RlMarksShown shown)
{
    for (size_t i = 0; i < sets->count; i++) {
        RlPen pen = rl_pen_line(i), marks = rl_roof_sets_pen(sets, i, true);
        if ((shown.predicted || shown.measured) && sets->count > 1)
            pen.marker = marks.marker, pen.radius = marks.radius, pen.hollow = shown.predicted;
        rl_chart_add_legend(chart, RL_LEGEND_SERIES, sets->roofs[i].name, pen);
    }
    RlPen predicted = rl_roof_sets_pen(sets, 0, true);
    predicted.colour = sets->count > 1 ? RL_INK_SOFT : predicted.colour;
    rl_chart_explain_marks(chart, &panel->y, predicted, shown);
}

static RlPanel *add_panel(RlChart *chart)
{
    RlPanel *panel = rl_chart_add_panel(chart);
    panel->x.title = "Arithmetic intensity (FLOP/byte)";
    panel->y.title = "Performance";
    panel->y.dimension = RL_FLOP_RATE;
    panel->x.log = panel->y.log = true;
    panel->can_stretch = true;
    return panel;
}

/* Puts the roofs over a panel's marks. */
static bool finish_panel(RlChart *chart, RlPanel *panel, const RlPlot *plot, const RlRoofChoice *choice,
                         RlRoofSets *sets, GError **error)
{
    for (size_t i = 0; i < sets->count; i++)
        if (!rl_roofs_choose(&sets->roofs[i], chart, choice, sets->count, error))
            return false;
    if (sets->roofs[0].marked_levels)
        choose_tight_ranges(panel, sets->roofs);
    else
        choose_ranges(panel, sets);
    if (!rl_plot_apply_ranges(plot, panel, error))
        return false;
    rl_chart_note_cut_off(chart, panel);

    g_autoptr(GArray) roof_labels = g_array_new(FALSE, FALSE, sizeof(RlLabel));
    RlSeries *ridges = rl_panel_add_series(panel, RL_SERIES_GUIDE, "Ridge points", rl_pen_guide(RL_DASH_DOTTED));
    for (size_t i = 0; i < sets->count; i++) {
        add_roofs(chart, panel, &sets->roofs[i], i, roof_labels);
        describe_roofs(chart, panel, &sets->roofs[i]);
    }
    for (size_t i = 0; i < sets->count; i++)
        if (sets->roofs[i].marked_levels == 0 || sets->roofs[i].slope_count == 1) /* each slope has its own */
            add_ridge(chart, panel, sets, i, ridges, roof_labels);
    for (guint i = 0; i < roof_labels->len; i++) /* nothing else lies to the left of one device's roofs */
        g_array_index(roof_labels, RlLabel, i).precedes = sets->count == 1;
    g_array_prepend_vals(panel->labels, roof_labels->data, roof_labels->len);
    return true;
}

static bool check_measured(const RlPlot *plot, bool has_measured, GError **error)
{
    return has_measured || plot->points != RL_POINTS_MEASURED ||
           rl_fail(error, RL_ERROR_INPUT, "--points measured: no work with flops was measured on these devices");
}

/* All devices in one panel, with a mark for DRAM's traffic alone. */
static bool fill_flat(RlChart *chart, const RlPlot *plot, const RlRoofChoice *choice, GError **error)
{
    g_autofree RlRoofSets *sets = g_new(RlRoofSets, 1);
    if (!rl_roof_sets_init(sets, chart, plot->study, error))
        return false;
    RlPanel *panel = add_panel(chart);
    RlMarksShown shown = rl_points_add(chart, panel, plot, sets);
    if (!check_measured(plot, shown.measured, error) || !finish_panel(chart, panel, plot, choice, sets, error))
        return false;
    add_legend(chart, panel, sets, shown);
    return true;
}

static void add_level_legend(RlChart *chart, unsigned levels, bool hollow)
{
    for (RlLevel level = 0; level < RL_LEVEL_COUNT; level++) {
        RlPen pen = rl_level_mark_pen(level, hollow), line = rl_level_line_pen(level);
        pen.width = line.width;
        pen.dash = line.dash;
        if (levels >> level & 1)
            rl_chart_add_legend(chart, RL_LEGEND_LEVELS, rl_level_title(level), pen);
    }
}

/* A panel for each device, since its marks' shapes are taken by the levels. */
static bool fill_hierarchy(RlChart *chart, const RlPlot *plot, const RlRoofChoice *choice, unsigned levels,
                           GError **error)
{
    g_autoptr(GArray) items = rl_items_list(chart, plot, levels);
    g_autofree RlRoofSets *sets = g_new(RlRoofSets, 1);
    unsigned marked = 0;
    bool has_measured = false, has_both = false;
    for (size_t device = 0; device < plot->study->device_count; device++) {
        sets->count = 1;
        sets->roofs[0] = (RlRoofs){.device = plot->study->devices[device].device,
                                   .name = rl_plot_device_name(chart, plot->study, device)};
        RlPanel *panel = add_panel(chart);
        RlMarksShown shown = rl_hierarchy_add(chart, panel, &(RlHierarchy){plot, items, levels, device}, sets->roofs);
        RlPen top = {.colour = sets->roofs[0].marked_levels ? RL_INK : rl_pen_line(0).colour,
                     .width = rl_pen_line(0).width};
        if (plot->study->device_count > 1)
            panel->title = sets->roofs[0].name;
        else
            rl_chart_add_legend(chart, RL_LEGEND_SERIES, sets->roofs[0].name, top);
        if (!finish_panel(chart, panel, plot, choice, sets, error))
            return false;
        if (!(has_both && shown.measured && shown.predicted)) /* the legend explains the two once */
            rl_chart_explain_marks(chart, &panel->y, (RlPen){RL_INK_SOFT, .marker = RL_MARKER_CIRCLE, .radius = 2.2},
                                   shown);
        marked |= sets->roofs[0].marked_levels;
        has_measured |= shown.measured;
        has_both |= shown.measured && shown.predicted;
    }
    if (marked & ~(1U << RL_LEVEL_DRAM)) {
        add_level_legend(chart, marked, !has_measured);
        g_autoptr(GString) caption = g_string_new(chart->caption);
        g_string_replace(caption, "Roofline for", "Hierarchical roofline for", 1);
        chart->caption = rl_chart_text(chart, "%s Each kernel has a mark for each level of memory.", caption->str);
    }
    return check_measured(plot, has_measured, error);
}

static bool fill(RlChart *chart, const RlPlot *plot, GError **error)
{
    const RlStudy *study = plot->study;
    RlRoofChoice choice;
    if (!rl_roof_choice_read(&choice, plot->roofs, error))
        return false;
    if (study->workload_count == 0 || study->varied || study->device_count > MOST_HIERARCHIES)
        return fill_flat(chart, plot, &choice, error);
    unsigned levels = rl_hierarchy_levels(study) & (choice.levels ? choice.levels : ~0U);
    bool has_caches = levels & ~(1U << RL_LEVEL_DRAM);
    bool is_one_profile = study->device_count == 1 && study->cases->workload->profiled_on;
    return has_caches || is_one_profile
               ? fill_hierarchy(chart, plot, &choice, has_caches ? levels : 1U << RL_LEVEL_DRAM, error)
               : fill_flat(chart, plot, &choice, error);
}

const RlChartKind rl_chart_roofline = {"roofline", "Roofline", RL_WORKLOAD_OPTIONAL, fill};
