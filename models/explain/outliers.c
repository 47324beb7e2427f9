#include "models/explain/outliers.h"
#include "core/statistics.h"

#include <math.h>
#include <string.h>

#define LEAST_DEVIATION 0.05 /* from the median: healthy devices of one model differ by less */
#define DEVIATIONS 5         /* median absolute deviations: about 3.4 standard ones */
#define NOTABLE_SHARE 0.02
enum {
    FEWEST = 3, /* members: of two, neither can be called the outlier */
};

/* `values` has one for each member, NAN where it is unknown. */
static void find(GArray *outliers, const double *values, size_t count, const char *what, RlDimension dimension)
{
    g_autofree double *known = g_new(double, count);
    size_t known_count = 0;
    for (size_t i = 0; i < count; i++)
        if (!isnan(values[i]))
            known[known_count++] = values[i];
    if (known_count < FEWEST)
        return;
    double median = rl_median(known, known_count);
    for (size_t i = 0; i < known_count; i++)
        known[i] = fabs(known[i] - median);
    double limit = fmax(LEAST_DEVIATION * median, DEVIATIONS * rl_median(known, known_count));
    for (size_t i = 0; i < count && median > 0; i++) {
        RlOutlier outlier = {i, what, dimension, values[i], median};
        if (fabs(values[i] - median) > limit)
            g_array_append_val(outliers, outlier);
    }
}

static int by_distance(const void *left, const void *right)
{
    const RlOutlier *a = left, *b = right;
    double a_distance = fabs(a->value / a->median - 1), b_distance = fabs(b->value / b->median - 1);
    return (b_distance > a_distance) - (b_distance < a_distance);
}

bool rl_study_is_fleet(const RlStudy *study)
{
    const RlCase *members = study->devices;
    size_t count = study->device_count;
    for (size_t i = 0; i < count; i++)
        if (members[i].device->what_ifs || strcmp(members[i].device->name, members[0].device->name) != 0)
            return false;
    return count >= FEWEST;
}

GArray *rl_device_outliers(const RlStudy *study)
{
    const RlCase *members = study->devices;
    size_t count = study->device_count;
    GArray *outliers = g_array_new(FALSE, FALSE, sizeof(RlOutlier));
    g_autofree double *values = g_new(double, count);
    for (RlKey key = 0; key < RL_KEY_COUNT; key++) {
        RlDimension dimension = rl_keys[key].dimension;
        if (!rl_is_throughput(dimension) || rl_keys[key].cause == RL_CAUSE_HOST)
            continue;
        /* An inherited datasheet figure is no evidence about one card. */
        for (size_t i = 0; i < count; i++)
            values[i] = members[i].device->own[key] ? rl_device_value(members[i].device, key) : NAN;
        find(outliers, values, count, rl_keys[key].name, dimension);
    }
    g_array_sort(outliers, by_distance);
    return outliers;
}

bool rl_study_is_ranks(const RlStudy *study)
{
    if (study->workload_count < 2 || rl_study_count(study) != study->workload_count)
        return false;
    for (size_t i = 0; i < study->workload_count; i++)
        if (!study->cases[i].workload->profiled_on)
            return false;
    return true;
}

static void clear_merged(void *step)
{
    g_free(((RlMergedStep *)step)->seconds);
}

static guint add_merged(GArray *merged, const char *name, size_t count)
{
    RlMergedStep step = {.name = name, .seconds = g_new0(double, count)};
    g_array_append_val(merged, step);
    return merged->len - 1;
}

static int by_total(const void *left, const void *right)
{
    const RlMergedStep *a = left, *b = right;
    return (b->total > a->total) - (b->total < a->total);
}

GArray *rl_ranks_merge(const RlResult *ranks, size_t count)
{
    GArray *merged = g_array_new(FALSE, FALSE, sizeof(RlMergedStep));
    g_array_set_clear_func(merged, clear_merged);
    g_autoptr(GHashTable) places = g_hash_table_new(g_str_hash, g_str_equal);
    add_merged(merged, "total", count);
    for (size_t rank = 0; rank < count; rank++) {
        const RlWorkload *workload = ranks[rank].subject->workload;
        for (size_t i = 0; i < workload->step_count; i++) {
            const RlStep *step = &workload->steps[i];
            if (ranks[rank].steps[i].runs == 0)
                continue;
            guint place = GPOINTER_TO_UINT(g_hash_table_lookup(places, step->name));
            if (place == 0) {
                place = add_merged(merged, step->name, count);
                g_hash_table_insert(places, (char *)step->name, GUINT_TO_POINTER(place));
            }
            /* The study has one device, but each profile may have had a probe of its own. */
            bool is_measured = ranks[rank].step_measured[i] > 0 && !ranks[rank].subject->device->what_ifs;
            double seconds = is_measured ? ranks[rank].step_measured[i] : ranks[rank].steps[i].busy;
            RlMergedStep *sums[] = {&g_array_index(merged, RlMergedStep, 0),
                                    &g_array_index(merged, RlMergedStep, place)};
            for (size_t sum = 0; sum < G_N_ELEMENTS(sums); sum++) {
                sums[sum]->count += step->count * step->rounds * workload->repeat;
                sums[sum]->seconds[rank] += seconds;
                sums[sum]->total += seconds;
            }
        }
    }
    g_array_sort(merged, by_total); /* stable, so the total stays first */
    return merged;
}

GArray *rl_rank_outliers(const GArray *merged, size_t count)
{
    GArray *outliers = g_array_new(FALSE, FALSE, sizeof(RlOutlier));
    const RlMergedStep *steps = (const RlMergedStep *)merged->data;
    for (guint i = 0; i < merged->len && steps[i].total >= NOTABLE_SHARE * steps[0].total; i++)
        find(outliers, steps[i].seconds, count, steps[i].name, RL_SECONDS);
    g_array_sort(outliers, by_distance);
    return outliers;
}
