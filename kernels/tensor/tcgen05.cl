/* `tcgen05.mma`, of Blackwell's data-centre chips and Thor. The block is the team: one thread issues products of two
 * matrices in shared memory, and their 128 x 256 sums stay in the unit's tensor memory.
 *
 * Tensor memory has 128 rows of 512 words. An address is row << 16 | column, and warp w reaches only the 32 rows from
 * 32 * (w % 4) on. The descriptors' fields are from the PTX ISA, "Matrix Descriptors". */

#define ALL_COLUMNS 512
#define SUM_COLUMNS 256
#define SCALES_COLUMN 256 /* for both matrices, since all scales are alike */
#define PLACES_COLUMN 384
#define LEFT_WORDS (128 * 32 / 4)

#if TYPE == RL_TYPE_TF32
#define KIND ".kind::tf32"
#define INPUT_CODE 2
#elif TYPE == RL_TYPE_FP16 || TYPE == RL_TYPE_BF16
#define KIND ".kind::f16"
#define INPUT_CODE (TYPE == RL_TYPE_BF16)
#elif TYPE == RL_TYPE_FP8
#define KIND ".kind::f8f6f4"
#define INPUT_CODE 0
#elif TYPE == RL_TYPE_FP4
#define KIND ".kind::mxf4.block_scale.scale_vec::2X"
#define INPUT_CODE 1
#else
#define KIND ".kind::i8"
#define INPUT_CODE 1
#endif

#if TYPE == RL_TYPE_FP4
#define OUTPUT_FIELD (1 << 23) /* the sums are fp32, and this says that the scales are exponents */
#define SCALES ", [%5], [%5]"
#else
#define OUTPUT_FIELD ((FORM == RL_FORM_HALF_SUMS ? 0 : TYPE == RL_TYPE_INT8 ? 2 : 1) << 4)
#define SCALES
#endif

#if IS_SPARSE
#define MMA "tcgen05.mma.sp.cta_group::1" KIND
#define PLACES ", [%4]"
#else
#define MMA "tcgen05.mma.cta_group::1" KIND
#define PLACES
#endif

#define INSTRUCTION \
    (IS_SPARSE << 2 | OUTPUT_FIELD | INPUT_CODE << 7 | INPUT_CODE << 10 | 256 / 8 << 17 | 128 / 16 << 24)
#define TILE_VERSION (1ULL << 46)

/* Both matrices of a sparse product are more than shared memory can deliver, so the pipe keeps the left one. */
#define MULTIPLY(keeping)                                                                                            \
    asm volatile(MMA ".collector::a::" keeping " [%0], %1, %2" PLACES ", %3" SCALES ", 1;" ::"r"(memory), "l"(left), \
                 "l"(right), "r"(INSTRUCTION), "r"(memory + PLACES_COLUMN), "r"(memory + SCALES_COLUMN)              \
                 : "memory")

FUNCTION u32 shared_address(const void *place)
{
    return (u32)__cvta_generic_to_shared(place);
}

/* A barrier that also orders the accesses to tensor memory. */
FUNCTION void meet(void)
{
    asm volatile("tcgen05.fence::before_thread_sync;" ::: "memory");
    BARRIER();
    asm volatile("tcgen05.fence::after_thread_sync;" ::: "memory");
}

/* The two warps that reach a row take its columns in turn. */
#define EACH_COLUMN(count) _Pragma("unroll 1") for (u32 column = THREAD_X / 128; column < (count); column += 2)
#define OWN_ROWS(memory) ((memory) + ((THREAD_X / 32 % 4 * 32) << 16))

FUNCTION void prepare_memory(u32 memory)
{
    EACH_COLUMN(ALL_COLUMNS)
    {
        u32 word = column < SUM_COLUMNS ? 0 : column < PLACES_COLUMN ? UNIT_SCALES : KEPT_PLACES;
        asm volatile("tcgen05.st.sync.aligned.32x32b.x1.b32 [%0], {%1};" ::"r"(OWN_ROWS(memory) + column), "r"(word)
                     : "memory");
    }
    asm volatile("tcgen05.wait::st.sync.aligned;" ::: "memory");
}

FUNCTION void multiply_and_wait(u32 memory, u64 left, u64 right, u32 barrier, u32 rounds)
{
#pragma unroll 1
    for (u32 round = 0; round < rounds; round++) {
        MULTIPLY("fill");
        UNROLLED for (int step = 2; step < RL_TENSOR_STEPS; step++) MULTIPLY("use");
        MULTIPLY("lastuse");
    }
    asm volatile("tcgen05.commit.cta_group::1.mbarrier::arrive::one.shared::cluster.b64 [%0];" ::"r"(barrier)
                 : "memory");
    for (u32 is_done = 0; !is_done;)
        asm volatile("{.reg .pred p; mbarrier.try_wait.parity.shared::cta.b64 p, [%1], 0; selp.u32 %0, 1, 0, p;}"
                     : "=r"(is_done)
                     : "r"(barrier)
                     : "memory");
}

/* An fp16 sum has a word to itself. */
FUNCTION float add_sums(u32 memory)
{
    float total = 0;
    EACH_COLUMN(SUM_COLUMNS)
    {
        union {
            u32 word;
            Sum sum;
        } read;
        asm volatile("tcgen05.ld.sync.aligned.32x32b.x1.b32 {%0}, [%1]; tcgen05.wait::ld.sync.aligned;"
                     : "=r"(read.word)
                     : "r"(OWN_ROWS(memory) + column)
                     : "memory");
        read.word &= FORM == RL_FORM_HALF_SUMS ? 0xFFFFU : ~0U;
        total += value_of(read.sum);
    }
    return total;
}

KERNEL BOUNDED(RL_TENSOR_BLOCK) tensor(PROBE_PARAMETERS)
{
    __shared__ __align__(128) u32 tiles[LEFT_WORDS + RIGHT_WORDS];
    __shared__ u64 barrier;
    __shared__ u32 allocated;
    UNROLLED for (int i = 0; i < LEFT_WORDS + RIGHT_WORDS; i += RL_TENSOR_BLOCK) tiles[i + THREAD_X] =
        WORD(i + THREAD_X);
    if (THREAD_X == 0)
        asm volatile("mbarrier.init.shared::cta.b64 [%0], 1;" ::"r"(shared_address(&barrier)) : "memory");
    asm volatile("fence.proxy.async.shared::cta;" ::: "memory");
    __syncwarp();
    if (THREAD_X < 32)
        asm volatile("tcgen05.alloc.cta_group::1.sync.aligned.shared::cta.b32 [%0], %1;"
                     "tcgen05.relinquish_alloc_permit.cta_group::1.sync.aligned;" ::"r"(shared_address(&allocated)),
                     "n"(ALL_COLUMNS)
                     : "memory");
    meet();
    u32 memory = allocated;
    prepare_memory(memory);
    meet();
    if (THREAD_X == 0)
        multiply_and_wait(memory, describe_tile(tiles, 32) | TILE_VERSION,
                          describe_tile(tiles + LEFT_WORDS, RIGHT_BYTES) | TILE_VERSION, shared_address(&barrier),
                          rounds);
    __syncwarp();
    meet();
    out[THREAD_INDEX] = AS_WORD(add_sums(memory));
    meet();
    if (THREAD_X < 32)
        asm volatile("tcgen05.dealloc.cta_group::1.sync.aligned.b32 %0, %1;" ::"r"(memory), "n"(ALL_COLUMNS)
                     : "memory");
}
