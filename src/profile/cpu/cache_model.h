/* The second half of the cache model: from the windows of window.h to each loop's traffic at every level.
 *
 * A window is too short to show whether a cache still held its far lines. But all windows together show the arrays, how
 * large they are and how fast the program walks them. That gives the time since a line was last touched, and the bytes
 * that were touched in that time: its reuse distance, which decides a hit in a cache that evicts the oldest. */
#pragma once

#include "profile/cpu/regions.h"

/* One thread's windows, or those of threads that followed each other. */
typedef struct {
    GArray *windows; /* RlAddressWindow, in the order of time */
    int process;     /* threads with the same number share their addresses */
} RlAddressTrail;

/* The levels that serve another's misses. */
typedef enum {
    RL_SERVED_BY_L2,
    RL_SERVED_BY_L3,
    RL_SERVED_BY_DRAM,
    RL_SERVER_COUNT,
} RlServer;

/* Bytes. Stores fetch their lines first, unless they are non-temporal. */
typedef struct {
    double fetched[RL_SERVER_COUNT], written[RL_SERVER_COUNT];
} RlCacheTraffic;

typedef struct {
    double bytes, cpu_seconds; /* loaded and stored by the loop in the whole run, and in how long */
    double l3_size;            /* that each of its threads has to itself */

    /* The results. */
    bool is_known; /* windows saw enough of it */
    RlCacheTraffic traffic;
} RlCachedLoop;

typedef struct {
    const RlAddressTrail *trails;
    size_t trail_count;
    RlCachedLoop *loops;
    size_t loop_count;
    const guint *loop_of_site;
    RlWindowCaches caches;
    double core_bandwidth; /* of DRAM. Roughly is enough. */
} RlCacheModel;

/* Fills in the loops' results. */
void rl_cache_model_run(const RlCacheModel *model);
