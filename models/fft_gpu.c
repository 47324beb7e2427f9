/* An FFT on a GPU: passes over memory, each with as many butterflies as a unit can hold the data for. */
#include "models/fft.h"

enum {
    LARGEST_DIRECT = 127,   /* prime that is cheaper as a dense product than by Bluestein's convolution */
    LONGEST_STRIDED = 1024, /* transform in one pass over strided data, unless it is a power of two */
    LONGEST_ALONE = 16384,
    BLOCK_POINTS = 512, /* that a block takes at least */
    STRIDED_BLOCK_POINTS = 2560,
    STRIDED_SECTORS = 2, /* side by side, that a strided pass reads */
};

/* Blocks load, compute and store in turn, so a unit's few blocks overlap those phases only in part. */
static const double fft_overlap = 2.95;
/* The radix-2 steps that a thread does in its registers between two exchanges through shared memory. */
static const double bits_a_stage = 3.3;
/* Further exchanges: to reorder a strided pass, and to untangle a real transform. */
static const double strided_exchanges = 3;
static const double untangling_exchanges = 0.65;
/* Time for each counted flop, over a power of two's: of mixed radices, of a dense product, and of a convolution. */
static const double mixed_radix_cost = 1.71;
static const double dense_cost = 0.7;
static const double convolution_cost = 0.79;
static const double binary_convolution_cost = 1.1;
/* The stages that a block waits for while it computes its chirp. */
static const double chirp_stages = 5;
/* The slowdown of a block whose data overflows the registers. */
static const double spill_cost = 1.17;

/* Between a read and a write of all the data. */
typedef struct {
    RlFftLines lines;
    double work;    /* flops for each point */
    double stages;  /* of butterflies */
    double moved;   /* points read and written, where that is fewer than those transformed */
    double scratch; /* bytes of a convolution's work space, if this is one of its passes */
} Pass;

static double shared_room(const RlFftTarget *target)
{
    const double *at = target->place->machine->at;
    return at[RL_KEY_BLOCK_SHARED] > 0 ? at[RL_KEY_BLOCK_SHARED] : at[RL_KEY_SHARED_SIZE];
}

/* A strided pass takes neighbouring transforms together, so that it uses whole sectors, while the units have work. */
static double points_a_block(const RlFftTarget *target, RlFftLines lines)
{
    const double *at = target->place->machine->at;
    double wanted = fmax(STRIDED_BLOCK_POINTS, lines.length * STRIDED_SECTORS * at[RL_KEY_SECTOR] / target->point);
    wanted = lines.strided ? fmax(fmin(wanted, lines.points / at[RL_KEY_UNITS]), BLOCK_POINTS) : BLOCK_POINTS;
    return fmin(lines.length * ceil(wanted / lines.length), lines.points);
}

static void add_pass(const RlFftTarget *target, Pass pass)
{
    const double *at = target->place->machine->at;
    RlFftLines lines = pass.lines;
    double exchanges = pass.stages - 1 + lines.strided * strided_exchanges + lines.untangles * untangling_exchanges;
    double points = points_a_block(target, lines), bytes = (pass.moved > 0 ? pass.moved : lines.points) * target->point;
    /* The data stays in registers, with as much again for twiddles and addresses. */
    double room = 4 * at[RL_KEY_REGISTERS] / (2 * points * target->point);
    RlLaunch launch = {
        .compute = lines.points * pass.work / target->rate,
        .shared = 2 * exchanges * lines.points * target->point,
        .read = bytes,
        .written = bytes,
        .blocks = ceil(lines.points / points),
        .resident = CLAMP(floor(room), 1, fmax(at[RL_KEY_UNIT_BLOCKS], 1)),
        .overlap = fft_overlap,
        .scratch = pass.scratch,
        .follows = target->cost->step.kernels > 0,
    };
    /* Barriers keep the butterflies and the exchanges apart. */
    launch.compute += at[RL_KEY_SHARED_READ] > 0 ? launch.shared / at[RL_KEY_SHARED_READ] : 0;
    launch.chain = launch.compute * at[RL_KEY_UNITS] / launch.blocks * (room < 1 ? spill_cost : 1) +
                   (pass.stages + (pass.scratch > 0) * chirp_stages) * at[RL_KEY_FFT_RAMP] / at[RL_KEY_CLOCK];
    rl_launch_add(&launch, target->place, target->cost);
}

static Pass with_butterflies(Pass pass, const RlFactors *factors)
{
    pass.work = pass.stages = 0;
    for (int i = 0; i < factors->count; i++) {
        double prime = factors->factors[i].prime, exponent = factors->factors[i].exponent;
        bool is_dense = prime > RL_FFT_LARGEST_RADIX;
        pass.work +=
            exponent * (is_dense ? 8 * prime * dense_cost : 5 * log2(prime) * (prime == 2 ? 1 : mixed_radix_cost));
        pass.stages += exponent * (is_dense ? 1 : log2(prime) / bits_a_stage);
    }
    pass.stages = fmax(pass.stages, 1);
    return pass;
}

static bool is_power_of_two(const RlFactors *factors)
{
    return factors->count == 0 || (factors->count == 1 && factors->factors[0].prime == 2);
}

static bool takes_one_pass(const RlFftTarget *target, const Pass *pass, double length, const RlFactors *factors)
{
    double share = length * target->point / shared_room(target);
    /* A power of two passes its real and imaginary parts through shared memory in turn. A few very long
     * transforms are split all the same, so that more units share them. */
    bool too_few = length > LONGEST_ALONE && pass->lines.points / length < target->place->machine->at[RL_KEY_UNITS];
    if (!pass->lines.strided)
        return share <= (is_power_of_two(factors) ? 2 : 0.6) && !too_few;
    /* 625 takes 25 points a thread, which leaves no registers for a chirp. */
    bool crowded = pass->scratch > 0 && length == 625;
    return (length <= LONGEST_STRIDED && !crowded) || (is_power_of_two(factors) && share <= 0.25);
}

/* A transform too long for the chip takes a pass for each prime, and more where a prime's power is too long as well. */
static void add_factored(const RlFftTarget *target, Pass pass, const RlFactors *factors)
{
    if (factors->count == 0 || takes_one_pass(target, &pass, pass.lines.length, factors)) {
        add_pass(target, with_butterflies(pass, factors));
        return;
    }
    pass.lines.strided = true;
    for (int i = 0; i < factors->count; i++) {
        RlFactors part = {1, {factors->factors[i]}};
        double prime = part.factors[0].prime;
        int left = part.factors[0].exponent, most = 1;
        while (most < left && takes_one_pass(target, &pass, pow(prime, most + 1), &part))
            most++;
        for (int passes = (left + most - 1) / most; passes > 0; passes--) {
            part.factors[0].exponent = left / passes;
            left -= left / passes;
            pass.lines.length = pow(prime, part.factors[0].exponent);
            add_pass(target, with_butterflies(pass, &part));
        }
    }
}

/* Bluestein's way: two transforms of an easy length of at least 2 N - 1. On chip, that length has a single radix. */
static void add_convolution(const RlFftTarget *target, RlFftLines lines)
{
    double padded = rl_fft_next_power(2 * lines.length - 1), count = lines.points / lines.length;
    bool on_chip = padded * target->point <= 0.3 * shared_room(target);
    if (!on_chip)
        padded = rl_fft_next_smooth(2 * lines.length - 1, 5);
    RlFactors factors = rl_fft_factorise(padded, RL_FFT_LARGEST_RADIX);
    Pass pass = {.lines = {padded, count * padded, .strided = lines.strided || !on_chip}};
    target->cost->step.flags |= RL_FLAG_BLUESTEIN;
    if (on_chip) {
        pass.stages = 2 * with_butterflies(pass, &factors).stages - 1;
        pass.work = (2 * 5 * log2(padded) + 3 * RL_COMPLEX_PRODUCT) *
                    (is_power_of_two(&factors) ? binary_convolution_cost : convolution_cost);
        pass.moved = lines.points;
        add_pass(target, pass);
        return;
    }
    pass.scratch = 2 * pass.lines.points * target->point;
    add_factored(target, pass, &factors);
    add_factored(target, pass, &factors);
}

void rl_fft_add_gpu_passes(const RlFftTarget *target, RlFftLines lines)
{
    RlFactors factors = rl_fft_factorise(lines.length, LARGEST_DIRECT);
    /* Only a short power of two is untangled in its own pass. */
    bool untangles_after =
        lines.untangles && !(is_power_of_two(&factors) && lines.length * target->point <= shared_room(target));
    lines.untangles &= !untangles_after;
    if (factors.count > 0 && factors.factors[factors.count - 1].prime > LARGEST_DIRECT)
        add_convolution(target, lines);
    else
        add_factored(target, (Pass){.lines = lines}, &factors);
    if (untangles_after)
        add_pass(target, (Pass){.lines = {1, lines.points}, .work = RL_COMPLEX_PRODUCT, .stages = 1});
}
