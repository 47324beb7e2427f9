/* What an OpenCL profile lacks, and why. */
#pragma once

#include "profile/opencl/reader.h"

/* Adds sentences as RlCollector.add_notes does. `is_counting` says whether flops and bytes were to be counted. */
void rl_opencl_add_notes(const RlOpenclProgram *program, bool is_counting, GPtrArray *notes);
