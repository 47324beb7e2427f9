/* Kernels' names as their source has them. */
#pragma once

/* Valid UTF-8, for the caller to free. The name stays mangled on a machine without a C++ library. */
char *rl_demangle(const char *name);
