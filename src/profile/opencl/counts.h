/* From what was replayed to the counts of a trace. */
#pragma once

#include "profile/opencl/reader.h"

/* Gives every tally the counts of the variants that were counted. */
void rl_opencl_set_counts(const RlOpenclProgram *program);

/* Leaves out what the device cannot have done in the time that a kernel took. */
void rl_opencl_drop_impossible(RlTrace *trace, const RlDevice *device);
