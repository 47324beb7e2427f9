#include "profile/opencl/module/variants.h"

#include "profile/opencl/events.h"
#include "profile/opencl/module/map.h"

#include <fnmatch.h>
#include <stdlib.h>

enum {
    VARIANTS_OF_A_SHAPE = 4,
    FIRST_SHAPES = 16, /* of a kernel. After them, its 32nd, 64th... launch of a new shape is captured */
    MOST_CAPTURES = 4096,
};

static RlMap new_shapes; /* launches that had one, by kernel */
static RlMap shapes;     /* variants, by captured shape */
static RlMap variants;   /* launches, by captured variant */
static _Atomic unsigned captures;

static uint64_t hash_arguments(const RlKernelState *kernel, uint64_t hash)
{
    for (cl_uint i = 0; i < kernel->argument_count; i++) {
        const RlKernelArgument *argument = &kernel->arguments[i];
        const uint64_t size = argument->value ? rl_argument_memory_size(argument) : argument->size;
        hash = size || !argument->value ? rl_hash_bytes(hash, &size, sizeof size)
                                        : rl_hash_bytes(hash, argument->value, argument->size);
    }
    return rl_hash_bytes(hash, &kernel->argument_count, sizeof kernel->argument_count);
}

static bool is_skipped(const RlKernelState *kernel)
{
    const char *pattern = getenv(RL_OPENCL_SKIP);
    return pattern && fnmatch(pattern, kernel->name, FNM_EXTMATCH) == 0;
}

static bool takes_new_shape(const RlKernelState *kernel)
{
    const uint64_t count = rl_map_increment(&new_shapes, kernel->number);
    return (count <= FIRST_SHAPES || (count & (count - 1)) == 0) && !is_skipped(kernel);
}

static bool is_captured(uint64_t variant)
{
    return rl_map_get(&variants, variant).size > 0;
}

bool rl_variant_choose(const RlKernelState *kernel, RlQueued *launch)
{
    launch->shape = rl_hash_bytes(kernel->number, &launch->range, sizeof launch->range);
    launch->variant = launch->shape;
    if (!kernel->program)
        return false;
    const uint64_t own = hash_arguments(kernel, launch->shape);
    if (is_captured(own)) {
        launch->variant = own;
        return false;
    }
    if (is_captured(launch->shape) || captures >= MOST_CAPTURES ||
        (!rl_map_get(&shapes, launch->shape).size && !takes_new_shape(kernel)))
        return false;
    if (rl_map_increment(&shapes, launch->shape) <= VARIANTS_OF_A_SHAPE)
        launch->variant = own;
    captures++;
    return rl_map_increment(&variants, launch->variant) == 1;
}

void rl_variant_retry(const RlQueued *launch)
{
    rl_map_take(&variants, launch->variant);
}
