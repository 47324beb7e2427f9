/* AMD's and Intel's matrix pipes, through their compilers' built-in functions. Each branch names the types of the
 * operands and of the sums in a thread, and the instruction. */

#if FAMILY == RL_FAMILY_MFMA

#define MULTIPLY(x, y, d) INSTRUCTION(x, y, d, 0, 0, 0)
#if TYPE == RL_TYPE_FP64
typedef double Left, Right;
#define INSTRUCTION __builtin_amdgcn_mfma_f64_16x16x4f64
#elif TYPE == RL_TYPE_FP32
typedef float Left, Right;
#define INSTRUCTION __builtin_amdgcn_mfma_f32_32x32x2f32
#elif TYPE == RL_TYPE_TF32
typedef float2 Left, Right;
#define INSTRUCTION __builtin_amdgcn_mfma_f32_32x32x4_xf32
#elif TYPE == RL_TYPE_FP16
typedef half4 Left, Right;
#define INSTRUCTION __builtin_amdgcn_mfma_f32_32x32x8f16
#elif TYPE == RL_TYPE_BF16 && DEPTH == 4
typedef short2 Left, Right;
#define INSTRUCTION __builtin_amdgcn_mfma_f32_32x32x4bf16
#elif TYPE == RL_TYPE_BF16
typedef short4 Left, Right;
#define INSTRUCTION __builtin_amdgcn_mfma_f32_32x32x8bf16_1k
#elif TYPE == RL_TYPE_FP8
typedef long Left, Right;
#define INSTRUCTION __builtin_amdgcn_mfma_f32_32x32x16_fp8_fp8
#elif DEPTH == 8
typedef int Left, Right;
#define INSTRUCTION __builtin_amdgcn_mfma_i32_32x32x8i8
#else
typedef long Left, Right;
#define INSTRUCTION __builtin_amdgcn_mfma_i32_32x32x16_i8
#endif

#elif FAMILY == RL_FAMILY_WMMA_RDNA3

#if TYPE == RL_TYPE_FP16
typedef half16 Left, Right;
#define MULTIPLY __builtin_amdgcn_wmma_f32_16x16x16_f16_w32
#elif TYPE == RL_TYPE_BF16
typedef short16 Left, Right;
#define MULTIPLY __builtin_amdgcn_wmma_f32_16x16x16_bf16_w32
#else
typedef int4 Left, Right;
#define MULTIPLY(x, y, d) __builtin_amdgcn_wmma_i32_16x16x16_iu8_w32(true, x, true, y, d, false)
#endif

#elif FAMILY == RL_FAMILY_WMMA_RDNA4

#if TYPE == RL_TYPE_FP16
typedef half8 Left, Right;
#define MULTIPLY __builtin_amdgcn_wmma_f32_16x16x16_f16_w32_gfx12
#elif TYPE == RL_TYPE_BF16
typedef short8 Left, Right;
#define MULTIPLY __builtin_amdgcn_wmma_f32_16x16x16_bf16_w32_gfx12
#elif TYPE == RL_TYPE_FP8
typedef int2 Left, Right;
#define MULTIPLY __builtin_amdgcn_wmma_f32_16x16x16_fp8_fp8_w32_gfx12
#else
typedef int2 Left, Right;
#define MULTIPLY(x, y, d) __builtin_amdgcn_wmma_i32_16x16x16_iu8_w32_gfx12(true, x, true, y, d, false)
#endif

#else

#if TEAM == 8
typedef int8 Left, Right;
#else
typedef short8 Left;
typedef int8 Right;
#endif
#if TYPE == RL_TYPE_FP16
#define MULTIPLY intel_sub_group_f16_f16_matrix_mad_k16
#elif TYPE == RL_TYPE_BF16
#define MULTIPLY intel_sub_group_bf16_bf16_matrix_mad_k16
#else
#define MULTIPLY intel_sub_group_i8_i8_matrix_mad_k32
#endif

#endif

#if TYPE == RL_TYPE_FP64
#define SUMS 4
#elif FAMILY == RL_FAMILY_MFMA
#define SUMS 16
#else
#define SUMS 8
#endif

#if TYPE == RL_TYPE_FP64
typedef double Sums __attribute__((ext_vector_type(SUMS)));
#elif TYPE == RL_TYPE_INT8
typedef int Sums __attribute__((ext_vector_type(SUMS)));
#else
typedef float Sums __attribute__((ext_vector_type(SUMS)));
#endif

#if FAMILY == RL_FAMILY_INTEL
/* Some builds of Intel's compiler have the functions but do not declare them. */
Sums __attribute__((overloadable)) MULTIPLY(Left x, Right y, Sums d);
#define IN_TEAMS __attribute__((intel_reqd_sub_group_size(TEAM)))
#else
#define IN_TEAMS
#endif

#define CHAINS 4

typedef union {
    u32 words[8];
    Left left;
    Right right;
} Operand;

/* The two halves of a wave of RDNA 3 must hold the same operands. */
FUNCTION Operand load_operand(GLOBAL u32 *a, u32 parameter, int index)
{
    Operand operand;
    UNROLLED for (int i = 0; i < 8; i++) operand.words[i] =
        ONES ^ (a[(8 * index + i) * 16 + THREAD_X % 16] & parameter);
#if TYPE == RL_TYPE_FP64
    operand.words[0] = parameter ? a[index * 16 + THREAD_X % 16] : 0;
#endif
    return operand;
}

KERNEL BOUNDED(RL_TENSOR_BLOCK)
IN_TEAMS tensor(PROBE_PARAMETERS)
{
    Left x = load_operand(a, parameter, CHAINS).left;
    Right y[CHAINS];
    Sums d[CHAINS];
    UNROLLED for (int i = 0; i < CHAINS; i++)
    {
        y[i] = load_operand(a, parameter, i).right;
        d[i] = 0;
    }
    for (u32 round = 0; round < rounds; round++)
        UNROLLED for (int step = 0; step < RL_TENSOR_STEPS; step++) d[step % CHAINS] =
            MULTIPLY(x, y[step % CHAINS], d[step % CHAINS]);
    float total = 0;
    UNROLLED for (int i = 0; i < SUMS * CHAINS; i++) total += d[i / SUMS][i % SUMS];
    out[THREAD_INDEX] = AS_WORD(total);
}
