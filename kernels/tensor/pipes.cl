/* The matrix pipes at their peak: TYPE, TEAM, FAMILY, FORM, and the instruction's k as DEPTH. For a back end that
 * reports an RlMatrixInstruction for TYPE. This text comes before that of the family, which holds the kernel `tensor`.
 *
 * Each TEAM threads compute rounds * RL_TENSOR_STEPS products with that instruction. Every operand is 1, with random
 * bits from `a` flipped where the mask `parameter` is set. out[thread] is the sum of the thread's results, as a float's
 * bits. With `parameter` 0, a team's out words therefore add up to its number of multiply-adds, less those that a
 * sparse product skips. */

#if TYPE == RL_TYPE_FP64
#define ONES 0x3FF00000U /* the upper half */
#elif TYPE == RL_TYPE_FP32 || TYPE == RL_TYPE_TF32
#define ONES 0x3F800000U
#elif TYPE == RL_TYPE_FP16
#define ONES RL_ONES_FP16
#elif TYPE == RL_TYPE_BF16
#define ONES RL_ONES_BF16
#elif TYPE == RL_TYPE_FP8 && FAMILY == RL_FAMILY_MFMA
#define ONES 0x40404040U /* CDNA 3 biases the exponent by one more */
#elif TYPE == RL_TYPE_FP8
#define ONES 0x38383838U
#elif TYPE == RL_TYPE_FP4
#define ONES 0x22222222U
#elif TYPE == RL_TYPE_INT4
#define ONES 0x11111111U
#else
#define ONES RL_ONES_INT8
#endif

#define UNROLLED _Pragma("unroll")

#ifdef __CUDACC__

#define WORD(index) (ONES ^ (a[index] & parameter))
#define IS_SPARSE (FORM == RL_FORM_SPARSE)
#define KEPT_PLACES 0xE4E4E4E4U /* of a sparse operand; the only two nibbles that every type allows */
#define UNIT_SCALES 0x7F7F7F7FU /* of fp4's blocks, as exponents */

/* PTX's names of the types. */
#if TYPE == RL_TYPE_FP64
#define INPUT ".f64"
#elif TYPE == RL_TYPE_TF32
#define INPUT ".tf32"
#elif TYPE == RL_TYPE_FP16
#define INPUT ".f16"
#elif TYPE == RL_TYPE_BF16
#define INPUT ".bf16"
#elif TYPE == RL_TYPE_FP8
#define INPUT ".e4m3"
#elif TYPE == RL_TYPE_FP4
#define INPUT ".e2m1"
#elif TYPE == RL_TYPE_INT8
#define INPUT ".s8"
#else
#define INPUT ".s4"
#endif

/* A register of sums: its type in PTX and in C, and its constraint. */
#if TYPE == RL_TYPE_FP64
#define OUTPUT ".f64"
#define SUM "+d"
typedef double Sum;
#elif FORM == RL_FORM_HALF_SUMS
#define OUTPUT ".f16"
#define SUM "+r"
typedef u32 Sum;
#elif TYPE == RL_TYPE_INT8 || TYPE == RL_TYPE_INT4
#define OUTPUT ".s32"
#define SUM "+r"
typedef int Sum;
#else
#define OUTPUT ".f32"
#define SUM "+f"
typedef float Sum;
#endif

FUNCTION float value_of(Sum sum)
{
#if FORM == RL_FORM_HALF_SUMS
    float low, high;
    asm("{.reg .f16 l, h; mov.b32 {l, h}, %2; cvt.f32.f16 %0, l; cvt.f32.f16 %1, h;}"
        : "=f"(low), "=f"(high)
        : "r"(sum));
    return low + high;
#else
    return sum;
#endif
}

#define SUMS2(i) SUM(d[i]), SUM(d[i + 1])
#define SUMS4(i) SUMS2(i), SUMS2(i + 2)
#define SUMS8(i) SUMS4(i), SUMS4(i + 4)

#define QUOTED(number) #number
#define TEXT(number) QUOTED(number)

/* A matrix in shared memory whose rows have `bytes`, in unswizzled cores of 8 rows by 16 bytes. */
FUNCTION u64 describe_tile(const u32 *tile, u64 bytes)
{
    return (__cvta_generic_to_shared(tile) & 0x3FFFF) >> 4 | (128ULL >> 4) << 16 | (8 * bytes >> 4) << 32;
}

/* The right-hand matrix has 256 such rows. */
#define RIGHT_BYTES (IS_SPARSE ? 64 : 32)
#define RIGHT_WORDS (256 * RIGHT_BYTES / 4)

#endif
