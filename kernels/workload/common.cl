/* What the GPU's workload kernels share; workload.h has their contracts. */

#if FAR
typedef u64 Index;
#else
typedef int Index;
#endif

/* What one access moves. */
typedef struct __attribute__((aligned(WIDTH * BYTES))) {
    Stored at[WIDTH];
} Pack;

#define PARAMETERS(Out, In)                                                                                   \
    GLOBAL Out *RESTRICT out, const GLOBAL In *RESTRICT a, const GLOBAL In *RESTRICT b, u64 count, u64 first, \
        u64 second, u64 third, u32 one

#define FOR_EACH_ITEM(i)                                                      \
    for (Index i = (Index)BLOCK_X * BLOCK_WIDTH + THREAD_X; i < (Index)count; \
         i = LOOP ? i + (Index)GRID_WIDTH * BLOCK_WIDTH : (Index)count)

#define FOR_EACH_LANE(w) for (int w = 0; w < WIDTH; w++)
