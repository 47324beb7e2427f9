/* Compiling kernels with NVRTC, which needs no driver. An architecture is ten times a compute capability. */
#pragma once

#include "backend/backend.h"

/* The architectures (int) that this toolkit knows, in rising order. */
GArray *rl_cuda_architectures(void);

/* Fills in what kernels can do on a device of that architecture with this toolkit. */
void rl_cuda_describe_architecture(int architecture, RlBackendInfo *info);

/* Machine code, or PTX for the driver where the device is newer than the toolkit. Either ends in a zero byte. */
GBytes *rl_cuda_compile(const char *text, int architecture, GError **error);
