/* Sorts any number of records in bounded memory. What does not fit waits in a temporary file. */
#pragma once

#include "core/error.h"

/* The first member of every record. Its words are compared in turn. */
typedef struct {
    guint64 words[3];
} RlSortKey;

typedef struct RlSorter RlSorter;

/* It holds records of `size` bytes, and at most `memory` bytes of them at a time. */
RlSorter *rl_sorter_new(size_t size, size_t memory);
void rl_sorter_free(RlSorter *sorter);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RlSorter, rl_sorter_free)

void rl_sorter_add(RlSorter *sorter, const void *record);

/* The least record that is left, which lasts until the next call; or NULL. Nothing can be added after this. */
void *rl_sorter_next(RlSorter *sorter);

/* Fails if records were lost, because the temporary file could not be written or read. */
bool rl_sorter_check(const RlSorter *sorter, GError **error);
