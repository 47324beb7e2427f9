/* Lowers an FFT to passes over memory. */
#include "models/launch.h"

double rl_fft_next_fast_length(double length)
{
    double best = INFINITY;
    for (double sevens = 1; sevens < 7 * length; sevens *= 7)
        for (double fives = sevens; fives < 5 * length; fives *= 5)
            for (double threes = fives; threes < 3 * length; threes *= 3)
                best = fmin(best, ldexp(threes, (int)fmax(0, ceil(log2(length / threes)))));
    return best;
}

double rl_fft_footprint(const RlStep *step, double *written)
{
    const RlFft *fft = &step->fft;
    double size = rl_precision_size(step->precision), last = fft->extents[fft->rank - 1];
    double rows = fft->batch * fft->extents[0] * fft->extents[1] * fft->extents[2] / last;
    double real = rows * last * size, half = rows * (floor(last / 2) + 1) * 2 * size;
    *written = fft->transform == RL_TRANSFORM_C2C ? 2 * real : fft->transform == RL_TRANSFORM_R2C ? half : real;
    return fft->transform == RL_TRANSFORM_C2C ? 4 * real : real + half;
}

bool rl_cost_fft(const RlStep *step, const RlPlace *place, RlCost *cost, GError **error)
{
    const RlFft *fft = &step->fft;
    const double *at = place->machine->at;
    if (!rl_pipe_choose(place->machine, step->precision, false, cost, error))
        return false;
    double points = fft->extents[0] * fft->extents[1] * fft->extents[2];
    cost->step.flops = (fft->transform == RL_TRANSFORM_C2C ? 5 : 2.5) * fft->batch * points * log2(points);
    cost->step.bytes = cost->footprint;
    cost->step.floor = cost->step.flops / place->machine->limit[rl_pipe_key(cost->step.pipe)];
    int passes = points <= 8192 ? 1 : points < 1e7 ? 2 : 3;
    for (int pass = 0; pass < passes; pass++) {
        RlLaunch launch = {
            .compute = cost->step.flops / passes / (at[rl_pipe_key(cost->step.pipe)] * at[RL_KEY_FFT_SHARE]),
            .read = cost->footprint - cost->written,
            .written = cost->written,
            .blocks = ceil(fft->batch * points / 4096),
            .resident = 2,
            .serial = 3 * at[RL_KEY_FFT_RAMP] / at[RL_KEY_CLOCK],
        };
        rl_launch_add(&launch, place, cost);
    }
    cost->issue = at[RL_KEY_FFT_CALL] * passes;
    cost->set_up = at[RL_KEY_FFT_PLAN];
    cost->uncertainty = 1;
    return true;
}
