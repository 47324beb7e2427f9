/* The arrays that a thread walks, as far as the spans of its windows show them. */
#pragma once

#include "profile/cpu/window.h"

#include <glib.h>

typedef struct {
    double seconds;   /* of its thread's CPU time, at which it was taken */
    double footprint; /* bytes */
    GArray *spans;    /* RlWindowSpan, whose `site` is an index */
} RlAddressWindow;

typedef struct {
    uint64_t low, high; /* the addresses seen, from the first to past the last */
    double size;        /* bytes, with the ends that no window happened to see; INFINITY if nothing bounds it */
    bool is_array;      /* several windows saw one instruction walk just this range */
    bool is_random;     /* its lines come in no order */
    /* Blocked code stays in a band of the array for a while, and the band moves on. */
    guint band_loop; /* the loop that most windows saw here, whose band it is */
    double band;     /* bytes */
    double drift;    /* bytes a second, or INFINITY where the band moves too fast for the windows to follow */
} RlRegion;

/* Whether it has lines at all, and so lies in a region. */
static inline bool rl_span_has_lines(const RlWindowSpan *span)
{
    return span->far + span->dirtied > 0;
}

static inline double rl_span_width(const RlWindowSpan *span)
{
    return (double)(span->high - span->low) + RL_CACHE_LINE;
}

/* From -1 if its far lines only fall to 1 if they only rise. */
static inline double rl_span_direction(const RlWindowSpan *span)
{
    return span->far > 0 ? 2.0 * (double)span->rising / (double)span->far - 1 : 0;
}

/* An instruction that touches more places than a window has spans for gets one that bridges unrelated data, such as the
 * heap and the stack. This cuts such a span down to its first end, so that it joins no regions. */
void rl_span_cut_bridge(RlWindowSpan *span);

/* RlRegion in the order of their addresses, for one thread's RlAddressWindow. */
GArray *rl_regions_find(const GArray *windows, const guint *loop_of_site);

/* The index of the region of one of those windows' spans that has lines. */
guint rl_region_of(const GArray *regions, const RlWindowSpan *span);
