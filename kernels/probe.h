/* The probe kernels: what each takes, does and costs. Every back end implements the same contracts.
 *
 * All have one signature:
 *     name(u32 *out, u32 *a, u32 *b, u32 *c, u64 size, u32 rounds, u32 parameter)
 * `size` is in bytes, and `out` has a word for each thread. Words in capitals are defines. On a CPU a block is one
 * thread, and thread t of n works on the t-th of n equal, contiguous parts of `size`, each a multiple of
 * RL_PART_BYTES. SET is an index into the back end's instruction sets.
 *
 * peak        TYPE, FUSED, CHAINS, WIDTH. A thread holds CHAINS vectors of WIDTH values. Value j, which is
 *             chain * WIDTH + lane, starts from w = a[thread % 64 + j]: as w for an integer type, else as the float
 *             rl_word_float_bits(w), rounded to TYPE. With m the float whose bits are `parameter`, or for an integer
 *             type `parameter` itself, each value takes rounds * RL_PEAK_STEPS steps:
 *                 int32      x = x * x + m
 *                 int8       x += the dot product of the bytes of x and m
 *                 int16      the same of their signed halves
 *                 DOT        x += m times the start of the lane in chain 0, unrounded (a CPU's bf16)
 *                 FUSED      x = x * m + x, in two instructions in a set without FMA
 *                 otherwise  x = x * m in even chains, and x = x + m in odd ones
 *             out[thread] is the sum of the values, as a float's bits or an integer. A CPU has the CHAINS of its
 *             set at the set's full WIDTH or at WIDTH 1, and CHAINS 1 at WIDTH 1 for the latency.
 * divider     On a CPU: TYPE (fp32 or fp64), ROOT, VALUES. As `special` in instructions.cl, but a step is x += 1 / x,
 *             or with ROOT x += sqrt(x).
 * quotients   On a CPU: out[thread] is the sum of rl_dividend(i) / `parameter`, for each i below
 *             rounds * RL_INSTRUCTION_STEPS.
 * clock_load  Keeps the fp32 pipes loaded for exactly rounds * RL_CLOCK_CYCLES core cycles.
 * fill        Word i of `a` becomes rl_word(i, parameter). It is the first touch of every buffer.
 * read        Reads `a` `rounds` times. The out words add up to `rounds` times the sum of its words. DISTANT says
 *             that the set lies beyond L1 (1) or beyond every cache (2). PAIRED asks a CPU for two streams at once.
 * write       b[i] = rl_word(i % 64, parameter), `rounds` times. STREAMING stores bypass the caches.
 * copy        b[i] = a[i], likewise.
 * triad       b[i] = a[i] + 3 * c[i], as integers, likewise.
 * update      On a CPU: b[i] = 3 * b[i] + `parameter`, `rounds` times.
 * gather      b[i] = a[i * parameter] for every i below size / 4 / parameter.
 * link        With lines of `parameter` bytes, the first word of line l of `a` becomes the word index of line
 *             rl_next_line(l, size / parameter). Any thread may write any line.
 * chase       One thread takes rounds * RL_CHASE_STEPS of i = a[i], from i = out[0], and leaves i in out[0].
 * flight      On a CPU: as `chase`, on every thread, each with CHAINS (1, 2, 4, 8 or 16) walks at once, whose places
 *             are out[thread * CHAINS + k].
 * random_reads
 *             Each thread adds to out[thread] the words a[rl_random_place(seed, thread, step, size / 4)] of
 *             rounds * RL_RANDOM_STEPS steps. The seed is what out[thread] held, so no launch repeats the one before.
 * pattern     WORDS (1 or 4), ORDER, ATOMIC. The launch is 2-D with true blocks, on a CPU too, which deals the blocks
 *             out to all its threads and runs each block's rows in turn. Copies element
 *             rl_reorder(y * width + x, ORDER), of WORDS words, from `a` to `b`; width counts the grid's threads
 *             across. With ATOMIC it also holds an atomic addition to out[0], which runs if `parameter` is not 0.
 * empty       Nothing.
 *
 * On a GPU, fill, read, write, copy and triad take LOADS vectors for each thread of a block as a tile. `read` deals the
 * tiles of all rounds out to the blocks, and reports only if `parameter` is not 0, by adding to out[thread in block].
 * The others, like gather and link, have a grid that covers `size`, and one round.
 *
 * For special functions and atomics, see instructions.cl.
 * Only where there is shared memory, a cycle counter or a matrix pipe: see shared.cl, counter.cl and tensor/pipes.cl.
 */
#pragma once

#include "kernels/constants.h"
#include "kernels/kernel.h"
#include "kernels/words.h"

#include <stdint.h>

typedef int RlType; /* one of RL_TYPE_... */

/* The places in that signature. */
enum {
    RL_ARGUMENT_OUT,
    RL_ARGUMENT_A,
    RL_ARGUMENT_B,
    RL_ARGUMENT_C,
    RL_ARGUMENT_SIZE,
    RL_ARGUMENT_ROUNDS,
    RL_ARGUMENT_PARAMETER,
};

/* An instruction that multiplies an m x k by a k x n matrix. */
typedef struct {
    int m, n, k;
    int threads;     /* that compute one product together */
    int unit_blocks; /* blocks of RL_TENSOR_BLOCK threads that saturate a unit with it */
    int family;      /* RL_FAMILY_... */
    unsigned forms;  /* bit 1 << RL_FORM_... for each that it has beside the dense one */
} RlMatrixInstruction;

/* One launch of a probe kernel. */
typedef struct {
    RlKernelSpec spec; /* `source` may be left out */
    uint32_t grid[2], block[2];
    uint64_t size;
    uint32_t rounds, parameter;
    RlMatrixInstruction matrix; /* of `tensor` */
    int part;                   /* as in an RlLaunch */
} RlProbeTask;

/* The task's kernel, with the text that holds it. */
RlKernelSpec rl_task_spec(const RlProbeTask *task);

uint64_t rl_task_threads(const RlProbeTask *task);

/* What one round does, in all threads together: flops for peak and tensor, operations for instructions.cl and the
 * divisions, cycles for clock_load, loads for the chases, and for the rest the bytes that it asks for, read plus
 * written. */
double rl_task_work(const RlProbeTask *task);

/* The out word of a thread of `peak`, `special` or `divider`, as a number. `words` are those of `a` from its first one
 * on. */
double rl_task_peak_result(const RlProbeTask *task, const uint32_t *words);

static inline bool rl_type_is_integer(RlType type)
{
    return type == RL_TYPE_INT32 || type == RL_TYPE_INT16 || type == RL_TYPE_INT8;
}

/* All its 64 bits are in use, since some dividers are faster on short numbers. */
static inline uint64_t rl_dividend(uint64_t index)
{
    return UINT64_MAX - index;
}

static inline uint32_t rl_float_bits(float value)
{
    return (union {
               float value;
               uint32_t bits;
           }){.value = value}
        .bits;
}

static inline float rl_bits_float(uint32_t bits)
{
    return (union {
               float value;
               uint32_t bits;
           }){.bits = bits}
        .value;
}
