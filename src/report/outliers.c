#include "report/outliers.h"
#include "core/statistics.h"
#include "core/symbol.h"
#include "models/explain/outliers.h"

#include <math.h>

enum {
    MOST_NAMED = 5,
    MOST_ROWS = 12,
};

/* The members' names (const char *). */
static GPtrArray *rank_names(const RlResult *ranks, size_t count)
{
    GPtrArray *names = g_ptr_array_new();
    for (size_t i = 0; i < count; i++)
        g_ptr_array_add(names, (char *)ranks[i].subject->title);
    return names;
}

static GPtrArray *device_names(const RlStudy *study)
{
    GPtrArray *names = g_ptr_array_new();
    for (size_t i = 0; i < study->device_count; i++)
        g_ptr_array_add(names, study->devices[i].device->id);
    return names;
}

/* "a is an outlier", "a, b and 3 more are outliers" or "none is an outlier". The caller frees it. */
static char *name_outliers(const GArray *outliers, const GPtrArray *names)
{
    g_autofree bool *named = g_new0(bool, names->len);
    GString *text = g_string_new(NULL);
    size_t count = 0;
    for (guint i = 0; i < outliers->len; i++) {
        size_t member = g_array_index(outliers, RlOutlier, i).member;
        if (!named[member] && count++ < MOST_NAMED)
            g_string_append_printf(text, "%s%s", count > 1 ? ", " : "", (const char *)names->pdata[member]);
        named[member] = true;
    }
    if (count > MOST_NAMED)
        g_string_append_printf(text, " and %zu more", count - MOST_NAMED);
    g_string_append(text, count == 0 ? "none is an outlier" : count == 1 ? " is an outlier" : " are outliers");
    return g_string_free(text, FALSE);
}

static void add_name(RlTable *table, const char *name)
{
    g_autofree char *shortened = rl_kernel_label(name);
    rl_table_text(table, "%s", shortened);
    rl_table_full_text(table, name);
}

static void report_outliers(RlReport *report, const GArray *outliers, const GPtrArray *names, guint limit)
{
    RlTable *table = rl_report_table(report, "Outliers, the furthest from the median first");
    rl_table_columns(table, "outlier", "in", "its own", "median", "difference", NULL);
    for (guint i = 0; i < MIN(outliers->len, limit); i++) {
        const RlOutlier *outlier = &g_array_index(outliers, RlOutlier, i);
        double difference = outlier->value / outlier->median - 1;
        rl_table_text(table, "%s", (const char *)names->pdata[outlier->member]);
        add_name(table, outlier->what);
        rl_table_quantity(table, outlier->value, outlier->dimension);
        rl_table_quantity(table, outlier->median, outlier->dimension);
        rl_table_difference(table, difference);
    }
}

static void write_outliers(RlJson *json, const GArray *outliers, const GPtrArray *names)
{
    rl_json_array(json, "outliers");
    for (guint i = 0; i < outliers->len; i++) {
        const RlOutlier *outlier = &g_array_index(outliers, RlOutlier, i);
        rl_json_object(json, NULL);
        rl_json_text(json, "name", names->pdata[outlier->member]);
        rl_json_text(json, "in", outlier->what);
        rl_json_number(json, "value", outlier->value);
        rl_json_number(json, "median", outlier->median);
        rl_json_end(json);
    }
    rl_json_end(json);
}

/* Sorts `values`. */
static void add_min_median_max(RlTable *table, double *values, size_t count, RlDimension dimension)
{
    for (int half = 0; half <= 2; half++)
        rl_table_quantity(table, rl_percentile(values, count, half / 2.0), dimension);
}

static void report_warm_ups(RlReport *report, const RlResult *ranks, size_t count)
{
    double least = INFINITY, most = 0;
    for (size_t i = 0; i < count; i++) {
        const RlRecording *recording = &ranks[i].subject->workload->recording;
        least = fmin(least, recording->warm_up > 0 ? recording->left_out : 0);
        most = fmax(most, recording->warm_up > 0 ? recording->left_out : 0);
    }
    if (most > 0)
        rl_report_say(report, RL_TONE_PLAIN,
                      "Each leaves out its own warm-up, with from %s to %s of GPU work. To compare the same part of "
                      "each, profile with --range or --after.",
                      rl_format(least, RL_SECONDS).text, rl_format(most, RL_SECONDS).text);
}

void rl_report_ranks(RlReport *report, const RlResult *ranks, size_t count)
{
    g_autoptr(GPtrArray) names = rank_names(ranks, count);
    g_autoptr(GArray) merged = rl_ranks_merge(ranks, count);
    g_autoptr(GArray) outliers = rl_rank_outliers(merged, count);
    g_autofree char *verdict = name_outliers(outliers, names);
    RlMergedStep *steps = (RlMergedStep *)merged->data;
    size_t slowest = 0;
    for (size_t i = 1; i < count; i++)
        slowest = steps[0].seconds[i] > steps[0].seconds[slowest] ? i : slowest;
    rl_report_say(report, RL_TONE_STRONG, "The %zu profiles take %s in all on %s, and the longest is %s with %s; %s.",
                  count, rl_format(steps[0].total, RL_SECONDS).text, ranks->subject->device_name,
                  ranks[slowest].subject->title, rl_format(steps[0].seconds[slowest], RL_SECONDS).text, verdict);
    report_warm_ups(report, ranks, count);
    RlTable *table = rl_report_table(
        report, "Time by step, summed over the profiles, with the minimum, median and maximum of one profile");
    rl_table_columns(table, "step", "runs", "time", "share", "min", "median", "max", NULL);
    for (guint i = 0; i < MIN(merged->len, MOST_ROWS + 1); i++) {
        add_name(table, steps[i].name);
        rl_table_count(table, steps[i].count);
        rl_table_quantity(table, steps[i].total, RL_SECONDS);
        rl_table_percent(table, steps[i].total / steps[0].total);
        add_min_median_max(table, steps[i].seconds, count, RL_SECONDS);
        rl_table_tone(table, i == 0 ? RL_TONE_STRONG : RL_TONE_PLAIN);
    }
    report_outliers(report, outliers, names, 2 * MOST_ROWS);
}

void rl_json_ranks(RlJson *json, const RlResult *ranks, size_t count)
{
    g_autoptr(GPtrArray) names = rank_names(ranks, count);
    g_autoptr(GArray) merged = rl_ranks_merge(ranks, count);
    g_autoptr(GArray) outliers = rl_rank_outliers(merged, count);
    rl_json_array(json, "merged");
    for (guint i = 0; i < merged->len; i++) {
        const RlMergedStep *step = &g_array_index(merged, RlMergedStep, i);
        rl_json_object(json, NULL);
        rl_json_text(json, "name", step->name);
        rl_json_number(json, "count", step->count);
        rl_json_number(json, "seconds", step->total);
        rl_json_array(json, "each");
        for (size_t rank = 0; rank < count; rank++)
            rl_json_number(json, NULL, step->seconds[rank]);
        rl_json_end(json);
        rl_json_end(json);
    }
    rl_json_end(json);
    write_outliers(json, outliers, names);
}

static void report_roofs(RlReport *report, const RlStudy *study)
{
    static const RlKey keys[] = {RL_KEY_FP64,      RL_KEY_FP32,       RL_KEY_TENSOR_FP16, RL_KEY_L2_READ,
                                 RL_KEY_DRAM_READ, RL_KEY_DRAM_TRIAD, RL_KEY_LINK_UPLOAD, RL_KEY_LINK_DOWNLOAD};
    RlTable *table = rl_report_table(report, NULL);
    rl_table_columns(table, "figure", "devices", "min", "median", "max", NULL);
    g_autofree double *values = g_new(double, study->device_count);
    for (size_t row = 0; row < G_N_ELEMENTS(keys); row++) {
        size_t count = 0;
        for (size_t i = 0; i < study->device_count; i++)
            if (study->devices[i].device->own[keys[row]])
                values[count++] = rl_device_value(study->devices[i].device, keys[row]);
        if (count == 0)
            continue;
        rl_table_text(table, "%s", rl_keys[keys[row]].name);
        rl_table_count(table, (double)count);
        add_min_median_max(table, values, count, rl_keys[keys[row]].dimension);
    }
}

static void build_fleet_page(RlReport *report, const void *subject)
{
    const RlStudy *study = subject;
    g_autoptr(GPtrArray) names = device_names(study);
    g_autoptr(GArray) outliers = rl_device_outliers(study);
    g_autofree char *verdict = name_outliers(outliers, names);
    rl_report_say(report, RL_TONE_STRONG, "Of %zu profiles of %s, %s.", study->device_count,
                  study->devices[0].device->name, verdict);
    report_outliers(report, outliers, names, 2 * MOST_ROWS);
    report_roofs(report, study);
}

static void build_fleet_records(RlReport *report, const void *subject)
{
    g_autoptr(GPtrArray) names = device_names(subject);
    g_autoptr(GArray) outliers = rl_device_outliers(subject);
    report_outliers(report, outliers, names, G_MAXUINT);
}

void rl_report_fleet(RlReport *report, const RlStudy *study)
{
    rl_report_section(report, (RlSection){build_fleet_page, .records = build_fleet_records}, study, sizeof *study);
}

void rl_json_fleet(RlJson *json, const RlStudy *study)
{
    g_autoptr(GPtrArray) names = device_names(study);
    g_autoptr(GArray) outliers = rl_device_outliers(study);
    write_outliers(json, outliers, names);
}
