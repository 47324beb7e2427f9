#include "trace/tally.h"

#include "core/limits.h"
#include "core/symbol.h"
#include "trace/groups.h"
#include "trace/items.h"
#include "trace/timeline.h"

#include <math.h>

struct RlTally {
    GPtrArray *rows;      /* RlTallyRow */
    GHashTable *by_key;   /* the same rows */
    GHashTable *streams;  /* the collector's number to ours */
    GHashTable *variants; /* RlVariantCounts */
    RlTimeline *timeline;
    RlItems *items;
};

static const char other_kernels[] = "other kernels";

RlTally *rl_tally_new(void)
{
    RlTally *tally = g_new0(RlTally, 1);
    tally->rows = g_ptr_array_new_with_free_func(g_free);
    tally->by_key = g_hash_table_new(rl_tally_key_hash, rl_tally_key_equal);
    tally->streams = g_hash_table_new(NULL, NULL);
    tally->variants = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    tally->timeline = rl_timeline_new();
    tally->items = rl_items_new();
    return tally;
}

void rl_tally_free(RlTally *tally)
{
    g_hash_table_unref(tally->by_key);
    g_hash_table_unref(tally->streams);
    g_hash_table_unref(tally->variants);
    g_ptr_array_unref(tally->rows);
    rl_timeline_free(tally->timeline);
    rl_items_free(tally->items);
    g_free(tally);
}

void rl_tally_select(RlTally *tally, RlSelection *selection)
{
    rl_timeline_select(tally->timeline, selection);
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
    RlOperation operation = rl_items_operation(tally->items, row, activity);
    operation.size = activity->kind == RL_ACTIVITY_KERNEL
                         ? product(activity->shape.grid) * fmax(product(activity->shape.block), 1)
                         : activity->bytes;
    row->size += operation.size;
    rl_timeline_add(tally->timeline, operation);
    return true;
}

void rl_tally_set_counts(RlTally *tally, uint64_t variant, const RlCounts *counts, bool final)
{
    const RlVariantCounts kept = {*counts, final};
    g_hash_table_insert(tally->variants, GSIZE_TO_POINTER(variant), g_memdup2(&kept, sizeof kept));
}

void rl_tally_add_pause(RlTally *tally, uint64_t start, uint64_t end)
{
    rl_timeline_add(tally->timeline, (RlOperation){.kind = RL_OPERATION_PAUSE, .start = start, .end = end});
}

void rl_tally_add_wait(RlTally *tally, uint64_t start, uint64_t end)
{
    rl_timeline_add(tally->timeline, (RlOperation){.kind = RL_OPERATION_WAIT, .start = start, .end = end});
}

bool rl_tally_is_empty(const RlTally *tally)
{
    return tally->rows->len == 0;
}

/* The selected launches of one group in one range. Times are nanoseconds. */
typedef struct {
    const RlLaunchGroup *group;
    const char *range;
    double count, timed, time, size, critical;
} Part;

static RlTraceEntry entry_of(const Part *part)
{
    const RlLaunchGroup *group = part->group;
    const RlTallyKey *key = &group->first->key;
    /* A counted launch is taken to last as long as the timed ones of its group. */
    const double seconds_each = part->timed > 0    ? part->time * 1e-9 / part->timed
                                : group->timed > 0 ? group->seconds / group->timed
                                                   : group->counts.seconds;
    const double size_each = round(part->size / part->count);
    const bool is_kernel = key->kind == RL_ACTIVITY_KERNEL;
    return (RlTraceEntry){
        .kind = key->kind,
        .name = key->name,
        .count = part->count,
        .seconds = round(seconds_each * part->count * 1e9) / 1e9,
        .stream = group->first->stream,
        .range = part->range,
        .critical = round(part->critical) / 1e9,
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

static guint hash_part(const void *data)
{
    const Part *part = data;
    return part->group->first->index + 31 * g_direct_hash(part->range);
}

static gboolean same_part(const void *a, const void *b)
{
    const Part *first = a, *second = b;
    return first->group == second->group && first->range == second->range;
}

/* Gives Part, in the order of first appearance. `kept` holds RlItemSums. */
static GPtrArray *sum_parts(const RlTally *tally, const GArray *groups, const GArray *kept, GStringChunk *texts)
{
    GPtrArray *parts = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) known = g_hash_table_new(hash_part, same_part);
    g_autofree const RlLaunchGroup **by_first = g_new(const RlLaunchGroup *, tally->rows->len);
    for (guint i = 0; i < groups->len; i++)
        by_first[g_array_index(groups, RlLaunchGroup, i).first->index] = &g_array_index(groups, RlLaunchGroup, i);
    for (guint i = 0; i < kept->len; i++) {
        const RlItemSums *sums = &g_array_index(kept, RlItemSums, i);
        const RlTallyRow *row = rl_item_row(tally->items, sums->item);
        const Part empty = {.group = by_first[row->group], .range = rl_item_range(tally->items, sums->item, texts)};
        Part *part = g_hash_table_lookup(known, &empty);
        if (!part) {
            g_ptr_array_add(parts, part = g_memdup2(&empty, sizeof empty));
            g_hash_table_add(known, part);
        }
        part->count += sums->count;
        part->timed += row->key.counted ? 0 : sums->count;
        part->time += sums->time;
        part->size += sums->size;
        part->critical += sums->critical;
    }
    return parts;
}

static const char *label_of(const RlTallyKey *key, GStringChunk *texts)
{
    g_autofree char *label = rl_kernel_label(key->name ? key->name : rl_activity_name(key->kind));
    return g_string_chunk_insert(texts, label);
}

RlTrace *rl_tally_trace(const RlTally *tally)
{
    RlTrace *trace = rl_trace_new();
    const RlTimelineTotals totals = rl_timeline_totals(tally->timeline, trace->texts);
    g_autoptr(GArray) kept = totals.kept;
    trace->recording = totals.recording;
    if (totals.largest_left_out)
        trace->recording.left_out_largest =
            label_of(&rl_item_row(tally->items, totals.largest_left_out)->key, trace->texts);
    trace->is_whole_run = true;
    g_autoptr(GArray) groups = rl_group_rows(tally->rows, tally->variants);
    g_autoptr(GPtrArray) parts = sum_parts(tally, groups, kept, trace->texts);
    for (guint i = 0; i < parts->len; i++) {
        const RlTraceEntry entry = entry_of(parts->pdata[i]);
        rl_trace_add(trace, &entry);
    }
    return trace;
}
