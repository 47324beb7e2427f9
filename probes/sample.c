#include "probes/sample.h"

#include "core/statistics.h"

#include <math.h>

/* A sample counts as disturbed once this share of it was stolen. */
#define MOST_STOLEN 0.02
/* Two clean samples make a figure: the second confirms the first. */
enum {
    FEWEST_CLEAN = 2,
    MOST_GROWTH = 100
};
#define MOST_REPETITIONS 1e9

void rl_sampler_init(RlSampler *sampler, const RlSampling *sampling)
{
    RlSampling chosen = sampling ? *sampling : (RlSampling){0};
    chosen.duration = chosen.duration ? chosen.duration : 2e-3;
    chosen.tolerance = chosen.tolerance ? chosen.tolerance : 3e-3;
    chosen.patience = chosen.patience ? chosen.patience : 0.25;
    chosen.least = chosen.least ? chosen.least : 5;
    *sampler = (RlSampler){.sampling = chosen, .count = chosen.count};
}

static bool has_clean_figure(const RlSampler *sampler)
{
    return sampler->clean_count >= FEWEST_CLEAN || sampler->disturbed_count == 0;
}

bool rl_sampler_step(RlSampler *sampler, RlTrial trial, void *context, GError **error)
{
    const RlSampling *sampling = &sampler->sampling;
    double seconds = 0, stolen = 0;
    size_t count = MAX(sampler->count, 1);
    for (;;) {
        stolen = 0;
        if (!trial(context, count, &seconds, &stolen, error))
            return false;
        bool was_warm = sampler->sampling.warm;
        sampler->sampling.warm = true;
        /* Even if all of it was stolen, a long trial must not lead to a longer one. */
        double own = fmax(fmax(seconds - stolen, seconds / 10), 1e-9);
        if (sampling->count || own >= sampling->duration / 2 || (double)count >= MOST_REPETITIONS) {
            if (was_warm)
                break;
        } else {
            /* Growing by steps keeps a launch short even where the last one was all overhead. */
            count = (size_t)fmin(ceil((double)count * fmin(sampling->duration / own, MOST_GROWTH)), MOST_REPETITIONS);
        }
    }
    sampler->count = count;
    sampler->spent += seconds;
    bool is_clean = stolen <= MOST_STOLEN * seconds;
    int *filled = is_clean ? &sampler->clean_count : &sampler->disturbed_count;
    if (*filled < RL_MAX_SAMPLES)
        (is_clean ? sampler->clean : sampler->disturbed)[(*filled)++] = seconds / (double)count;
    return true;
}

/* The value of that rank, from 0. */
static double ranked(double *values, int count, int rank)
{
    return count > 1 ? rl_percentile(values, count, fmin(rank, count - 1) / (count - 1)) : values[0];
}

static bool is_stable(RlSampler *sampler)
{
    int count = sampler->clean_count;
    if (count < MAX(sampler->sampling.least, FEWEST_CLEAN))
        return false;
    if (sampler->sampling.peak)
        return ranked(sampler->clean, count, 2) <= ranked(sampler->clean, count, 0) * (1 + sampler->sampling.tolerance);
    /* The standard error of a median is about the interquartile range over the root of the count. */
    return rl_spread(sampler->clean, count) <= sampler->sampling.tolerance * sqrt(count);
}

bool rl_sampler_done(RlSampler *sampler)
{
    int samples = sampler->clean_count + sampler->disturbed_count;
    if (MAX(sampler->clean_count, sampler->disturbed_count) >= RL_MAX_SAMPLES || is_stable(sampler))
        return true;
    double patience = sampler->sampling.patience * (has_clean_figure(sampler) ? 1 : 4);
    return samples >= sampler->sampling.least && sampler->spent >= patience;
}

static double confirmed_best(const RlSampling *sampling, double *values, int count)
{
    double second = ranked(values, count, count > 2), third = ranked(values, count, 2);
    return sampling->may_swing && third > second * (1 + sampling->tolerance) ? third : second;
}

RlSampled rl_sampler_result(RlSampler *sampler)
{
    bool is_clean = has_clean_figure(sampler);
    double *values = is_clean ? sampler->clean : sampler->disturbed;
    int count = is_clean ? sampler->clean_count : sampler->disturbed_count;
    double fastest = ranked(values, count, 0); /* sorts them */
    return (RlSampled){
        .seconds =
            sampler->sampling.peak ? confirmed_best(&sampler->sampling, values, count) : rl_median(values, count),
        .fastest = fastest,
        .spread = rl_spread(values, sampler->sampling.peak ? MAX((count + 1) / 2, MIN(count, 3)) : count),
        .count = sampler->count,
        .samples = count,
        .disturbed = !is_clean,
    };
}

bool rl_sample(RlTrial trial, void *context, const RlSampling *sampling, RlSampled *sampled, GError **error)
{
    RlSampler sampler;
    rl_sampler_init(&sampler, sampling);
    do {
        if (!rl_sampler_step(&sampler, trial, context, error))
            return false;
    } while (!rl_sampler_done(&sampler));
    *sampled = rl_sampler_result(&sampler);
    RlMeter *meter = sampler.sampling.meter;
    return !meter || rl_meter_trials(meter, trial, context, sampled->count, sampled->seconds, &sampled->metered, error);
}

typedef struct {
    RlBackend *backend;
    RlBatch batch;
} BatchTrial;

static bool try_batch(void *context, size_t count, double *seconds, double *stolen, GError **error)
{
    BatchTrial *trial = context;
    trial->batch.passes = count;
    RlElapsed elapsed = {0};
    if (!rl_backend_run(trial->backend, &trial->batch, &elapsed, error))
        return false;
    *seconds = elapsed.device;
    *stolen = elapsed.stolen;
    return true;
}

bool rl_sample_batch(RlBackend *backend, const RlBatch *batch, const RlSampling *sampling, RlSampled *sampled,
                     GError **error)
{
    return rl_sample(try_batch, &(BatchTrial){backend, *batch}, sampling, sampled, error);
}
