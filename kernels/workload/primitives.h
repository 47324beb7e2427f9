/* The kernels of scan, sort and histogram, and their data. The host and the device both compile this.
 *
 * They have the signature of workload.h, and `count` is under 2^31. A part is one of the equal, contiguous shares of
 * `count` that each block of BLOCK threads, or each thread of a CPU, takes. Keys and samples are unsigned integers of
 * BYTES, except that a sample with a MANTISSA is a real.
 *
 * sum_parts     out[part] is the sum of that part of `a`, whose `count` is in items of WIDTH. The last may be left out.
 * scan_parts    out[i] is the sum of `a` up to element i. `b` is the `out` of sum_parts.
 * draw_keys     out[i] = rl_sorted_key(rl_shuffled(i)). The next array gets its value, of `first` words.
 * count_digits  out[part * RL_BUCKETS + d] counts the keys in that part of `a` whose byte `first` is d.
 * move_keys     Moves the keys of `a` to `out` in the order of byte `first`, and otherwise as they were. `b` is the
 * `out` of count_digits. Their values, of `second` words, move from the second further array to the first. draw_samples
 * out[i] = rl_ranked_sample(rl_shuffled(i)), with `first` bins and `second` further samples in bin 0. clear_bins Sets
 * `count` words of `out` to 0. count_samples COPY. Adds the `second` samples of `a` to the `first` bins in `out`, by
 * rl_wrapped_bin() with `third`. If COPY is not 0, a block first counts in a copy with room for so many bins, and a
 * CPU's thread counts in its own row of `out`, which it clears. Rows start at multiples of RL_BIN_GRANULE. add_copies
 * CPUs only. Each of the `count` words of `out` becomes the sum of its column in the `first` rows of `a`.
 */
#ifndef RL_PRIMITIVES_H
#define RL_PRIMITIVES_H

#ifndef FUNCTION
#include "kernels/words.h"
#endif

#define RL_BUCKETS 256
#define RL_BIN_GRANULE 32 /* so that no two threads share a cache line */

/* A place for each index under `count`, no two the same: a scrambling of bits, repeated until it falls in range. */
RL_EVERYWHERE unsigned rl_shuffled(unsigned index, unsigned count)
{
    unsigned bits = 1;
    while ((count - 1) >> bits)
        bits++;
    unsigned mask = (1U << bits) - 1;
    do
        for (int round = 0; round < 4; round++) {
            index = (index * 0x9E3779B1U + 0x85EBCA6BU) & mask;
            index ^= index >> (bits + 1) / 2;
        }
    while (index >= count);
    return index;
}

/* The key that sorting puts at `rank`: a random one from the rank-th of `count` equal ranges. */
RL_EVERYWHERE u64 rl_sorted_key(unsigned rank, unsigned count, int bytes)
{
    u64 range = ~(u64)0 / count, random = (u64)rl_hash(rank + 1) << 32 | rl_hash(~rank);
    return (rank * range + random % range) >> (64 - 8 * bytes);
}

/* Equal keys have equal values, so that the result is known whichever comes first. */
RL_EVERYWHERE unsigned rl_value_word(u64 key, unsigned word)
{
    return rl_hash((unsigned)(key ^ key >> 32) + word + 1);
}

RL_EVERYWHERE unsigned rl_ranked_sample(unsigned rank, unsigned bins, unsigned crowded)
{
    return rank < crowded ? 0 : (rank - crowded) % bins;
}

/* Keeps any data that an earlier step wrote within the bins. `mask` has as many bits as the last bin's number. */
RL_EVERYWHERE unsigned rl_wrapped_bin(unsigned sample, unsigned bins, unsigned mask)
{
    unsigned bin = sample & mask;
    return bin < bin - bins ? bin : bin - bins;
}

#endif
