#include "models/calibrate.h"

#include "models/predict.h"

#include <math.h>

double rl_calibration_fft_batch(double l2_size, double real_size)
{
    enum {
        USUAL_L2 = 1 << 20
    };
    return ceil((l2_size > 0 ? l2_size : USUAL_L2) / 2 / (4 * RL_CALIBRATION_FFT_LENGTH * real_size));
}

static double predicted_rate(const RlStep *step, const RlMachine *machine)
{
    RlWorkload workload = {.timing = RL_TIMING_LOOP, .streams = 1, .repeat = 1, .steps = step, .step_count = 1};
    RlPrediction prediction;
    return rl_predict(&workload, machine, &prediction, NULL, NULL) ? prediction.flops / prediction.seconds : 0;
}

/* One shape is luckier than the next by about the model's own error, so only a larger gap says anything. */
static void fit_share(RlDevice *device, RlStep step, RlKey measured, RlKey share)
{
    RlMachine machine = device->machine;
    step.count = 1;
    step.stream = -1;
    double rate = rl_device_value(device, measured), expected = predicted_rate(&step, &machine);
    double luck = machine.at[RL_KEY_MODEL_LUCK];
    if (rate == 0 || expected == 0 || device->figures[measured].disturbed || fabs(log(rate / expected)) <= luck)
        return;
    /* A call that memory or launching decides says little about the arithmetic. */
    machine.at[share] /= 2;
    if (rate > expected && predicted_rate(&step, &machine) > 0.6 * expected)
        return;
    double wanted = rate * exp(rate > expected ? -luck : luck), low = 1e-4, high = 1.5;
    while (high > low * 1.001) {
        machine.at[share] = sqrt(low * high);
        *(predicted_rate(&step, &machine) < wanted ? &low : &high) = machine.at[share];
    }
    rl_device_state(device, share, (RlFigure){.value = round(high * 1e4) / 1e4, .origin = RL_ORIGIN_ESTIMATED});
}

void rl_calibrate_shares(RlDevice *device)
{
    double side = rl_device_value(device, RL_KEY_MATMUL_SIDE);
    for (RlPrecision precision = 0; side > 0 && precision <= RL_PRECISION_INT8; precision++)
        fit_share(device, (RlStep){.type = RL_STEP_MATMUL, .precision = precision, .matmul = {side, side, side, 1, 1}},
                  RL_KEY_MATMUL_FP64 + precision, RL_KEY_MATMUL_FP64_SHARE + precision);
    for (RlPrecision precision = RL_PRECISION_FP64; precision <= RL_PRECISION_FP32; precision++) {
        double batch = rl_calibration_fft_batch(rl_device_value(device, RL_KEY_L2_SIZE), rl_precision_size(precision));
        RlFft fft = {.extents = {RL_CALIBRATION_FFT_LENGTH, 1, 1}, .rank = 1, .batch = batch};
        fit_share(device, (RlStep){.type = RL_STEP_FFT, .precision = precision, .fft = fft},
                  RL_KEY_FFT_FP64 + precision, RL_KEY_FFT_FP64_SHARE + precision);
    }
}
