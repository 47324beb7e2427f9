#include "plots/layout/labels.h"

#include "plots/layout/line_labels.h"
#include "plots/layout/point_labels.h"

#include <math.h>

/* Appends what the boxes from `first_box` on leave of a line on the page. */
static void add_unhidden(const RlPlacer *placer, RlPoint from, RlPoint to, guint first_box, GArray *pairs)
{
    if (rl_length(to.x - from.x, to.y - from.y) < 2)
        return;
    for (guint i = first_box; i < placer->boxes->len; i++) {
        double enter = 0, leave = 1;
        if (rl_box_clip(rl_box_grown(g_array_index(placer->boxes, RlBox, i), 1, 1), from, to, &enter, &leave)) {
            add_unhidden(placer, from, rl_point_between(from, to, enter), i + 1, pairs);
            add_unhidden(placer, rl_point_between(from, to, leave), to, i + 1, pairs);
            return;
        }
    }
    g_array_append_vals(pairs,
                        ((RlPoint[]){rl_frame_to_data(placer->frame, from), rl_frame_to_data(placer->frame, to)}), 2);
}

static void break_guides(const RlPlacer *placer)
{
    const GPtrArray *all = placer->frame->panel->series;
    for (guint i = 0; i < all->len; i++) {
        const RlSeries *series = all->pdata[i];
        GArray *pairs = g_array_new(FALSE, FALSE, sizeof(RlPoint));
        RlPoint ends[2];
        for (guint j = 0; series->kind == RL_SERIES_GUIDE && j < series->points->len; j += 2)
            if (rl_placer_visible_part(placer, &g_array_index(series->points, RlPoint, j), ends))
                add_unhidden(placer, ends[0], ends[1], 0, pairs);
        g_ptr_array_add(placer->frame->guides, pairs);
    }
}

static bool place(RlPlacer *placer, const RlLabel *label)
{
    if (label->kind == RL_LABEL_POINT)
        return rl_place_by_point(placer, label);
    return label->kind == RL_LABEL_INSIDE ? rl_place_inside(placer, label) : rl_place_by_line(placer, label);
}

size_t rl_layout_try_lines(RlLayout *layout, RlFrame *frame)
{
    g_autoptr(RlPlacer) placer = rl_placer_new(layout->chart, frame);
    size_t misses = 0;
    for (guint i = 0; i < frame->panel->labels->len; i++) {
        const RlLabel *label = &g_array_index(frame->panel->labels, RlLabel, i);
        misses += label->kind == RL_LABEL_ALONG && !place(placer, label);
    }
    return misses;
}

/* A level's line that the legend already shows gets the label there. Panels share the legend, so theirs say whose. */
static void move_to_legend(RlChart *chart, const RlPanel *panel, const RlLabel *label)
{
    for (guint i = 0; !panel->title && i < chart->legend->len; i++) {
        RlLegendEntry *entry = &g_array_index(chart->legend, RlLegendEntry, i);
        if (entry->group == RL_LEGEND_LEVELS && entry->pen.colour == label->pen.colour &&
            entry->pen.dash == label->pen.dash) {
            entry->text = label->text;
            return;
        }
    }
    const char *text = panel->title ? rl_chart_text(chart, "%s on %s", label->text, panel->title) : label->text;
    rl_chart_add_legend(chart, RL_LEGEND_LINES, text, label->pen);
}

/* The number of a text in the legend, where it is added unless it is there already. */
static const char *number_in_legend(RlChart *chart, const char *text)
{
    int number = 1;
    for (guint i = 0; i < chart->legend->len; i++) {
        const RlLegendEntry *entry = &g_array_index(chart->legend, RlLegendEntry, i);
        if (entry->group == RL_LEGEND_NUMBERS && entry->text == rl_chart_text(chart, "%d: %s", number++, text))
            return rl_chart_text(chart, "%d", number - 1);
    }
    rl_chart_add_legend(chart, RL_LEGEND_NUMBERS, rl_chart_text(chart, "%d: %s", number, text), (RlPen){0});
    return rl_chart_text(chart, "%d", number);
}

/* Where even a number has no room, the legend does not get it. */
static bool place_number(RlPlacer *placer, RlLabel *label)
{
    guint entries = placer->chart->legend->len;
    label->may_be_numbered = false;
    label->text = number_in_legend(placer->chart, label->text);
    if (place(placer, label))
        return true;
    g_array_set_size(placer->chart->legend, entries);
    return false;
}

bool rl_layout_place(RlLayout *layout, RlFrame *frame)
{
    RlChart *chart = layout->chart;
    g_autoptr(RlPlacer) placer = rl_placer_new(chart, frame);
    bool changed = false;
    for (guint i = 0; i < frame->panel->labels->len; i++) {
        RlLabel *label = &g_array_index(frame->panel->labels, RlLabel, i);
        if (label->missed || place(placer, label))
            continue;
        if (label->may_be_numbered && place_number(placer, label)) {
            changed = true;
            continue;
        }
        label->missed = true;
        if (label->kind == RL_LABEL_ALONG)
            move_to_legend(chart, frame->panel, label);
        chart->unnamed += label->counted;
        changed |= label->kind == RL_LABEL_ALONG || label->counted;
    }
    break_guides(placer);
    return changed;
}
