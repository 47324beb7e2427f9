#include "plots/charts/hierarchy.h"

#include "device/ceiling.h"
#include "workload/loop.h"

#include <math.h>

enum {
    WIDTH_A_NAME = 28, /* points of the chart's width for each kernel that is named among many */
    FEW_KERNELS = 10,  /* are all named, whatever the width */
    MOST_TRIED = 500,  /* kernels, in the search for names that differ */
    PAST_RIDGE = 50,   /* times the ridge's intensity, beyond which a level's traffic does not stretch the axis */
    AROUND_NAMED = 30, /* likewise, the factor round the named kernels for the others' marks */
};

#define NEGLIGIBLE_SHARE 1e-4 /* of a profile's time */

typedef struct {
    RlChart *chart;
    RlPanel *panel;
    const RlHierarchy *subject;
    RlRoofs *roofs;
    RlSeries *ties;
    RlSeries *large[2][RL_LEVEL_COUNT], *small[2][RL_LEVEL_COUNT]; /* measured, then predicted */
    RlAxis named_x, named_y;                                       /* what the named kernels cover */
    RlMarksShown shown;
    bool is_estimated, is_sampled;
} Marks;

unsigned rl_hierarchy_levels(const RlStudy *study)
{
    unsigned levels = 1U << RL_LEVEL_DRAM;
    for (size_t i = 0; i < study->workload_count; i++) {
        const RlWorkload *workload = study->cases[rl_study_index(study, i, 0, 0)].workload;
        for (const RlStep *step = workload->steps; step < workload->steps + workload->step_count; step++)
            for (RlLevel level = 0; level < RL_LEVEL_DRAM; level++)
                levels |= (unsigned)(rl_step_stated_traffic(step, level) > 0 && step->kernel.flops > 0) << level;
    }
    return levels;
}

/* Inner levels have smaller marks, which lie on the outer ones' where the intensities agree. They have no
 * halo, which would hide those. */
static const struct {
    size_t colour;
    RlDash dash;
    RlMarker marker;
    double radius;
} styles[RL_LEVEL_COUNT] = {
    [RL_LEVEL_SHARED] = {5, RL_DASH_DOTTED, RL_MARKER_DOWN_TRIANGLE, 1.6},
    [RL_LEVEL_L1] = {3, RL_DASH_DOTTED, RL_MARKER_TRIANGLE, 1.6},
    [RL_LEVEL_L2] = {1, RL_DASH_DASHED, RL_MARKER_SQUARE, 1.8},
    [RL_LEVEL_L3] = {2, RL_DASH_DASH_DOT, RL_MARKER_DIAMOND, 2},
    [RL_LEVEL_DRAM] = {0, RL_DASH_SOLID, RL_MARKER_CIRCLE, 2.5},
};

RlPen rl_level_line_pen(RlLevel level)
{
    return (RlPen){.colour = rl_pen_line(styles[level].colour).colour, .dash = styles[level].dash, .width = 0.9};
}

RlPen rl_level_mark_pen(RlLevel level, bool hollow)
{
    return (RlPen){.colour = rl_pen_line(styles[level].colour).colour,
                   .marker = styles[level].marker,
                   .radius = styles[level].radius,
                   .hollow = hollow,
                   .has_halo = !hollow && level == RL_LEVEL_DRAM};
}

static guint32 halfway(guint32 a, guint32 b)
{
    return ((a & 0xfefefe) >> 1) + ((b & 0xfefefe) >> 1);
}

/* A hollow mark has little ink, so it fades less. */
static guint32 paler(RlPen pen)
{
    guint32 pale = halfway(pen.colour, 0xffffff);
    return pen.hollow ? halfway(pen.colour, pale) : pale;
}

static void add_all_series(Marks *marks)
{
    static const char *const origins[] = {"Measured", "Predicted"};
    marks->ties = rl_panel_add_series(marks->panel, RL_SERIES_GUIDE, "Ties between the marks of one name",
                                      rl_pen_guide(RL_DASH_SOLID));
    marks->ties->is_tie = true;
    for (int predicted = 1; predicted >= 0; predicted--) {
        for (int level = RL_LEVEL_DRAM; level >= 0; level--) {
            RlPen pen = rl_level_mark_pen(level, predicted);
            const char *name = rl_chart_text(marks->chart, "%s on %s, at %s", origins[predicted], marks->roofs->name,
                                             rl_level_title(level));
            marks->large[predicted][level] = rl_panel_add_series(marks->panel, RL_SERIES_MARKS, name, pen);
            pen = (RlPen){paler(pen), .marker = pen.marker, .radius = 1, .hollow = pen.hollow};
            marks->small[predicted][level] = rl_panel_add_series(marks->panel, RL_SERIES_FAINT_MARKS,
                                                                 rl_chart_text(marks->chart, "Unnamed: %s", name), pen);
        }
    }
}

static bool is_near(const RlAxis *axis, double value)
{
    return value * AROUND_NAMED > axis->low && value < axis->high * AROUND_NAMED;
}

/* A kernel that hardly touches a level lies far to the right there, and a short one may lie anywhere. Neither should
 * squeeze the rest. Each named kernel keeps its leftmost mark, and on a web page each other one does too. */
static void cover(Marks *marks, RlPoint at, bool is_named, bool is_leftmost)
{
    const RlRoofs *roofs = marks->roofs;
    double ridge = fmax(roofs->highest, rl_roof_value(roofs->device, RL_KEY_FP32)) /
                   rl_roof_value(roofs->device, RL_KEY_DRAM_READ);
    if ((!is_leftmost && at.x > PAST_RIDGE * ridge) ||
        !(is_named || marks->chart->canvas.is_interactive ||
          (is_near(&marks->named_x, at.x) && is_near(&marks->named_y, at.y))))
        return;
    rl_axis_cover(&marks->panel->x, at.x);
    rl_axis_cover(&marks->panel->y, at.y);
    if (is_named) {
        rl_axis_cover(&marks->named_x, at.x);
        rl_axis_cover(&marks->named_y, at.y);
    }
}

/* A profile may be projected onto a device that lacks some of its levels. */
static bool has_level(const RlDevice *device, RlLevel level)
{
    static const RlKey sizes[RL_LEVEL_DRAM] = {RL_KEY_SHARED_SIZE, RL_KEY_L1_SIZE, RL_KEY_L2_SIZE, RL_KEY_L3_SIZE};
    const double *at = device->machine.at;
    return level == RL_LEVEL_DRAM || rl_roof_value(device, rl_level_key(level)) > 0 ||
           (at[sizes[level]] > 0 && at[rl_level_key(level)] > 0);
}

static int from_the_right(const void *a, const void *b)
{
    const RlPoint *first = a, *second = b;
    return (first->x < second->x) - (first->x > second->x);
}

/* Adds an item's marks at one rate, and their places to `label`, if it has one. */
static void add_row(Marks *marks, const RlRooflineItem *item, const RlRooflinePoint *point, bool predicted,
                    RlLabel *label)
{
    const RlResult *result = rl_item_result(marks->subject->plot, item, 0, marks->subject->device);
    RlPoint row[RL_LEVEL_COUNT];
    int count = 0;
    for (RlLevel level = 0; level < RL_LEVEL_COUNT; level++) {
        RlPoint at = {point->intensities[level], predicted ? point->predicted : point->measured};
        if (at.x == 0 || at.y == 0 || !(marks->subject->levels >> level & 1) || !has_level(marks->roofs->device, level))
            continue;
        rl_series_add((label ? marks->large : marks->small)[predicted][level], at);
        rl_item_describe(marks->chart, marks->panel, marks->subject->plot,
                         (RlItemMark){item, result, level, predicted});
        marks->roofs->marked_levels |= 1U << level;
        if (level == RL_LEVEL_DRAM)
            marks->roofs->highest_dram = fmax(marks->roofs->highest_dram, at.y / at.x);
        row[count++] = at;
    }
    qsort(row, count, sizeof *row, from_the_right);
    for (int i = 0; i < count; i++) {
        cover(marks, row[i], label, i + 1 == count);
        if (label)
            label->anchors[label->anchor_count++] = row[i];
    }
    if (label && count > 1)
        rl_series_add_pair(marks->ties, row[0], row[count - 1]);
    *(predicted ? &marks->shown.predicted : &marks->shown.measured) |= count > 0;
}

/* `name` is NULL for one of a crowd. Returns whether the item has a place on this device. */
static bool add_item(Marks *marks, const RlRooflineItem *item, const char *name)
{
    const RlResult *result = rl_item_result(marks->subject->plot, item, 0, marks->subject->device);
    RlRooflinePoint point;
    if (!rl_item_locate(marks->subject->plot, item, result, &point))
        return false;
    rl_item_add_to_roofs(item, result, &point, false, marks->roofs);
    const RlStep *step = rl_item_step(item, result);
    marks->is_estimated |= step && rl_step_loop(step) && step->kernel.estimated;
    marks->is_sampled |= step && rl_step_totals(step) && step->kernel.sampled;
    RlLabel label = {RL_LABEL_POINT, name, rl_level_mark_pen(RL_LEVEL_DRAM, false), .counted = true,
                     .may_be_numbered = true};
    label.pen.colour = RL_INK;
    add_row(marks, item, &point, false, name ? &label : NULL);
    int measured = label.anchor_count;
    add_row(marks, item, &point, true, name ? &label : NULL);
    if (measured > 0 && label.anchor_count > measured)
        rl_series_add_pair(marks->ties, label.anchors[0], label.anchors[measured]);
    if (name)
        rl_panel_add_label(marks->panel, label);
    return true;
}

/* Named, a profile's launch of a few microseconds would stretch the axes by decades. */
static bool is_negligible(const RlHierarchy *hierarchy, const RlRooflineItem *item)
{
    const RlResult *result = rl_item_result(hierarchy->plot, item, 0, 0);
    return result->subject->workload->profiled_on && item->seconds < NEGLIGIBLE_SHARE * result->prediction.seconds &&
           item != &g_array_index(hierarchy->items, RlRooflineItem, 0);
}

/* A name for each item, or NULL. Among many, the longest-running one of each name gets it, while there is room. */
static const char **choose_names(RlChart *chart, const RlHierarchy *hierarchy)
{
    const GArray *items = hierarchy->items;
    const char **names = g_new0(const char *, items->len + 1);
    guint room = (guint)(chart->canvas.width / WIDTH_A_NAME);
    bool names_all = items->len <= MAX(room, FEW_KERNELS);
    g_autoptr(GHashTable) used = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < MIN(items->len, MOST_TRIED) && (names_all || g_hash_table_size(used) < room); i++) {
        const RlRooflineItem *item = &g_array_index(items, RlRooflineItem, i);
        if (is_negligible(hierarchy, item))
            continue;
        const char *name = rl_item_name(chart, hierarchy->plot, item);
        names[i] = g_hash_table_add(used, (char *)name) || names_all ? name : NULL;
    }
    return names;
}

RlMarksShown rl_hierarchy_add(RlChart *chart, RlPanel *panel, const RlHierarchy *hierarchy, RlRoofs *roofs)
{
    const GArray *items = hierarchy->items;
    Marks marks = {chart, panel, hierarchy, roofs, .named_x = panel->x, .named_y = panel->y};
    add_all_series(&marks);
    g_autofree const char **names = choose_names(chart, hierarchy);
    size_t unnamed = 0;
    double seconds[2] = {0}; /* of the unnamed, and of the named */
    for (int is_named = 1; is_named >= 0; is_named--) {
        for (guint i = 0; i < items->len; i++) {
            const RlRooflineItem *item = &g_array_index(items, RlRooflineItem, i);
            if ((names[i] != NULL) != is_named || !add_item(&marks, item, names[i]))
                continue;
            unnamed += !is_named;
            seconds[is_named] += item->seconds;
        }
    }
    if (unnamed > 0 && hierarchy->device == 0)
        rl_chart_add_note(chart, rl_chart_text(chart, "Small marks: %zu more, with %.0f%% of the time shown", unnamed,
                                               100 * seconds[0] / (seconds[0] + seconds[1])));
    if (marks.is_estimated && hierarchy->device == 0)
        rl_chart_add_note(chart, "Traffic beyond L1 is estimated by a model of the caches");
    if (roofs->device->is_cpu && rl_cpu_roofs_are_disturbed(roofs->device))
        rl_chart_add_note(
            chart, rl_chart_text(chart, "Other work disturbed the probe of %s: some roofs are too low", roofs->name));
    if (marks.is_sampled && hierarchy->device == 0)
        rl_chart_add_note(chart, "Flops are estimated from the pipes' loads; outside matmuls they are upper bounds");
    /* A web page shows even the least kernels, and has the room. */
    panel->height = items->len <= FEW_KERNELS ? 1.15 : chart->canvas.is_interactive ? 1.75 : 1.3;
    panel->keeps_height = true;
    return marks.shown;
}
