/* The trace of PyTorch's profiler. */
#pragma once

#include "import/format.h"

bool rl_pytorch_recognises(RlRegexes *regexes, const RlSource *source);

/* Adds a run for each GPU that did anything, or else one for the CPU. */
bool rl_pytorch_read(RlImport *import, RlSource *source, GError **error);
