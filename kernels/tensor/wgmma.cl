/* Hopper's `wgmma`: four warps multiply a matrix in their registers by one in shared memory. */

#define TEN(p) "%" #p "0,%" #p "1,%" #p "2,%" #p "3,%" #p "4,%" #p "5,%" #p "6,%" #p "7,%" #p "8,%" #p "9,"
#define SIXTY TEN() TEN(1) TEN(2) TEN(3) TEN(4) TEN(5)
#define SUMS32(i) SUMS8(i), SUMS8(i + 8), SUMS8(i + 16), SUMS8(i + 24)

#if FORM == RL_FORM_HALF_SUMS
#define SUM_COUNT 64
#define SUMS SUMS32(0), SUMS32(32)
#define OPERANDS "{" SIXTY "%60,%61,%62,%63}, {%64,%65,%66,%67}, %68"
#else
#define SUM_COUNT 128
#define SUMS SUMS32(0), SUMS32(32), SUMS32(64), SUMS32(96)
#define OPERANDS                                  \
    "{" SIXTY TEN(6) TEN(7) TEN(8) TEN(9) TEN(10) \
        TEN(11) "%120,%121,%122,%123,%124,%125,%126,%127}, {%128,%129,%130,%131}, %132"
#endif

#if IS_SPARSE
#define WGMMA "wgmma.mma_async.sp.sync.aligned"
#define PLACES ", %133, 0"
#else
#define WGMMA "wgmma.mma_async.sync.aligned"
#define PLACES
#endif

/* Add to the sums; where the type has the choice, negate neither matrix, and do not transpose. */
#if TYPE == RL_TYPE_INT8
#define OPTIONS ", 1"
#elif TYPE == RL_TYPE_FP16 || TYPE == RL_TYPE_BF16
#define OPTIONS ", 1, 1, 1, 0"
#else
#define OPTIONS ", 1, 1, 1"
#endif

FUNCTION void multiply(Sum *d, const u32 *x, u64 right)
{
    asm volatile(WGMMA ".m64n256k" TEXT(DEPTH) OUTPUT INPUT INPUT " " OPERANDS PLACES OPTIONS ";"
                 : SUMS
                 : "r"(x[0]), "r"(x[1]), "r"(x[2]), "r"(x[3]), "l"(right), "r"(KEPT_PLACES));
}

KERNEL BOUNDED(RL_TENSOR_BLOCK) tensor(PROBE_PARAMETERS)
{
    __shared__ __align__(128) u32 tile[RIGHT_WORDS];
    UNROLLED for (int i = 0; i < RIGHT_WORDS; i += RL_TENSOR_BLOCK) tile[i + THREAD_X] = WORD(i + THREAD_X);
    u32 x[4];
    UNROLLED for (int i = 0; i < 4; i++) x[i] = WORD(RIGHT_WORDS + RL_TENSOR_BLOCK * i + THREAD_X);
    Sum d[SUM_COUNT] = {};
    asm volatile("fence.proxy.async.shared::cta;" ::: "memory");
    BARRIER();
    u64 right = describe_tile(tile, RIGHT_BYTES);
#pragma unroll 1
    for (u32 round = 0; round < rounds; round++) {
        asm volatile("wgmma.fence.sync.aligned;" ::: "memory");
        UNROLLED for (int step = 0; step < RL_TENSOR_STEPS; step++) multiply(d, x, right);
        asm volatile("wgmma.commit_group.sync.aligned; wgmma.wait_group.sync.aligned 1;" ::: "memory");
    }
    asm volatile("wgmma.wait_group.sync.aligned 0;" : SUMS::"memory");
    float total = 0;
    UNROLLED for (int i = 0; i < SUM_COUNT; i++) total += value_of(d[i]);
    out[THREAD_INDEX] = AS_WORD(total);
}
