#include "profile/opencl/module/store.h"

#include "os/memory_file.h"
#include "profile/opencl/events.h"
#include "profile/opencl/module/map.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/param.h>
#include <unistd.h>

enum {
    CAPTURES_TO_SHARE = 4
};

static RlStoreHeader *store;
static size_t data_bytes;
static RlMap stored; /* offsets, by the hash of their bytes */

/* No descriptor is kept, since the program may close it and reuse the number. */
static void map_store(void)
{
    const char *path = getenv(RL_OPENCL_STORE);
    size_t size = 0;
    const int file = path ? rl_os_memory_file_open(path, RL_STORE_NAME, &size) : -1;
    if (file < 0)
        return;
    void *mapped = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    close(file);
    if (mapped == MAP_FAILED)
        return;
    madvise(mapped, size, MADV_DONTDUMP);
    store = mapped;
    data_bytes = size - RL_STORE_DESCRIPTION_BYTES;
}

bool rl_store_is_open(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, map_store);
    return store;
}

void *rl_store_at(RlStoreOffset offset)
{
    return (char *)store + offset;
}

static RlStoreOffset reserve(_Atomic uint64_t *taken, uint64_t size, RlStoreOffset area, uint64_t area_size)
{
    uint64_t before = *taken;
    do
        if (size > area_size - before)
            return 0;
    while (!atomic_compare_exchange_weak(taken, &before, before + size));
    return area + before;
}

RlStoreOffset rl_store_add(const void *bytes, size_t size)
{
    if (!rl_store_is_open())
        return 0;
    const uint64_t hash = rl_hash_bytes(size, bytes, size);
    RlStoreOffset offset = rl_map_get(&stored, hash).number;
    if (offset)
        return offset;
    offset = reserve(&store->descriptions, roundup(size, sizeof(uint64_t)), sizeof *store,
                     RL_STORE_DESCRIPTION_BYTES - sizeof *store);
    if (offset) {
        memcpy(rl_store_at(offset), bytes, size);
        rl_map_put(&stored, (RlMapEntry){hash, 1, .number = offset});
    }
    return offset;
}

RlStoreOffset rl_store_add_text(const char *text)
{
    return rl_store_add(text, strlen(text) + 1);
}

size_t rl_store_data_allowance(void)
{
    return (data_bytes - store->data) / CAPTURES_TO_SHARE;
}

RlStoreOffset rl_store_reserve_data(size_t size)
{
    const size_t page = sysconf(_SC_PAGESIZE);
    return reserve(&store->data, roundup(size, page), RL_STORE_DESCRIPTION_BYTES, data_bytes);
}

void rl_store_leave_data(RlStoreOffset offset, size_t size)
{
    madvise(rl_store_at(offset), size, MADV_DONTNEED);
}
