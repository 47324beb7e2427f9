/* The names of C++ functions, for people. */
#pragma once

#include <stddef.h>

/* A demangled name without its result, parameters and namespaces, cut to `width` letters. The caller frees it. */
char *rl_kernel_short_name(const char *name, size_t width);
