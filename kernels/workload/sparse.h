/* The kernels that read through 32-bit indices, and the indices that `run` draws for them. The host and the device
 * both compile this. The signature is that of workload.h; further parameters are in brackets.
 *
 * draw_indices  out[i] = rl_draw_below(i, first), for i < count.
 * draw_matrix   (starts) SCATTERED, UNEVEN. `out` and `starts` become the columns and the rows' starts of the
 *               RlDrawnMatrix with `count` rows, `first` nonzeros, `second` columns and a window of `third`.
 * gather_rows   (indices) ITEMS, ROWS. With rows of `first` items, row r of `out` is row indices[r] of `a`, for `count`
 *               items in all. ROWS says that `first` is more than 1. A GPU's thread takes ITEMS of them.
 * spmv          (starts, indices) LANES. out[r] is the sum of a[i] * b[indices[i]] from i = starts[r] up to
 *               starts[r + 1], for r < count. On a GPU, LANES threads share a row. A CPU has fp32 and fp64. */
#ifndef RL_SPARSE_H
#define RL_SPARSE_H

#ifndef FUNCTION
#include "kernels/words.h"
#endif

#define RL_SPMV_MOST_THREADS 256 /* in a block */

RL_EVERYWHERE unsigned rl_draw_below(unsigned draw, unsigned limit)
{
    return rl_scale_word(rl_hash(rl_hash(draw) + 1), limit);
}

/* A row's window slides along the diagonal. It starts with a run of adjacent columns; the rest of it is cut into equal
 * parts, with one nonzero somewhere in each. So the columns ascend, and none repeats. */
typedef struct {
    u64 rows, nonzeros, columns, window;
    unsigned scattered_eighths, is_uneven;
} RlDrawnMatrix;

typedef struct {
    unsigned start, length; /* among the nonzeros */
    unsigned left, run, part;
} RlDrawnRow;

/* An uneven row starts late by up to half of the mean length, as far as its window has room. */
RL_EVERYWHERE unsigned rl_drawn_start(RlDrawnMatrix matrix, u64 row)
{
    unsigned even = (unsigned)(row * matrix.nonzeros / matrix.rows);
    if (!matrix.is_uneven || row == 0 || row == matrix.rows)
        return even;
    unsigned swing = (unsigned)(matrix.nonzeros / matrix.rows / 2);
    unsigned room = (unsigned)(matrix.window - (matrix.nonzeros + matrix.rows - 1) / matrix.rows);
    return even + rl_draw_below(~(unsigned)row, (swing < room ? swing : room) + 1);
}

RL_EVERYWHERE RlDrawnRow rl_drawn_row(RlDrawnMatrix matrix, u64 row)
{
    RlDrawnRow drawn;
    drawn.start = rl_drawn_start(matrix, row);
    drawn.length = rl_drawn_start(matrix, row + 1) - drawn.start;
    unsigned scattered = (unsigned)(((u64)drawn.length * matrix.scattered_eighths + row % 8) / 8);
    drawn.left = (unsigned)(row * (matrix.columns - matrix.window + 1) / matrix.rows);
    drawn.run = drawn.length - scattered;
    drawn.part = scattered ? ((unsigned)matrix.window - drawn.run) / scattered : 0;
    return drawn;
}

RL_EVERYWHERE unsigned rl_drawn_column(RlDrawnRow row, unsigned entry)
{
    if (entry < row.run)
        return row.left + entry;
    return row.left + row.run + (entry - row.run) * row.part + rl_draw_below(row.start + entry, row.part);
}

/* Fills in one row of the arrays. */
#define RL_DRAW_ROW(matrix, row, starts, indices)                           \
    do {                                                                    \
        RlDrawnRow drawn = rl_drawn_row(matrix, row);                       \
        (starts)[(row) + 1] = drawn.start + drawn.length;                   \
        if ((row) == 0)                                                     \
            (starts)[0] = 0;                                                \
        for (unsigned entry = 0; entry < drawn.length; entry++)             \
            (indices)[drawn.start + entry] = rl_drawn_column(drawn, entry); \
    } while (0)

#endif
