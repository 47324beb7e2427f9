/* A plain copy of one element a thread, in the orders and shapes that people write. See probe.h. */

#if WORDS == 4
typedef uint4 Element;
#else
typedef u32 Element;
#endif

KERNEL pattern(PROBE_PARAMETERS)
{
    u32 x = BLOCK_X * BLOCK_WIDTH + THREAD_X, y = BLOCK_Y * BLOCK_HEIGHT + THREAD_Y;
    u32 i = rl_reorder(y * (GRID_WIDTH * BLOCK_WIDTH) + x, ORDER);
#if ATOMIC
    if (parameter)
        ATOMIC_ADD(out, 1U);
#endif
    ((GLOBAL Element *)b)[i] = ((GLOBAL Element *)a)[i];
}
