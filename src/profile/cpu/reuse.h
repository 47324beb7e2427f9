/* The reuse distances of far lines, in one stretch of a thread's windows. Private to the cache model. */
#pragma once

#include "profile/cpu/regions.h"

/* How fast the program brings in one region's lines, in bytes a second. */
typedef struct {
    const RlRegion *region;
    double sharers;   /* threads that walk it, and so hold it in L3 together */
    double leading;   /* of the lines that no other instruction touched shortly before */
    double following; /* of those that one did, as in the planes of a stencil */
    double in_band;   /* the part of `leading` that is the band's own loop's */
    double trail;     /* bytes between the followers and their leaders */
} RlRegionPace;

typedef struct {
    GArray *paces; /* RlRegionPace: of the regions that matter */
    double hot;    /* bytes that the windows kept touching */
    double least;  /* bytes that any far line's reuse distance passes */
} RlStretch;

typedef struct {
    double size, ways;
    bool is_shared;
} RlCacheShape;

/* The chance that a line has left the cache, so many seconds after it was touched. */
double rl_stretch_miss_after(const RlStretch *stretch, RlCacheShape cache, double seconds);

/* The chance that a far line of that region, which follows no other instruction, is not in the cache. */
double rl_stretch_miss_in(const RlStretch *stretch, RlCacheShape cache, const RlRegionPace *pace);
