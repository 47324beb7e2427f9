/* A CUDA program's profile as a workload file. */
#pragma once

#include "profile/cuda/reader.h"

/* Gives the kernels the counts that follow from the samples. Until the program has ended, it never takes long. */
void rl_cuda_share_out_samples(const RlContext *context, RlCudaProgram *program, bool has_ended);

/* Appends a document for each GPU that did anything. `description` may be NULL. */
bool rl_cuda_append_workloads(const RlContext *context, const RlCudaProgram *program, const char *name,
                              const char *description, GString *out, GError **error);
