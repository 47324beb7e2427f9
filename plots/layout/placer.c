#include "plots/layout/placer.h"
#include "plots/charts/text_metrics.h"

#include <math.h>

static RlBox frame_box(const RlFrame *frame)
{
    return (RlBox){{(frame->left + frame->right) / 2, (frame->bottom + frame->top) / 2},
                   (frame->right - frame->left) / 2,
                   (frame->top - frame->bottom) / 2,
                   0};
}

bool rl_placer_visible_part(const RlPlacer *placer, const RlPoint *data, RlPoint *ends)
{
    const RlFrame *frame = placer->frame;
    RlPoint from = rl_frame_to_page(frame, data[0]), to = rl_frame_to_page(frame, data[1]);
    double enter = 0, leave = 1;
    if (!isfinite(from.x + from.y + to.x + to.y) ||
        !rl_box_clip(rl_box_grown(frame_box(frame), 0.01, 0.01), from, to, &enter, &leave))
        return false;
    ends[0] = rl_point_between(from, to, enter);
    ends[1] = rl_point_between(from, to, leave);
    return true;
}

double rl_placer_reach(const RlPlacer *placer, RlPen pen)
{
    return placer->text ? 0.1 : pen.radius * (pen.marker == RL_MARKER_CIRCLE ? 1 : 1.2) + 0.4;
}

static void take_series(RlPlacer *placer, const RlSeries *series)
{
    const RlPoint *points = (const RlPoint *)series->points->data;
    double reach = rl_placer_reach(placer, series->pen);
    placer->has_ties |= series->is_tie && !placer->text;
    for (guint i = 0; i < series->points->len; i++) {
        RlPoint ends[2];
        if (series->kind == RL_SERIES_LINE && i > 0 && rl_placer_visible_part(placer, &points[i - 1], ends))
            rl_collision_map_take(placer->lines,
                                  rl_box_of_line(ends[0], ends[1], placer->text ? 0.1 : series->pen.width));
        if (series->kind == RL_SERIES_GUIDE && i % 2 && rl_placer_visible_part(placer, &points[i - 1], ends)) {
            rl_collision_map_take(placer->guides, rl_box_of_line(ends[0], ends[1], 0.1));
            if (series->is_tie && !placer->text)
                rl_collision_map_take(placer->ties, rl_box_of_line(ends[0], ends[1], 0.1));
        }
        if (series->pen.marker == RL_MARKER_NONE || !rl_panel_shows(placer->frame->panel, points[i]))
            continue;
        RlPoint at = rl_frame_to_page(placer->frame, points[i]);
        rl_collision_map_take(series->kind == RL_SERIES_FAINT_MARKS ? placer->faint_marks : placer->marks,
                              (RlBox){at, reach, reach, 0});
        if (series->kind == RL_SERIES_MARKS)
            g_array_append_val(placer->neighbours, at);
    }
}

RlBox rl_placer_box(const RlPlacer *placer, char *const *lines)
{
    double size = placer->canvas->font;
    double height = (placer->text ? 1 : 0.96) * size +
                    (g_strv_length((char **)lines) - 1) * rl_font_line_height(placer->canvas, size);
    return (RlBox){.half_width = rl_font_widest(placer->canvas, lines, size) / 2, .half_height = height / 2};
}

RlBox rl_placer_move(const RlPlacer *placer, RlBox box, double x, double y)
{
    if (placer->text) {
        x = RL_CELL_WIDTH * round((x - box.half_width) / RL_CELL_WIDTH) + box.half_width;
        y = RL_CELL_HEIGHT * round((y - box.half_height) / RL_CELL_HEIGHT) + box.half_height;
    }
    box.centre = (RlPoint){x, y};
    return box;
}

bool rl_placer_fits(const RlPlacer *placer, RlBox box, bool covers_lines)
{
    RlBox room = rl_box_grown(frame_box(placer->frame), -2, placer->text ? 0.01 : -1.5);
    double cosine = fabs(cos(box.angle)), sine = fabs(sin(box.angle));
    if (fabs(box.centre.x - room.centre.x) + box.half_width * cosine + box.half_height * sine > room.half_width ||
        fabs(box.centre.y - room.centre.y) + box.half_width * sine + box.half_height * cosine > room.half_height)
        return false;
    RlBox clear = placer->text ? rl_box_grown(box, -0.6, -0.6) : rl_box_grown(box, 0.8, 0);
    return (covers_lines || rl_collision_map_is_free(placer->lines, clear)) &&
           rl_collision_map_is_free(placer->ties, rl_box_grown(box, 1, 1)) &&
           rl_collision_map_is_free(placer->marks, clear) && rl_collision_map_is_free(placer->faint_marks, clear) &&
           rl_collision_map_is_free(placer->labels, rl_box_grown(clear, 3, placer->text ? 0 : 0.4));
}

void rl_placer_commit(RlPlacer *placer, char *const *lines, RlBox box, RlAlign align, guint32 colour)
{
    double size = placer->canvas->font;
    double along = ((int)align - 1) * box.half_width, up = box.half_height - (placer->text ? 0.5 : 0.375) * size;
    RlPlacedText placed = {.at = {box.centre.x + along * cos(box.angle) - up * sin(box.angle),
                                  box.centre.y + along * sin(box.angle) + up * cos(box.angle)},
                           .align = align,
                           .degrees = (int)lround(box.angle * 180 / G_PI),
                           .size = size,
                           .colour = colour};
    rl_annotations_add_text(&placer->frame->annotations, placer->chart, lines, placed);
    rl_collision_map_take(placer->labels, placer->text ? rl_box_grown(box, -0.6, -0.6) : box);
    g_array_append_val(placer->boxes, box);
}

RlPlacer *rl_placer_new(RlChart *chart, RlFrame *frame)
{
    RlPlacer *placer = g_new(RlPlacer, 1);
    *placer = (RlPlacer){.chart = chart,
                         .canvas = &chart->canvas,
                         .frame = frame,
                         .text = rl_canvas_is_text(&chart->canvas),
                         .lines = rl_collision_map_new(frame->right, frame->top),
                         .guides = rl_collision_map_new(frame->right, frame->top),
                         .ties = rl_collision_map_new(frame->right, frame->top),
                         .marks = rl_collision_map_new(frame->right, frame->top),
                         .faint_marks = rl_collision_map_new(frame->right, frame->top),
                         .labels = rl_collision_map_new(frame->right, frame->top),
                         .neighbours = g_array_new(FALSE, FALSE, sizeof(RlPoint)),
                         .boxes = g_array_new(FALSE, FALSE, sizeof(RlBox))};
    for (guint i = 0; i < frame->panel->series->len; i++)
        take_series(placer, frame->panel->series->pdata[i]);
    return placer;
}

void rl_placer_free(RlPlacer *placer)
{
    rl_collision_map_free(placer->lines);
    rl_collision_map_free(placer->guides);
    rl_collision_map_free(placer->ties);
    rl_collision_map_free(placer->marks);
    rl_collision_map_free(placer->faint_marks);
    rl_collision_map_free(placer->labels);
    g_array_unref(placer->neighbours);
    g_array_unref(placer->boxes);
    g_free(placer);
}
