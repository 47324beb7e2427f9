/* A tuned matmul: tiles of the result in waves over the units, and k split where the tiles are too few. */
#include "models/launch.h"
#include "models/memory.h"

/* A pipeline of a few stages hides DRAM's time only in part. */
static const double matmul_overlap = 2.27;
/* Matrices are column-major, as in BLAS. A column that starts inside a sector, or inside a line, costs a request more
 * at each end of a tile. */
static const double split_sector_cost = 0.34;
static const double split_line_cost = 0.13;
/* A store to part of a sector has to read the rest. */
static const double split_store_cost = 1.06;
/* Without 16-byte alignment, tensor kernels load element by element: this many loads a cycle on each unit. */
static const double narrow_loads = 3.05;
/* Adding up the parts of k: bytes a cycle on each unit, and the share of a kernel's ramp that it takes to start. */
static const double summing_rate = 17;
static const double summing_ramp = 0.55;

/* What a plan depends on. It is all in cycles, as a library's heuristics are, so no bandwidth or clock changes it. */
typedef struct {
    const RlMatmul *shape;
    double units;
    double size, result_size;
    double lanes; /* multiply-adds a unit a cycle, in the inner loop */
    double feed, step, tail, drain, ramp;
    double a_waste, b_waste;  /* requests for the columns of A and C, and of B, over those that aligned ones need */
    double smallest, largest; /* sides of a tile */
} Problem;

typedef struct {
    double rows, columns; /* of a tile */
    double parts;         /* of k */
    double blocks;
    double cycles;  /* of the main kernel, without its ramp */
    double summing; /* cycles to add the parts up */
} Plan;

static void try_plan(const Problem *problem, Plan plan, double tiles, Plan *best)
{
    enum {
        STEP_BYTES = 128
    };
    double depth = ceil(problem->shape->k / plan.parts), area = plan.rows * plan.columns;
    plan.blocks = tiles * plan.parts;
    double even = fmax(plan.blocks / problem->units, 1), rounds = even + problem->tail * (ceil(even) - even);
    double stored = area * (plan.parts > 1 ? fmax(problem->result_size, 4) : problem->result_size);

    double arithmetic = area * depth / problem->lanes;
    double feeding =
        (plan.rows * problem->a_waste + plan.columns * problem->b_waste) * depth * problem->size / problem->feed;
    double draining = stored / problem->drain * (1 + (problem->a_waste - 1) * split_store_cost);
    double busy = rounds * (sqrt(arithmetic * arithmetic + feeding * feeding) + draining);
    double stepping = depth * problem->size / STEP_BYTES * problem->step;
    plan.cycles = sqrt(busy * busy + stepping * stepping * problem->a_waste * problem->b_waste);
    if (plan.parts > 1)
        plan.summing = plan.blocks * stored / (problem->units * summing_rate) + summing_ramp * problem->ramp;
    /* The margin keeps rounding from choosing between equal plans. */
    if (best->parts == 0 || plan.cycles + plan.summing < (best->cycles + best->summing) * (1 - 1e-9))
        *best = plan;
}

static void try_tile(const Problem *problem, double rows, double columns, Plan *best)
{
    enum {
        LEAST_DEPTH = 128,
        MOST_ROUNDS = 2
    };
    const RlMatmul *shape = problem->shape;
    double tiles = shape->batch * ceil(shape->m / rows) * ceil(shape->n / columns);
    Plan plan = {.rows = rows, .columns = columns, .parts = 1};
    try_plan(problem, plan, tiles, best);
    for (int rounds = 1; rounds <= MOST_ROUNDS; rounds++) {
        double parts = floor(fmin(rounds * problem->units / tiles, shape->k / LEAST_DEPTH));
        if (parts > plan.parts) {
            plan.parts = parts;
            try_plan(problem, plan, tiles, best);
        }
    }
}

/* The sums of a tile stay in registers, which bounds its area. */
static Plan choose_plan(const Problem *problem)
{
    int halvings = (int)log2(problem->largest / problem->smallest);
    int least = MIN(problem->size > 4 ? 2 : 1, 2 * halvings);
    Plan best = {0};
    for (int down = 0; down <= halvings; down++)
        for (int across = MAX(least - down, 0); across <= halvings; across++)
            try_tile(problem, problem->largest / (1 << down), problem->largest / (1 << across), &best);
    return best;
}

static double column_waste(double alignment)
{
    return 1 + split_sector_cost * (alignment < 32) + split_line_cost * (1 - alignment / RL_LINE);
}

/* Only the narrow tensor kernels are fast enough for the columns' alignment to matter. */
static void apply_alignment(Problem *problem)
{
    double a = rl_alignment(problem->shape->m * problem->size), b = rl_alignment(problem->shape->k * problem->size);
    problem->a_waste = column_waste(a);
    problem->b_waste = column_waste(b);
    if (fmin(a, b) < 16)
        problem->feed = fmin(problem->feed, narrow_loads * fmin(a, b) * column_waste(1));
}

static Problem describe(const RlStep *step, const RlMachine *machine, const RlCost *cost)
{
    enum {
        FEED,
        STEP,
        TAIL
    };
    const double *at = machine->at;
    const RlMatmul *shape = &step->matmul;
    RlPipe pipe = cost->step.pipe;
    const double *family = &at[pipe == RL_PIPE_TENSOR_FP64   ? RL_KEY_MATMUL_FP64_FEED
                               : pipe == RL_PIPE_TENSOR_TF32 ? RL_KEY_MATMUL_TF32_FEED
                               : pipe > RL_PIPE_TENSOR_TF32  ? RL_KEY_MATMUL_HALF_FEED
                                                             : RL_KEY_MATMUL_VECTOR_FEED];
    bool in_fp32 = pipe == RL_PIPE_FP32 || pipe == RL_PIPE_TENSOR_FP32;
    double share = at[RL_KEY_MATMUL_FP64_SHARE + (in_fp32 ? RL_PRECISION_FP32 : step->precision)];
    double size = rl_precision_size(step->precision), largest = CLAMP(at[RL_KEY_MATMUL_TILE], 1, 1024);
    return (Problem){
        .shape = shape,
        .units = at[RL_KEY_UNITS],
        .size = size,
        .result_size = cost->written / (shape->batch * shape->m * shape->n),
        .lanes = at[rl_pipe_key(pipe)] / (2 * at[RL_KEY_UNITS] * at[RL_KEY_CLOCK]) * fmax(share, 1e-6),
        .feed = fmax(family[FEED], 1e-3),
        .step = family[STEP],
        .tail = fmin(family[TAIL], 1),
        .drain = fmax(at[RL_KEY_MATMUL_DRAIN], 1e-3),
        .ramp = at[RL_KEY_MATMUL_RAMP],
        .a_waste = 1,
        .b_waste = 1,
        .smallest = CLAMP(at[RL_KEY_MATMUL_SMALL_TILE], largest / 32, largest),
        .largest = largest,
    };
}

/* The tiles of a wave share their operands, and the cache keeps some rows for the next; the rest is fetched again. */
static double refetched_bytes(const Problem *problem, const Plan *plan, const RlMachine *machine)
{
    const RlMatmul *shape = problem->shape;
    double row = shape->k * problem->size;
    double side = sqrt(problem->units * plan->rows * plan->columns) + rl_memory_capacity(machine, RL_LEVEL_L3) / row;
    return shape->batch * row * fmin(shape->m * fmax(shape->n / side - 1, 0), shape->n * fmax(shape->m / side - 1, 0));
}

/* The share of its clock that the power limit leaves a device whose pipes are `busy` for that share of the time.
 * Power goes as the clock's cube while the voltage can fall with it, and in proportion below the knee. */
static double clock_share(const RlMachine *machine, RlPipe pipe, double busy)
{
    double headroom = machine->at[pipe > RL_PIPE_TENSOR_FP32 ? RL_KEY_HEADROOM_TENSOR : RL_KEY_HEADROOM_VECTOR] / busy;
    double knee = CLAMP(machine->at[RL_KEY_HEADROOM_KNEE], 1e-3, 1);
    return headroom == 0 || headroom >= 1 ? 1 : fmin(cbrt(headroom), headroom / (knee * knee));
}

void rl_lower_library_matmul(const RlStep *step, const RlPlace *place, RlCost *cost)
{
    const RlMachine *machine = place->machine;
    const double *at = machine->at;
    Problem problem = describe(step, machine, cost);
    bool is_narrow = cost->step.pipe > RL_PIPE_TENSOR_FP32;
    if (is_narrow)
        apply_alignment(&problem);
    Plan plan = choose_plan(&problem);
    double at_peak = cost->step.flops / at[rl_pipe_key(cost->step.pipe)];
    double busy = at_peak * at[RL_KEY_CLOCK] / (plan.cycles + problem.ramp);
    /* A few fp64 lanes draw little power. */
    if (cost->step.pipe == RL_PIPE_FP64 && at[RL_KEY_FP32] > 0)
        busy *= fmin(2 * at[RL_KEY_FP64] / at[RL_KEY_FP32], 1);
    double share = clock_share(machine, cost->step.pipe, busy);
    double clock = at[RL_KEY_CLOCK] * share, blocks = fmin(plan.blocks, problem.units);
    RlLaunch launch = {
        .compute = plan.cycles / clock * blocks / problem.units,
        .useful = at_peak / share,
        .read = cost->footprint - cost->written + refetched_bytes(&problem, &plan, machine),
        .written = cost->written,
        .blocks = blocks,
        .resident = 1,
        .serial = problem.ramp / clock,
        .overlap = matmul_overlap,
    };
    rl_launch_add(&launch, place, cost);
    if (plan.parts > 1)
        rl_launch_add(&(RlLaunch){.blocks = 1, .resident = 1, .serial = plan.summing / clock}, place, cost);
    cost->step.clock = clock;
    cost->step.flags |= share < 0.95 ? RL_FLAG_THROTTLED : 0;
    cost->issue =
        at[RL_KEY_MATMUL_CALL] * (is_narrow ? rl_direct_call : 1) + (plan.parts > 1 ? at[RL_KEY_HOST_LAUNCH] : 0);
}
