/* The data of the probe kernels. Both the host and the device compile this file, so both know every word. */
#ifndef RL_WORDS_H
#define RL_WORDS_H

#ifndef FUNCTION
#include <stdint.h>
typedef uint64_t u64; /* as in prelude.cl */
#define RL_EVERYWHERE static inline
#else
#define RL_EVERYWHERE FUNCTION
#endif

RL_EVERYWHERE unsigned rl_hash(unsigned x)
{
    x *= 0x9E3779B1U;
    x ^= x >> 15;
    x *= 0x85EBCA6BU;
    return x ^ (x >> 13);
}

/* Word `index` of a filled buffer. Random, yet the first n words add up to rl_hash(n + seed) - rl_hash(seed). */
RL_EVERYWHERE unsigned rl_word(unsigned index, unsigned seed)
{
    return rl_hash(index + seed + 1) - rl_hash(index + seed);
}

/* A random word as a random number below `limit`. */
RL_EVERYWHERE unsigned rl_scale_word(unsigned word, unsigned limit)
{
    return (unsigned)((u64)word * limit >> 32);
}

/* The word that a thread of the `random_reads` kernel reads in its step `step`. */
RL_EVERYWHERE unsigned rl_random_place(unsigned seed, unsigned thread, unsigned step, unsigned words)
{
    return rl_scale_word(rl_hash(seed + step * (2 * thread + 1)), words);
}

/* The bits of a float from 1 up to 2. */
RL_EVERYWHERE unsigned rl_word_float_bits(unsigned word)
{
    return 0x3F800000U | (word >> 9);
}

/* The line after `line` on one scrambled cycle through all `lines`. */
RL_EVERYWHERE unsigned rl_next_line(unsigned line, unsigned lines)
{
    unsigned mask = lines - 1;
    for (unsigned shift = 1; shift < 32; shift *= 2)
        mask |= mask >> shift;
    do
        line = (line * 1664525U + 1013904223U) & mask;
    while (line >= lines);
    return line;
}

/* The orders in which the `pattern` kernel's threads take the elements. */
#define RL_ORDER_STRAIGHT 0
#define RL_ORDER_ROTATED 1 /* each run of 16, by one */
#define RL_ORDER_SPLIT 2   /* the even ones of each 64, reversed */

RL_EVERYWHERE unsigned rl_reorder(unsigned index, int order)
{
    if (order == RL_ORDER_ROTATED)
        return (index & ~15U) | ((index + 15) & 15U);
    if (order == RL_ORDER_SPLIT && index % 2 == 0)
        return (index & ~63U) | (62 - (index & 63U));
    return index;
}

#endif
