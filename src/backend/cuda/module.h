/* What the files of the CUDA module share. */
#pragma once

#include "backend/nvml.h"
#include "backend/programs.h"

#include <cuda.h>
#include <cuda_runtime_api.h>

typedef struct {
    RlBackend base;
    int index;
    CUcontext callers; /* that was current when it opened, and is again when it closes; or NULL */
    int architecture;
    char address[32]; /* on the PCI bus */
    RlNvml nvml;
    RlPrograms *programs;
    cudaStream_t streams[RL_MAX_QUEUES];
    int stream_count;
    cudaEvent_t start, end, join;
    CUfunction gate;
    volatile unsigned *gate_open; /* pinned, and mapped into the device */
} RlCuda;

/* Each is true on success, and else sets the error from the status. */
bool rl_cuda_check(cudaError_t status, GError **error);
bool rl_cuda_check_driver(CUresult status, GError **error);

/* Ten times the compute capability. */
int rl_cuda_architecture(int index);

bool rl_cuda_list(GArray *infos, GError **error);
bool rl_cuda_run(RlBackend *backend, const RlBatch *batch, RlElapsed *elapsed, GError **error);
RlGraph *rl_cuda_capture(RlBackend *backend, const RlBatch *batch, GError **error);
