#include "plots/layout/point_labels.h"
#include "plots/charts/text_metrics.h"

#include <math.h>

enum {
    MAX_NEIGHBOURS = 400, /* among more marks than this, only a leader line tells which one a label names */
};

#define SAME_PLACE 1.0 /* marks nearer than this, in points, look like one */
#define CLEARLY_FURTHER 2.5

/* What a label may hide, and its leader line run over; never another label or a mark. */
typedef enum {
    CROSS_NOTHING,
    CROSS_GUIDES,
    CROSS_LINES,
} Crossing;

typedef struct {
    double beyond; /* the marker's edge; 0 needs no leader */
    Crossing crossing;
} Ring;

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

static bool is_foreign(const Anchors *anchors, RlPoint mark)
{
    for (int i = 0; i < anchors->count; i++)
        if (distance(mark, anchors->points[i]) <= SAME_PLACE)
            return false;
    return true;
}

/* Whether a reader could take a box beside `own` for the label of another mark. */
static bool is_ambiguous(const RlPlacer *placer, const Anchors *anchors, RlPoint own, RlBox box)
{
    if (placer->neighbours->len > MAX_NEIGHBOURS)
        return !placer->text;
    double limit = distance(own, nearest_in(box, own)) + CLEARLY_FURTHER;
    for (guint i = 0; i < placer->neighbours->len; i++) {
        RlPoint mark = g_array_index(placer->neighbours, RlPoint, i);
        if (distance(mark, nearest_in(box, mark)) < limit && is_foreign(anchors, mark))
            return true;
    }
    return false;
}

/* Whether a line comes within `reach` of another label's mark, and so could seem to end there. */
static bool touches_foreign(const RlPlacer *placer, const Anchors *anchors, RlPoint from, RlPoint to, double reach)
{
    RlBox around = rl_box_grown(rl_box_of_line(from, to, 0), 0.5 * reach, reach);
    for (guint i = 0; i < placer->neighbours->len; i++) {
        RlPoint mark = g_array_index(placer->neighbours, RlPoint, i);
        bool is_near = fabs(mark.x - around.centre.x) + fabs(mark.y - around.centre.y) <
                       2 * (around.half_width + around.half_height);
        if (is_near &&
            (distance(mark, from) < reach + 0.5 || rl_box_clip(around, mark, mark, &(double){0}, &(double){1})) &&
            is_foreign(anchors, mark))
            return true;
    }
    return false;
}

/* Draws a leader from a mark to a box, if it may. The box must not seem to name a mark beside it instead. */
static bool lead(RlPlacer *placer, const Anchors *anchors, RlPoint own, double reach, RlBox box, Crossing crossing)
{
    RlPoint end = nearest_in(rl_box_grown(box, 1.2, 0.6), own);
    double length = distance(own, end);
    RlStroke leader = {rl_point_between(own, end, reach / length), end, {.colour = RL_INK_SOFT, .width = 0.35}};
    RlBox path = rl_box_of_line(leader.from, end, 0.4);
    RlBox outer = rl_box_of_line(rl_point_between(own, end, fmin(1, (1.5 * reach + 2) / length)), end, 0.4);
    if (!rl_collision_map_is_free(placer->labels, rl_box_grown(path, 0.5, 0.8)) ||
        !rl_collision_map_is_free(placer->marks, outer) ||
        !rl_collision_map_is_free(placer->marks, rl_box_grown(box, CLEARLY_FURTHER, CLEARLY_FURTHER)) ||
        (crossing < CROSS_LINES && !rl_collision_map_is_free(placer->lines, outer)) ||
        (crossing < CROSS_LINES && !rl_collision_map_is_free(placer->guides, outer)) ||
        touches_foreign(placer, anchors, leader.from, end, reach))
        return false;
    g_array_append_val(placer->frame->annotations.strokes, leader);
    rl_collision_map_take(placer->labels, path);
    return true;
}

/* Labels of marks keep further apart than lines of one label do. */
static bool has_room(const RlPlacer *placer, RlBox box, Crossing crossing)
{
    return rl_placer_fits(placer, box, false) &&
           (placer->text || rl_collision_map_is_free(placer->labels, rl_box_grown(box, 2, 2.5))) &&
           (crossing >= CROSS_GUIDES || rl_collision_map_is_free(placer->guides, box));
}

/* Tries the places on a ring round each anchor. */
static bool place_round(RlPlacer *placer, const RlLabel *label, const Anchors *anchors, char *const *lines, Ring ring)
{
    const double beyond = ring.beyond;
    static const RlPoint directions[] = {{1, 0},    {0, -1},  {-1, 0},   {0, 1},    {1, -1},    {-1, 1},
                                         {1, 1},    {-1, -1}, {1, -0.5}, {0.6, -1}, {-0.6, -1}, {-1, 0.5},
                                         {-0.6, 1}, {0.6, 1}, {1, 0.5},  {-1, -0.5}};
    double reach = rl_placer_reach(placer, label->pen),
           clear = reach + beyond + (placer->text ? 1.5 * RL_CELL_WIDTH : 1.6);
    RlBox box = rl_placer_box(placer, lines);
    for (size_t i = 0; i < G_N_ELEMENTS(directions); i++) {
        RlPoint way = directions[label->above && i < 4 ? 3 - i : i];
        double out = beyond > 0 ? clear / rl_length(way.x, way.y) : clear;
        for (int j = 0; j < anchors->count; j++) {
            RlPoint own = anchors->points[j];
            double lift = placer->text ? 0 : way.y == 0 ? -0.11 * placer->canvas->font : -0.5 * way.y;
            box = rl_placer_move(placer, box, own.x + way.x * (out + box.half_width),
                                 own.y + way.y * (out + box.half_height) + lift);
            if (!has_room(placer, box, ring.crossing) ||
                (beyond > 0 && !placer->text ? !lead(placer, anchors, own, reach, box, ring.crossing)
                                             : is_ambiguous(placer, anchors, own, box)))
                continue;
            RlAlign sideways = way.x > 0 ? RL_ALIGN_LEFT : RL_ALIGN_RIGHT;
            rl_placer_commit(placer, lines, box, fabs(way.x) == 1 ? sideways : RL_ALIGN_CENTRE, label->pen.colour);
            return true;
        }
    }
    return false;
}

/* Tries each form of the text, in a list that ends in NULL, at each distance. */
static bool place_forms(RlPlacer *placer, const RlLabel *label, const Anchors *anchors, GStrv *forms)
{
    static const Ring rings[] = {{0, CROSS_NOTHING}, {0, CROSS_GUIDES}, {6, CROSS_GUIDES}, {12, CROSS_GUIDES},
                                 {20, CROSS_GUIDES}, {6, CROSS_LINES},  {12, CROSS_LINES}, {20, CROSS_LINES},
                                 {30, CROSS_GUIDES}, {30, CROSS_LINES}, {44, CROSS_LINES}, {60, CROSS_LINES}};
    for (size_t i = 0; i < (placer->text ? 3 : G_N_ELEMENTS(rings)); i++)
        for (GStrv *form = forms; *form; form++)
            if (place_round(placer, label, anchors, *form, rings[i]))
                return true;
    return false;
}

bool rl_place_by_point(RlPlacer *placer, const RlLabel *label)
{
    Anchors anchors = {.count = 0};
    for (int i = 0; i < label->anchor_count; i++)
        if (rl_panel_shows(placer->frame->panel, label->anchors[i]))
            anchors.points[anchors.count++] = rl_frame_to_page(placer->frame, label->anchors[i]);
    if (anchors.count == 0)
        return true; /* there is nothing to name */
    /* A long text is tried on one line and on two, and at last cut short. */
    const RlCanvas *canvas = placer->canvas;
    double size = canvas->font, width = rl_font_width(canvas, label->text, size);
    double room =
        fmin((label->may_be_numbered ? 0.72 : 0.55) * (placer->frame->right - placer->frame->left), 22 * size);
    g_auto(GStrv) whole = rl_font_wrap(canvas, label->text, size, room, 2);
    g_auto(GStrv) folded = rl_font_wrap(canvas, label->text, size, fmin(room, 0.8 * width), 2);
    g_auto(GStrv) brief = rl_font_wrap(canvas, label->text, size, 9 * size, 1);
    bool folds = width > 6 * size && !whole[1] && folded[1] && !g_str_has_suffix(folded[1], "…");
    return place_forms(placer, label, &anchors, (GStrv[]){whole, folds ? folded : NULL, NULL}) ||
           (width > 12 * size && !label->may_be_numbered &&
            place_forms(placer, label, &anchors, (GStrv[]){brief, NULL}));
}
