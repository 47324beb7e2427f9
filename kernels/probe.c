/* What the probe kernels cost, and what they compute. */
#include "kernels/probe.h"

#include "bandwidth.cl.h"
#include "counter.cl.h"
#include "instructions.cl.h"
#include "pattern.cl.h"
#include "peak.cl.h"
#include "shared.cl.h"
#include "walk.cl.h"

#include <math.h>

typedef enum {
    WORK_NONE,
    WORK_SIZE, /* `factor` times size */
    WORK_BLOCKS,
    WORK_CHAINS,
    WORK_FIXED,
    WORK_READS,
    WORK_GATHER,
    WORK_PEAK,
    WORK_SPECIAL,
    WORK_TENSOR,
    WORK_THREADS,
} WorkFormula;

typedef struct {
    const char *name;
    const char *source; /* empty where only the CPU has it, or the task brings its own */
    WorkFormula work;
    double factor;
} ProbeKernel;

static const ProbeKernel kernels[] = {
    {"peak", peak_cl, WORK_PEAK, RL_PEAK_STEPS},
    {"tensor", "", WORK_TENSOR, 2 * RL_TENSOR_STEPS},
    {"special", instructions_cl, WORK_SPECIAL, RL_INSTRUCTION_STEPS},
    {"divider", "", WORK_SPECIAL, RL_INSTRUCTION_STEPS},
    {"quotients", "", WORK_THREADS, RL_INSTRUCTION_STEPS},
    {"count_shared", instructions_cl, WORK_THREADS, RL_INSTRUCTION_STEPS},
    {"count_global", instructions_cl, WORK_THREADS, RL_INSTRUCTION_STEPS},
    {"clock_load", counter_cl, WORK_FIXED, RL_CLOCK_CYCLES},
    {"resident", counter_cl, WORK_NONE, 0},
    {"fill", bandwidth_cl, WORK_SIZE, 1},
    {"read", bandwidth_cl, WORK_SIZE, 1},
    {"write", bandwidth_cl, WORK_SIZE, 1},
    {"copy", bandwidth_cl, WORK_SIZE, 2},
    {"triad", bandwidth_cl, WORK_SIZE, 3},
    {"update", "", WORK_SIZE, 2},
    {"pattern", pattern_cl, WORK_SIZE, 2},
    {"gather", walk_cl, WORK_GATHER, 2},
    {"link", walk_cl, WORK_NONE, 0},
    {"chase", walk_cl, WORK_FIXED, RL_CHASE_STEPS},
    {"flight", walk_cl, WORK_CHAINS, RL_CHASE_STEPS},
    {"random_reads", walk_cl, WORK_READS, RL_RANDOM_STEPS},
    {"empty", walk_cl, WORK_NONE, 0},
    {"shared_read", shared_cl, WORK_BLOCKS, RL_SHARED_STEPS *RL_SHARED_BYTES},
    {"shared_conflicts", shared_cl, WORK_BLOCKS, RL_SHARED_STEPS *RL_SHARED_BYTES},
    {"shared_chase", shared_cl, WORK_FIXED, RL_CHASE_STEPS},
};

static const ProbeKernel *find_kernel(const char *name)
{
    for (size_t i = 0; i < G_N_ELEMENTS(kernels); i++)
        if (g_str_equal(kernels[i].name, name))
            return &kernels[i];
    g_assert_not_reached();
}

RlKernelSpec rl_task_spec(const RlProbeTask *task)
{
    RlKernelSpec spec = task->spec;
    spec.source = spec.source ? spec.source : find_kernel(spec.name)->source;
    return spec;
}

static uint64_t product(const uint32_t extents[2])
{
    return (uint64_t)MAX(extents[0], 1) * MAX(extents[1], 1);
}

uint64_t rl_task_threads(const RlProbeTask *task)
{
    return product(task->grid) * product(task->block);
}

static double flops_of_a_step(const RlKernelSpec *spec)
{
    RlType type = rl_kernel_define(spec, "TYPE");
    int each = type == RL_TYPE_INT8 ? 8 : type == RL_TYPE_INT16 ? 4 : rl_kernel_define(spec, "FUSED") ? 2 : 1;
    return each * rl_kernel_define(spec, "CHAINS") * rl_kernel_define(spec, "WIDTH");
}

/* One thread's share of an instruction's multiply-adds. */
static double tensor_products(RlMatrixInstruction matrix)
{
    return (double)matrix.m * matrix.n * matrix.k / matrix.threads;
}

double rl_task_work(const RlProbeTask *task)
{
    const ProbeKernel *kernel = find_kernel(task->spec.name);
    double threads = (double)rl_task_threads(task);
    switch (kernel->work) {
    case WORK_SIZE:
        return kernel->factor * (double)task->size;
    case WORK_BLOCKS:
        return kernel->factor * (double)product(task->grid);
    case WORK_CHAINS:
        return kernel->factor * threads * rl_kernel_define(&task->spec, "CHAINS");
    case WORK_READS:
        return kernel->factor * threads;
    case WORK_GATHER:
        return kernel->factor * 4 * floor((double)task->size / 4 / task->parameter);
    case WORK_PEAK:
        return kernel->factor * threads * flops_of_a_step(&task->spec);
    case WORK_SPECIAL:
        return kernel->factor * threads * rl_kernel_define(&task->spec, "VALUES") *
               MAX(rl_kernel_define(&task->spec, "EACH"), 1);
    case WORK_THREADS:
        return kernel->factor * threads;
    case WORK_TENSOR:
        return kernel->factor * threads * tensor_products(task->matrix);
    default:
        return kernel->factor;
    }
}

static double round_to(RlType type, double value)
{
    if (type != RL_TYPE_FP16 && type != RL_TYPE_BF16)
        return value;
    int exponent = 0, digits = type == RL_TYPE_FP16 ? 11 : 8;
    double mantissa = frexp(value, &exponent);
    return ldexp(nearbyint(ldexp(mantissa, digits)), exponent - digits);
}

static uint32_t integer_step(RlType type, uint32_t x, uint32_t m)
{
    if (type == RL_TYPE_INT32)
        return x * x + m;
    if (type == RL_TYPE_INT16)
        return x + (uint32_t)((int16_t)x * (int16_t)m) + (uint32_t)((int16_t)(x >> 16) * (int16_t)(m >> 16));
    uint32_t sum = x;
    for (int shift = 0; shift < 32; shift += 8)
        sum += (x >> shift & 255) * (m >> shift & 255);
    return sum;
}

static double special_result(const RlProbeTask *task, const uint32_t *words)
{
    bool is_divider = g_str_equal(task->spec.name, "divider"), is_root = rl_kernel_define(&task->spec, "ROOT");
    double sum = 0;
    for (int j = 0; j < rl_kernel_define(&task->spec, "VALUES"); j++) {
        double x = rl_bits_float(rl_word_float_bits(words[j]));
        for (uint32_t step = 0; step < task->rounds * RL_INSTRUCTION_STEPS; step++)
            x += !is_divider ? 1 / sqrt(x) : is_root ? sqrt(x) : 1 / x;
        sum += x;
    }
    return sum;
}

double rl_task_peak_result(const RlProbeTask *task, const uint32_t *words)
{
    if (!g_str_equal(task->spec.name, "peak"))
        return special_result(task, words);
    RlType type = rl_kernel_define(&task->spec, "TYPE");
    int width = rl_kernel_define(&task->spec, "WIDTH"), values = width * rl_kernel_define(&task->spec, "CHAINS");
    uint32_t steps = task->rounds * RL_PEAK_STEPS, integer_sum = 0;
    bool fused = rl_kernel_define(&task->spec, "FUSED"), is_integer = rl_type_is_integer(type);
    double m = round_to(type, rl_bits_float(task->parameter)), sum = 0;
    for (int j = 0; j < values && is_integer; j++) {
        uint32_t x = words[j];
        for (uint32_t step = 0; step < steps; step++)
            x = integer_step(type, x, task->parameter);
        integer_sum += x;
    }
    for (int j = 0; j < values && !is_integer; j++) {
        double x = round_to(type, rl_bits_float(rl_word_float_bits(words[j])));
        if (rl_kernel_define(&task->spec, "DOT")) {
            sum += x + steps * m * round_to(type, rl_bits_float(rl_word_float_bits(words[j % width])));
            continue;
        }
        for (uint32_t step = 0; step < steps; step++)
            x = round_to(type, fused ? x * m + x : j / width % 2 ? x + m : x * m);
        sum += x;
    }
    return is_integer ? integer_sum : sum;
}
