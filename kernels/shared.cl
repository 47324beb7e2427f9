/* Shared memory. Each block copies the first RL_SHARED_BYTES of `a` into a tile of its own.
 *
 * shared_read       Reads the tile rounds * RL_SHARED_STEPS times, 16 bytes at once, without bank conflicts.
 * shared_conflicts  The same, 4 bytes at once, with each run of 32 threads in one bank.
 *                   Both run in blocks of THREADS, a power of two from 32 to 256, whose out words add up to the sum
 *                   of what the block read.
 * shared_chase      As `chase`, on the tile. */

#define TILE_WORDS (RL_SHARED_BYTES / 4)
#define TILE_VECTORS (RL_SHARED_BYTES / 16)

#define LOAD_TILE(tile, Type)                                                    \
    for (u32 i = THREAD_X; i < RL_SHARED_BYTES / sizeof(Type); i += BLOCK_WIDTH) \
        tile[i] = ((GLOBAL Type *)a)[i];                                         \
    BARRIER()

/* Each pass starts one place further on, so that no load repeats the one before it. */
#define EACH_PASS \
    _Pragma("unroll 4") for (u32 place = THREAD_X, end = place + rounds * RL_SHARED_STEPS; place < end; place++)

KERNEL shared_read(PROBE_PARAMETERS)
{
    SHARED uint4 tile[TILE_VECTORS];
    LOAD_TILE(tile, uint4);
    u32 sum = 0;
    EACH_PASS
    {
#pragma unroll
        for (u32 row = 0; row < TILE_VECTORS; row += THREADS) {
            uint4 v = tile[row + place % THREADS];
            sum += v.x + v.y + v.z + v.w;
        }
    }
    out[THREAD_INDEX] = sum;
}

KERNEL shared_conflicts(PROBE_PARAMETERS)
{
    SHARED u32 tile[TILE_WORDS];
    LOAD_TILE(tile, u32);
    u32 sum = 0;
    EACH_PASS
    {
#pragma unroll
        for (u32 square = 0; square < TILE_WORDS; square += 1024) {
#pragma unroll
            for (u32 column = 0; column < 32; column += THREADS / 32)
                sum += tile[square + place % 32 * 32 + column + THREAD_X / 32];
        }
    }
    out[THREAD_INDEX] = sum;
}

KERNEL shared_chase(PROBE_PARAMETERS)
{
    SHARED u32 tile[TILE_WORDS];
    /* In bytes, so that the chain holds nothing but the load. */
    for (u32 i = 0; i < TILE_WORDS; i++)
        tile[i] = 4 * a[i];
    u32 place = 4 * out[0];
    for (u32 round = 0; round < rounds; round++) {
#pragma unroll
        for (int step = 0; step < RL_CHASE_STEPS; step++)
            place = *(IN_SHARED u32 *)((IN_SHARED char *)tile + place);
    }
    out[0] = place / 4;
}
