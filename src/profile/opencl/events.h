/* What the launcher tells the OpenCL layer. docs/profile-opencl.md lists the lines that come back. */
#pragma once

#include "profile/events.h"

#define RL_OPENCL_COLLECTOR "opencl"
/* The path of the store of profile/opencl/capture.h. Without it, launches are only timed. */
#define RL_OPENCL_STORE "ROOFLINE_PROFILE_OPENCL_STORE"
/* A shell pattern for the kernels that are never to be captured. */
#define RL_OPENCL_SKIP "ROOFLINE_PROFILE_OPENCL_SKIP"

#define RL_OPENCL_LAYER_FILE "opencl-layer.so"
