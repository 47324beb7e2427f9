/* Which hardware an OpenCL device is. */
#pragma once

#include "profile/opencl/reader.h"

/* Its saved probe; else, for a CPU, this machine's `cpu`, which is probed if need be; else what the catalogue has for
 * it. NULL if none gives it roofs. Unless it `may_probe`, a CPU without a saved probe of its own is NULL too. */
RlDevice *rl_opencl_hardware(const RlContext *context, const RlOpenclDevice *reported, bool may_probe);
