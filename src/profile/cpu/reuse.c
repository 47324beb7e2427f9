#include "profile/cpu/reuse.h"

#include <math.h>

enum {
    QUANTILES = 16, /* that stand for the times between random accesses to a line */
};

/* A band that drifts about as fast as its lines come in is a plain sweep, whose speed was measured in two ways. */
static bool has_band(const RlRegionPace *pace)
{
    return pace->leading > 2 * pace->region->drift && 2 * pace->in_band > pace->leading;
}

/* The distinct bytes of a region that are touched in so many seconds. */
static double touched(const RlRegionPace *pace, double seconds, bool is_shared)
{
    const RlRegion *region = pace->region;
    double room = region->size / (is_shared ? pace->sharers : 1);
    if (has_band(pace))
        room = fmin(room, region->band + region->drift * seconds);
    const double arrived = pace->leading * seconds + fmin(pace->following * seconds, pace->trail);
    return region->is_random && isfinite(room) ? -room * expm1(-arrived / room) : fmin(arrived, room);
}

/* Lines fall into sets at random, and one is evicted once its set has taken as many others as it has ways. */
static double chance_of_eviction(double distance, RlCacheShape cache)
{
    const double mean = cache.ways * distance / cache.size;
    double term = exp(-mean), kept = 0;
    for (int others = 0; others < cache.ways && term > 0; others++) {
        kept += term;
        term *= mean / (others + 1);
    }
    return fdim(1, kept);
}

double rl_stretch_miss_after(const RlStretch *stretch, RlCacheShape cache, double seconds)
{
    if (!isfinite(seconds))
        return 1;
    double distance = stretch->hot;
    for (guint i = 0; i < stretch->paces->len; i++)
        distance += touched(&g_array_index(stretch->paces, RlRegionPace, i), seconds, cache.is_shared);
    return chance_of_eviction(fmax(distance, stretch->least), cache);
}

/* Where each line comes round every so many seconds, on average. */
static double miss_with_period(const RlStretch *stretch, RlCacheShape cache, double seconds, bool is_random)
{
    if (!is_random)
        return rl_stretch_miss_after(stretch, cache, seconds);
    double sum = 0;
    for (int i = 0; i < QUANTILES; i++)
        sum += rl_stretch_miss_after(stretch, cache, -seconds * log((i + 0.5) / QUANTILES));
    return sum / QUANTILES;
}

double rl_stretch_miss_in(const RlStretch *stretch, RlCacheShape cache, const RlRegionPace *pace)
{
    const RlRegion *region = pace->region;
    /* At random, any of the threads may have brought a line in. */
    const double size = region->size / (cache.is_shared && region->is_random ? pace->sharers : 1);
    if (!has_band(pace))
        return miss_with_period(stretch, cache, size / pace->leading, region->is_random);
    const double new_share = region->drift / pace->leading;
    return new_share * rl_stretch_miss_after(stretch, cache, region->size / region->drift) +
           (1 - new_share) *
               miss_with_period(stretch, cache, fmin(region->band, size) / pace->leading, region->is_random);
}
