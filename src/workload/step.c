#include "workload/step.h"

#include <string.h>

const char *const rl_precision_names[] = {RL_PRECISION_NAMES, NULL};
const char *const rl_implementation_names[] = {"library", "tiled", "naive", NULL};

double rl_precision_size(RlPrecision precision)
{
    static const double sizes[RL_PRECISION_COUNT] = {8, 4, 4, 2, 2, 1, 4, 1, 1, 2, 2, 8, 0.5};
    return sizes[precision];
}

RlPrecision rl_pipe_precision(RlPipe pipe)
{
    static const RlPrecision precisions[RL_PIPE_COUNT] = {
        RL_PRECISION_FP64, RL_PRECISION_FP32, RL_PRECISION_FP16, RL_PRECISION_BF16, RL_PRECISION_INT32,
        RL_PRECISION_INT8, RL_PRECISION_FP64, RL_PRECISION_FP32, RL_PRECISION_TF32, RL_PRECISION_FP16,
        RL_PRECISION_BF16, RL_PRECISION_FP8,  RL_PRECISION_FP4,  RL_PRECISION_INT8,
    };
    return precisions[pipe];
}

bool rl_precision_is_integer(RlPrecision precision)
{
    return precision >= RL_PRECISION_INT32 && precision <= RL_PRECISION_INT64;
}

RlPrecision rl_precision_in_library(RlPrecision precision)
{
    if (precision < RL_LIBRARY_PRECISIONS)
        return precision;
    if (precision == RL_PRECISION_FP4)
        return RL_PRECISION_FP8;
    return precision == RL_PRECISION_UINT8 ? RL_PRECISION_INT8 : RL_PRECISION_INT32;
}

void rl_kernel_scale_bytes(RlKernel *kernel, double factor)
{
    double *totals[] = {&kernel->read, &kernel->written,  &kernel->footprint,      &kernel->l1,
                        &kernel->l2,   &kernel->reloaded, &kernel->shared_traffic, &kernel->l3};
    for (size_t i = 0; i < G_N_ELEMENTS(totals); i++)
        *totals[i] *= factor;
}

double rl_step_argument(const RlStep *step, const char *name)
{
    for (size_t i = 0; i < step->argument_count; i++)
        if (strcmp(step->arguments[i].name, name) == 0)
            return step->arguments[i].quantity.value;
    return 0;
}

RlPrecision rl_step_operand_type(const RlStep *step, RlSide side, int index, RlPrecision fallback)
{
    const RlBinding *binding = step->bindings ? &step->bindings->operands[side][index] : NULL;
    return binding && binding->has_type ? binding->type : fallback;
}

RlKernelFamily rl_step_family(const RlStep *step)
{
    return step->family != RL_KERNEL_FAMILY_UNSTATED ? step->family : rl_kernel_family(step->name);
}
