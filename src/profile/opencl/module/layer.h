/* The OpenCL layer. Whatever fails in it, the program's call goes through with its own result.
 * No lock is held while the driver is called, since the driver's callbacks may call back in. */
#pragma once

#include "profile/opencl/module/api.h"

#include <stdbool.h>

/* The next layer, or the driver. */
extern cl_icd_dispatch rl_next;

#define RL_HOOKED(result, name, parameters, arguments) result rl_##name parameters;
#define RL_USED(name)
#include "profile/opencl/module/calls.def"
