/* What a kernel's name tells of how it uses the tensor cores. */
#pragma once

#include "device/key.h"

typedef enum {
    RL_MMA_UNKNOWN,
    RL_MMA_OF_WARPS,  /* `mma`, which every GPU with tensor cores has */
    RL_MMA_OF_GROUPS, /* `wgmma` and its successors */
} RlMma;

typedef struct {
    RlPipe pipe; /* of its inputs, or RL_PIPE_COUNT */
    RlMma instruction;
} RlTensorHints;

RlTensorHints rl_cuda_tensor_hints(const char *name);
