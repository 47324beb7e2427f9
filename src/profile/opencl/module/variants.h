/* Which launches are captured. A kernel's launches with one NDRange have a shape, and those of a shape with the same
 * values and buffer sizes form a variant. Past its first few variants, the rest of a shape's launches form one more,
 * which has the shape's own number. */
#pragma once

#include "profile/opencl/module/commands.h"
#include "profile/opencl/module/kernels.h"

/* Sets the launch's shape and variant from its range. True if it is to be captured. */
bool rl_variant_choose(const RlKernelState *kernel, RlQueued *launch);

/* The driver refused that launch, so the variant's next one is captured. */
void rl_variant_retry(const RlQueued *launch);
