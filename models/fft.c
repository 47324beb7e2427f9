/* Lowers an FFT to passes over memory. Each pass does as many butterflies as a unit can hold the data for. */
#include "models/fft_length.h"
#include "models/launch.h"

enum {
    COMPLEX_PRODUCT = 6,    /* flops */
    CPU_BLOCK = 4 << 20,    /* bytes of a transform that a CPU does within its caches */
    LARGEST_RADIX = 7,      /* with butterflies of its own */
    LARGEST_DIRECT = 127,   /* prime that is cheaper as a dense product than by Bluestein's convolution */
    LONGEST_STRIDED = 1024, /* transform in one pass over strided data, unless it is a power of two */
};

/* Blocks load, compute and store in turn, so a unit's few blocks overlap those phases only in part. */
static const double fft_overlap = 2.9;
/* A thread holds about 2^4 points, and so does four radix-2 steps between two exchanges. */
static const double bits_a_stage = 3.77;
/* Arithmetic for each 5 log2 N of a length that mixes radices, and for each 8 p of a dense product. */
static const double mixed_radix_cost = 1.66;
static const double dense_cost = 0.67;
static const double convolution_cost = 0.9;
/* Shared-memory time of an exchange over that of its bytes; and the exchanges that reorder a strided pass. */
static const double exchange_cost = 1.12;
static const double strided_exchanges = 2.68;
/* Points that a block takes at least, and the sectors side by side that a strided pass reads. */
static const double block_points = 380;
static const double strided_block_points = 2700;
static const double strided_sectors = 2.04;
/* Bytes through L2, twiddles included, for each byte of data. */
static const double fft_l2_cost = 1.2;
/* Stages that a pass spends on multiplying by a chirp, or on untangling a real transform. */
static const double chirp_stages = 1;
static const double untangling_stages = 1;
static const double power_of_two_convolution = 1.3;
/* The slowdown of a block whose data overflows the registers. */
static const double spill_cost = 1.21;

typedef struct {
    const RlPlace *place;
    RlCost *cost;
    double point;        /* bytes of a complex number */
    double rate;         /* of the arithmetic, in the customary count of 5 N log2 N */
    double on_chip;      /* bytes of one transform that a unit holds */
    double extra_stages; /* in each pass */
    double scratch;      /* bytes of work space */
} Planner;

/* Transforms of one length, between a read and a write of all the data. */
typedef struct {
    double length;
    double points; /* in all */
    double work;   /* flops for each point */
    double stages; /* of butterflies; the data passes through shared memory between them */
    double moved;  /* points read and written, where that is fewer than `points` */
    bool strided;
} Pass;

double rl_fft_footprint(const RlStep *step, double *written)
{
    const RlFft *fft = &step->fft;
    double size = rl_precision_size(step->precision), last = fft->extents[fft->rank - 1];
    double rows = fft->batch * fft->extents[0] * fft->extents[1] * fft->extents[2] / last;
    double real = rows * last * size, half = rows * (floor(last / 2) + 1) * 2 * size;
    *written = fft->transform == RL_TRANSFORM_C2C ? 2 * real : fft->transform == RL_TRANSFORM_R2C ? half : real;
    return fft->transform == RL_TRANSFORM_C2C ? 4 * real : real + half;
}

static void add_pass(const Planner *planner, Pass pass)
{
    const RlMachine *machine = planner->place->machine;
    const double *at = machine->at;
    double units = at[RL_KEY_UNITS], clock = at[RL_KEY_CLOCK];
    pass.stages += planner->extra_stages;
    /* A strided pass takes several neighbouring transforms at once, so that it uses whole sectors. */
    double together =
        pass.strided ? fmax(strided_block_points, pass.length * strided_sectors * at[RL_KEY_SECTOR] / planner->point)
                     : block_points;
    together = fmin(together, fmax(pass.points / units, block_points));
    double points = fmin(pass.length * ceil(together / pass.length), pass.points);
    double held = points * planner->point, bytes = (pass.moved > 0 ? pass.moved : pass.points) * planner->point;
    RlLaunch launch = {
        .compute = pass.points * pass.work / planner->rate,
        .shared =
            2 * (pass.stages - 1 + pass.strided * strided_exchanges) * pass.points * planner->point * exchange_cost,

        .l2 = 2 * bytes * fft_l2_cost,
        .read = bytes,
        .written = bytes,
        .blocks = ceil(pass.points / points),
        .resident = 1,
        .overlap = fft_overlap,
        .scratch = planner->scratch,
        .follows = planner->cost->step.kernels > 0,
    };
    if (machine->is_cpu) {
        launch.shared = 0;
    } else {
        /* The data stays in registers, with as much again for twiddles and addresses. Alone, a block overlaps nothing.
         */
        double room = 4 * at[RL_KEY_REGISTERS] / (2 * held);
        launch.compute += at[RL_KEY_SHARED_READ] > 0 ? launch.shared / at[RL_KEY_SHARED_READ] : 0;
        launch.resident = CLAMP(floor(room), 1, fmax(at[RL_KEY_UNIT_BLOCKS], 1));
        launch.chain = launch.compute * units / launch.blocks * (room < 1 ? spill_cost : 1) +
                       pass.stages * at[RL_KEY_FFT_RAMP] / clock;
    }
    rl_launch_add(&launch, planner->place, planner->cost);
}

/* The butterflies of `length`, whose factors are `factors`. */
static Pass butterflies(double length, const RlFactors *factors, double points, bool strided)
{
    Pass pass = {.length = length, .points = points, .strided = strided};
    double smooth_bits = 0;
    for (int i = 0; i < factors->count; i++) {
        double prime = factors->factors[i].prime, bits = factors->factors[i].exponent * log2(prime);
        if (prime > LARGEST_RADIX) {
            pass.work += factors->factors[i].exponent * prime * dense_cost * 8;
            pass.stages += factors->factors[i].exponent;
        } else {
            pass.work += 5 * bits * (prime == 2 ? 1 : mixed_radix_cost);
            smooth_bits += bits;
        }
    }
    pass.stages = fmax(pass.stages + smooth_bits / bits_a_stage, 1);
    return pass;
}

static bool fits_on_chip(const Planner *planner, double length, const RlFactors *factors, bool strided)
{
    bool power_of_two = factors->count == 1 && factors->factors[0].prime == 2;
    if (planner->place->machine->is_cpu)
        return length * planner->point <= planner->on_chip;
    if (strided)
        return length <= LONGEST_STRIDED || (power_of_two && length * planner->point <= planner->on_chip / 4);
    /* A power of two passes its real and imaginary parts through shared memory in turn. */
    return length * planner->point <= planner->on_chip * (power_of_two ? 2 : 0.6);
}

/* A transform too long for the chip takes a pass for each prime, and more where a prime's power is too long as well. */
static void add_factored(const Planner *planner, double length, const RlFactors *factors, double points, bool strided)
{
    if (fits_on_chip(planner, length, factors, strided)) {
        add_pass(planner, butterflies(length, factors, points, strided));
        return;
    }
    for (int i = 0; i < factors->count; i++) {
        RlFactors part = {1, {factors->factors[i]}};
        double prime = part.factors[0].prime;
        int left = part.factors[0].exponent, most = 1;
        while (most < left && fits_on_chip(planner, pow(prime, most + 1), &part, true))
            most++;
        for (int passes = (left + most - 1) / most; passes > 0; passes--) {
            part.factors[0].exponent = left / passes;
            left -= left / passes;
            add_pass(planner, butterflies(pow(prime, part.factors[0].exponent), &part, points, true));
        }
    }
}

/* Bluestein's way: a convolution, by two transforms of an easy length of at least 2 N - 1. */
static void add_convolution(Planner planner, double length, double points, bool strided)
{
    double padded = rl_fft_next_power(2 * length - 1), lines = points / length;
    RlFactors factors = rl_fft_factorise(padded, LARGEST_RADIX);
    planner.cost->step.flags |= RL_FLAG_BLUESTEIN;
    if (padded * planner.point <= planner.on_chip * 0.3) {
        Pass pass = butterflies(padded, &factors, lines * padded, strided);
        pass.work = (2 * 5 * log2(padded) + 3 * COMPLEX_PRODUCT) *
                    (factors.count == 1 && factors.factors[0].prime == 2 ? power_of_two_convolution : convolution_cost);
        pass.stages = 2 * pass.stages - 1;
        pass.moved = points;
        add_pass(&planner, pass);
        return;
    }
    padded = rl_fft_next_smooth(2 * length - 1, 5);
    factors = rl_fft_factorise(padded, LARGEST_RADIX);
    planner.extra_stages += chirp_stages;
    planner.scratch += 2 * lines * padded * planner.point;
    for (int direction = 0; direction < 2; direction++)
        add_factored(&planner, padded, &factors, lines * padded, true);
}

static void add_dimension(const Planner *planner, double length, double points, bool strided)
{
    RlFactors factors = rl_fft_factorise(length, LARGEST_DIRECT);
    if (factors.count == 0)
        return;
    if (factors.factors[factors.count - 1].prime > LARGEST_DIRECT)
        add_convolution(*planner, length, points, strided);
    else
        add_factored(planner, length, &factors, points, strided);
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

    double shared = at[RL_KEY_BLOCK_SHARED] > 0 ? at[RL_KEY_BLOCK_SHARED] : at[RL_KEY_SHARED_SIZE];
    Planner planner = {
        .place = place,
        .cost = cost,
        .point = 2 * rl_precision_size(step->precision),
        .rate = at[peak] *
                fmax(at[step->precision == RL_PRECISION_FP64 ? RL_KEY_FFT_FP64_SHARE : RL_KEY_FFT_FP32_SHARE], 1e-6),
        .on_chip = machine->is_cpu ? CPU_BLOCK : shared,
    };
    /* An even number of reals is transformed as half as many complex numbers, and then untangled: in a further
     * pass, unless it is a short power of two. */
    double rows = fft->batch * size / last, packed = is_real && fmod(last, 2) == 0 ? last / 2 : last;
    double kept = is_real ? floor(last / 2) + 1 : last;
    bool fused = is_real && exp2(round(log2(packed))) == packed && packed * planner.point <= planner.on_chip;
    planner.extra_stages = fused ? untangling_stages : 0;
    add_dimension(&planner, packed, rows * packed, false);
    planner.extra_stages = 0;
    if (cost->step.kernels == 0 || (is_real && !fused && packed < last))
        add_pass(&planner, (Pass){.length = 1, .points = rows * kept, .work = 8, .stages = 1});
    for (int i = 0; i < fft->rank - 1; i++)
        add_dimension(&planner, fft->extents[i], rows * kept, true);

    cost->issue = at[RL_KEY_FFT_CALL] + (cost->step.kernels - 1) * at[RL_KEY_HOST_LAUNCH];
    cost->set_up = at[RL_KEY_FFT_PLAN];
    cost->uncertainty = 1;
    return true;
}
