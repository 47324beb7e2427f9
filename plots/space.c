#include "plots/space.h"

#include <math.h>

enum {
    CELLS_A_POINT = 2,
    WORD_BITS = 64,
};

struct RlSpace {
    int rows, columns, row_words;
    guint64 bits[];
};

RlBox rl_box_grown(RlBox box, double sideways, double upwards)
{
    box.half_width += sideways;
    box.half_height += upwards;
    return box;
}

RlPoint rl_point_between(RlPoint from, RlPoint to, double share)
{
    return (RlPoint){from.x + share * (to.x - from.x), from.y + share * (to.y - from.y)};
}

RlBox rl_box_of_line(RlPoint from, RlPoint to, double width)
{
    double dx = to.x - from.x, dy = to.y - from.y;
    return (RlBox){rl_point_between(from, to, 0.5), hypot(dx, dy) / 2, width / 2, atan2(dy, dx)};
}

/* Narrows a range of t to where |start + t * slope| is at most `reach`. */
static bool narrow(double start, double slope, double reach, double *low, double *high)
{
    if (fabs(slope) < 1e-12)
        return fabs(start) <= reach;
    double middle = -start / slope, half = reach / fabs(slope);
    *low = MAX(*low, middle - half);
    *high = MIN(*high, middle + half);
    return *low <= *high;
}

bool rl_box_clip(RlBox box, RlPoint from, RlPoint to, double *enter, double *leave)
{
    double cosine = cos(box.angle), sine = sin(box.angle);
    double x = from.x - box.centre.x, y = from.y - box.centre.y, dx = to.x - from.x, dy = to.y - from.y;
    return narrow(x * cosine + y * sine, dx * cosine + dy * sine, box.half_width, enter, leave) &&
           narrow(y * cosine - x * sine, dy * cosine - dx * sine, box.half_height, enter, leave);
}

RlSpace *rl_space_new(double width, double height)
{
    int rows = (int)ceil(height * CELLS_A_POINT), columns = (int)ceil(width * CELLS_A_POINT);
    int row_words = columns / WORD_BITS + 1;
    RlSpace *space = g_malloc0(sizeof *space + sizeof(guint64) * rows * row_words);
    *space = (RlSpace){rows, columns, row_words};
    return space;
}

void rl_space_free(RlSpace *space)
{
    g_free(space);
}

/* Goes over the cells that the box touches: sets them in `take`, or without it stops at the first that is set. */
static bool scan(const RlSpace *space, RlBox box, guint64 *take)
{
    double cosine = cos(box.angle), sine = sin(box.angle);
    double half_cell = (fabs(cosine) + fabs(sine)) / (2 * CELLS_A_POINT);
    box = rl_box_grown(box, half_cell, half_cell);
    double reach = box.half_width * fabs(sine) + box.half_height * fabs(cosine);
    int first_row = (int)CLAMP((box.centre.y - reach) * CELLS_A_POINT, 0, space->rows);
    int last_row = (int)CLAMP((box.centre.y + reach) * CELLS_A_POINT, -1, space->rows - 1);
    for (int row = first_row; row <= last_row; row++) {
        double y = (row + 0.5) / CELLS_A_POINT - box.centre.y;
        double low = -box.centre.x, high = (double)space->columns / CELLS_A_POINT - box.centre.x;
        if (!narrow(y * sine, cosine, box.half_width, &low, &high) ||
            !narrow(y * cosine, -sine, box.half_height, &low, &high))
            continue;
        int first = (int)ceil((low + box.centre.x) * CELLS_A_POINT - 0.5);
        int last = (int)floor((high + box.centre.x) * CELLS_A_POINT - 0.5);
        for (int word = first / WORD_BITS; first <= last && word <= last / WORD_BITS; word++) {
            guint64 mask = G_MAXUINT64;
            mask &= word == first / WORD_BITS ? G_MAXUINT64 << (first % WORD_BITS) : G_MAXUINT64;
            mask &= word == last / WORD_BITS ? G_MAXUINT64 >> (WORD_BITS - 1 - last % WORD_BITS) : G_MAXUINT64;
            if (take)
                take[row * space->row_words + word] |= mask;
            else if (space->bits[row * space->row_words + word] & mask)
                return false;
        }
    }
    return true;
}

void rl_space_take(RlSpace *space, RlBox box)
{
    scan(space, box, space->bits);
}

bool rl_space_is_free(const RlSpace *space, RlBox box)
{
    return scan(space, box, NULL);
}
