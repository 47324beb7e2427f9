/* The kernels for images. The host and the device both compile this. The signature is that of workload.h; further
 * parameters are in brackets. They compute in Reals: doubles for fp64, else floats. An integer result is rounded.
 *
 * filter          (weights, rows) WINDOW, SEPARABLE, REPEATS, HALO. `a` has `count` rows of `first` samples, in images
 *                 of `second` rows and `third` channels. Result i is the weighted sum of the window round sample
 *                 i / REPEATS, by set i % REPEATS of the weights. A set has WINDOW^2 of them, or if SEPARABLE has
 * WINDOW for both directions. A GPU's block takes a tile, with room for HALO more samples in each row. A CPU's thread
 * keeps rl_filter_kept_rows() of `rows`. filter_directly (weights) ACROSS, DOWN, REPEATS, SETS. GPUs only: the same
 * with a thread for each of `count` results, a window of ACROSS by DOWN, and set i % SETS. resize          (sources,
 * rows) TAPS, ROWS. `out` has `count` rows of `first` samples, and `a` rows of `second`. `sources` has an
 * RlSampleSource for each sample of such a row, and then one for each row. With TAPS 1 only `near` counts. A GPU's
 * thread takes ROWS rows. A CPU's keeps RL_RESIZE_KEPT_ROWS of `rows`. */
#ifndef RL_IMAGE_H
#define RL_IMAGE_H

#ifndef FUNCTION
#include "kernels/workload/numbers.h"
#endif

#define RL_TILE_WIDTH 128
#define RL_TILE_ROWS 16
#define RL_LARGEST_WINDOW 255
#define RL_RESIZE_KEPT_ROWS 4

/* A result lies `share` of the way from one sample, or row, to the next. */
typedef struct __attribute__((aligned(16))) {
    int near, far;
    float share;
} RlSampleSource;

/* Adding this to a float leaves the nearest integer in its low bits. Conversion instructions are far slower. */
#define RL_ROUNDER 12582912.0F

RL_EVERYWHERE float rl_float_from_small(int integer)
{
    RlFloatBits shifted;
    shifted.value = RL_ROUNDER;
    shifted.bits += (unsigned)integer;
    return shifted.value - RL_ROUNDER;
}

/* Only the low 16 bits count. */
RL_EVERYWHERE unsigned rl_float_to_small(float value)
{
    RlFloatBits shifted;
    shifted.value = value + RL_ROUNDER;
    return shifted.bits;
}

/* The sample that stands for one beyond either end of a row: the edge pixel's, in the same channel. */
RL_EVERYWHERE int rl_within_row(int sample, int length, int channels)
{
    if (sample < 0)
        return channels - 1 - (-1 - sample) % channels;
    return sample < length ? sample : length - channels + (sample - length) % channels;
}

RL_EVERYWHERE int rl_within(int index, int count)
{
    return index < 0 ? 0 : index < count ? index : count - 1;
}

/* The Reals from one of a CPU's kept rows to the next. There is room for a last group of vectors to overhang, and the
 * rows start on different sets of L1. */
RL_EVERYWHERE u64 rl_kept_pitch(u64 samples)
{
    return (samples + 255) / 128 * 128 + 16;
}

/* A window for each set, a row to convert into, a sum for each set, and as much again to interleave those. */
RL_EVERYWHERE u64 rl_filter_kept_rows(u64 window, u64 repeats)
{
    return (window + 2) * repeats + 1;
}

#endif
