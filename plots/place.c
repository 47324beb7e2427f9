/* Finds each label a place where it meets no other label, no line or mark, and not the frame. */
#include "plots/layout.h"
#include "plots/space.h"
#include "plots/type.h"

#include <math.h>

enum {
    MAX_NEIGHBOURS = 400, /* among more marks than this, only a leader line tells which one a label names */
};

typedef struct {
    RlChart *chart;
    const RlCanvas *canvas;
    RlFrame *frame;
    bool text;
    RlSpace *lines, *marks, *labels;
    GArray *neighbours; /* RlPoint: the marks that a label could be taken to name */
    GArray *boxes;      /* RlBox: the labels placed */
} Placer;

static RlBox frame_box(const RlFrame *frame)
{
    return (RlBox){{(frame->left + frame->right) / 2, (frame->bottom + frame->top) / 2},
                   (frame->right - frame->left) / 2,
                   (frame->top - frame->bottom) / 2,
                   0};
}

/* The ends of a line in page coordinates, cut to the frame. */
static bool visible_part(const RlFrame *frame, const RlPoint *data, RlPoint *ends)
{
    RlPoint from = rl_frame_to_page(frame, data[0]), to = rl_frame_to_page(frame, data[1]);
    double enter = 0, leave = 1;
    if (!isfinite(from.x + from.y + to.x + to.y) ||
        !rl_box_clip(rl_box_grown(frame_box(frame), 0.01, 0.01), from, to, &enter, &leave))
        return false;
    ends[0] = rl_point_between(from, to, enter);
    ends[1] = rl_point_between(from, to, leave);
    return true;
}

/* How far a marker of any shape reaches from its centre. */
static double mark_reach(const Placer *placer, RlPen pen)
{
    return placer->text ? 0.1 : pen.radius * (pen.marker == RL_MARKER_CIRCLE ? 1 : 1.2) + 0.4;
}

static void take_series(Placer *placer, const RlSeries *series)
{
    const RlPoint *points = (const RlPoint *)series->points->data;
    double reach = mark_reach(placer, series->pen);
    for (guint i = 0; i < series->points->len; i++) {
        RlPoint ends[2];
        if (series->kind == RL_SERIES_LINE && i > 0 && visible_part(placer->frame, &points[i - 1], ends))
            rl_space_take(placer->lines, rl_box_of_line(ends[0], ends[1], placer->text ? 0.1 : series->pen.width));
        if (series->pen.marker == RL_MARKER_NONE || !rl_panel_shows(placer->frame->panel, points[i]))
            continue;
        RlPoint at = rl_frame_to_page(placer->frame, points[i]);
        rl_space_take(placer->marks, (RlBox){at, reach, reach, 0});
        if (series->kind == RL_SERIES_MARKS)
            g_array_append_val(placer->neighbours, at);
    }
}

static RlBox text_box(const Placer *placer, char *const *lines)
{
    double size = placer->canvas->font;
    double height = size + (g_strv_length((char **)lines) - 1) * rl_type_leading(placer->canvas, size);
    return (RlBox){.half_width = rl_type_widest(placer->canvas, lines, size) / 2, .half_height = height / 2};
}

/* In a text chart a label covers whole cells. */
static RlBox moved(const Placer *placer, RlBox box, double x, double y)
{
    if (placer->text) {
        x = RL_CELL_WIDTH * round((x - box.half_width) / RL_CELL_WIDTH) + box.half_width;
        y = RL_CELL_HEIGHT * round((y - box.half_height) / RL_CELL_HEIGHT) + box.half_height;
    }
    box.centre = (RlPoint){x, y};
    return box;
}

static bool fits(const Placer *placer, RlBox box)
{
    RlBox room = rl_box_grown(frame_box(placer->frame), -2, placer->text ? 0.01 : -1.5);
    double cosine = fabs(cos(box.angle)), sine = fabs(sin(box.angle));
    if (fabs(box.centre.x - room.centre.x) + box.half_width * cosine + box.half_height * sine > room.half_width ||
        fabs(box.centre.y - room.centre.y) + box.half_width * sine + box.half_height * cosine > room.half_height)
        return false;
    RlBox clear = placer->text ? rl_box_grown(box, -0.6, -0.6) : rl_box_grown(box, 0.8, 0.1);
    return rl_space_is_free(placer->lines, clear) && rl_space_is_free(placer->marks, clear) &&
           rl_space_is_free(placer->labels, rl_box_grown(clear, 3, placer->text ? 0 : 0.4));
}

static void commit(Placer *placer, const RlLabel *label, char *const *lines, RlBox box, RlAlign align)
{
    double size = placer->canvas->font;
    double along = ((int)align - 1) * box.half_width, up = box.half_height - (placer->text ? 0.5 : 0.39) * size;
    RlCaption caption = {.at = {box.centre.x + along * cos(box.angle) - up * sin(box.angle),
                                box.centre.y + along * sin(box.angle) + up * cos(box.angle)},
                         .align = align,
                         .degrees = (int)lround(box.angle * 180 / G_PI),
                         .size = size,
                         .colour = label->pen.colour};
    rl_lettering_add(&placer->frame->lettering, placer->chart, lines, caption);
    rl_space_take(placer->labels, placer->text ? rl_box_grown(box, -0.6, -0.6) : box);
    g_array_append_val(placer->boxes, box);
}

/* Slides a box along one side of a line, outwards from the label's best place. `elbow` is the room to keep from marks
 * and, on the far side, from other lines, which it would else seem to name. */
static bool slide(const Placer *placer, const RlLabel *label, const RlPoint *ends, int side, double elbow, RlBox *box)
{
    RlBox line = rl_box_of_line(ends[0], ends[1], 0);
    double turn = box->angle - line.angle, cosine = cos(line.angle), sine = sin(line.angle);
    double length = box->half_width * fabs(cos(turn)) + box->half_height * fabs(sin(turn));
    double depth = box->half_width * fabs(sin(turn)) + box->half_height * fabs(cos(turn));
    double away = side * (depth + label->pen.width / 2 +
                          (placer->text                     ? 2.5
                           : label->kind == RL_LABEL_BESIDE ? 2
                                                            : 1.15));
    double last = line.half_width - length - 1, first = label->overhangs ? -line.half_width - length / 2 : -last;
    double best = label->along * last - (1 - label->along) * last;
    for (int step = 0; step <= last - first; step++) {
        double along = best + (step % 2 ? step + 1 : -step);
        if (along < first || along > last)
            continue;
        *box = moved(placer, *box, line.centre.x + along * cosine - away * sine,
                     line.centre.y + along * sine + away * cosine);
        RlBox beyond = *box;
        beyond.centre.x -= side * sine * elbow / 2;
        beyond.centre.y += side * cosine * elbow / 2;
        if (fits(placer, *box) && rl_space_is_free(placer->marks, rl_box_grown(*box, 2 * elbow, elbow)) &&
            (placer->text || rl_space_is_free(placer->lines, beyond)))
            return true;
    }
    return false;
}

static bool place_by_line(Placer *placer, const RlLabel *label)
{
    /* Readers look for a line's label above it, so one below needs more room to be understood. */
    static const struct {
        int side;
        double elbow;
    } attempts[] = {{1, 8}, {1, 3}, {1, 0}, {-1, 8}, {-1, 3}};
    RlPoint ends[2];
    if (!visible_part(placer->frame, label->anchors, ends))
        return false;
    for (int line_count = 1; line_count <= (label->kind == RL_LABEL_BESIDE ? 2 : 1); line_count++) {
        double room = rl_type_width(placer->canvas, label->text, placer->canvas->font) * (line_count == 1 ? 1.5 : 0.8);
        g_auto(GStrv) lines = rl_type_fit(placer->canvas, label->text, placer->canvas->font, room, line_count);
        RlBox box = text_box(placer, lines);
        if (label->kind == RL_LABEL_ALONG && !placer->text)
            box.angle = round(rl_box_of_line(ends[0], ends[1], 0).angle * 180 / G_PI) * G_PI / 180;
        for (size_t i = 0;
             i < G_N_ELEMENTS(attempts) && (line_count == 1 || !strstr(lines[g_strv_length(lines) - 1], "…")); i++) {
            if (slide(placer, label, ends, attempts[i].side, attempts[i].elbow, &box)) {
                RlAlign align = box.centre.x > ends[0].x ? RL_ALIGN_LEFT : RL_ALIGN_RIGHT;
                commit(placer, label, lines, box, label->kind == RL_LABEL_BESIDE ? align : RL_ALIGN_CENTRE);
                return true;
            }
        }
    }
    return false;
}

static bool place_inside(Placer *placer, const RlLabel *label)
{
    RlPoint corners[2];
    char *lines[] = {(char *)label->text, NULL};
    RlBox box = text_box(placer, lines);
    double y = (label->anchors[0].y + label->anchors[1].y) / 2;
    double height =
        rl_frame_to_page(placer->frame, label->anchors[1]).y - rl_frame_to_page(placer->frame, label->anchors[0]).y;
    if (!visible_part(placer->frame, (RlPoint[]){{label->anchors[0].x, y}, {label->anchors[1].x, y}}, corners) ||
        fabs(corners[1].x - corners[0].x) < 2 * box.half_width + (placer->text ? 2 * RL_CELL_WIDTH : 2) ||
        (!placer->text && fabs(height) < 2 * box.half_height))
        return false;
    box = moved(placer, box, (corners[0].x + corners[1].x) / 2,
                corners[0].y - (placer->text ? 0 : 0.11 * placer->canvas->font));
    if (!rl_space_is_free(placer->marks, box) || !rl_space_is_free(placer->labels, box))
        return false;
    RlLabel legible = *label;
    legible.pen.colour = label->pen.dark ? 0xffffff : RL_INK;
    commit(placer, &legible, lines, box, RL_ALIGN_CENTRE);
    return true;
}

static RlPoint nearest_in(RlBox box, RlPoint to)
{
    return (RlPoint){CLAMP(to.x, box.centre.x - box.half_width, box.centre.x + box.half_width),
                     CLAMP(to.y, box.centre.y - box.half_height, box.centre.y + box.half_height)};
}

static double distance(RlPoint a, RlPoint b)
{
    return sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
}

/* The marks that one label names, on the page. */
typedef struct {
    RlPoint points[RL_MAX_ANCHORS];
    int count;
} Anchors;

/* Whether a reader could take a box beside `own` for the label of another mark. */
static bool is_ambiguous(const Placer *placer, const Anchors *anchors, RlPoint own, RlBox box)
{
    if (placer->neighbours->len > MAX_NEIGHBOURS)
        return !placer->text;
    double limit = distance(own, nearest_in(box, own)) + 2.5;
    for (guint i = 0; i < placer->neighbours->len; i++) {
        RlPoint mark = g_array_index(placer->neighbours, RlPoint, i);
        bool rival = distance(mark, nearest_in(box, mark)) < limit;
        for (int j = 0; rival && j < anchors->count; j++)
            rival = distance(mark, anchors->points[j]) > 1;
        if (rival)
            return true;
    }
    return false;
}

/* Draws a leader from a mark to a box, unless it would cross a label, another mark or, if `strict`, a line. */
static bool lead(Placer *placer, RlPoint own, double reach, RlBox box, bool strict)
{
    RlPoint end = nearest_in(rl_box_grown(box, 1.2, 0.6), own);
    double length = distance(own, end);
    RlStroke leader = {rl_point_between(own, end, reach / length), end, {.colour = RL_INK_SOFT, .width = 0.35}};
    RlBox path = rl_box_of_line(leader.from, end, 0.4);
    RlBox outer = rl_box_of_line(rl_point_between(own, end, fmin(1, (1.5 * reach + 2) / length)), end, 0.4);
    if (!rl_space_is_free(placer->labels, rl_box_grown(path, 0.5, 0.8)) || !rl_space_is_free(placer->marks, outer) ||
        (strict && !rl_space_is_free(placer->lines, outer)))
        return false;
    g_array_append_val(placer->frame->lettering.strokes, leader);
    rl_space_take(placer->labels, path);
    return true;
}

/* Tries the places round each anchor, `beyond` points clear of it. */
static bool place_round(Placer *placer, const RlLabel *label, const Anchors *anchors, char *const *lines, double beyond,
                        bool strict)
{
    static const RlPoint directions[] = {{1, 0},    {0, -1},  {-1, 0},   {0, 1},    {1, -1},    {-1, 1},
                                         {1, 1},    {-1, -1}, {1, -0.5}, {0.6, -1}, {-0.6, -1}, {-1, 0.5},
                                         {-0.6, 1}, {0.6, 1}, {1, 0.5},  {-1, -0.5}};
    double reach = mark_reach(placer, label->pen), clear = reach + beyond + (placer->text ? RL_CELL_WIDTH : 1.5);
    RlBox box = text_box(placer, lines);
    for (size_t i = 0; i < G_N_ELEMENTS(directions); i++) {
        RlPoint way = directions[label->above && i < 4 ? (i == 0 ? 3 : i == 3 ? 0 : i) : i];
        double out = beyond > 0 ? clear / hypot(way.x, way.y) : clear;
        for (int j = 0; j < anchors->count; j++) {
            RlPoint own = anchors->points[j];
            double lift = placer->text ? 0 : way.y == 0 ? -0.11 * placer->canvas->font : -0.5 * way.y;
            box = moved(placer, box, own.x + way.x * (out + box.half_width),
                        own.y + way.y * (out + box.half_height) + lift);
            if (!fits(placer, box) || (beyond > 0 && !placer->text ? !lead(placer, own, reach, box, strict)
                                                                   : is_ambiguous(placer, anchors, own, box)))
                continue;
            commit(placer, label, lines, box,
                   way.x == 1    ? RL_ALIGN_LEFT
                   : way.x == -1 ? RL_ALIGN_RIGHT
                                 : RL_ALIGN_CENTRE);
            return true;
        }
    }
    return false;
}

static bool place_by_point(Placer *placer, const RlLabel *label)
{
    static const struct {
        double beyond;
        bool strict;
    } rings[] = {{0, true},   {6, true},   {12, true}, {20, true}, {6, false},
                 {12, false}, {20, false}, {30, true}, {30, false}};
    Anchors anchors = {.count = 0};
    for (int i = 0; i < label->anchor_count; i++)
        if (rl_panel_shows(placer->frame->panel, label->anchors[i]))
            anchors.points[anchors.count++] = rl_frame_to_page(placer->frame, label->anchors[i]);
    /* A long text is tried on one line and on two. */
    double size = placer->canvas->font, width = rl_type_width(placer->canvas, label->text, size);
    double room = fmin(0.55 * (placer->frame->right - placer->frame->left), 18 * size);
    g_auto(GStrv) whole = rl_type_fit(placer->canvas, label->text, size, room, 2);
    g_auto(GStrv) folded = rl_type_fit(placer->canvas, label->text, size, fmin(room, 0.8 * width), 2);
    bool folds = width > 6 * size && !whole[1] && folded[1] && !g_str_has_suffix(folded[1], "…");
    for (size_t i = 0; i < (placer->text ? 2 : G_N_ELEMENTS(rings)); i++)
        if (place_round(placer, label, &anchors, whole, rings[i].beyond, rings[i].strict) ||
            (folds && place_round(placer, label, &anchors, folded, rings[i].beyond, rings[i].strict)))
            return true;
    return false;
}

/* Appends what the boxes from `first_box` on leave of a line on the page. */
static void add_unhidden(const Placer *placer, RlPoint from, RlPoint to, guint first_box, GArray *pairs)
{
    if (distance(from, to) < 2)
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

static void break_guides(const Placer *placer)
{
    const GPtrArray *all = placer->frame->panel->series;
    for (guint i = 0; i < all->len; i++) {
        const RlSeries *series = all->pdata[i];
        GArray *pairs = g_array_new(FALSE, FALSE, sizeof(RlPoint));
        RlPoint ends[2];
        for (guint j = 0; series->kind == RL_SERIES_GUIDE && j < series->points->len; j += 2)
            if (visible_part(placer->frame, &g_array_index(series->points, RlPoint, j), ends))
                add_unhidden(placer, ends[0], ends[1], 0, pairs);
        g_ptr_array_add(placer->frame->guides, pairs);
    }
}

bool rl_layout_place(RlLayout *layout, RlFrame *frame)
{
    RlChart *chart = layout->chart;
    g_autoptr(RlSpace) lines = rl_space_new(frame->right, frame->top);
    g_autoptr(RlSpace) marks = rl_space_new(frame->right, frame->top);
    g_autoptr(RlSpace) labels = rl_space_new(frame->right, frame->top);
    g_autoptr(GArray) neighbours = g_array_new(FALSE, FALSE, sizeof(RlPoint));
    g_autoptr(GArray) boxes = g_array_new(FALSE, FALSE, sizeof(RlBox));
    Placer placer = {chart,  &chart->canvas, frame, rl_canvas_is_text(&chart->canvas), lines, marks,
                     labels, neighbours,     boxes};
    for (guint i = 0; i < frame->panel->series->len; i++)
        take_series(&placer, frame->panel->series->pdata[i]);

    bool changed = false;
    for (guint i = 0; i < frame->panel->labels->len; i++) {
        RlLabel *label = &g_array_index(frame->panel->labels, RlLabel, i);
        if (label->missed || (label->kind == RL_LABEL_POINT    ? place_by_point(&placer, label)
                              : label->kind == RL_LABEL_INSIDE ? place_inside(&placer, label)
                                                               : place_by_line(&placer, label)))
            continue;
        label->missed = true;
        if (label->kind == RL_LABEL_ALONG)
            rl_chart_add_legend(chart, label->text, label->pen);
        chart->unnamed += label->counted;
        changed |= label->kind == RL_LABEL_ALONG || label->counted;
    }
    break_guides(&placer);
    return changed;
}
