/* Transposes and stencils. */

#if defined RADIUS

KERNEL stencil(PARAMETERS(Stored, Stored))
{
    const Index width = first, plane = second;
    FOR_EACH_ITEM (i) {
        Index top = ROWS == 1 ? i : i / width * width * ROWS + i % width;
        Value column[ROWS + 2 * RADIUS];
#pragma unroll
        for (int row = -RADIUS; row < ROWS + RADIUS; row++)
            column[RADIUS + row] = load(a[(Index)third + top + row * width]);
#pragma unroll
        for (int row = 0; row < ROWS; row++) {
            const GLOBAL Stored *centre = a + (Index)third + top + row * width;
            Value sum = 0 - 2 * AXES * RADIUS * column[RADIUS + row];
#pragma unroll
            for (int r = 1; r <= RADIUS; r++) {
                sum += load(*(centre - r)) + load(centre[r]) + column[RADIUS + row - r] + column[RADIUS + row + r];
                if (AXES == 3)
                    sum += load(*(centre - r * plane)) + load(centre[r * plane]);
            }
            out[top + row * width] = store(sum);
        }
    }
}

#elif TILED

#define SIDE RL_TRANSPOSE_TILE
#define SWEEP (BLOCK / SIDE) /* rows that a block covers at once */

KERNEL transpose(PARAMETERS(Stored, Stored))
{
    SHARED Stored tile[SIDE][SIDE + 1];
    const Index rows = first, columns = second, across = (columns + SIDE - 1) / SIDE;
    const Index top = BLOCK_X / across * SIDE, left = BLOCK_X % across * SIDE;
    const int x = THREAD_X % SIDE;
#pragma unroll
    for (int sweep = 0; sweep < SIDE; sweep += SWEEP) {
        int y = sweep + THREAD_X / SIDE;
        if (top + y < rows && left + x < columns)
            tile[y][x] = a[(top + y) * columns + left + x];
    }
    BARRIER();
#pragma unroll
    for (int sweep = 0; sweep < SIDE; sweep += SWEEP) {
        int y = sweep + THREAD_X / SIDE;
        if (left + y < columns && top + x < rows)
            out[(left + y) * rows + top + x] = tile[x][y];
    }
}

#else

KERNEL transpose(PARAMETERS(Stored, Stored))
{
    const Index rows = first, columns = second;
    FOR_EACH_ITEM (i)
        out[i % columns * rows + i / columns] = a[i];
}

#endif
