/* Intel's matrix unit, AMX. Only x86-64 has these. */
#pragma once

#include "kernels/cpu/kernel.h"

enum {
    RL_TILE_ROWS = 16,
    RL_TILE_ROW_BYTES = 64,
};

extern RlCpuFunction *const rl_tiles_fp16, *const rl_tiles_bf16, *const rl_tiles_int8;
