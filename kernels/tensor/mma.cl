/* NVIDIA's `mma`: a warp multiplies operands in its registers. */

#if TYPE == RL_TYPE_FP64
typedef double Operand;
#define OPERAND(index) __hiloint2double(WORD(index), parameter ? a[index + 1] : 0)
#define R "d"
#else
typedef u32 Operand;
#define OPERAND WORD
#define R "r"
#endif

#define IS_8_BY_8 (TYPE == RL_TYPE_FP64 ? DEPTH == 4 : NVIDIA < 75 || (NVIDIA < 80 && TYPE != RL_TYPE_FP16))
#if IS_8_BY_8
#define SHAPE ".m8n8k" TEXT(DEPTH)
#else
#define SHAPE ".m16n8k" TEXT(DEPTH)
#endif

/* Later chips are fast only when told that the places are in order, which toolkits before 12.5 cannot say. */
#if IS_SPARSE && 100 * __CUDACC_VER_MAJOR__ + __CUDACC_VER_MINOR__ >= 1205
#define MMA "mma.sp::ordered_metadata.sync.aligned"
#elif IS_SPARSE
#define MMA "mma.sp.sync.aligned"
#else
#define MMA "mma.sync.aligned"
#endif

/* The operands of multiply(), by their numbers. */
#if FORM == RL_FORM_HALF_SUMS ? NVIDIA >= 75 : IS_8_BY_8 && TYPE != RL_TYPE_FP16
#define SUM_COUNT 2
#define RESULTS "{%0,%1}"
#elif FORM == RL_FORM_HALF_SUMS || !IS_8_BY_8
#define SUM_COUNT 4
#define RESULTS "{%0,%1,%2,%3}"
#else
#define SUM_COUNT 8
#define RESULTS "{%0,%1,%2,%3,%4,%5,%6,%7}"
#endif

#if IS_SPARSE
#define FACTORS "{%8,%9,%10,%11}, {%12,%13,%14,%15}"
#elif NVIDIA < 75
#define FACTORS "{%8,%9}, {%12,%13}"
#elif IS_8_BY_8
#define FACTORS "{%8}, {%12}"
#elif NVIDIA < 80
#define FACTORS "{%8,%9}, {%12}"
#else
#define FACTORS "{%8,%9,%10,%11}, {%12,%13}"
#endif

#if IS_SPARSE
#define PLACES ", %16, 0"
#else
#define PLACES
#endif

#if TYPE == RL_TYPE_FP4
#define TYPES ".kind::mxf4.block_scale.scale_vec::2X" OUTPUT INPUT INPUT OUTPUT ".ue8m0 "
#define SCALES ", %17, {0, 0}, %17, {0, 0}"
#else
#define TYPES OUTPUT INPUT INPUT OUTPUT " "
#define SCALES
#endif

/* Every variant is given all the operands, so that they keep their numbers. Those that it does not name cost nothing.
 */
FUNCTION void multiply(Sum *d, const Operand *x, const Operand *y)
{
    asm volatile(MMA SHAPE ".row.col" TYPES RESULTS ", " FACTORS ", " RESULTS PLACES SCALES ";"
                 : SUMS8(0)
                 : R(x[0]), R(x[1]), R(x[2]), R(x[3]), R(y[0]), R(y[1]), R(y[2]), R(y[3]), "r"(KEPT_PLACES),
                   "r"(UNIT_SCALES));
}

#define CHAINS 4

KERNEL BOUNDED(RL_TENSOR_BLOCK) tensor(PROBE_PARAMETERS)
{
    Operand x[4], y[CHAINS][4];
    UNROLLED for (int i = 0; i < 4; i++) x[i] = OPERAND(256 * i + THREAD_X);
    UNROLLED for (int i = 0; i < 4 * CHAINS; i++) y[i / 4][i % 4] = OPERAND(256 * (4 + i) + THREAD_X);
    Sum d[CHAINS][8] = {};
#pragma unroll 1
    for (u32 round = 0; round < rounds; round++)
        UNROLLED for (int step = 0; step < RL_TENSOR_STEPS; step++) multiply(d[step % CHAINS], x, y[step % CHAINS]);
    float total = 0;
    UNROLLED for (int i = 0; i < SUM_COUNT * CHAINS; i++) total += value_of(d[i / SUM_COUNT][i % SUM_COUNT]);
    out[THREAD_INDEX] = AS_WORD(total);
}
