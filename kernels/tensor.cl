/* The matrix pipes at their peak: TYPE, TEAM. For a back end that reports an RlMatrixInstruction for TYPE.
 *
 * Each TEAM threads compute rounds * RL_TENSOR_STEPS products with that instruction. Every operand is 1, with random
 * bits from `a` flipped where the mask `parameter` is set. out[thread] is the sum of the thread's results, as a float's
 * bits. With `parameter` 0, a team's out words therefore add up to its number of multiply-adds. */

#if TYPE == RL_TYPE_FP64
#define ONES RL_ONES_FP64
#elif TYPE == RL_TYPE_TF32
#define ONES RL_ONES_FP32
#elif TYPE == RL_TYPE_FP16
#define ONES RL_ONES_FP16
#elif TYPE == RL_TYPE_BF16
#define ONES RL_ONES_BF16
#elif TYPE == RL_TYPE_FP8
#define ONES RL_ONES_FP8
#else
#define ONES RL_ONES_INT8
#endif

#define WORD(index) (ONES ^ (a[index] & parameter))
#define UNROLLED _Pragma("unroll")

#if TYPE == RL_TYPE_FP64
typedef double Sum, Operand;
#define OPERAND(index) __hiloint2double(WORD(index), parameter ? a[index + 1] : 0)
#define R "d"
#define SUM "+d"
#else
typedef u32 Operand;
#define OPERAND WORD
#define R "r"
#if TYPE == RL_TYPE_INT8
typedef int Sum;
#define SUM "+r"
#else
typedef float Sum;
#define SUM "+f"
#endif
#endif

#define SUMS2(i) SUM(d[i]), SUM(d[i + 1])
#define SUMS4(i) SUMS2(i), SUMS2(i + 2)
#define SUMS8(i) SUMS4(i), SUMS4(i + 4)
#define SUMS32(i) SUMS8(i), SUMS8(i + 8), SUMS8(i + 16), SUMS8(i + 24)

#if TEAM == 128 /* a warpgroup */

#define TEN(p) "%" #p "0,%" #p "1,%" #p "2,%" #p "3,%" #p "4,%" #p "5,%" #p "6,%" #p "7,%" #p "8,%" #p "9,"
#define RESULTS                                                                      \
    "{" TEN() TEN(1) TEN(2) TEN(3) TEN(4) TEN(5) TEN(6) TEN(7) TEN(8) TEN(9) TEN(10) \
        TEN(11) "%120,%121,%122,%123,%124,%125,%126,%127}"

#if TYPE == RL_TYPE_TF32
#define SHAPE "k8.f32.tf32.tf32"
#define OPTIONS ", 1, 1"
#elif TYPE == RL_TYPE_FP16
#define SHAPE "k16.f32.f16.f16"
#define OPTIONS ", 1, 1, 0"
#elif TYPE == RL_TYPE_BF16
#define SHAPE "k16.f32.bf16.bf16"
#define OPTIONS ", 1, 1, 0"
#elif TYPE == RL_TYPE_FP8
#define SHAPE "k32.f32.e4m3.e4m3"
#define OPTIONS ", 1, 1"
#else
#define SHAPE "k32.s32.s8.s8"
#define OPTIONS ""
#endif

/* The right-hand matrix: 256 columns of 32 bytes, in unswizzled cores of 8 columns by 16 bytes. */
#define TILE_WORDS 2048
#define DESCRIPTOR(tile) ((__cvta_generic_to_shared(tile) & 0x3FFFF) >> 4 | (128ULL >> 4) << 16 | (256ULL >> 4) << 32)

KERNEL BOUNDED(RL_TENSOR_BLOCK) tensor(PROBE_PARAMETERS)
{
    __shared__ __align__(128) u32 tile[TILE_WORDS];
    UNROLLED for (int i = 0; i < TILE_WORDS; i += 256) tile[i + THREAD_X] = WORD(i + THREAD_X);
    Operand x[4];
    UNROLLED for (int i = 0; i < 4; i++) x[i] = WORD(TILE_WORDS + 256 * i + THREAD_X);
    Sum d[128] = {};
    asm volatile("fence.proxy.async.shared::cta;" ::: "memory");
    BARRIER();
    u64 descriptor = DESCRIPTOR(tile);
#pragma unroll 1
    for (u32 round = 0; round < rounds; round++) {
        asm volatile("wgmma.fence.sync.aligned;" ::: "memory");
        UNROLLED for (int step = 0; step < RL_TENSOR_STEPS; step++) asm volatile(
            "wgmma.mma_async.sync.aligned.m64n256" SHAPE RESULTS ", {%128,%129,%130,%131}, %132, 1" OPTIONS ";" :
            SUMS32(0), SUMS32(32), SUMS32(64), SUMS32(96) : R(x[0]), R(x[1]), R(x[2]), R(x[3]), "l"(descriptor));
        asm volatile("wgmma.commit_group.sync.aligned; wgmma.wait_group.sync.aligned 1;" ::: "memory");
    }
    asm volatile("wgmma.wait_group.sync.aligned 0;" : SUMS32(0), SUMS32(32), SUMS32(64), SUMS32(96)::"memory");
    float total = 0;
    UNROLLED for (int i = 0; i < 128; i++) total += d[i];
    out[THREAD_INDEX] = AS_WORD(total);
}

#else

#define MMA "mma.sync.aligned."
/* By the number of registers of the sums, the left operand and the right one. */
#define MMA_2_1_1(shape) asm volatile(MMA shape " {%0,%1}, {%2}, {%3}, {%0,%1};" : SUMS2(0) : R(x[0]), R(y[0]))
#define MMA_4_2_1(shape) \
    asm volatile(MMA shape " {%0,%1,%2,%3}, {%4,%5}, {%6}, {%0,%1,%2,%3};" : SUMS4(0) : R(x[0]), R(x[1]), R(y[0]))
#define MMA_4_4_2(shape)                                                            \
    asm volatile(MMA shape " {%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, {%0,%1,%2,%3};" \
                 : SUMS4(0)                                                         \
                 : R(x[0]), R(x[1]), R(x[2]), R(x[3]), R(y[0]), R(y[1]))
#define MMA_8_2_2(shape)                                                                                \
    asm volatile(MMA shape " {%0,%1,%2,%3,%4,%5,%6,%7}, {%8,%9}, {%10,%11}, {%0,%1,%2,%3,%4,%5,%6,%7};" \
                 : SUMS8(0)                                                                             \
                 : R(x[0]), R(x[1]), R(y[0]), R(y[1]))

FUNCTION void multiply(Sum *d, const Operand *x, const Operand *y)
{
#if TYPE == RL_TYPE_FP64 && NVIDIA >= 90
    MMA_4_4_2("m16n8k8.row.col.f64.f64.f64.f64");
#elif TYPE == RL_TYPE_FP64
    MMA_2_1_1("m8n8k4.row.col.f64.f64.f64.f64");
#elif TYPE == RL_TYPE_TF32
    MMA_4_4_2("m16n8k8.row.col.f32.tf32.tf32.f32");
#elif TYPE == RL_TYPE_BF16
    MMA_4_4_2("m16n8k16.row.col.f32.bf16.bf16.f32");
#elif TYPE == RL_TYPE_FP8
    MMA_4_4_2("m16n8k32.row.col.f32.e4m3.e4m3.f32");
#elif TYPE == RL_TYPE_FP16 && NVIDIA >= 80
    MMA_4_4_2("m16n8k16.row.col.f32.f16.f16.f32");
#elif TYPE == RL_TYPE_FP16 && NVIDIA >= 75
    MMA_4_2_1("m16n8k8.row.col.f32.f16.f16.f32");
#elif TYPE == RL_TYPE_FP16
    MMA_8_2_2("m8n8k4.row.col.f32.f16.f16.f32");
#elif NVIDIA >= 80
    MMA_4_4_2("m16n8k32.row.col.s32.s8.s8.s32");
#else
    MMA_2_1_1("m8n8k16.row.col.s32.s8.s8.s32");
#endif
}

#define CHAINS 4

KERNEL BOUNDED(RL_TENSOR_BLOCK) tensor(PROBE_PARAMETERS)
{
    Operand x[4], y[CHAINS][2];
    UNROLLED for (int i = 0; i < 4; i++) x[i] = OPERAND(256 * i + THREAD_X);
    UNROLLED for (int i = 0; i < 2 * CHAINS; i++) y[i / 2][i % 2] = OPERAND(256 * (4 + i) + THREAD_X);
    Sum d[CHAINS][8] = {};
    for (u32 round = 0; round < rounds; round++)
        UNROLLED for (int step = 0; step < RL_TENSOR_STEPS; step++) multiply(d[step % CHAINS], x, y[step % CHAINS]);
    float total = 0;
    UNROLLED for (int i = 0; i < 8 * CHAINS; i++) total += d[i / 8][i % 8];
    out[THREAD_INDEX] = AS_WORD(total);
}

#endif
