#include "profile/opencl/module/map.h"

#include <pthread.h>
#include <search.h>
#include <stdlib.h>

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;

static void lock(void)
{
    pthread_mutex_lock(&mutex);
}

static void unlock(void)
{
    pthread_mutex_unlock(&mutex);
}

__attribute__((constructor)) static void survive_forks(void)
{
    pthread_atfork(lock, unlock, unlock);
}

/* Entries that overlap are equal. */
static int compare(const void *left, const void *right)
{
    const RlMapEntry *a = left, *b = right;
    return a->start + a->size <= b->start ? -1 : b->start + b->size <= a->start;
}

static RlMapEntry *find(RlMap *map, uint64_t start, uint64_t size)
{
    RlMapEntry **node = tfind(&(RlMapEntry){.start = start, .size = size}, &map->root, compare);
    return node ? *node : NULL;
}

static void drop(RlMap *map, RlMapEntry *entry)
{
    tdelete(entry, &map->root, compare);
    free(entry);
}

static void insert(RlMap *map, RlMapEntry entry)
{
    RlMapEntry *kept = malloc(sizeof *kept);
    if (!kept)
        return;
    *kept = entry;
    if (!tsearch(kept, &map->root, compare))
        free(kept);
} /* NOLINT(clang-analyzer-unix.Malloc): the tree holds it */

void rl_map_put(RlMap *map, RlMapEntry entry)
{
    if (entry.size == 0)
        return;
    lock();
    for (RlMapEntry *old; (old = find(map, entry.start, entry.size));)
        drop(map, old);
    insert(map, entry);
    unlock();
}

static RlMapEntry look_up(RlMap *map, uint64_t key, bool drops)
{
    lock();
    RlMapEntry *found = find(map, key, 1);
    const RlMapEntry entry = found ? *found : (RlMapEntry){0};
    if (found && drops)
        drop(map, found);
    unlock();
    return entry;
}

RlMapEntry rl_map_get(RlMap *map, uint64_t key)
{
    return look_up(map, key, false);
}

RlMapEntry rl_map_take(RlMap *map, uint64_t key)
{
    return look_up(map, key, true);
}

uint64_t rl_map_increment(RlMap *map, uint64_t key)
{
    lock();
    RlMapEntry *found = find(map, key, 1);
    const uint64_t sum = found ? ++found->number : 1;
    if (!found)
        insert(map, (RlMapEntry){key, 1, .number = 1});
    unlock();
    return sum;
}

/* FNV-1a. */
uint64_t rl_hash_bytes(uint64_t hash, const void *bytes, size_t size)
{
    hash ^= 0xcbf29ce484222325U;
    for (size_t i = 0; i < size; i++)
        hash = (hash ^ ((const unsigned char *)bytes)[i]) * 0x100000001b3U;
    return (hash ^ hash >> 32) & INT64_MAX;
}
