#include "profile/cpu/cache_model.h"

#include "core/statistics.h"
#include "profile/cpu/reuse.h"

#include <math.h>

enum {
    STRETCH = 8, /* windows that are judged together, at the pace of themselves and as many on each side */
    L3_WAYS = 16,
    LEAST_BYTES = 1 << 16, /* that windows must have seen of a loop */
    LEAST_WINDOWS = 2,     /* one alone cannot tell how large an array is */
    MINOR_SHARE = 256,     /* regions with less than this part of the far lines count together */
    LEAST_PLANES = 8,      /* a leader is ahead by at most this part of the array; beyond that it walks another */
    SPARSEST_SWEEP = 6,    /* an unrolled loop shares the lines out among so many instructions */
    BISECTIONS = 40,
};

/* Windows start at ticks, which are no closer than this. */
static const double least_spacing = 1e-3;

/* What one window saw of one loop. */
typedef struct {
    guint window; /* numbered over all trails, from 1 */
    double bytes;
    double weight; /* of each byte, so that windows count by the time that they stand for, whatever their length */
    RlCacheTraffic traffic;
} Sample;

typedef struct {
    const RlCacheModel *model;
    GPtrArray *regions; /* for each trail, a GArray of RlRegion */
    GPtrArray *samples; /* for each loop, a GArray of Sample */
    guint windows;      /* so far */
} Run;

/* The trail that is being judged. */
typedef struct {
    const GArray *windows, *regions;
    RlRegionPace *paces; /* for each region, in the present stretch */
    RlStretch stretch;
    double spacing; /* seconds between its windows */
} Walk;

static const RlCachedLoop *loop_of(const RlCacheModel *model, const RlWindowSpan *span)
{
    return &model->loops[model->loop_of_site[span->site]];
}

/* The seconds that the measured half of a window would have taken at the program's own speed. */
static double native_seconds(const RlCacheModel *model, const RlAddressWindow *window)
{
    double seconds = 0;
    for (guint i = 0; i < window->spans->len; i++) {
        const RlWindowSpan *span = &g_array_index(window->spans, RlWindowSpan, i);
        const RlCachedLoop *loop = loop_of(model, span);
        seconds += loop->bytes > 0 ? (double)span->bytes * loop->cpu_seconds / loop->bytes : 0;
    }
    return seconds;
}

/* 1 or -1 for a span that goes through every line in order, else 0. */
static int sweep_direction(const RlWindowSpan *span)
{
    const double direction = rl_span_direction(span);
    const bool is_dense = (double)span->far * RL_CACHE_LINE * SPARSEST_SWEEP >= rl_span_width(span);
    return is_dense && span->high > span->low && fabs(direction) > 0.5 ? (direction > 0 ? 1 : -1) : 0;
}

/* If another instruction sweeps the array ahead of the span: the time since it passed, in lengths of the window.
 * Else INFINITY. */
static double lag_behind_leader(const Walk *walk, const RlAddressWindow *window, const RlWindowSpan *span,
                                bool of_writes)
{
    const int direction = sweep_direction(span);
    const RlRegion *region = &g_array_index(walk->regions, RlRegion, rl_region_of(walk->regions, span));
    double lag = INFINITY;
    for (guint i = 0; direction && i < window->spans->len; i++) {
        const RlWindowSpan *leader = &g_array_index(window->spans, RlWindowSpan, i);
        const bool is_ahead = direction > 0 ? leader->low > span->high && leader->low < region->high
                                            : leader->high < span->low && leader->high >= region->low;
        if (!is_ahead || leader->site == span->site || sweep_direction(leader) != direction ||
            (of_writes && leader->dirtied == 0))
            continue;
        const double ahead = (double)(direction > 0 ? leader->low - span->low : span->high - leader->high);
        if (ahead * LEAST_PLANES <= (double)(region->high - region->low))
            lag = fmin(lag, ahead / rl_span_width(leader));
    }
    return lag;
}

/* Adds a window's far lines to the paces, with `weight` as its share of the time. */
static void add_to_paces(const RlCacheModel *model, Walk *walk, const RlAddressWindow *window, double weight)
{
    const double seconds = native_seconds(model, window);
    double far = 0;
    for (guint i = 0; seconds > 0 && i < window->spans->len; i++) {
        const RlWindowSpan *span = &g_array_index(window->spans, RlWindowSpan, i);
        if (!rl_span_has_lines(span))
            continue;
        RlRegionPace *pace = &walk->paces[rl_region_of(walk->regions, span)];
        const double bytes = (double)span->far * RL_CACHE_LINE, lag = lag_behind_leader(walk, window, span, false);
        *(isfinite(lag) ? &pace->following : &pace->leading) += weight * bytes / seconds;
        if (!isfinite(lag) && model->loop_of_site[span->site] == pace->region->band_loop)
            pace->in_band += weight * bytes / seconds;
        pace->trail += isfinite(lag) ? weight * bytes * lag : 0;
        far += bytes;
    }
    walk->stretch.hot += weight * fdim(window->footprint, 2 * far);
}

/* Keeps the paces that matter, so that an interpreter's thousands of regions cost little. */
static void choose_paces(Walk *walk, RlRegion *minor_regions)
{
    double all = 0;
    for (guint i = 0; i < walk->regions->len; i++)
        all += walk->paces[i].leading + walk->paces[i].following;
    RlRegionPace minor = {.region = minor_regions, .sharers = 1};
    *minor_regions = (RlRegion){.drift = INFINITY};
    g_array_set_size(walk->stretch.paces, 0);
    for (const RlRegionPace *pace = walk->paces; pace < walk->paces + walk->regions->len; pace++) {
        const double rate = pace->leading + pace->following;
        if (rate * MINOR_SHARE > all) {
            g_array_append_vals(walk->stretch.paces, pace, 1);
        } else if (rate > 0) {
            minor.leading += rate;
            minor_regions->size += pace->region->size;
        }
    }
    g_array_append_val(walk->stretch.paces, minor);
}

static double median_spacing(const GArray *windows, guint from, guint to)
{
    double gaps[3 * STRETCH];
    for (guint i = from; i < to; i++)
        gaps[i - from] = fdim(g_array_index(windows, RlAddressWindow, i).seconds,
                              i > 0 ? g_array_index(windows, RlAddressWindow, i - 1).seconds : 0);
    return fmax(rl_median(gaps, to - from), least_spacing);
}

static void measure_paces(const RlCacheModel *model, Walk *walk, guint first)
{
    const guint from = first - MIN(first, STRETCH), to = MIN(first + 2 * STRETCH, walk->windows->len);
    walk->spacing = median_spacing(walk->windows, from, to);
    walk->stretch.hot = 0;
    for (guint i = 0; i < walk->regions->len; i++)
        walk->paces[i] = (RlRegionPace){.region = walk->paces[i].region, .sharers = walk->paces[i].sharers};
    for (guint i = from; i < to; i++)
        add_to_paces(model, walk, &g_array_index(walk->windows, RlAddressWindow, i), 1.0 / (to - from));
}

static double chance_of_miss(const Walk *walk, const RlWindowSpan *span, RlCacheShape cache, double seconds_behind)
{
    if (isfinite(seconds_behind))
        return rl_stretch_miss_after(&walk->stretch, cache, seconds_behind);
    const RlRegionPace *pace = &walk->paces[rl_region_of(walk->regions, span)];
    /* Lines that were read early in the window and written late have no pace, and were not far. */
    return pace->leading > 0 ? rl_stretch_miss_in(&walk->stretch, cache, pace) : 0;
}

static void add_far_lines(const RlCacheModel *model, const Walk *walk, const RlAddressWindow *window,
                          const RlWindowSpan *span, double seconds, RlCacheTraffic *traffic)
{
    const RlWindowCaches *sizes = &model->caches;
    const RlCacheShape missed[RL_SERVER_COUNT] = {
        {(double)sizes->l1_size, (double)sizes->l1_ways, false},
        {(double)sizes->l2_size, (double)sizes->l2_ways, false},
        {loop_of(model, span)->l3_size, L3_WAYS, true},
    };
    for (int of_writes = 0; of_writes < 2; of_writes++) {
        const double bytes = (double)(of_writes ? span->dirtied : span->far) * RL_CACHE_LINE;
        if (bytes == 0)
            continue;
        const double behind = lag_behind_leader(walk, window, span, of_writes) * seconds;
        double chance = 1;
        for (RlServer server = 0; server < RL_SERVER_COUNT; server++) {
            chance = fmin(chance, chance_of_miss(walk, span, missed[server], behind));
            (of_writes ? traffic->written : traffic->fetched)[server] += bytes * chance;
        }
    }
}

static void judge_window(Run *run, Walk *walk, const RlAddressWindow *window)
{
    const double seconds = native_seconds(run->model, window), weight = seconds > 0 ? walk->spacing / seconds : 0;
    run->windows++;
    walk->stretch.least = window->footprint / 2;
    for (guint i = 0; i < window->spans->len; i++) {
        const RlWindowSpan *span = &g_array_index(window->spans, RlWindowSpan, i);
        GArray *samples = run->samples->pdata[run->model->loop_of_site[span->site]];
        if (samples->len == 0 || g_array_index(samples, Sample, samples->len - 1).window != run->windows)
            g_array_append_val(samples, ((Sample){.window = run->windows, .weight = weight}));
        Sample *sample = &g_array_index(samples, Sample, samples->len - 1);
        sample->bytes += (double)span->bytes;
        sample->traffic.fetched[RL_SERVED_BY_L2] += (double)span->l2_lines * RL_CACHE_LINE;
        sample->traffic.fetched[RL_SERVED_BY_L3] += (double)span->l3_lines * RL_CACHE_LINE;
        for (RlServer server = 0; server < RL_SERVER_COUNT; server++)
            sample->traffic.written[server] += (double)span->streamed;
        add_far_lines(run->model, walk, window, span, seconds, &sample->traffic);
    }
}

/* How many threads of the process walk the region, on average over its bytes. */
static double count_sharers(const Run *run, int process, const RlRegion *region)
{
    double shared = 0;
    for (size_t t = 0; t < run->model->trail_count; t++) {
        const GArray *others = run->regions->pdata[t];
        if (run->model->trails[t].process != process || others->len == 0)
            continue;
        for (guint i = rl_region_of(others, &(RlWindowSpan){.low = region->low}); i < others->len; i++) {
            const RlRegion *other = &g_array_index(others, RlRegion, i);
            if (other->low >= region->high)
                break;
            shared +=
                other->high > region->low ? (double)(MIN(other->high, region->high) - MAX(other->low, region->low)) : 0;
        }
    }
    return shared / (double)(region->high - region->low);
}

static void judge_trail(Run *run, size_t index)
{
    const RlAddressTrail *trail = &run->model->trails[index];
    const GArray *regions = run->regions->pdata[index];
    g_autofree RlRegionPace *paces = g_new0(RlRegionPace, regions->len + 1);
    g_autoptr(GArray) chosen = g_array_new(false, false, sizeof(RlRegionPace));
    Walk walk = {.windows = trail->windows, .regions = regions, .paces = paces, .stretch.paces = chosen};
    for (guint i = 0; i < regions->len; i++) {
        paces[i].region = &g_array_index(regions, RlRegion, i);
        paces[i].sharers = count_sharers(run, trail->process, paces[i].region);
    }
    RlRegion minor_regions;
    for (guint i = 0; i < trail->windows->len; i++) {
        if (i % STRETCH == 0) {
            measure_paces(run->model, &walk, i);
            choose_paces(&walk, &minor_regions);
        }
        judge_window(run, &walk, &g_array_index(trail->windows, RlAddressWindow, i));
    }
}

/* The bytes a second of a sample, where each byte takes `on_chip` seconds beside the time of DRAM. */
static double speed_of(const RlCacheModel *model, const Sample *sample, double on_chip)
{
    const double dram = sample->traffic.fetched[RL_SERVED_BY_DRAM] + sample->traffic.written[RL_SERVED_BY_DRAM];
    return sample->bytes > 0 ? 1 / (on_chip + dram / sample->bytes / model->core_bandwidth) : 0;
}

/* The time on chip that gives the samples the loop's measured speed. */
static double find_on_chip(const RlCacheModel *model, const RlCachedLoop *loop, const GArray *samples)
{
    double low = 0, high = loop->cpu_seconds / loop->bytes;
    for (int step = 0; step < BISECTIONS; step++) {
        const double middle = (low + high) / 2;
        double excess = 0;
        for (guint i = 0; i < samples->len; i++) {
            const Sample *sample = &g_array_index(samples, Sample, i);
            excess +=
                sample->weight * sample->bytes * (speed_of(model, sample, middle) - loop->bytes / loop->cpu_seconds);
        }
        *(excess > 0 ? &low : &high) = middle;
    }
    return high;
}

/* Windows fall evenly in time, not in work. So a loop that runs now from a cache and now from DRAM is mostly seen
 * doing the second, and each sample is weighted by its speed. */
static void scale_to_whole_run(const RlCacheModel *model, RlCachedLoop *loop, const GArray *samples)
{
    loop->is_known = false;
    loop->traffic = (RlCacheTraffic){0};
    double seen = 0, weighted = 0;
    for (guint i = 0; i < samples->len; i++)
        seen += g_array_index(samples, Sample, i).bytes;
    if (seen < LEAST_BYTES || samples->len < LEAST_WINDOWS || loop->bytes <= 0 || loop->cpu_seconds <= 0)
        return;
    const double on_chip = find_on_chip(model, loop, samples);
    for (guint i = 0; i < samples->len; i++) {
        const Sample *sample = &g_array_index(samples, Sample, i);
        weighted += sample->weight * sample->bytes * speed_of(model, sample, on_chip);
    }
    for (guint i = 0; i < samples->len; i++) {
        const Sample *sample = &g_array_index(samples, Sample, i);
        const double factor = sample->weight * speed_of(model, sample, on_chip) * loop->bytes / weighted;
        for (RlServer server = 0; server < RL_SERVER_COUNT; server++) {
            loop->traffic.fetched[server] += sample->traffic.fetched[server] * factor;
            loop->traffic.written[server] += sample->traffic.written[server] * factor;
        }
    }
    loop->is_known = true;
}

void rl_cache_model_run(const RlCacheModel *model)
{
    g_autoptr(GPtrArray) regions = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    g_autoptr(GPtrArray) samples = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    for (size_t i = 0; i < model->trail_count; i++)
        g_ptr_array_add(regions, rl_regions_find(model->trails[i].windows, model->loop_of_site));
    for (size_t i = 0; i < model->loop_count; i++)
        g_ptr_array_add(samples, g_array_new(false, false, sizeof(Sample)));
    Run run = {.model = model, .regions = regions, .samples = samples};
    for (size_t i = 0; i < model->trail_count; i++)
        judge_trail(&run, i);
    for (size_t i = 0; i < model->loop_count; i++)
        scale_to_whole_run(model, &model->loops[i], samples->pdata[i]);
}
