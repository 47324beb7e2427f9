#include "plots/layout/line_labels.h"
#include "plots/charts/text_metrics.h"

#include <math.h>

typedef struct {
    int side; /* 1 to the left of the line's direction, -1 to the right, 0 on it; and 0 ends a list */
    bool spares_guides;
    double clearance; /* room to keep from marks and, on the far side, from other lines, which it would seem to name */
} Attempt;

/* Slides a box along one side of a line, outwards from the label's best place. */
static bool slide(const RlPlacer *placer, const RlLabel *label, RlBox line, Attempt attempt, RlBox *box)
{
    double turn = box->angle - line.angle, cosine = cos(line.angle), sine = sin(line.angle);
    double length = box->half_width * fabs(cos(turn)) + box->half_height * fabs(sin(turn));
    double depth = box->half_width * fabs(sin(turn)) + box->half_height * fabs(cos(turn));
    double gap = placer->text || label->kind == RL_LABEL_BESIDE ? 2.5 : 1.2;
    bool is_under_slope = label->kind == RL_LABEL_ALONG && !placer->text && attempt.side < 0 && box->angle != 0;
    gap += is_under_slope ? 0.7 : 0; /* or its capitals touch the line */
    double away = attempt.side * (depth + label->pen.width / 2 + gap);
    double last = line.half_width - length - 1, first = label->overhangs ? -line.half_width - length / 2 : -last;
    /* Across another guide, a guide's label would seem to name that one. */
    bool spares_guides = attempt.spares_guides || label->kind == RL_LABEL_BESIDE;
    double best = (2 * label->along - 1) * last;
    for (int step = 0; step <= last - first; step++) {
        double along = best + (step % 2 ? step + 1 : -step);
        if (along < first || along > last)
            continue;
        *box = rl_placer_move(placer, *box, line.centre.x + along * cosine - away * sine,
                              line.centre.y + along * sine + away * cosine);
        RlBox beyond = *box;
        beyond.centre.x -= attempt.side * sine * attempt.clearance / 2;
        beyond.centre.y += attempt.side * cosine * attempt.clearance / 2;
        if (rl_placer_fits(placer, *box, attempt.side == 0) &&
            (!spares_guides || rl_collision_map_is_free(placer->guides, rl_box_grown(*box, 1.5, 0))) &&
            rl_collision_map_is_free(placer->marks, rl_box_grown(*box, 2 * attempt.clearance, attempt.clearance)) &&
            (placer->text || rl_collision_map_is_free(placer->lines, beyond)) &&
            (!is_under_slope || rl_collision_map_is_free(placer->guides, beyond)))
            return true;
    }
    return false;
}

/* A flat line that starts inside the frame can continue its label. */
static bool precede(const RlPlacer *placer, RlBox line, RlBox *box)
{
    for (int gap = 3; gap < 12; gap++) {
        *box = rl_placer_move(placer, *box, line.centre.x - line.half_width - box->half_width - gap,
                              line.centre.y - 0.1 * placer->canvas->font);
        if (rl_placer_fits(placer, rl_box_grown(*box, 1, 0), false))
            return true;
    }
    return false;
}

static bool place_lines(RlPlacer *placer, const RlLabel *label, RlBox line, char *const *lines)
{
    /* Readers look for a label above its line, so one below needs more room to be understood. Flat lines come in
     * stacks, whose labels should keep to one side. */
    static const Attempt flat[] = {{1, true, 3}, {1, false, 8}, {1, false, 3}, {1, false, 0}, {-1, false, 8}, {0}};
    static const Attempt sloped[] = {
        {1, true, 8}, {1, false, 8}, {1, false, 4}, {-1, false, 8}, {1, false, 0}, {-1, false, 3}, {0}};
    bool along = label->kind == RL_LABEL_ALONG, is_flat = fabs(line.angle) < 1e-3;
    RlBox box = rl_placer_box(placer, lines);
    if (along && !placer->text)
        box.angle = round(line.angle * 180 / G_PI) * G_PI / 180;
    /* A text chart has few rows, so a flat line holds its own label. */
    const Attempt on_line = {0};
    bool found = along && placer->text && is_flat && slide(placer, label, line, on_line, &box);
    for (const Attempt *attempt = is_flat ? flat : sloped; !found && attempt->side != 0; attempt++)
        found = (is_flat && label->precedes && attempt->side < 0 && precede(placer, line, &box)) ||
                slide(placer, label, line, *attempt, &box);
    /* A tie may run just above a ceiling. */
    found = found || (is_flat && placer->has_ties && slide(placer, label, line, (Attempt){-1, false, 3}, &box));
    if (!found && !(along && placer->text && slide(placer, label, line, on_line, &box)))
        return false;
    RlAlign align = box.centre.x > line.centre.x ? RL_ALIGN_LEFT : RL_ALIGN_RIGHT;
    rl_placer_commit(placer, lines, box, along ? RL_ALIGN_CENTRE : align, label->pen.colour);
    return true;
}

bool rl_place_by_line(RlPlacer *placer, const RlLabel *label)
{
    RlPoint ends[2];
    if (!rl_placer_visible_part(placer, label->anchors, ends))
        return true; /* there is nothing to name */
    RlBox line = rl_box_of_line(ends[0], ends[1], 0);
    const char *space = placer->text && label->kind == RL_LABEL_ALONG ? " " : "";
    g_autofree char *text = g_strconcat(space, label->text, space, NULL);
    if (place_lines(placer, label, line, (char *[]){text, NULL}))
        return true;
    if (label->kind == RL_LABEL_ALONG)
        return false;
    double size = placer->canvas->font, width = rl_font_width(placer->canvas, text, size);
    g_auto(GStrv) folded =
        rl_font_wrap(placer->canvas, text, size, 0.45 * (placer->frame->right - placer->frame->left), 3);
    return rl_font_widest(placer->canvas, folded, size) < width && place_lines(placer, label, line, folded);
}

bool rl_place_inside(RlPlacer *placer, const RlLabel *label)
{
    const RlPoint *corners = label->anchors;
    char *lines[] = {(char *)label->text, NULL};
    RlBox box = rl_placer_box(placer, lines);
    double y = (corners[0].y + corners[1].y) / 2;
    double height = rl_frame_to_page(placer->frame, corners[1]).y - rl_frame_to_page(placer->frame, corners[0]).y;
    RlPoint ends[2];
    if (!rl_placer_visible_part(placer, (RlPoint[]){{corners[0].x, y}, {corners[1].x, y}}, ends) ||
        ends[1].x - ends[0].x < 2 * box.half_width + (placer->text ? 2 * RL_CELL_WIDTH : 1.5) ||
        (!placer->text && height < 2 * box.half_height))
        return false;
    /* Digits have no descenders, so their box sits a little low. */
    box = rl_placer_move(placer, box, (ends[0].x + ends[1].x) / 2,
                         ends[0].y - (placer->text ? 0 : 0.11 * placer->canvas->font));
    if (!rl_collision_map_is_free(placer->marks, box) || !rl_collision_map_is_free(placer->labels, box))
        return false;
    rl_placer_commit(placer, lines, box, RL_ALIGN_CENTRE, label->pen.dark ? 0xffffff : RL_INK_ON_FILL);
    return true;
}
