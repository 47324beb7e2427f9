/* The matrix instructions of AMD's and Intel's GPUs that kernels/tensor/builtin.cl issues. */
#pragma once

#include "backend/backend.h"

/* Fills in `matrix` for the chip that `architecture` names, as in "gfx90a", when its waves have `wave` threads. */
void rl_amd_describe_matrix(RlBackendInfo *info, int wave);

/* The same for a device with cl_intel_subgroup_matrix_multiply_accumulate, from its smallest sub-group. */
void rl_intel_describe_matrix(RlBackendInfo *info, int sub_group);
