/* The two matmuls of the textbooks: an element of the product a thread, with or without tiles in shared memory. */

KERNEL matmul(PARAMETERS(Stored, Stored))
{
    const Index m = first, n = second, k = third, across = (n + TILE - 1) / TILE, down = (m + TILE - 1) / TILE;
    const Index product = BLOCK_X / across / down;
    const Index row = BLOCK_X / across % down * TILE + THREAD_Y, column = BLOCK_X % across * TILE + THREAD_X;
    const GLOBAL Stored *left = a + (product * m + row) * k, *right = b + product * k * n + column;
    const bool inside = !RAGGED || (row < m && column < n);
    Value sum = 0;
#if TILED
    SHARED Value left_tile[TILE][TILE], right_tile[TILE][TILE];
    for (Index start = 0; start < k; start += TILE) {
        Index x = start + THREAD_X, y = start + THREAD_Y;
        left_tile[THREAD_Y][THREAD_X] = !RAGGED || (row < m && x < k) ? load(left[x]) : 0;
        right_tile[THREAD_Y][THREAD_X] = !RAGGED || (column < n && y < k) ? load(right[y * n]) : 0;
        BARRIER();
#pragma unroll
        for (int i = 0; i < TILE; i++)
            sum += left_tile[THREAD_Y][i] * right_tile[i][THREAD_X];
        BARRIER();
    }
#else
    if (inside)
        for (Index i = 0; i < k; i++)
            sum += load(left[i]) * load(right[i * n]);
#endif
    if (inside)
        out[(product * m + row) * n + column] = store(sum);
}
