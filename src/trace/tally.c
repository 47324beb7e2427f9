#include "trace/tally.h"

#include "core/limits.h"
#include "trace/groups.h"
#include "trace/timeline.h"

#include <math.h>

struct RlTally {
    GPtrArray *rows;      /* RlTallyRow */
    GHashTable *by_key;   /* the same rows */
    GHashTable *streams;  /* the collector's number to ours */
    GHashTable *variants; /* RlVariantCounts */
    RlTimeline *timeline;
    RlSelection *selection; /* or NULL */
};

static const char other_kernels[] = "other kernels";

G_STATIC_ASSERT(sizeof(RlTallyKey) == 56);

static guint hash_key(const void *key)
{
    uint64_t words[sizeof(RlTallyKey) / sizeof(uint64_t)], hash = 0;
    memcpy(words, key, sizeof words);
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++)
        hash = (hash + (hash >> 32) + words[i]) * 0x9e3779b97f4a7c15U;
    return (guint)(hash >> 32);
}

static gboolean same_key(const void *a, const void *b)
{
    return memcmp(a, b, sizeof(RlTallyKey)) == 0;
}

RlTally *rl_tally_new(void)
{
    RlTally *tally = g_new0(RlTally, 1);
    tally->rows = g_ptr_array_new_with_free_func(g_free);
    tally->by_key = g_hash_table_new(hash_key, same_key);
    tally->streams = g_hash_table_new(NULL, NULL);
    tally->variants = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    tally->timeline = rl_timeline_new();
    return tally;
}

void rl_tally_free(RlTally *tally)
{
    g_hash_table_unref(tally->by_key);
    g_hash_table_unref(tally->streams);
    g_hash_table_unref(tally->variants);
    g_ptr_array_unref(tally->rows);
    rl_timeline_free(tally->timeline);
    g_free(tally);
}

void rl_tally_select(RlTally *tally, RlSelection *selection)
{
    tally->selection = selection;
}

static int number_stream(RlTally *tally, uint64_t stream)
{
    void *key = GSIZE_TO_POINTER(stream), *number;
    const guint count = g_hash_table_size(tally->streams);
    if (g_hash_table_lookup_extended(tally->streams, key, NULL, &number))
        return GPOINTER_TO_INT(number);
    if (count < RL_MAX_STREAMS)
        g_hash_table_insert(tally->streams, key, GUINT_TO_POINTER(count));
    return (int)MIN(count, RL_MAX_STREAMS - 1);
}

/* Buckets are 9% wide. */
static uint32_t bucket_of(double value)
{
    return (uint32_t)(8 * log2(value + 1));
}

static RlTallyKey key_of(const RlActivity *activity, uint64_t nanoseconds)
{
    if (activity->kind != RL_ACTIVITY_KERNEL)
        return (RlTallyKey){.kind = activity->kind, .pinned = activity->pinned, .bucket = bucket_of(activity->bytes)};
    /* Equal launches vary by a few microseconds, which would scatter short ones over many buckets. */
    const double padding = 5000;
    return (RlTallyKey){.name = activity->name ? activity->name : other_kernels,
                        .variant = activity->variant,
                        .shape = activity->shape,
                        .registers = activity->registers,
                        .bucket = bucket_of(nanoseconds + padding),
                        .counted = activity->counted};
}

static RlTallyRow *find_row(RlTally *tally, RlTallyKey key, uint64_t stream)
{
    RlTallyRow *row = g_hash_table_lookup(tally->by_key, &key);
    const bool is_full = tally->rows->len >= (key.counted ? RL_TALLY_MAX_ROWS : RL_TALLY_DISTINCT_ROWS);
    if (!row && is_full && key.kind == RL_ACTIVITY_KERNEL) {
        key = (RlTallyKey){.name = key.name, .bucket = key.bucket / 4 * 4, .counted = key.counted};
        if (tally->rows->len >= RL_TALLY_MAX_ROWS && !g_hash_table_contains(tally->by_key, &key))
            key.name = other_kernels;
        row = g_hash_table_lookup(tally->by_key, &key);
    }
    if (!row) {
        row = g_new(RlTallyRow, 1);
        *row = (RlTallyRow){.key = key, .index = tally->rows->len};
        row->stream = rl_activity_runs_on_device(key.kind) ? number_stream(tally, stream) : -1;
        g_ptr_array_add(tally->rows, row);
        g_hash_table_add(tally->by_key, row);
    }
    return row;
}

static double product(const uint32_t extents[3])
{
    return (double)extents[0] * extents[1] * extents[2];
}

bool rl_tally_add(RlTally *tally, const RlActivity *activity)
{
    if (!activity->counted && (activity->start == 0 || activity->end < activity->start))
        return false;
    const uint64_t nanoseconds = activity->counted ? 0 : activity->end - activity->start;
    RlTallyRow *row = find_row(tally, key_of(activity, nanoseconds), activity->stream);
    row->count++;
    row->seconds += nanoseconds * 1e-9;
    row->size += activity->kind == RL_ACTIVITY_KERNEL ? product(activity->shape.grid) * product(activity->shape.block)
                                                      : activity->bytes;
    if (rl_activity_runs_on_device(activity->kind) && !activity->counted)
        rl_timeline_add(tally->timeline, RL_SPAN_WORK, activity->start, activity->end);
    return true;
}

void rl_tally_set_counts(RlTally *tally, uint64_t variant, const RlCounts *counts, bool final)
{
    const RlVariantCounts kept = {*counts, final};
    g_hash_table_insert(tally->variants, GSIZE_TO_POINTER(variant), g_memdup2(&kept, sizeof kept));
}

void rl_tally_add_pause(RlTally *tally, uint64_t start, uint64_t end)
{
    rl_timeline_add(tally->timeline, RL_SPAN_PAUSE, start, end);
}

void rl_tally_add_wait(RlTally *tally, uint64_t start, uint64_t end)
{
    rl_timeline_add_wait(tally->timeline, start, end);
}

bool rl_tally_is_empty(const RlTally *tally)
{
    return tally->rows->len == 0;
}

static RlTraceEntry entry_of(const RlLaunchGroup *group)
{
    const RlTallyKey *key = &group->first->key;
    /* A counted launch is taken to last as long as the timed ones of its group. */
    const double seconds_each = group->timed > 0 ? group->seconds / group->timed : group->counts.seconds;
    const double size_each = round(group->size / group->count);
    const bool is_kernel = key->kind == RL_ACTIVITY_KERNEL;
    return (RlTraceEntry){
        .kind = key->kind,
        .name = key->name,
        .count = group->count,
        .seconds = round(seconds_each * group->count * 1e9) / 1e9,
        .stream = group->first->stream,
        .bytes = is_kernel ? 0 : size_each,
        .pinned = key->pinned,
        .threads = is_kernel ? fmin(size_each, RL_MAX_COUNT) : 0,
        .block = fmin(product(key->shape.block), RL_MAX_COUNT),
        .registers = key->registers,
        .shared = key->shape.shared,
        .counts = group->counts,
        .estimated = group->estimated,
        .replayed = group->timed == 0,
    };
}

RlTrace *rl_tally_trace(const RlTally *tally)
{
    RlTrace *trace = rl_trace_new();
    trace->recording = rl_timeline_totals(tally->timeline);
    trace->is_whole_run = true;
    g_autoptr(GArray) groups = rl_group_rows(tally->rows, tally->variants);
    for (guint i = 0; i < groups->len; i++) {
        const RlTraceEntry entry = entry_of(&g_array_index(groups, RlLaunchGroup, i));
        rl_trace_add(trace, &entry);
    }
    return trace;
}
