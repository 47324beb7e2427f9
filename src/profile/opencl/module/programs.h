/* How each program was built. */
#pragma once

#include "profile/opencl/capture.h"
#include "profile/opencl/module/layer.h"

/* Its RlCapturedProgram; 0 if any part of it came from a binary or from IL. */
RlStoreOffset rl_program_find(cl_program program);
