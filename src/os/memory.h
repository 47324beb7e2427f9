/* Host memory for kernels to work on. */
#pragma once

#include "core/error.h"

enum {
    RL_LONGEST_CACHE_LINE = 128,
    RL_SMALLEST_PAGE = 4096,
    RL_HUGE_PAGE = 2 << 20,
    RL_ALWAYS_MAPPED = 32 << 20, /* from this size glibc's malloc() maps fresh pages each time */
};

/* Aligned to a cache line; from RL_HUGE_PAGE bytes up, on huge pages where the system grants them. It is untouched,
 * so each page lands on the NUMA node of the thread that first writes it. */
void *rl_os_memory_new(size_t bytes, GError **error);

/* On ordinary pages; or NULL. */
void *rl_os_aligned_new(size_t alignment, size_t bytes);

/* For both. */
void rl_os_memory_free(void *memory);

/* Writes a byte in each page. */
static inline void rl_os_memory_touch(void *memory, size_t bytes)
{
    for (size_t at = 0; at < bytes; at += RL_SMALLEST_PAGE)
        ((volatile char *)memory)[at] = 1;
}
