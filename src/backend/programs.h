/* The programs that a GPU back end has compiled, and their kernels: each is made once. */
#pragma once

#include "backend/backend.h"

typedef struct {
    void *(*build)(RlBackend *backend, const char *text, GError **error);
    RlCompiled *(*find)(void *program, const char *name, GError **error);
    GDestroyNotify free_program;
    GDestroyNotify free_kernel; /* may be NULL */
} RlCompiler;

typedef struct RlPrograms RlPrograms;

RlPrograms *rl_programs_new(const RlCompiler *compiler);
void rl_programs_free(RlPrograms *programs);

/* Different programs compile in parallel when several threads ask. */
RlCompiled *rl_programs_get(RlPrograms *programs, RlBackend *backend, const RlKernelSpec *spec, GError **error);
