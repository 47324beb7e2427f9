/* Buffers and images that the host has mapped. */
#pragma once

#include <stdbool.h>

/* A mapped buffer is how an OpenCL program gets pinned memory. */
bool rl_is_mapped(const void *host);
