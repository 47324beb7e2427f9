#include "plots/space.h"

#include <math.h>

enum {
    CELLS_A_POINT = 2,
    WORD_BITS = 64,
};

struct RlSpace {
    int rows, columns, row_words;
    guint64 bits[]; /* for each row, a word that says whether any cell is taken, then a bit for each cell */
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
    int row_words = columns / WORD_BITS + 2;
    RlSpace *space = g_malloc0(sizeof *space + sizeof(guint64) * rows * row_words);
    *space = (RlSpace){rows, columns, row_words};
    return space;
}

void rl_space_free(RlSpace *space)
{
    g_free(space);
}

/* One pair of a box's sides: in the row at height y, it spans `middle + y * lean`, give or take `half`. In cells. */
typedef struct {
    double middle, lean, half;
} Band;

/* `across` and `up` give the direction in which the sides are `reach` apart from the centre. */
static Band band_of(RlPoint centre, double across, double up, double reach)
{
    if (fabs(across) < 1e-9) /* level sides only limit the rows */
        return (Band){centre.x, 0, 1e9};
    return (Band){centre.x + centre.y * up / across, -up / across, reach / fabs(across)};
}

/* Goes over the cells that the box touches: sets them in `take`, or without it stops at the first that is set. */
static bool scan(const RlSpace *space, RlBox box, guint64 *take)
{
    /* A cell is touched if its centre, at whole numbers, lies in the box grown by half a cell. */
    double cosine = cos(box.angle), sine = sin(box.angle), margin = (fabs(cosine) + fabs(sine)) / 2;
    double length = box.half_width * CELLS_A_POINT + margin, depth = box.half_height * CELLS_A_POINT + margin;
    RlPoint centre = {box.centre.x * CELLS_A_POINT - 0.5, box.centre.y * CELLS_A_POINT - 0.5};
    Band ends = band_of(centre, cosine, sine, length), sides = band_of(centre, -sine, cosine, depth);
    double reach = length * fabs(sine) + depth * fabs(cosine);
    int last_row = (int)floor(CLAMP(centre.y + reach, -1, space->rows - 1));
    for (int row = (int)ceil(CLAMP(centre.y - reach, 0, space->rows)); row <= last_row; row++) {
        size_t start = (size_t)row * space->row_words;
        if (!take && !space->bits[start])
            continue;
        double a = ends.middle + row * ends.lean, b = sides.middle + row * sides.lean;
        double low = MAX(MAX(a - ends.half, b - sides.half), 0),
               high = MIN(MIN(a + ends.half, b + sides.half), space->columns - 1);
        if (low > high)
            continue;
        unsigned first = (unsigned)(low + 0.999), last = (unsigned)high;
        for (unsigned word = first / WORD_BITS; first <= last && word <= last / WORD_BITS; word++) {
            guint64 mask = word == first / WORD_BITS ? G_MAXUINT64 << (first % WORD_BITS) : G_MAXUINT64;
            mask &= word == last / WORD_BITS ? G_MAXUINT64 >> (WORD_BITS - 1 - last % WORD_BITS) : G_MAXUINT64;
            if (take) {
                take[start] = true;
                take[start + 1 + word] |= mask;
            } else if (space->bits[start + 1 + word] & mask) {
                return false;
            }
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
