#include "trace/groups.h"

#include <math.h>

/* Launches that do the same work vary by this many seconds, with the state of the caches. */
static const double jitter = 5e-6;
/* Launches with the same arguments do the same work unless their durations differ by more than this factor. */
static const double same_arguments_ratio = 1.3;
/* With other arguments, the durations must agree this closely, and be long enough for that to mean something. */
static const double other_arguments_ratio = 1.05, shortest_comparable = 1e-5;

/* A variant that was counted. */
typedef struct {
    const RlTallyRow *row;
    RlCounts counts;
    double seconds; /* of its timed launches that are nearest to the counted one; else of that one */
    bool final, is_timed;
} Reference;

/* The counted variant whose counts a row takes. */
typedef struct {
    const Reference *reference; /* or NULL */
    bool estimated;
} Match;

G_STATIC_ASSERT(sizeof(RlTallyKey) == 56);

guint rl_tally_key_hash(const void *key)
{
    uint64_t words[sizeof(RlTallyKey) / sizeof(uint64_t)], hash = 0;
    memcpy(words, key, sizeof words);
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++)
        hash = (hash + (hash >> 32) + words[i]) * 0x9e3779b97f4a7c15U;
    return (guint)(hash >> 32);
}

gboolean rl_tally_key_equal(const void *a, const void *b)
{
    return memcmp(a, b, sizeof(RlTallyKey)) == 0;
}

static double mean_seconds(const RlTallyRow *row)
{
    return row->seconds / row->count;
}

/* At least 1. */
static double ratio(double a, double b, double padding)
{
    return (fmax(a, b) + padding) / (fmin(a, b) + padding);
}

static bool same_shape(const RlTallyRow *a, const RlTallyRow *b)
{
    return memcmp(&a->key.shape, &b->key.shape, sizeof a->key.shape) == 0;
}

static bool same_variant(const RlTallyRow *a, const RlTallyRow *b)
{
    return a->key.variant && a->key.variant == b->key.variant;
}

/* Takes the usual duration of the variant's timed launches, unless it is far from the duration under the counters. */
static void time_reference(Reference *reference, const GPtrArray *rows)
{
    const double counted = reference->counts.seconds;
    const RlTallyRow *usual = NULL, *nearest = NULL;
    for (guint i = 0; i < rows->len; i++) {
        const RlTallyRow *row = rows->pdata[i];
        if (row->key.counted || !same_variant(row, reference->row))
            continue;
        if (!usual || row->count > usual->count)
            usual = row;
        if (!nearest || ratio(mean_seconds(row), counted, jitter) < ratio(mean_seconds(nearest), counted, jitter))
            nearest = row;
    }
    const double cold_cache_slowdown = 1.6;
    if (usual && counted > 0 && ratio(mean_seconds(usual), counted, jitter) > cold_cache_slowdown)
        usual = ratio(mean_seconds(nearest), counted, jitter) > cold_cache_slowdown ? NULL : nearest;
    reference->is_timed = usual;
    reference->seconds = usual ? mean_seconds(usual) : counted;
}

/* A simulated variant has no counted launch, so its first row stands for it. */
static bool is_reference(const RlTallyRow *row, const RlVariantCounts *variant, const GArray *references)
{
    for (guint i = 0; variant->counts.is_simulated && i < references->len; i++)
        if (same_variant(g_array_index(references, Reference, i).row, row))
            return false;
    return row->key.counted || variant->counts.is_simulated;
}

static GArray *find_references(GHashTable *variants, const GPtrArray *rows)
{
    GArray *references = g_array_new(false, false, sizeof(Reference));
    for (guint i = 0; i < rows->len; i++) {
        const RlTallyRow *row = rows->pdata[i];
        const RlVariantCounts *variant = g_hash_table_lookup(variants, GSIZE_TO_POINTER(row->key.variant));
        if (!variant || !is_reference(row, variant, references))
            continue;
        Reference reference = {.row = row, .counts = variant->counts, .final = variant->final};
        reference.counts.misses_work |= !variant->final;
        time_reference(&reference, rows);
        g_array_append_val(references, reference);
    }
    return references;
}

/* Lower is better. Final counts matter most, then the same shape, the same arguments and the nearest duration. */
static double mismatch(const Reference *reference, const RlTallyRow *row)
{
    const double distance = row->key.counted ? 0 : log(ratio(reference->seconds, mean_seconds(row), jitter));
    return 400 * !reference->final + 100 * !same_variant(reference->row, row) + 200 * !same_shape(reference->row, row) +
           distance;
}

static Match match_row(const GArray *references, const RlTallyRow *row)
{
    const Reference *best = NULL;
    for (guint i = 0; i < references->len; i++) {
        const Reference *reference = &g_array_index(references, Reference, i);
        if (!best || mismatch(reference, row) < mismatch(best, row))
            best = reference;
    }
    if (!best)
        return (Match){0};
    const double seconds = mean_seconds(row);
    if (same_variant(best->row, row))
        return (Match){best, !row->key.counted && !best->counts.is_fixed &&
                                 ratio(best->seconds, seconds, jitter) > same_arguments_ratio};
    /* A replay finds the caches cold, so its duration is less comparable than a timed launch's. */
    const double tolerance = best->is_timed ? other_arguments_ratio : other_arguments_ratio * 1.1;
    return (Match){best, !same_shape(best->row, row) || seconds < shortest_comparable ||
                             ratio(best->seconds, seconds, jitter) > tolerance};
}

static double dram_bytes(const RlCounts *counts)
{
    return counts->totals[RL_TOTAL_DRAM_READ] + counts->totals[RL_TOTAL_DRAM_WRITTEN];
}

static bool same_work(const RlCounts *a, const RlCounts *b)
{
    for (int pipe = 0; pipe < RL_PIPE_COUNT; pipe++)
        if (ratio(a->totals[pipe], b->totals[pipe], 1) > 1.01)
            return false;
    return rl_counts_are_complete(a) == rl_counts_are_complete(b) && a->is_rough == b->is_rough &&
           ratio(a->totals[RL_TOTAL_L1], b->totals[RL_TOTAL_L1], 1e3) < 1.01 &&
           ratio(a->totals[RL_TOTAL_L2], b->totals[RL_TOTAL_L2], 1e4) < 1.05 &&
           ratio(dram_bytes(a), dram_bytes(b), 1e6) < 1.2;
}

/* Scales the counts by the number of threads if that explains the duration, and otherwise by the duration. */
static RlCounts estimate(const Reference *reference, const RlTallyRow *row)
{
    const double seconds = mean_seconds(row);
    double scale = row->size / row->count / fmax(reference->row->size / reference->row->count, 1);
    const double expected = reference->seconds * scale;
    const double tolerance = scale == 1 ? same_arguments_ratio : 2;
    if (seconds > 0 && reference->seconds > 0 && ratio(expected, seconds, jitter) > tolerance)
        scale = seconds / reference->seconds;
    return rl_counts_scale(&reference->counts, scale);
}

/* Within their errors, or nearly. */
static bool same_sampled_work(const RlCounts *a, const RlCounts *b)
{
    const double nearly = 1.03, largest = 1.25;
    return rl_counts_are_complete(a) == rl_counts_are_complete(b) && a->is_rough == b->is_rough &&
           ratio(rl_counts_flops(a, 0), rl_counts_flops(b, 0), 1) <
               fmin(nearly + a->flops_error + b->flops_error, largest) &&
           ratio(dram_bytes(a), dram_bytes(b), 1e6) < fmin(nearly + a->bytes_error + b->bytes_error, largest);
}

static bool belongs(const RlLaunchGroup *group, const RlLaunchGroup *added)
{
    if (group->estimated != added->estimated || group->counts.sampled != added->counts.sampled)
        return false;
    if (group->counts.sampled)
        return same_sampled_work(&group->counts, &added->counts);
    if (!group->estimated && (rl_counts_have_bytes(&group->counts) || rl_counts_have_flops(&group->counts)))
        return same_work(&group->counts, &added->counts);
    return !group->timed || !added->timed ||
           ratio(group->seconds / group->timed, added->seconds / added->timed, jitter) <= same_arguments_ratio;
}

static RlLaunchGroup group_of_row(const RlTallyRow *row)
{
    return (RlLaunchGroup){.first = row,
                           .count = row->count,
                           .timed = row->key.counted ? 0 : row->count,
                           .seconds = row->seconds,
                           .size = row->size};
}

/* Moves sampled counts `share` of the way to `other`, so that the launches of both keep their sum. */
static void blend(RlCounts *counts, const RlCounts *other, double share)
{
    for (int total = 0; total < RL_TOTAL_COUNT; total++) {
        counts->totals[total] = round(counts->totals[total] + share * (other->totals[total] - counts->totals[total]));
        counts->known[total] |= other->known[total];
    }
    counts->flops_error = share > 0.5 ? other->flops_error : counts->flops_error;
    counts->bytes_error = share > 0.5 ? other->bytes_error : counts->bytes_error;
}

/* Adds a row to one of the groups from `start` on, which all have its shape, or else makes a new one. */
static void add_row(GArray *groups, guint start, RlTallyRow *row, Match match)
{
    RlLaunchGroup added = group_of_row(row);
    added.estimated = match.estimated;
    if (match.reference)
        added.counts = match.estimated ? estimate(match.reference, row) : match.reference->counts;
    for (guint i = start; i < groups->len; i++) {
        RlLaunchGroup *group = &g_array_index(groups, RlLaunchGroup, i);
        if (!belongs(group, &added))
            continue;
        if (added.counts.sampled)
            blend(&group->counts, &added.counts, added.count / (added.count + group->count));
        else if (added.count > group->count)
            group->counts = added.counts;
        row->group = group->first->index;
        group->count += added.count;
        group->timed += added.timed;
        group->seconds += added.seconds;
        group->size += added.size;
        return;
    }
    g_array_append_val(groups, added);
}

static int by_shape(const void *a, const void *b)
{
    const RlTallyRow *first = *(const RlTallyRow *const *)a, *second = *(const RlTallyRow *const *)b;
    return memcmp(&first->key.shape, &second->key.shape, sizeof first->key.shape);
}

static void add_kernel(GArray *groups, GHashTable *variants, GPtrArray *rows)
{
    g_ptr_array_sort(rows, by_shape);
    g_autoptr(GArray) references = find_references(variants, rows);
    for (guint i = 0, start = 0; i < rows->len; i++) {
        if (i == 0 || !same_shape(rows->pdata[i - 1], rows->pdata[i]))
            start = groups->len;
        RlTallyRow *row = rows->pdata[i];
        const RlVariantCounts *own = g_hash_table_lookup(variants, GSIZE_TO_POINTER(row->key.variant));
        if (own && own->counts.sampled)
            add_row(groups, start, row, (Match){.reference = &(Reference){.counts = own->counts}});
        else
            add_row(groups, start, row, match_row(references, row));
    }
}

static int by_appearance(const void *a, const void *b)
{
    return (int)((const RlLaunchGroup *)a)->first->index - (int)((const RlLaunchGroup *)b)->first->index;
}

GArray *rl_group_rows(const GPtrArray *rows, GHashTable *variants)
{
    GArray *groups = g_array_new(false, false, sizeof(RlLaunchGroup));
    g_autoptr(GHashTable) kernels = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
    for (guint i = 0; i < rows->len; i++) {
        RlTallyRow *row = rows->pdata[i];
        char *name = (char *)row->key.name;
        row->group = row->index;
        if (!name) {
            const RlLaunchGroup group = group_of_row(row);
            g_array_append_val(groups, group);
            continue;
        }
        if (!g_hash_table_contains(kernels, name))
            g_hash_table_insert(kernels, name, g_ptr_array_new());
        g_ptr_array_add(g_hash_table_lookup(kernels, name), row);
    }
    GHashTableIter each;
    g_hash_table_iter_init(&each, kernels);
    for (void *of_kernel; g_hash_table_iter_next(&each, NULL, &of_kernel);)
        add_kernel(groups, variants, of_kernel);
    g_array_sort(groups, by_appearance);
    return groups;
}
