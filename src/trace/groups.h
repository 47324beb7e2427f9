/* Merges a tally's rows into groups that did the same work, each with the counts that fit it best.
 * Private to this folder. */
#pragma once

#include "trace/tally.h"

/* What the activities of one row have in common. It is hashed and compared as bytes, so it has no padding. */
typedef struct {
    const char *name; /* NULL unless a kernel */
#if UINTPTR_MAX == UINT32_MAX
    uint32_t unused;
#endif
    uint64_t variant;
    RlLaunchShape shape;
    uint32_t registers;
    uint32_t bucket; /* of a kernel's duration, or of the bytes of anything else */
    uint16_t kind;   /* RlActivityKind */
    uint8_t pinned;
    uint8_t counted;
} RlTallyKey;

guint rl_tally_key_hash(const void *key);
gboolean rl_tally_key_equal(const void *a, const void *b);

typedef struct {
    RlTallyKey key;
    double count, seconds;
    double size; /* the sum of the bytes, or of a kernel's threads */
    guint index; /* in the order of first appearance */
    int stream;  /* of the first, numbered from 0 as streams appear */
    guint group; /* the index of its group's first row, as rl_group_rows() last found */
} RlTallyRow;

typedef struct {
    RlCounts counts;
    bool final;
} RlVariantCounts;

typedef struct {
    const RlTallyRow *first; /* its earliest row, for the name, the shape and the stream */
    double count, timed;     /* launches; those of them with a time */
    double seconds;          /* of the timed ones */
    double size;             /* as in a row */
    RlCounts counts;         /* of one launch */
    bool estimated;
} RlLaunchGroup;

/* Gives RlLaunchGroup in the order of first appearance. A row that is no kernel is a group by itself.
 * `rows` holds RlTallyRow, and `variants` maps a variant to its RlVariantCounts. */
GArray *rl_group_rows(const GPtrArray *rows, GHashTable *variants);
