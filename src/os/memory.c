#include "os/memory.h"

#include <stdlib.h>
#include <sys/mman.h>

void *rl_os_memory_new(size_t bytes, GError **error)
{
    void *memory = NULL;
    bool is_huge = bytes >= RL_HUGE_PAGE;
    int code = posix_memalign(&memory, is_huge ? RL_HUGE_PAGE : RL_LONGEST_CACHE_LINE, bytes);
    if (code) {
        rl_fail(error, RL_ERROR_FAILED, "%s", g_strerror(code));
        return NULL;
    }
    if (is_huge)
        madvise(memory, bytes, MADV_HUGEPAGE);
    return memory;
}

void *rl_os_aligned_new(size_t alignment, size_t bytes)
{
    return aligned_alloc(alignment, (bytes + alignment - 1) / alignment * alignment);
}

void rl_os_memory_free(void *memory)
{
    free(memory);
}
