#include "models/fft.h"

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
    const RlMachine *machine = place->machine;
    const double *at = machine->at;
    if (!rl_pipe_choose(machine, step->precision, false, cost, error))
        return false;
    double size = fft->extents[0] * fft->extents[1] * fft->extents[2], last = fft->extents[fft->rank - 1];
    bool is_real = fft->transform != RL_TRANSFORM_C2C;
    RlKey peak = rl_pipe_key(cost->step.pipe);
    cost->step.flops = (is_real ? 2.5 : 5) * fft->batch * size * log2(size);
    cost->step.bytes = cost->footprint;
    cost->step.floor = cost->step.flops / machine->limit[peak];

    double share = at[step->precision == RL_PRECISION_FP64 ? RL_KEY_FFT_FP64_SHARE : RL_KEY_FFT_FP32_SHARE];
    RlFftTarget target = {place, cost, 2 * rl_precision_size(step->precision), at[peak] * fmax(share, 1e-6)};
    void (*add)(const RlFftTarget *, RlFftLines) = machine->is_cpu ? rl_fft_add_cpu_loop : rl_fft_add_gpu_passes;
    /* An even number of reals is transformed as half as many complex numbers. Half of the spectrum is kept. */
    bool packs = is_real && fmod(last, 2) == 0;
    double rows = fft->batch * size / last, packed = packs ? last / 2 : last,
           kept = is_real ? floor(last / 2) + 1 : last;
    add(&target, (RlFftLines){packed, rows * packed, .untangles = packs});
    for (int i = 0; i < fft->rank - 1; i++)
        if (fft->extents[i] > 1)
            add(&target, (RlFftLines){fft->extents[i], rows * kept, .strided = true});

    cost->issue = at[RL_KEY_FFT_CALL] + (cost->step.kernels - 1) * at[RL_KEY_HOST_LAUNCH];
    cost->set_up = at[RL_KEY_FFT_PLAN];
    cost->uncertainty = cost->step.flags & RL_FLAG_BLUESTEIN || is_real || fft->rank > 1 ? 1.3 : 1;
    return true;
}
