/* The names of a CPU program's functions, as their source has them. */
#pragma once

#include "profile/demangle.h"

/* Without the parameters, and without what marks a clone or an OpenMP region: "Grid::step" for
 * _ZN4Grid4stepEd._omp_fn.0, and "grid::step" for Fortran's __grid_MOD_step. The caller frees it. */
char *rl_cpu_function_name(RlDemangler *demangler, const char *symbol, bool is_fortran);

/* Whether the function is one in which threads or ranks wait for each other. `name` may be NULL. */
bool rl_cpu_function_waits(const char *binary, const char *name);

/* Whether a binary of that name is a shared library; and whether it is a part of the C library. */
bool rl_cpu_binary_is_library(const char *binary);
bool rl_cpu_binary_is_c_library(const char *binary);
