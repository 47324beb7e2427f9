/* The launches of an FFT along one dimension, for a GPU and for a CPU. Private to the engine. */
#pragma once

#include "models/fft_length.h"
#include "models/launch.h"

enum {
    RL_FFT_LARGEST_RADIX = 7, /* with butterflies of its own */
    RL_COMPLEX_PRODUCT = 6,   /* flops */
};

typedef struct {
    const RlPlace *place;
    RlCost *cost;
    double point; /* bytes of a complex number */
    double rate;  /* of the arithmetic, in the customary count of 5 N log2 N */
} RlFftTarget;

/* Transforms of one length. */
typedef struct {
    double length;
    double points;  /* in all */
    bool strided;   /* a transform's points are not neighbours in memory */
    bool untangles; /* the points are pairs of reals, whose spectra are then told apart */
} RlFftLines;

void rl_fft_add_gpu_passes(const RlFftTarget *target, RlFftLines lines);
void rl_fft_add_cpu_loop(const RlFftTarget *target, RlFftLines lines);
