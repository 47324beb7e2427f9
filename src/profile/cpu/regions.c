#include "profile/cpu/regions.h"

#include "core/statistics.h"

#include <math.h>

enum {
    LEAST_PAIRS = 8,           /* of windows, for a median of the distances between them */
    LARGEST_OBJECT = 64 << 10, /* a region of fewer bytes that is seen once is all there is; a larger may go on */
    WELL_SEEN = 4,             /* windows, which show most of an array */
    LAGS = 16,                 /* the most groups of such pairs */
};

/* A gap between an instruction's spans is real if windows at random places would so seldom have left it. */
static const double chance_of_gap = 0.01;
/* The median distance between two random places of a range, as a share of it. */
static const double median_distance = 0.29;
/* Windows lie in a drifting band if random places would so seldom be as close to one. No move counts as less likely
 * than the second figure. */
static const double chance_of_band = 0.001, least_chance_of_move = 0.01;
/* The most that another instruction may widen a region by. */
static const double most_widening = 1.8;
/* The share of the array past which a band may have started again. */
static const double farthest_drift = 0.25;

/* A span is a bridge if its lines are further apart than this, in bytes. Random accesses to a huge table are too, so
 * for a span of many lines only the second bound holds. */
static const double widest_spacing = 256 << 10, widest_span = 64e9, many_lines = 8192;

void rl_span_cut_bridge(RlWindowSpan *span)
{
    const double lines = (double)MAX(span->far, span->dirtied), width = rl_span_width(span);
    if (width > (lines < many_lines ? lines * widest_spacing : widest_span))
        span->high = span->low + (uint64_t)fmin(lines * RL_CACHE_LINE, width / 2);
}

typedef struct {
    uint64_t site, low, high;
    guint window;      /* of a span */
    bool is_well_seen; /* of an array */
} Extent;

static int by_low(const void *left, const void *right)
{
    const Extent *a = left, *b = right;
    return (a->low > b->low) - (a->low < b->low);
}

static int by_site_and_low(const void *left, const void *right)
{
    const Extent *a = left, *b = right;
    return a->site != b->site ? (a->site > b->site) - (a->site < b->site) : by_low(a, b);
}

static int well_seen_and_narrow_first(const void *left, const void *right)
{
    const Extent *a = left, *b = right;
    const uint64_t first = a->high - a->low, second = b->high - b->low;
    if (a->is_well_seen != b->is_well_seen)
        return a->is_well_seen ? -1 : 1;
    /* The others are mere glimpses, which must not cut each other up. */
    return ((first > second) - (first < second)) * (a->is_well_seen ? 1 : -1);
}

static bool are_of_several_windows(const Extent *spans, size_t count)
{
    guint windows[WELL_SEEN], found = 0;
    for (size_t i = 0; i < count && found < WELL_SEEN; i++) {
        guint known = 0;
        while (known < found && windows[known] != spans[i].window)
            known++;
        if (known == found)
            windows[found++] = spans[i].window;
    }
    return found == WELL_SEEN;
}

/* Splits one instruction's spans, sorted by address, into the arrays that it walks. */
static void add_arrays(const Extent *spans, size_t count, GArray *arrays)
{
    while (count > 0) {
        uint64_t high = spans[0].high, widest = 0;
        size_t split = count;
        for (size_t i = 1; i < count; i++) {
            if (spans[i].low > high && spans[i].low - high > widest) {
                widest = spans[i].low - high;
                split = i;
            }
            high = MAX(high, spans[i].high);
        }
        const double rest = 1 - (double)widest / (double)(high - spans[0].low);
        if (split == count || (double)count * pow(rest, (double)count - 1) > chance_of_gap) {
            const Extent array = {
                .low = spans[0].low, .high = high, .is_well_seen = are_of_several_windows(spans, count)};
            g_array_append_val(arrays, array);
            return;
        }
        /* Recurring on the smaller part bounds the depth. */
        const bool is_first_smaller = split < count - split;
        add_arrays(is_first_smaller ? spans : spans + split, is_first_smaller ? split : count - split, arrays);
        spans += is_first_smaller ? split : 0;
        count = is_first_smaller ? count - split : split;
    }
}

static GArray *list_arrays(const GArray *windows)
{
    g_autoptr(GArray) spans = g_array_new(false, false, sizeof(Extent));
    for (guint w = 0; w < windows->len; w++) {
        const GArray *own = g_array_index(windows, RlAddressWindow, w).spans;
        for (guint i = 0; i < own->len; i++) {
            const RlWindowSpan *span = &g_array_index(own, RlWindowSpan, i);
            if (rl_span_has_lines(span))
                g_array_append_val(spans, ((Extent){span->site, span->low, span->high + RL_CACHE_LINE, w, false}));
        }
    }
    g_array_sort(spans, by_site_and_low);
    GArray *arrays = g_array_new(false, false, sizeof(Extent));
    for (guint first = 0, end = 0; first < spans->len; first = end) {
        const Extent *all = &g_array_index(spans, Extent, 0);
        while (end < spans->len && all[end].site == all[first].site)
            end++;
        add_arrays(all + first, end - first, arrays);
    }
    g_array_sort(arrays, well_seen_and_narrow_first);
    return arrays;
}

/* The first that ends past the address, or their number. */
static guint first_past(const GArray *regions, uint64_t address)
{
    guint first = 0, end = regions->len;
    while (first < end) {
        const guint middle = (first + end) / 2;
        if (g_array_index(regions, RlRegion, middle).high <= address)
            first = middle + 1;
        else
            end = middle;
    }
    return first;
}

guint rl_region_of(const GArray *regions, const RlWindowSpan *span)
{
    return MIN(first_past(regions, span->low), regions->len - 1);
}

static uint64_t start_of(const GArray *regions, guint index)
{
    return index < regions->len ? g_array_index(regions, RlRegion, index).low : UINT64_MAX;
}

/* An instruction that walks about the same range as others widens their region. One that walks much more, such as that
 * which first fills all the arrays, only adds the parts between them: else they would all be one. */
static void add_to_regions(GArray *regions, const Extent *array)
{
    guint at = first_past(regions, array->low);
    if (at < regions->len && start_of(regions, at) < array->high && start_of(regions, at + 1) >= array->high) {
        RlRegion *met = &g_array_index(regions, RlRegion, at);
        const uint64_t low = MIN(met->low, array->low), high = MAX(met->high, array->high);
        if ((double)(high - low) <= most_widening * (double)(met->high - met->low)) {
            met->low = low;
            met->high = high;
            return;
        }
    }
    for (uint64_t low = array->low; low < array->high; at++) {
        const uint64_t next = start_of(regions, at);
        const bool is_array = low == array->low && next >= array->high && array->is_well_seen;
        const RlRegion part = {.low = low, .high = MIN(next, array->high), .is_array = is_array, .drift = INFINITY};
        if (low < next)
            g_array_insert_val(regions, at, part);
        low = g_array_index(regions, RlRegion, at).high;
    }
}

static bool joins(const RlRegion *piece, const RlRegion *neighbour)
{
    return !piece->is_array &&
           (!neighbour->is_array ||
            (double)(piece->high - piece->low) <= (most_widening - 1) * (double)(neighbour->high - neighbour->low));
}

/* The ends of a glimpse, or of what lay between two arrays, are only where windows happened to fall. By itself, such a
 * piece would pass for a small array that a cache holds. */
static void join_pieces(GArray *regions)
{
    RlRegion *all = (RlRegion *)(void *)regions->data;
    guint kept = 0;
    for (guint i = 0; i < regions->len; i++) {
        RlRegion next = all[i];
        while (kept > 0 && all[kept - 1].high == next.low &&
               (joins(&all[kept - 1], &next) || joins(&next, &all[kept - 1]))) {
            next.low = all[--kept].low;
            next.is_array |= all[kept].is_array;
        }
        all[kept++] = next;
    }
    g_array_set_size(regions, kept);
}

/* What one window saw of a region. All but the first three are sums, weighted by lines. */
typedef struct {
    guint window, loop;
    double seconds;
    double lines, place, width, order;
} Sighting;

static void add_sighting(GArray *sightings, const RlRegion *region, Sighting first, const RlWindowSpan *span)
{
    if (sightings->len == 0 || g_array_index(sightings, Sighting, sightings->len - 1).window != first.window)
        g_array_append_val(sightings, first);
    Sighting *sighting = &g_array_index(sightings, Sighting, sightings->len - 1);
    const double lines = (double)MAX(span->far, span->dirtied);
    sighting->lines += lines;
    sighting->place += lines * ((double)(span->low - region->low) + rl_span_width(span) / 2);
    sighting->width += lines * rl_span_width(span);
    sighting->order += lines * (span->far > 0 ? fabs(rl_span_direction(span)) : 1);
}

typedef struct {
    double seconds, distance; /* the distance has a sign */
} Move;

static int by_seconds(const void *left, const void *right)
{
    const Move *a = left, *b = right;
    return (a->seconds > b->seconds) - (a->seconds < b->seconds);
}

/* Between sightings that are 1, 2, 4... and at most so many apart, the soonest first. */
static GArray *list_moves(const GArray *sightings, guint most_apart)
{
    GArray *moves = g_array_new(false, false, sizeof(Move));
    for (guint apart = 1; apart <= most_apart; apart *= 2)
        for (guint i = apart; i < sightings->len; i++) {
            const Sighting *to = &g_array_index(sightings, Sighting, i), *from = to - apart;
            const Move move = {to->seconds - from->seconds, to->place / to->lines - from->place / from->lines};
            if (move.seconds > 0)
                g_array_append_val(moves, move);
        }
    g_array_sort(moves, by_seconds);
    return moves;
}

static double velocity_of(const Move *move)
{
    return move->distance / move->seconds;
}

static double speed_of(const Move *move)
{
    return fabs(velocity_of(move));
}

static double length_of(const Move *move)
{
    return fabs(move->distance);
}

static double median_of(const Move *moves, guint count, double (*measure)(const Move *))
{
    g_autofree double *values = g_new(double, count);
    for (guint i = 0; i < count; i++)
        values[i] = measure(&moves[i]);
    return rl_median(values, count);
}

/* How far the moves stray from a steady drift, as their median; or NAN if random places could well do the same.
 * This is Fisher's way of combining chances. The closest move is left out, since the drift is fitted to it. */
static double find_scatter(const Move *moves, guint count, double size)
{
    const double velocity = median_of(moves, count, velocity_of);
    g_autofree double *errors = g_new(double, count);
    for (guint i = 0; i < count; i++)
        errors[i] = fabs(moves[i].distance - velocity * moves[i].seconds);
    const double scatter = rl_median(errors, count);
    double surprise = 0, chance = 0;
    for (guint i = 1; i < count; i++)
        surprise -= log(CLAMP(2 * errors[i] / size, least_chance_of_move, 1));
    for (guint i = 0; i + 1 < count; i++)
        chance += surprise > 0 ? exp(i * log(surprise) - surprise - lgamma(i + 1)) : 1;
    return chance < chance_of_band ? scatter : NAN;
}

/* That over which the windows' places are spread. It is less than the region where each window has several. */
static double range_of_places(const GArray *sightings)
{
    g_autofree double *places = g_new(double, sightings->len);
    for (guint i = 0; i < sightings->len; i++)
        places[i] = g_array_index(sightings, Sighting, i).place / g_array_index(sightings, Sighting, i).lines;
    return 2 * (rl_percentile(places, sightings->len, 0.75) - rl_percentile(places, sightings->len, 0.25));
}

/* Of the fewest of the soonest moves that show a band, or NAN. */
static double find_band_scatter(const GArray *sightings, double size)
{
    g_autoptr(GArray) moves = list_moves(sightings, 1);
    for (guint count = LEAST_PAIRS; moves->len > 1 && count < 2 * MAX(moves->len, LEAST_PAIRS); count *= 2) {
        const double scatter = find_scatter(&g_array_index(moves, Move, 0), MIN(count, moves->len), size);
        if (!isnan(scatter))
            return scatter;
    }
    return NAN;
}

/* The distance between windows starts at the band's size and grows with the time between them, until the band has
 * crossed so much of the array that it may have started again. */
static void find_band(const GArray *sightings, double width, RlRegion *region)
{
    const double range = fmax(range_of_places(sightings), RL_CACHE_LINE), scatter = find_band_scatter(sightings, range);
    if (isnan(scatter))
        return;
    region->band = width + scatter / median_distance;
    g_autoptr(GArray) moves = list_moves(sightings, sightings->len);
    const guint group = MIN(MAX(LEAST_PAIRS, sightings->len / LAGS), moves->len);
    for (guint first = 0, count = group; first + count <= moves->len; first += count, count += count / 2) {
        const Move *some = &g_array_index(moves, Move, first);
        if (first > 0 && median_of(some, count, length_of) > farthest_drift * range)
            return;
        region->drift = fmin(region->drift, median_of(some, count, speed_of));
    }
}

static guint commonest_loop(const GArray *sightings)
{
    g_autoptr(GHashTable) counts = g_hash_table_new(NULL, NULL);
    guint commonest = 0, most = 0;
    for (guint i = 0; i < sightings->len; i++) {
        void *loop = GUINT_TO_POINTER(g_array_index(sightings, Sighting, i).loop);
        const guint count = GPOINTER_TO_UINT(g_hash_table_lookup(counts, loop)) + 1;
        g_hash_table_insert(counts, loop, GUINT_TO_POINTER(count));
        commonest = count > most ? GPOINTER_TO_UINT(loop) : commonest;
        most = MAX(most, count);
    }
    return commonest;
}

static void describe(const GArray *sightings, RlRegion *region)
{
    Sighting sum = {0};
    if (sightings->len == 0)
        return;
    for (guint i = 0; i < sightings->len; i++) {
        const Sighting *sighting = &g_array_index(sightings, Sighting, i);
        sum.lines += sighting->lines;
        sum.width += sighting->width;
        sum.order += sighting->order;
    }
    /* Random places leave as much unseen at each end as lies between two of them. */
    const double seen = (double)(region->high - region->low), width = sum.width / sum.lines;
    region->size = sightings->len > 1      ? seen + 2 * fdim(seen / (sightings->len - 1), width)
                   : seen < LARGEST_OBJECT ? seen
                                           : INFINITY;
    region->is_random = sum.order < sum.lines / 2;
    /* A slow loop that first fills the array looks like a band, and says nothing of those that sweep it later. */
    region->band_loop = commonest_loop(sightings);
    g_autoptr(GArray) own = g_array_new(false, false, sizeof(Sighting));
    for (guint i = 0; i < sightings->len; i++)
        if (g_array_index(sightings, Sighting, i).loop == region->band_loop)
            g_array_append_val(own, g_array_index(sightings, Sighting, i));
    find_band(own, width, region);
}

GArray *rl_regions_find(const GArray *windows, const guint *loop_of_site)
{
    g_autoptr(GArray) arrays = list_arrays(windows);
    GArray *regions = g_array_new(false, false, sizeof(RlRegion));
    for (guint i = 0; i < arrays->len; i++)
        add_to_regions(regions, &g_array_index(arrays, Extent, i));
    join_pieces(regions);
    g_autoptr(GPtrArray) sightings = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    for (guint i = 0; i < regions->len; i++)
        g_ptr_array_add(sightings, g_array_new(false, false, sizeof(Sighting)));
    for (guint w = 0; w < windows->len; w++) {
        const RlAddressWindow *window = &g_array_index(windows, RlAddressWindow, w);
        for (guint i = 0; i < window->spans->len; i++) {
            const RlWindowSpan *span = &g_array_index(window->spans, RlWindowSpan, i);
            if (!rl_span_has_lines(span))
                continue;
            const guint region = rl_region_of(regions, span);
            add_sighting(sightings->pdata[region], &g_array_index(regions, RlRegion, region),
                         (Sighting){.window = w, .loop = loop_of_site[span->site], .seconds = window->seconds}, span);
        }
    }
    for (guint i = 0; i < regions->len; i++)
        describe(sightings->pdata[i], &g_array_index(regions, RlRegion, i));
    return regions;
}
