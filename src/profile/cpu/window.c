#include "profile/cpu/window.h"

#include <stdlib.h>
#include <string.h>

enum {
    SAMPLING = 8,    /* one line in so many is simulated, which is one set in so many of each cache */
    PAGE_LINES = 64, /* within a page, virtual and physical addresses choose the same sets */
    MOST_WAYS = 16,
    L3_WAYS = 8,
    MOST_TAGS = 1 << 14, /* of a level: 8 MiB, which few windows fill */
    MOST_SITES = 4096,
    SITE_SLOTS = 2 * MOST_SITES,
    SITE_SPANS = 4,
    SPAN_GAP = 64 << 10, /* bytes between an instruction's addresses at which a new span starts */
    MINOR_SHARE = 512,   /* a site with less than this part of the bytes and of the misses is minor */
    MINOR_SAMPLING = 16, /* one in so many of those is emitted, with that weight */
    DIRTY = 1,           /* the lowest bit of a tag */
};

enum {
    L1,
    L2,
    L3,
    LEVELS
};

/* Least recently used, write-allocate and write-back. A set's tags are in the order of their last use. */
typedef struct {
    uint32_t sets, ways;
    uint64_t tags[MOST_TAGS];
} Cache;

typedef struct {
    uint64_t low, high, last;
    uint32_t far, dirtied, rising;
} Span;

typedef struct {
    uint32_t id, span_count;
    uint64_t bytes, streamed;
    uint32_t lines[L3]; /* that passed between each level and the next */
    Span spans[SITE_SPANS];
} Site;

struct RlWindow {
    uint64_t number;   /* of windows begun, which chooses the lines to simulate */
    uint64_t accesses; /* so far */
    uint64_t half;     /* the accesses that only warm the caches */
    uint64_t footprint, warm_footprint;
    uint32_t site_count;
    uint16_t slots[SITE_SLOTS]; /* an index of `sites` plus 1, or 0 */
    Cache caches[LEVELS];
    Site sites[MOST_SITES];
};

bool rl_window_caches_parse(const char *text, RlWindowCaches *caches)
{
    uint64_t *const numbers[] = {&caches->l1_size, &caches->l1_ways, &caches->l2_size, &caches->l2_ways,
                                 &caches->l3_size};
    for (size_t i = 0; text && i < sizeof numbers / sizeof *numbers; i++) {
        char *end;
        *numbers[i] = strtoull(text, &end, 10);
        text = *numbers[i] > 0 ? end : NULL;
    }
    return text != NULL;
}

size_t rl_window_size(void)
{
    return sizeof(RlWindow);
}

static uint64_t clamp(uint64_t value, uint64_t least, uint64_t most)
{
    return value < least ? least : value > most ? most : value;
}

/* A number below `range` that looks random. Multiplying alone would spread neighbours too evenly. */
static uint32_t scatter(uint64_t value, uint32_t range)
{
    const uint64_t golden_ratio = 0x9E3779B97F4A7C15;
    value *= golden_ratio;
    value = (value ^ value >> 32) * golden_ratio;
    return (uint32_t)((value >> 32) * range >> 32);
}

static void empty_cache(Cache *cache, uint64_t size, uint64_t ways)
{
    const uint32_t page_sets = PAGE_LINES / SAMPLING;
    cache->ways = (uint32_t)clamp(ways, 1, MOST_WAYS);
    cache->sets = (uint32_t)clamp(size / RL_CACHE_LINE / SAMPLING / cache->ways, page_sets, MOST_TAGS / cache->ways);
    cache->sets -= cache->sets % page_sets;
    memset(cache->tags, 0, sizeof *cache->tags * cache->sets * cache->ways);
}

void rl_window_begin(RlWindow *window, const RlWindowCaches *caches)
{
    window->number++;
    window->accesses = window->footprint = window->site_count = 0;
    window->half = RL_WINDOW_ACCESSES / 2;
    window->warm_footprint = caches->l2_size * 3 / 2 / RL_CACHE_LINE / SAMPLING;
    memset(window->slots, 0, sizeof window->slots);
    empty_cache(&window->caches[L1], caches->l1_size, caches->l1_ways);
    empty_cache(&window->caches[L2], caches->l2_size, caches->l2_ways);
    empty_cache(&window->caches[L3], caches->l3_size, L3_WAYS);
}

/* Pages lie anywhere in physical memory, and L3 hashes the whole address. */
static uint64_t *find_set(Cache *cache, int level, uint64_t line)
{
    const uint32_t page_sets = PAGE_LINES / SAMPLING;
    const size_t set = level == L3 ? scatter(line, cache->sets)
                                   : (size_t)scatter(line / PAGE_LINES, cache->sets / page_sets) * page_sets +
                                         line % PAGE_LINES / SAMPLING;
    return cache->tags + set * cache->ways;
}

typedef struct {
    bool is_missed, is_dirtied;
} Outcome;

/* Each line that turns dirty is written back once, so the write-back is counted now, against the store. */
static Outcome touch(Cache *cache, int level, uint64_t line, bool is_write)
{
    /* 0 is an empty way. It is a line too, as thread-local data is recorded by its offset. */
    const uint64_t tag = line + 1;
    uint64_t *tags = find_set(cache, level, line), moved = tags[0];
    for (uint32_t way = 1; moved >> 1 != tag && moved && way < cache->ways; way++) {
        const uint64_t next = tags[way];
        tags[way] = moved;
        moved = next;
    }
    const bool is_hit = moved >> 1 == tag, was_dirty = is_hit && moved & DIRTY;
    tags[0] = tag << 1 | (was_dirty || is_write);
    return (Outcome){!is_hit, is_write && !was_dirty};
}

static uint64_t distance_to(const Span *span, uint64_t address)
{
    return address < span->low ? span->low - address : address > span->high ? address - span->high : 0;
}

static Span *find_span(Site *site, uint64_t address)
{
    Span *nearest = site->spans;
    for (uint32_t i = 1; i < site->span_count; i++)
        if (distance_to(&site->spans[i], address) < distance_to(nearest, address))
            nearest = &site->spans[i];
    if (site->span_count == 0 || (site->span_count < SITE_SPANS && distance_to(nearest, address) > SPAN_GAP)) {
        nearest = &site->spans[site->span_count++];
        *nearest = (Span){.low = address, .high = address, .last = address};
    }
    return nearest;
}

static void add_far(Site *site, uint64_t address, Outcome outcome)
{
    Span *span = find_span(site, address);
    span->low = address < span->low ? address : span->low;
    span->high = address > span->high ? address : span->high;
    span->far += outcome.is_missed;
    span->dirtied += outcome.is_dirtied;
    span->rising += outcome.is_missed && address > span->last;
    span->last = address;
}

/* `site` is NULL while the caches warm up. */
static void simulate(RlWindow *window, Site *site, uint64_t line, bool is_write)
{
    Outcome outcomes[LEVELS] = {0};
    for (int level = L1; level < LEVELS; level++) {
        outcomes[level] = touch(&window->caches[level], level, line, is_write);
        if (!outcomes[level].is_missed && !outcomes[level].is_dirtied)
            break;
    }
    const Outcome last = outcomes[L3];
    window->footprint += last.is_missed;
    if (!site)
        return;
    for (int level = L1; level < L3; level++)
        site->lines[level] +=
            (outcomes[level].is_missed && !last.is_missed) + (outcomes[level].is_dirtied && !last.is_dirtied);
    if (last.is_missed || last.is_dirtied)
        add_far(site, line * RL_CACHE_LINE, last);
}

/* NULL if there are too many. */
static Site *find_site(RlWindow *window, uint32_t id)
{
    const uint32_t golden_ratio = 0x9E3779B9;
    uint32_t slot = (id * golden_ratio >> 16) % SITE_SLOTS;
    for (; window->slots[slot]; slot = (slot + 1) % SITE_SLOTS)
        if (window->sites[window->slots[slot] - 1].id == id)
            return &window->sites[window->slots[slot] - 1];
    if (window->site_count == MOST_SITES)
        return NULL;
    window->sites[window->site_count] = (Site){.id = id};
    window->slots[slot] = (uint16_t)++window->site_count;
    return &window->sites[window->site_count - 1];
}

static inline void add_access(RlWindow *window, Site *site, const RlAccess *access, uint64_t phase)
{
    const bool is_write = access->flags & RL_ACCESS_WRITE;
    if (site)
        site->bytes += (uint64_t)access->bytes << (is_write && access->flags & RL_ACCESS_READ);
    if (access->flags & RL_ACCESS_STREAMING) {
        if (site)
            site->streamed += access->bytes;
        return;
    }
    const uint64_t first = access->address / RL_CACHE_LINE;
    const uint64_t last = (access->address + access->bytes - 1) / RL_CACHE_LINE;
    if (first % SAMPLING == phase)
        simulate(window, site, first, is_write);
    else if (last % SAMPLING == phase)
        simulate(window, site, last, is_write);
}

bool rl_window_add(RlWindow *window, const RlAccess *accesses, size_t count)
{
    const uint64_t phase = window->number % SAMPLING, half = window->half;
    const size_t warming = (size_t)clamp(window->accesses < half ? half - window->accesses : 0, 0, count);
    for (size_t i = 0; i < warming; i++)
        add_access(window, NULL, &accesses[i], phase);
    for (size_t i = warming; i < count; i++)
        add_access(window, find_site(window, accesses[i].site), &accesses[i], phase);
    window->accesses += count;
    /* Streaming code fills L2 early. Its windows are cut short, so that the same time buys more of them. */
    if (window->accesses < half && window->footprint >= window->warm_footprint)
        window->half = window->accesses;
    return window->accesses < 2 * window->half;
}

uint64_t rl_window_footprint(const RlWindow *window)
{
    return window->footprint * SAMPLING;
}

static uint64_t count_misses(const Site *site)
{
    uint64_t misses = site->lines[L1];
    for (uint32_t i = 0; i < site->span_count; i++)
        misses += site->spans[i].far + site->spans[i].dirtied;
    return misses;
}

static void emit_site(const Site *site, uint64_t weight, void (*emit)(void *, const RlWindowSpan *), void *data)
{
    const uint64_t lines = weight * SAMPLING;
    RlWindowSpan out = {.site = site->id,
                        .bytes = site->bytes * weight,
                        .l2_lines = site->lines[L1] * lines,
                        .l3_lines = site->lines[L2] * lines,
                        .streamed = site->streamed * weight};
    if (site->span_count == 0)
        emit(data, &out);
    for (const Span *span = site->spans; span < site->spans + site->span_count; span++) {
        out.far = span->far * lines;
        out.dirtied = span->dirtied * lines;
        out.rising = span->rising * lines;
        out.low = span->low;
        out.high = span->high;
        emit(data, &out);
        out = (RlWindowSpan){.site = site->id};
    }
}

void rl_window_end(RlWindow *window, void (*emit)(void *data, const RlWindowSpan *span), void *data)
{
    const Site *const end = window->sites + window->site_count;
    uint64_t bytes = 0, misses = 0;
    for (const Site *site = window->sites; site < end; site++) {
        bytes += site->bytes;
        misses += count_misses(site);
    }
    for (const Site *site = window->sites; site < end; site++) {
        if (site->bytes * MINOR_SHARE >= bytes || count_misses(site) * MINOR_SHARE > misses)
            emit_site(site, 1, emit, data);
        else if (scatter(site->id + (window->number << 32), MINOR_SAMPLING) == 0)
            emit_site(site, MINOR_SAMPLING, emit, data);
    }
}
