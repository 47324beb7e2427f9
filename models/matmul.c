/* Lowers a matmul: its totals, and the two textbook kernels. */
#include "models/launch.h"

/* The share of the read bandwidth that a matrix-vector product reaches. */
static const double matrix_vector_share = 0.91;
/* Shared-memory words for each multiply-add of the tiled kernel: one of B and a part of a broadcast of A; and, for
 * each tile's width of them, the two stores and the two barriers. */
static const double tiled_words = 1.55;
static const double tiled_refill_words = 7;
/* The naive kernel's two loads take this long at least. */
static const double naive_least_words = 1.75;
static const double naive_overhead_bytes = 3;
/* A CPU's time for a step of each loop, over a multiply-add's latency: successive rows overlap a little. */
static const double naive_latencies = 0.65;
static const double tiled_latencies = 0.65;

double rl_matmul_footprint(const RlStep *step, double *written)
{
    const RlMatmul *shape = &step->matmul;
    double size = rl_precision_size(step->precision);
    /* Libraries widen the products of one-byte inputs: int8 to int32, fp8 to bf16. */
    double result = step->precision == RL_PRECISION_INT8 ? 4 : fmax(size, 2);
    *written = shape->batch * shape->m * shape->n * result;
    return shape->batch * (shape->m + shape->n) * shape->k * size + *written;
}

/* A warp's load from B takes one cycle of L1, and that from A one for each of its rows that fall on the same banks. */
static double naive_l1_bytes(const RlMatmul *shape, double size, double warp)
{
    double ways = fmax(warp / shape->tile, 1) * rl_alignment(shape->k * size) / RL_LINE;
    return fmax(4 * (1 + ways), naive_least_words * size + naive_overhead_bytes);
}

static void lower_textbook(const RlStep *step, const RlPlace *place, RlCost *cost)
{
    const RlMatmul *shape = &step->matmul;
    const double *at = place->machine->at;
    double size = fmax(rl_precision_size(step->precision), 4), tile = shape->tile;
    bool tiled = step->implementation == RL_IMPLEMENTATION_TILED;
    double blocks = shape->batch * ceil(shape->m / tile) * ceil(shape->n / tile);
    double warp = fmax(at[RL_KEY_WARP], 1), slots = ceil(tile * tile / warp) * warp;
    double multiply_adds = blocks * slots * (tiled ? ceil(shape->k / tile) * tile : shape->k);
    RlLaunch launch = {
        .compute = 2 * multiply_adds / at[rl_pipe_key(cost->step.pipe)],
        .shared = tiled ? multiply_adds * size * (tiled_words + tiled_refill_words / tile) : 0,
        .l1 = tiled ? 0 : multiply_adds * naive_l1_bytes(shape, size, warp),
        .l2 = blocks * 2 * tile * shape->k * size,
        .read = cost->footprint - cost->written,
        .written = cost->written,
        .blocks = blocks,
        .resident = fmax(1, rl_launch_resident(place->machine, tile * tile, 0, tiled ? 2 * tile * tile * size : 0)),
        .trips = ceil(shape->k / tile),
    };
    rl_launch_add(&launch, place, cost);
    cost->issue = at[RL_KEY_HOST_LAUNCH];
}

/* On a CPU the naive loop is one scalar chain. The tiled one loads and stores a vector of C for each multiply-add. */
static void lower_textbook_loops(const RlStep *step, const RlPlace *place, RlCost *cost)
{
    const RlMatmul *shape = &step->matmul;
    const double *at = place->machine->at;
    double lanes = fmax(at[RL_KEY_WARP] * 4 / fmax(rl_precision_size(step->precision), 4), 1);
    double latencies = step->implementation == RL_IMPLEMENTATION_TILED
                           ? fmax(ceil(shape->tile / lanes), lanes / shape->tile) * tiled_latencies / shape->tile
                           : naive_latencies;
    RlLaunch launch = {
        .compute = cost->step.flops / 2 * latencies * at[RL_KEY_FP32_LATENCY] / at[RL_KEY_UNITS],
        .read = cost->footprint - cost->written,
        .written = cost->written,
        .blocks = at[RL_KEY_UNITS],
        .resident = 1,
    };
    rl_launch_add(&launch, place, cost);
    cost->issue = at[RL_KEY_HOST_LAUNCH];
}

/* A library streams the matrix past the vector, with no tiles to pad. */
static void lower_matrix_vector(const RlPlace *place, RlCost *cost)
{
    const double *at = place->machine->at;
    RlLaunch launch = {
        .compute = cost->step.flops / at[rl_pipe_key(cost->step.pipe)],
        .read = (cost->footprint - cost->written) / matrix_vector_share,
        .written = cost->written,
        .blocks = at[RL_KEY_UNITS],
        .resident = 1,
        .serial = 2 * at[RL_KEY_MATMUL_RAMP] / at[RL_KEY_CLOCK],
    };
    rl_launch_add(&launch, place, cost);
    cost->issue = at[RL_KEY_MATMUL_CALL] * rl_direct_call;
}

bool rl_cost_matmul(const RlStep *step, const RlPlace *place, RlCost *cost, GError **error)
{
    const RlMatmul *shape = &step->matmul;
    bool is_library = step->implementation == RL_IMPLEMENTATION_LIBRARY;
    if (!rl_pipe_choose(place->machine, step->precision, is_library, cost, error))
        return false;
    cost->step.flops = 2 * shape->batch * shape->m * shape->n * shape->k;
    cost->step.bytes = cost->footprint;
    cost->step.floor = cost->step.flops / place->machine->limit[rl_pipe_key(cost->step.pipe)];
    if (!is_library && place->machine->is_cpu)
        lower_textbook_loops(step, place, cost);
    else if (!is_library)
        lower_textbook(step, place, cost);
    else if (fmin(shape->m, shape->n) == 1)
        lower_matrix_vector(place, cost);
    else
        rl_lower_library_matmul(step, place, cost);
    cost->set_up = is_library ? place->machine->at[RL_KEY_MATMUL_PLAN] : 0;
    /* Libraries' choices among their narrow tensor kernels are the hardest to foresee. */
    cost->uncertainty = cost->step.pipe == RL_PIPE_TENSOR_TF32 || cost->step.pipe >= RL_PIPE_TENSOR_FP8 ? 1.6
                        : cost->step.pipe > RL_PIPE_TENSOR_TF32                                         ? 1.2
                                                                                                        : 1;
    return true;
}
