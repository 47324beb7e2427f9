#include "data/workload.h"

#include <math.h>
#include <string.h>

const char *const rl_precision_names[] = {"fp64", "fp32", "tf32", "fp16", "bf16", "fp8", "int32", "int8", NULL};
const char *const rl_timing_names[] = {"wall", "loop", "device", "first", NULL};
const char *const rl_implementation_names[] = {"library", "tiled", "naive", NULL};
const char *const rl_transform_names[] = {"c2c", "r2c", "c2r", NULL};
const char *const rl_step_type_names[] = {"fft", "matmul", "kernel", "upload", "download", "alloc", "free", NULL};

double rl_precision_size(RlPrecision precision)
{
    static const double sizes[] = {8, 4, 4, 2, 2, 1, 4, 1};
    return sizes[precision];
}

double rl_step_argument(const RlStep *step, const char *name)
{
    for (size_t i = 0; i < step->argument_count; i++)
        if (strcmp(step->arguments[i].name, name) == 0)
            return step->arguments[i].quantity.value;
    return 0;
}

/* The first parts take one more each, until the remainder is used up. */
static double part_of(double whole, int parts, int part)
{
    return floor(whole / parts) + (part < fmod(whole, parts));
}

static double split_kernel(RlKernel *kernel, int parts, int part)
{
    double share = kernel->elements > 0 ? part_of(kernel->elements, parts, part) / kernel->elements : 1.0 / parts;
    double *totals[] = {&kernel->flops, &kernel->read, &kernel->written,       &kernel->footprint,
                        &kernel->l1,    &kernel->l2,   &kernel->shared_traffic};
    for (size_t i = 0; i < G_N_ELEMENTS(totals); i++)
        *totals[i] *= share;
    kernel->elements = round(kernel->elements * share);
    kernel->threads = ceil(kernel->threads * share - 1e-9);
    return share;
}

bool rl_step_split(const RlStep *step, int parts, int part, RlStep *piece)
{
    *piece = *step;
    if (parts == 1)
        return true;
    double *size = &piece->transfer.bytes;
    if (step->type == RL_STEP_KERNEL) {
        double share = split_kernel(&piece->kernel, parts, part);
        piece->profiled *= share;
        return share > 0;
    }
    if (step->type == RL_STEP_ALLOC || step->type == RL_STEP_FREE)
        return part == 0;
    if (step->type == RL_STEP_FFT)
        size = &piece->fft.batch;
    else if (step->type == RL_STEP_MATMUL)
        size = step->matmul.batch > 1 ? &piece->matmul.batch : &piece->matmul.m;
    double whole = *size;
    *size = part_of(whole, parts, part);
    piece->profiled *= whole > 0 ? *size / whole : 1;
    return *size > 0 || part == 0;
}
