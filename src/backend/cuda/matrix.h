/* The matrix instructions of NVIDIA's chips that kernels/tensor issues. */
#pragma once

#include "backend/backend.h"

typedef struct {
    int architecture; /* of the chip */
    int compiled;     /* the architecture that its kernels are compiled for */
    int toolkit;      /* 1204 for CUDA 12.4 */
} RlCudaTarget;

/* Whether kernels use instructions that later chips lack, and so need a target such as sm_90a. */
bool rl_cuda_has_own_instructions(RlCudaTarget target);

/* Only the types whose peak those instructions reach. */
void rl_cuda_describe_matrix(RlBackendInfo *info, RlCudaTarget target);
