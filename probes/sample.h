/* Warm-up, calibration, repetition and statistics, for everything that is timed. */
#pragma once

#include "probes/meter.h"

/* A member left 0 takes the default in brackets. */
typedef struct {
    size_t count;     /* repetitions in each sample [as many as fill `duration`] */
    double duration;  /* of one sample [2 ms] */
    double tolerance; /* sampling stops when the figure is known this well [0.3%] */
    double patience;  /* or when the samples have taken this long [0.25 s], four times that if disturbed */
    int least;        /* samples [5] */
    bool warm;        /* the caller has just run the work, so the first run may count */
    bool peak;        /* the figure is the best that another sample confirms, not the median */
    bool may_swing;   /* a few samples may be too fast, so that a peak far above the third best is not believed */
    RlMeter *meter;   /* with which rl_sample() then measures the energy of a long run [none] */
} RlSampling;

typedef struct {
    double seconds; /* of one repetition */
    double fastest;
    double spread; /* interquartile range over median; for a peak, of the faster half of the samples */
    size_t count;
    int samples;
    bool disturbed; /* other work took the device for part of nearly every sample */
    RlMetered metered;
} RlSampled;

/* The first run warms up, and is never a sample. `sampling` may be NULL. */
bool rl_sample(RlTrial trial, void *context, const RlSampling *sampling, RlSampled *sampled, GError **error);

/* A repetition is one pass of the batch, whose `passes` is ignored. Its stopwatch chooses wall or device time. */
bool rl_sample_batch(RlBackend *backend, const RlBatch *batch, const RlSampling *sampling, RlSampled *sampled,
                     GError **error);

/* The same in steps, so that several measurements can be interleaved. */

enum {
    RL_MAX_SAMPLES = 200
};

typedef struct {
    RlSampling sampling;
    size_t count; /* 0 until it is calibrated */
    double spent;
    int clean_count, disturbed_count;
    double clean[RL_MAX_SAMPLES], disturbed[RL_MAX_SAMPLES]; /* seconds of one repetition */
} RlSampler;

void rl_sampler_init(RlSampler *sampler, const RlSampling *sampling);

/* Adds one sample, after whatever warm-up and calibration it needs. */
bool rl_sampler_step(RlSampler *sampler, RlTrial trial, void *context, GError **error);

/* Whether the figure is stable, or the time limit `patience` has passed. */
bool rl_sampler_done(RlSampler *sampler);

/* Needs at least one step. */
RlSampled rl_sampler_result(RlSampler *sampler);
