/* The vector pipes at their peak. See probe.h. */

#if TYPE == RL_TYPE_FP64
#define SCALAR double
#elif TYPE == RL_TYPE_FP32
#define SCALAR float
#elif TYPE == RL_TYPE_FP16
#define SCALAR half
#else
#define SCALAR uint
#endif

#define IS_INTEGER (TYPE == RL_TYPE_INT32 || TYPE == RL_TYPE_INT8)
#define START(word) AS_FLOAT(rl_word_float_bits(word))

#if NVIDIA && (TYPE == RL_TYPE_FP16 || TYPE == RL_TYPE_BF16)

/* Pairs in a 32-bit register, through PTX, which needs no header and serves OpenCL too. */
typedef u32 Vector;
typedef float Total;

#if TYPE == RL_TYPE_FP16
#define PAIR "f16x2"
#define PACK "{.reg .f16 l, h; cvt.rn.f16.f32 l, %1; cvt.rn.f16.f32 h, %2; mov.b32 %0, {l, h};}"
#define UNPACK "{.reg .f16 l, h; mov.b32 {l, h}, %2; cvt.f32.f16 %0, l; cvt.f32.f16 %1, h;}"
#else
#define PAIR "bf16x2"
#define PACK "cvt.rn.bf16x2.f32 %0, %2, %1;"
#define UNPACK "shl.b32 %0, %2, 16; and.b32 %1, %2, 0xFFFF0000;"
#endif

FUNCTION Vector pack(float low, float high)
{
    Vector pair;
    asm(PACK : "=r"(pair) : "f"(low), "f"(high));
    return pair;
}

FUNCTION Total total(Vector pair)
{
    u32 low, high;
    asm(UNPACK : "=r"(low), "=r"(high) : "r"(pair));
    return AS_FLOAT(low) + AS_FLOAT(high);
}

#define LOAD(words) pack(START((words)[0]), START((words)[1]))
#define FACTOR pack(AS_FLOAT(parameter), AS_FLOAT(parameter))
#define STEP(x, chain) asm("fma.rn." PAIR " %0, %0, %1, %0;" : "+r"(x) : "r"(m))

#else

#ifdef __CUDACC__
typedef u32 uint;
#endif

#if IS_INTEGER
typedef u32 Total;
#define FIRST(word) (word)
#define FACTOR ((Vector)parameter)
#else
typedef float Total;
#define FIRST(word) ((SCALAR)START(word))
#define FACTOR ((Vector)(SCALAR)AS_FLOAT(parameter))
#endif

#if WIDTH == 1
typedef SCALAR Vector;
#define LOAD(words) FIRST(*(words))
#define total(x) ((Total)(x))
#else
#define GLUE(a, b) a##b
#define WIDE(name, width) GLUE(name, width)
typedef WIDE(SCALAR, WIDTH) Vector;
typedef union {
    Vector vector;
    SCALAR lanes[WIDTH];
} Lanes;

FUNCTION Vector LOAD(const GLOBAL u32 *words)
{
    Lanes x;
    for (int lane = 0; lane < WIDTH; lane++)
        x.lanes[lane] = FIRST(words[lane]);
    return x.vector;
}

FUNCTION Total total(Vector vector)
{
    Lanes x;
    x.vector = vector;
    Total sum = 0;
    for (int lane = 0; lane < WIDTH; lane++)
        sum += (Total)x.lanes[lane];
    return sum;
}
#endif

#if TYPE == RL_TYPE_INT8
#define STEP(x, chain) asm("dp4a.u32.u32 %0, %0, %1, %0;" : "+r"(x) : "r"(m))
#elif TYPE == RL_TYPE_INT32
#define STEP(x, chain) x = x * x + m
#elif !FUSED
#define STEP(x, chain) x = chain % 2 ? x + m : x * m
#elif defined(__CUDACC__) || IS_CPU && defined(__FMA__)
#define STEP(x, chain) x = fma(x, m, x)
#else
/* Contracts to whichever multiply-add is native; fma() would be emulated where that one is not fused. */
#define STEP(x, chain) x = x * m + x
#endif

#endif

#define EACH_CHAIN _Pragma("unroll") for (int chain = 0; chain < CHAINS; chain++)

/* A CPU's decoded-instruction cache holds a short loop; a GPU needs a long one to hide the branch. */
#if IS_CPU
#define UNROLLED 4
#else
#define UNROLLED RL_PEAK_STEPS
#endif

KERNEL peak(PROBE_PARAMETERS)
{
    Vector m = FACTOR, x[CHAINS];
    EACH_CHAIN x[chain] = LOAD(a + THREAD_INDEX % 64 + chain * WIDTH);
#pragma unroll 1
    for (u32 left = rounds * (RL_PEAK_STEPS / UNROLLED); left; left--) {
#pragma unroll
        for (int step = 0; step < UNROLLED; step++)
            EACH_CHAIN STEP(x[chain], chain);
    }
    Total sum = 0;
    EACH_CHAIN sum += total(x[chain]);
#if IS_INTEGER
    out[THREAD_INDEX] = sum;
#else
    out[THREAD_INDEX] = AS_WORD(sum);
#endif
}
