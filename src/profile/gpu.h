/* The GPU that a program ran on. */
#pragma once

#include "device/identify.h"

/* The catalogue's entry if the GPU is just that; else a device that extends the nearest one. NULL if none is near. */
RlDevice *rl_profiled_gpu(const RlContext *context, const RlEvidence *evidence);
