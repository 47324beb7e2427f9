#include "plots/charts/points.h"

#include "plots/charts/items.h"

#include <math.h>

enum {
    MAX_LINE_MARKS = 40, /* a longer path is a plain line */
    CROWD = 150,         /* more marks than this are drawn small */
};

typedef struct {
    RlChart *chart;
    RlPanel *panel;
    const RlPlot *plot;
    const RlStudy *study;
    RlRoofSets *sets;
    double mark_scale;
    RlSeries *ties, *paths[RL_MAX_PENS], *line_marks[RL_MAX_PENS]; /* these two by device, and the next three by set */
    RlSeries *predicted[RL_MAX_PENS], *measured[RL_MAX_PENS], *spreads[RL_MAX_PENS];
} Points;

static bool varies_device(const RlStudy *study)
{
    return study->workload_count > 0 && study->cases[0].device != study->devices[0].device;
}

/* Where a what-if has many values, only the first and the last get roofs. */
static size_t roofed_variants(const RlStudy *study)
{
    if (!varies_device(study))
        return 1;
    return study->variant_count * study->device_count <= 4 ? study->variant_count : MIN(study->variant_count, 2);
}

bool rl_roof_sets_init(RlRoofSets *sets, RlChart *chart, const RlStudy *study, GError **error)
{
    size_t variants = roofed_variants(study);
    sets->count = variants * study->device_count;
    if (!rl_plot_check_count(sets->count, RL_MAX_PENS, "devices", error))
        return false;
    for (size_t i = 0; i < sets->count; i++) {
        size_t device = i % study->device_count, variant = i / study->device_count;
        variant = variant > 0 && variant + 1 == variants ? study->variant_count - 1 : variant;
        const RlCase *subject =
            varies_device(study) ? &study->cases[rl_study_index(study, 0, variant, device)] : &study->devices[device];
        sets->roofs[i] =
            (RlRoofs){.device = subject->device,
                      .name = rl_chart_text(chart, "%s%s%s", subject->device_name, subject->variant ? ", " : "",
                                            subject->variant ? subject->variant : "")};
    }
    return true;
}

RlPen rl_roof_sets_pen(const RlRoofSets *sets, size_t set, bool hollow)
{
    RlPen pen = rl_pen_marks(set, hollow);
    if (sets->count == 1) /* the points stand out from their roofs */
        pen.colour = rl_pen_line(1).colour;
    return pen;
}

static size_t set_of(const Points *points, size_t variant, size_t device)
{
    size_t variants = points->sets->count / points->study->device_count;
    size_t nearest =
        variants == points->study->variant_count ? variant : variant * variants / points->study->variant_count;
    return nearest * points->study->device_count + device;
}

static void add_point(Points *points, RlSeries *series, double intensity, double rate)
{
    if (rate == 0)
        return;
    rl_axis_cover(&points->panel->x, intensity);
    rl_axis_cover(&points->panel->y, rate);
    rl_series_add(series, (RlPoint){intensity, rate});
}

/* In a sweep only the first and last points get full-size marks, unless each variant has roofs of its own. */
static void add_marks(Points *points, const RlRooflineItem *item, size_t variant, size_t device)
{
    const RlStudy *study = points->study;
    const RlResult *result = rl_item_result(points->plot, item, variant, device);
    size_t set = set_of(points, variant, device);
    RlRooflinePoint point;
    if (!rl_item_locate(points->plot, item, result, &point) || point.intensities[RL_LEVEL_DRAM] == 0)
        return;
    const double intensity = point.intensities[RL_LEVEL_DRAM];
    rl_item_add_to_roofs(item, result, &point, points->sets->count == 1, &points->sets->roofs[set]);
    for (int predicted = 0; predicted < 2; predicted++)
        if ((predicted ? point.predicted : point.measured) > 0)
            rl_item_describe(points->chart, points->panel, points->plot,
                             (RlItemMark){item, result, RL_LEVEL_DRAM, predicted});
    if (study->variant_count > 1)
        add_point(points, points->paths[device], intensity, point.predicted);
    if (variant == 0 || variant + 1 == study->variant_count ||
        points->sets->count == study->variant_count * study->device_count)
        add_point(points, points->predicted[set], intensity, point.predicted);
    else if (study->variant_count <= MAX_LINE_MARKS)
        add_point(points, points->line_marks[device], intensity, point.predicted);
    add_point(points, points->measured[set], intensity, point.measured);
    if (point.slowest > 0) {
        rl_series_add_pair(points->spreads[set], (RlPoint){NAN, NAN}, (RlPoint){intensity, point.measured});
        add_point(points, points->spreads[set], intensity, point.slowest);
    }
}

/* Labels an item's marks in one variant, and joins them with a line. */
static void add_name(Points *points, const RlRooflineItem *item, size_t variant, const char *text, bool counted)
{
    RlLabel label = {.kind = RL_LABEL_POINT, .text = text, .pen = rl_pen_marks(0, true), .counted = counted};
    label.may_be_numbered = counted && rl_item_result(points->plot, item, variant, 0)->subject->workload->profiled_on;
    label.pen.colour = RL_INK;
    label.pen.radius *= points->mark_scale;
    label.pen.marker = points->sets->count > 1 ? RL_MARKER_DIAMOND : label.pen.marker; /* the largest */
    RlPoint low = {0, INFINITY}, high = {0, 0};
    for (size_t i = 0; i < 2 * points->study->device_count; i++) {
        RlRooflinePoint point = {0};
        rl_item_locate(points->plot, item, rl_item_result(points->plot, item, variant, i / 2), &point);
        RlPoint at = {point.intensities[RL_LEVEL_DRAM], i % 2 ? point.predicted : point.measured};
        if (at.x == 0 || at.y == 0)
            continue;
        label.anchors[label.anchor_count++] = at;
        low = at.y < low.y ? at : low;
        high = at.y > high.y ? at : high;
    }
    if (label.anchor_count > 1)
        rl_series_add_pair(points->ties, low, high);
    rl_panel_add_label(points->panel, label);
}

static void name_path(Points *points, const RlRooflineItem *item, const char *name)
{
    size_t last = points->study->variant_count - 1;
    const char *start = rl_item_result(points->plot, item, 0, 0)->subject->variant;
    const char *end = rl_item_result(points->plot, item, last, 0)->subject->variant;
    bool alone = rl_study_named_workloads(points->study) == 1;
    add_name(points, item, last, rl_chart_text(points->chart, "%s%s%s", alone ? "" : name, alone ? "" : ", ", end),
             true);
    add_name(points, item, 0, rl_chart_text(points->chart, "%s", start), false);
}

/* Names the longest-running items; among many, each name only once. */
static void add_names(Points *points, const GArray *items)
{
    const RlStudy *study = points->study;
    const RlCanvas *canvas = &points->chart->canvas;
    size_t room = (size_t)(canvas->width / (study->device_count > 2 ? 34 : 22)) / (study->variant_count > 1 ? 2 : 1);
    room = MIN(room, rl_canvas_is_text(canvas) ? 10 : 40);
    g_autoptr(GHashTable) used = g_hash_table_new(g_str_hash, g_str_equal);
    size_t named = 0;
    for (guint i = 0; i < items->len && i < 10 * room && named < room; i++) {
        const RlRooflineItem *item = &g_array_index(items, RlRooflineItem, i);
        const char *name = rl_item_name(points->chart, points->plot, item);
        if (!g_hash_table_add(used, (char *)name) && items->len > room)
            continue;
        named++;
        if (points->sets->count < study->variant_count * study->device_count)
            name_path(points, item, name);
        else
            add_name(points, item, study->variant_count - 1, name, true);
    }
    points->chart->unnamed += items->len - named;
}

static RlSeries *add_series(Points *points, RlSeriesKind kind, const char *what, const char *device, RlPen pen)
{
    return rl_panel_add_series(points->panel, kind, rl_chart_text(points->chart, "%s on %s", what, device), pen);
}

static void add_all_series(Points *points, size_t item_count)
{
    const RlRoofSets *sets = points->sets;
    points->ties = rl_panel_add_series(points->panel, RL_SERIES_GUIDE, "Ties between the marks of one name",
                                       rl_pen_guide(RL_DASH_SOLID));
    for (size_t i = 0; i < points->study->device_count; i++) {
        RlPen line_mark = rl_roof_sets_pen(sets, i, true);
        line_mark.colour = sets->count > points->study->device_count ? RL_INK_SOFT : line_mark.colour;
        line_mark.radius = 1.2;
        const char *device = points->study->devices[i].device_name;
        points->paths[i] =
            add_series(points, RL_SERIES_LINE, "Sweep", device, (RlPen){.colour = line_mark.colour, .width = 0.55});
        points->line_marks[i] = add_series(points, RL_SERIES_LINE_MARKS, "Sweep", device, line_mark);
    }
    size_t marks = item_count * sets->count;
    points->mark_scale = marks > CROWD ? 0.6 : marks > CROWD / 4 ? 0.85 : 1;
    for (size_t i = 0; i < sets->count; i++) {
        RlPen pen = rl_roof_sets_pen(sets, i, true);
        pen.radius *= points->mark_scale;
        points->predicted[i] = add_series(points, RL_SERIES_MARKS, "Predicted", sets->roofs[i].name, pen);
    }
    for (size_t i = 0; i < sets->count; i++) {
        RlPen pen = points->predicted[i]->pen;
        pen.hollow = false;
        pen.radius *= RL_MEASURED_SIZE;
        points->measured[i] = add_series(points, RL_SERIES_MARKS, "Measured", sets->roofs[i].name, pen);
        points->spreads[i] = add_series(points, RL_SERIES_LINE, "Fastest to slowest repeat", sets->roofs[i].name,
                                        (RlPen){.colour = pen.colour, .width = 1.2});
    }
}

RlMarksShown rl_points_add(RlChart *chart, RlPanel *panel, const RlPlot *plot, RlRoofSets *sets)
{
    const RlStudy *study = plot->study;
    g_autoptr(GArray) items = rl_items_list(chart, plot, 1U << RL_LEVEL_DRAM);
    Points points = {.chart = chart, .panel = panel, .plot = plot, .study = study, .sets = sets};
    add_all_series(&points, items->len);
    for (guint i = 0; i < items->len; i++) {
        for (size_t device = 0; device < study->device_count; device++) {
            for (size_t variant = 0; variant < study->variant_count; variant++)
                add_marks(&points, &g_array_index(items, RlRooflineItem, i), variant, device);
            if (study->variant_count > 1)
                rl_series_add(points.paths[device], (RlPoint){NAN, NAN});
        }
    }
    add_names(&points, items);
    panel->height = items->len > 8 || sets->count > 2 ? 1.15 : 1; /* room for their names */
    RlMarksShown shown = {0};
    for (size_t i = 0; i < sets->count; i++) {
        shown.predicted |= points.predicted[i]->points->len > 0;
        shown.spread |= points.spreads[i]->points->len > 0;
        shown.measured |= points.measured[i]->points->len > 0;
    }
    return shown;
}
