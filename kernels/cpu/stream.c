/* The bandwidth-bound kernels: fill, read, write, copy, triad and update. */
#include "kernels/cpu/vector.h"

#ifdef __x86_64__
#include <immintrin.h>
#endif

enum {
    LANES = sizeof(Words) / 4,
    SUMS = 8,
    LOADS = 16,             /* in one iteration of the read loop */
    DISTANT_STREAMS = 4,    /* a prefetcher follows each stream only to the end of its page, so several keep it busy */
    PERIOD = 64 / LANES,    /* vectors after which the written data repeats */
    BEYOND_EVERY_CACHE = 2, /* a value of DISTANT */
};

/* This thread's part, in vectors. */
INLINE RlCpuRange part_of(const RlCpuWork *work, uint64_t size)
{
    return rl_cpu_range(work, size / sizeof(Words), RL_PART_BYTES / sizeof(Words));
}

/* Arm cores notice a stream of whole lines by themselves, and stop reading them first. */
INLINE void store(Words *to, Words value, bool streaming G_GNUC_UNUSED)
{
#ifdef __x86_64__
    if (streaming) {
#if WORDS_BYTES == 64
        _mm512_stream_si512((__m512i *)to, (__m512i)value);
#elif WORDS_BYTES == 32
        _mm256_stream_si256((__m256i *)to, (__m256i)value);
#else
        _mm_stream_si128((__m128i *)to, (__m128i)value);
#endif
        return;
    }
#endif
    *to = value;
}

/* Streaming stores are not ordered with others, and the time must cover them. */
INLINE void finish_stores(void)
{
#ifdef __x86_64__
    _mm_sfence();
#endif
}

static void fill(const RlCpuWork *work)
{
    Arguments in = arguments_of(work);
    RlCpuRange part = rl_cpu_range(work, in.size / 4, RL_PART_BYTES / 4);
    uint32_t index = (uint32_t)part.begin;
    for (uint64_t i = part.begin; i < part.end; i++)
        in.a[i] = rl_word(index++, in.parameter);
}

INLINE void read_in_streams(const RlCpuWork *work, int streams)
{
    Arguments in = arguments_of(work);
    RlCpuRange part = part_of(work, in.size);
    size_t length = (part.end - part.begin) / streams;
    const Words *first = (const Words *)in.a + part.begin, *last = first + length;
    int run = LOADS / streams;
    Words sums[SUMS] = {0};
    for (uint32_t round = 0; round < in.rounds; round++) {
        for (const Words *at = first; at < last; at += run) {
            UNROLLED
            for (int i = 0; i < LOADS; i++) {
                sums[i % SUMS] += at[i / run * length + i % run];
                OPAQUE(sums[i % SUMS]);
            }
        }
        FORGET_MEMORY();
    }
    Words total = {0};
    UNROLLED
    for (int i = 0; i < SUMS; i++)
        total += sums[i];
    uint32_t sum = 0;
    for (int lane = 0; lane < LANES; lane++)
        sum += total[lane];
    in.out[work->thread] = sum;
}

static void read_near(const RlCpuWork *work)
{
    read_in_streams(work, 1);
}

static void read_paired(const RlCpuWork *work)
{
    read_in_streams(work, 2);
}

static void read_distant(const RlCpuWork *work)
{
    read_in_streams(work, DISTANT_STREAMS);
}

/* Stores the repeating words, `a`, or the triad of `a` and `c`, for 0, 1 or 2 `sources`. */
INLINE void store_rounds(const RlCpuWork *work, int sources, bool streaming)
{
    Arguments in = arguments_of(work);
    RlCpuRange part = part_of(work, in.size);
    const Words *a = (const Words *)in.a, *c = (const Words *)in.c;
    Words period[PERIOD];
    for (uint32_t word = 0; word < 64; word++)
        period[word / LANES][word % LANES] = rl_word(word, in.parameter);
    for (uint32_t round = 0; round < in.rounds; round++) {
        for (size_t start = part.begin; start < part.end; start += PERIOD) {
            UNROLLED
            for (size_t step = 0; step < PERIOD; step++) {
                size_t i = start + step;
                Words value = sources == 0 ? period[step] : sources == 1 ? a[i] : (Words)(a[i] + 3 * c[i]);
                store((Words *)in.b + i, value, streaming);
            }
        }
        FORGET_MEMORY();
    }
    finish_stores();
}

INLINE void store_as_defined(const RlCpuWork *work, int sources)
{
    if (rl_kernel_define(work->spec, "STREAMING"))
        store_rounds(work, sources, true);
    else
        store_rounds(work, sources, false);
}

static void write_words(const RlCpuWork *work)
{
    store_as_defined(work, 0);
}

static void copy(const RlCpuWork *work)
{
    store_as_defined(work, 1);
}

static void triad(const RlCpuWork *work)
{
    store_as_defined(work, 2);
}

static void update(const RlCpuWork *work)
{
    Arguments in = arguments_of(work);
    RlCpuRange part = part_of(work, in.size);
    size_t length = (part.end - part.begin) / DISTANT_STREAMS;
    Words *first = (Words *)in.b + part.begin;
    for (uint32_t round = 0; round < in.rounds; round++) {
        for (Words *at = first; at < first + length; at++) {
            UNROLLED
            for (size_t stream = 0; stream < DISTANT_STREAMS; stream++)
                at[stream * length] = 3 * at[stream * length] + in.parameter;
        }
        FORGET_MEMORY();
    }
}

static RlCpuFunction *find_function(const RlKernelSpec *spec)
{
    if (is_named(spec, "read"))
        return rl_kernel_define(spec, "DISTANT") == BEYOND_EVERY_CACHE ? read_distant
               : rl_kernel_define(spec, "PAIRED")                      ? read_paired
                                                                       : read_near;
    if (is_named(spec, "write"))
        return write_words;
    if (is_named(spec, "copy"))
        return copy;
    return is_named(spec, "triad") ? triad : NULL;
}

RlCpuKernel RL_PER_SET(rl_find_stream_kernel)(const RlKernelSpec *spec)
{
    if (is_named(spec, "fill"))
        return (RlCpuKernel){.function = fill};
    /* Repeating it would change the result, which a check of a hybrid chip would see. */
    if (is_named(spec, "update"))
        return (RlCpuKernel){.function = update};
    return (RlCpuKernel){find_function(spec), .is_repeatable = true};
}
