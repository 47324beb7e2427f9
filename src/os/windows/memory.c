/* Huge pages take a privilege that users do not have. */
#include "os/memory.h"

#include <errno.h>
#include <malloc.h>

void *rl_os_memory_new(size_t bytes, GError **error)
{
    void *memory = rl_os_aligned_new(bytes >= RL_HUGE_PAGE ? RL_SMALLEST_PAGE : RL_LONGEST_CACHE_LINE, MAX(bytes, 1));
    if (!memory)
        rl_fail(error, RL_ERROR_FAILED, "%s", g_strerror(ENOMEM));
    return memory;
}

void *rl_os_aligned_new(size_t alignment, size_t bytes)
{
    return _aligned_malloc(bytes, alignment);
}

void rl_os_memory_free(void *memory)
{
    _aligned_free(memory);
}
