#include "profile/groups.h"

#include <math.h>

/* Between launches that do the same work, this much time comes and goes with the state of the caches. */
static const double jitter = 5e-6;
static const double same_arguments_ratio = 1.3;
/* Launches with other arguments pass for the counted one only if they take as long, and long enough to tell. */
static const double other_arguments_ratio = 1.05, telling_duration = 1e-5;

/* A variant that was counted. */
typedef struct {
    const RlTallyRow *row;
    RlCounts counts;
    double seconds; /* of its timed launches that are nearest to the counted one; else of that one */
    bool complete, is_timed;
} Reference;

/* Where a row belongs. */
typedef struct {
    const Reference *reference; /* or NULL */
    bool estimated;
} Match;

static bool look_up(const char *metric, double *value, void *counters)
{
    const double *found = g_hash_table_lookup(((RlVariantCounters *)counters)->values, metric);
    if (found)
        *value = *found;
    return found;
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
    return memcmp(&a->likeness, &b->likeness, offsetof(RlLikeness, registers)) == 0;
}

static bool same_variant(const RlTallyRow *a, const RlTallyRow *b)
{
    return a->likeness.variant && a->likeness.variant == b->likeness.variant &&
           a->likeness.process == b->likeness.process;
}

/* The launches with the counted one's arguments are taken to be like it, unless the counters' own clock disagrees. */
static void time_reference(Reference *reference, const GPtrArray *rows)
{
    const double counted = reference->counts.seconds;
    const RlTallyRow *usual = NULL, *nearest = NULL;
    for (guint i = 0; i < rows->len; i++) {
        const RlTallyRow *row = rows->pdata[i];
        if (row->likeness.counted || !same_variant(row, reference->row))
            continue;
        if (!usual || row->count > usual->count)
            usual = row;
        if (!nearest || ratio(mean_seconds(row), counted, jitter) < ratio(mean_seconds(nearest), counted, jitter))
            nearest = row;
    }
    const double cold_caches = 1.6;
    if (usual && counted > 0 && ratio(mean_seconds(usual), counted, jitter) > cold_caches)
        usual = ratio(mean_seconds(nearest), counted, jitter) > cold_caches ? NULL : nearest;
    reference->is_timed = usual;
    reference->seconds = usual ? mean_seconds(usual) : counted;
}

static GArray *find_references(const RlTally *tally, const GPtrArray *rows)
{
    GArray *references = g_array_new(false, false, sizeof(Reference));
    for (guint i = 0; i < rows->len; i++) {
        const RlTallyRow *row = rows->pdata[i];
        const RlLikeness *likeness = &row->likeness;
        RlVariantCounters *counters =
            likeness->counted ? rl_tally_counters(tally, likeness->process, likeness->variant, false) : NULL;
        if (!counters)
            continue;
        Reference reference = {.row = row, .counts = rl_counts_read(look_up, counters), .complete = counters->complete};
        reference.counts.uncounted |= !counters->complete;
        time_reference(&reference, rows);
        g_array_append_val(references, reference);
    }
    return references;
}

/* Lower is better: all of the counters, then the same arguments, then the same shape, then the nearest time. */
static double misfit(const Reference *reference, const RlTallyRow *row)
{
    const double distance = row->likeness.counted ? 0 : log(ratio(reference->seconds, mean_seconds(row), jitter));
    return 400 * !reference->complete + 100 * !same_variant(reference->row, row) +
           200 * !same_shape(reference->row, row) + distance;
}

static Match match_row(const GArray *references, const RlTallyRow *row)
{
    const Reference *best = NULL;
    for (guint i = 0; i < references->len; i++) {
        const Reference *reference = &g_array_index(references, Reference, i);
        if (!best || misfit(reference, row) < misfit(best, row))
            best = reference;
    }
    if (!best)
        return (Match){0};
    const double seconds = mean_seconds(row);
    if (same_variant(best->row, row))
        return (Match){best, !row->likeness.counted && ratio(best->seconds, seconds, jitter) > same_arguments_ratio};
    /* A replay, with its cold caches, is a looser guide than a timed launch. */
    const double tolerance = best->is_timed ? other_arguments_ratio : other_arguments_ratio * 1.1;
    return (Match){best, !same_shape(best->row, row) || seconds < telling_duration ||
                             ratio(best->seconds, seconds, jitter) > tolerance};
}

static bool same_work(const RlCounts *a, const RlCounts *b)
{
    for (int pipe = 0; pipe < RL_PIPE_COUNT; pipe++)
        if (ratio(a->by_pipe[pipe], b->by_pipe[pipe], 1) > 1.01)
            return false;
    return a->uncounted == b->uncounted && ratio(a->l1, b->l1, 1e3) < 1.01 && ratio(a->l2, b->l2, 1e4) < 1.05 &&
           ratio(a->read + a->written, b->read + b->written, 1e6) < 1.2;
}

/* The work follows the number of threads where that explains the time, and otherwise the time. */
static RlCounts estimate(const Reference *reference, const RlTallyRow *row)
{
    const double seconds = mean_seconds(row);
    double scale = row->size / row->count / fmax(reference->row->size / reference->row->count, 1);
    const double expected = reference->seconds * scale;
    const double tolerance = scale == 1 ? same_arguments_ratio : 2;
    if (seconds > 0 && reference->seconds > 0 && ratio(expected, seconds, jitter) > tolerance)
        scale = seconds / reference->seconds;
    RlCounts counts = reference->counts;
    double *const totals[] = {&counts.read, &counts.written, &counts.l1, &counts.l2, &counts.shared};
    for (size_t i = 0; i < G_N_ELEMENTS(totals); i++)
        *totals[i] = round(*totals[i] * scale);
    for (int pipe = 0; pipe < RL_PIPE_COUNT; pipe++)
        counts.by_pipe[pipe] = round(counts.by_pipe[pipe] * scale);
    counts.seconds *= scale;
    return counts;
}

static bool belongs(const RlLaunchGroup *group, const RlLaunchGroup *newcomer)
{
    if (group->estimated != newcomer->estimated)
        return false;
    if (!group->estimated && (group->counts.has_bytes || group->counts.has_flops))
        return same_work(&group->counts, &newcomer->counts);
    return !group->timed || !newcomer->timed ||
           ratio(group->seconds / group->timed, newcomer->seconds / newcomer->timed, jitter) <= same_arguments_ratio;
}

static RlLaunchGroup group_of_row(const RlTallyRow *row)
{
    return (RlLaunchGroup){.first = row,
                           .count = row->count,
                           .timed = row->likeness.counted ? 0 : row->count,
                           .seconds = row->seconds,
                           .size = row->size,
                           .counts = {.uncounted = true}};
}

/* Adds a row to one of the groups from `start` on, which all have its shape, or else makes a new one. */
static void place_row(GArray *groups, guint start, const RlTallyRow *row, Match match)
{
    RlLaunchGroup newcomer = group_of_row(row);
    newcomer.estimated = match.estimated;
    if (match.reference)
        newcomer.counts = match.estimated ? estimate(match.reference, row) : match.reference->counts;
    for (guint i = start; i < groups->len; i++) {
        RlLaunchGroup *group = &g_array_index(groups, RlLaunchGroup, i);
        if (!belongs(group, &newcomer))
            continue;
        if (newcomer.count > group->count)
            group->counts = newcomer.counts;
        group->count += newcomer.count;
        group->timed += newcomer.timed;
        group->seconds += newcomer.seconds;
        group->size += newcomer.size;
        return;
    }
    g_array_append_val(groups, newcomer);
}

static int by_shape(const void *a, const void *b)
{
    return memcmp(*(const RlTallyRow *const *)a, *(const RlTallyRow *const *)b, offsetof(RlLikeness, registers));
}

static void add_kernel(GArray *groups, const RlTally *tally, GPtrArray *rows)
{
    g_ptr_array_sort(rows, by_shape);
    g_autoptr(GArray) references = find_references(tally, rows);
    for (guint i = 0, start = 0; i < rows->len; i++) {
        if (i == 0 || !same_shape(rows->pdata[i - 1], rows->pdata[i]))
            start = groups->len;
        place_row(groups, start, rows->pdata[i], match_row(references, rows->pdata[i]));
    }
}

static int by_appearance(const void *a, const void *b)
{
    return (int)((const RlLaunchGroup *)a)->first->place - (int)((const RlLaunchGroup *)b)->first->place;
}

GArray *rl_tally_groups(const RlTally *tally)
{
    GArray *groups = g_array_new(false, false, sizeof(RlLaunchGroup));
    g_autoptr(GHashTable) kernels = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
    for (guint i = 0; i < tally->rows->len; i++) {
        RlTallyRow *row = tally->rows->pdata[i];
        char *name = (char *)row->likeness.name;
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
    for (void *rows; g_hash_table_iter_next(&each, NULL, &rows);)
        add_kernel(groups, tally, rows);
    g_array_sort(groups, by_appearance);
    return groups;
}
