/* Launches of the kernel `tensor`, whose contract is in pipes.cl. */
#pragma once

#include "kernels/probe.h"

/* A task that fills `units` with one form of the type's dense instruction, on positive operands. */
RlProbeTask rl_tensor_task(RlType type, int form, RlMatrixInstruction dense, int units);

/* The `parameter` that gives every operand a random mantissa, and if asked a random sign. */
uint32_t rl_tensor_mask(RlType type, bool with_signs);
