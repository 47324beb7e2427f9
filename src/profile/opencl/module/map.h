/* Numbers by handle, hash or range of addresses. A zeroed map is empty. Any thread may use one. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    void *root;
} RlMap;

typedef struct {
    uint64_t start, size; /* the keys that it holds */
    union {
        uint64_t number;
        void *pointer;
    };
} RlMapEntry;

/* Replaces the entries that it overlaps. */
void rl_map_put(RlMap *map, RlMapEntry entry);

/* These return the entry that holds `key`, or one that is all 0. */
RlMapEntry rl_map_get(RlMap *map, uint64_t key);
RlMapEntry rl_map_take(RlMap *map, uint64_t key);

/* Adds 1 to the number of a single key, which starts at 0, and returns the sum. */
uint64_t rl_map_increment(RlMap *map, uint64_t key);

static inline uint64_t rl_key_of(const void *handle)
{
    return (uintptr_t)handle;
}

/* Mixes bytes into a hash. The result leaves room for a size, so it can be a key. */
uint64_t rl_hash_bytes(uint64_t hash, const void *bytes, size_t size);
