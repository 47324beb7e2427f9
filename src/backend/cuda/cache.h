/* Compiled kernels, kept in the user's cache folder. NVRTC's own cache still parses each text, one at a time. */
#pragma once

#include <glib.h>

/* The code that was stored under `key`, or NULL. */
GBytes *rl_cuda_cache_load(const char *key);

/* Does nothing where the folder cannot be written. */
void rl_cuda_cache_store(const char *key, GBytes *code);
