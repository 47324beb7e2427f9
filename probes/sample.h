/* Warm-up, calibration, repetition and statistics, for everything that is timed. */
#pragma once

#include "backend/backend.h"

/* Does the work `count` times over, and gives the seconds that count and the seconds of them that were stolen. */
typedef bool (*RlTrial)(void *context, size_t count, double *seconds, double *stolen, GError **error);

/* A member left 0 takes the default in brackets. */
typedef struct {
    size_t count;     /* repetitions in each sample [as many as fill `duration`] */
    double duration;  /* of one sample [2 ms] */
    double tolerance; /* sampling stops when the figure is known this well [0.3%] */
    double patience;  /* or after this long [0.25 s] */
    int least;        /* samples [5] */
    bool peak;        /* the figure is the best that several samples confirm, not the median */
} RlSampling;

typedef struct {
    double seconds; /* of one repetition */
    double fastest;
    double spread;
    size_t count;
    int samples;
    bool disturbed; /* other work took the device for part of nearly every sample */
} RlSampled;

/* The first run warms up, and is never a sample. `sampling` may be NULL. */
bool rl_sample(RlTrial trial, void *context, const RlSampling *sampling, RlSampled *sampled, GError **error);

/* A repetition is one pass of the batch, whose `passes` is ignored. Its stopwatch chooses wall or device time. */
bool rl_sample_batch(RlBackend *backend, const RlBatch *batch, const RlSampling *sampling, RlSampled *sampled,
                     GError **error);
