/* An FFT on a CPU: each core takes whole transforms, and does them within its caches as far as they allow. */
#include "models/fft.h"

enum {
    LARGEST_DIRECT = 13,      /* prime that is cheaper as a dense product than by Bluestein's convolution */
    CACHED_BYTES = 256 << 10, /* the longest transform whose strides stay in a core's caches */
};

/* In steps of 5 flops a point. An odd power of two needs a stage of radix 2 among those of 4, which saves nothing. */
static const double radix_two_steps = 1.25;
static const double odd_radix_cost = 0.88;
static const double dense_steps = 1.54;
static const double gathering_steps = 3.97;
static const double untangling_steps = 2.3;
/* Further steps for each doubling of a transform beyond the caches. */
static const double uncached_steps = 4.12;

static double steps_a_point(const RlFftTarget *target, double length, const RlFactors *factors)
{
    double steps = uncached_steps * fmax(log2(length * target->point / CACHED_BYTES), 0);
    for (int i = 0; i < factors->count; i++) {
        double prime = factors->factors[i].prime;
        int exponent = factors->factors[i].exponent;
        if (prime == 2)
            steps += exponent + (exponent % 2) * radix_two_steps;
        else
            steps += exponent * (prime < RL_FFT_LARGEST_RADIX ? log2(prime) * odd_radix_cost : prime * dense_steps);
    }
    return steps;
}

void rl_fft_add_cpu_loop(const RlFftTarget *target, RlFftLines lines)
{
    RlFactors factors = rl_fft_factorise(lines.length, LARGEST_DIRECT);
    double steps = steps_a_point(target, lines.length, &factors);
    if (factors.count > 0 && factors.factors[factors.count - 1].prime > LARGEST_DIRECT) {
        double padded = rl_fft_next_smooth(2 * lines.length - 1, 5);
        factors = rl_fft_factorise(padded, LARGEST_DIRECT);
        steps = (2 * steps_a_point(target, padded, &factors) + RL_COMPLEX_PRODUCT / 5.0) * padded / lines.length;
        target->cost->step.flags |= RL_FLAG_BLUESTEIN;
    }
    steps += lines.strided * gathering_steps + lines.untangles * untangling_steps;
    double bytes = lines.points * target->point;
    RlLaunch launch = {
        .compute = 5 * steps * lines.points / target->rate,
        .read = bytes,
        .written = bytes,
        .allocated = lines.strided ? 0 : bytes * target->place->machine->at[RL_KEY_WRITE_ALLOCATE],
        .blocks = round(lines.points / lines.length),
        .resident = 1,
        .overlap = rl_cpu_overlap,
        .follows = lines.strided,
    };
    rl_launch_add(&launch, target->place, target->cost);
}
