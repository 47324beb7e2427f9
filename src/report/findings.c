#include "report/findings.h"
#include "models/explain/words.h"
#include "report/energy.h"
#include "report/fit.h"
#include "workload/network.h"

#include <math.h>
#include <string.h>

enum {
    MOST_NOTES = 6
};

char *rl_workload_heading(const RlWorkload *workload)
{
    static const char *const timings[] = {
        [RL_TIMING_WALL] = "wall-clock time of one pass, after warm-up",
        [RL_TIMING_LOOP] = "time per pass in a loop",
        [RL_TIMING_DEVICE] = "device time, as a profiler shows it",
        [RL_TIMING_FIRST] = "the first pass, including set-up",
        [RL_TIMING_GRAPH] = "time per pass in a graph of launches",
    };
    if (workload->repeat > 1)
        return g_strdup_printf("%s (%s, times %.0f passes)", workload->name, timings[workload->timing],
                               workload->repeat);
    return g_strdup_printf("%s (%s)", workload->name, timings[workload->timing]);
}

RlText rl_format_range(double low, double high, RlDimension dimension)
{
    RlText from = rl_format(low, dimension), to = rl_format(high, dimension), range;
    char *unit = from.text + strcspn(from.text, " ");
    if (strcmp(unit, to.text + strcspn(to.text, " ")) == 0)
        *unit = 0;
    g_snprintf(range.text, sizeof range.text, "%.20s to %.20s", from.text, to.text);
    return range;
}

void rl_table_range(RlTable *table, const RlResult *result)
{
    const RlPrediction *prediction = &result->prediction;
    if (rl_result_fit(result) == RL_FIT_CANNOT_RUN || rl_result_has_recorded_time(result)) {
        rl_table_blank(table);
        return;
    }
    rl_table_number(table, prediction->high, RL_SECONDS, "%s",
                    rl_format_range(prediction->low, prediction->high, RL_SECONDS).text);
}

void rl_table_verdict(RlTable *table, const RlResult *result)
{
    const bool is_circular = result->verdict == RL_VERDICT_AS_EXPECTED && rl_result_has_recorded_time(result);
    rl_table_text(table, "%s", is_circular ? "recorded" : rl_verdict_names[result->verdict]);
}

void rl_table_passes(RlTable *table, const RlResult *result, double seconds)
{
    const RlWorkload *workload = result->subject->workload;
    const RlMeasured *typed = result->subject->measured;
    bool is_stream = (workload->timing == RL_TIMING_LOOP && workload->repeat == 1) || rl_workload_network(workload);
    bool is_wanted = typed ? typed->dimension == RL_HERTZ : is_stream;
    rl_table_quantity(table, is_wanted ? rl_result_items(result) / seconds : NAN, RL_NUMBER);
}

const char *rl_common_bound(const RlResult *results, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (results[i].prediction.bound != results[0].prediction.bound ||
            !rl_result_bound_name(&results[i], results[0].prediction.bound))
            return NULL;
    return rl_bound_words(results[0].prediction.bound);
}

const char *rl_result_heading(const RlResult *results, size_t count, size_t index)
{
    const RlCase *subject = results[index].subject;
    return subject->device_name == results[(index + 1) % count].subject->device_name ? subject->label
                                                                                     : subject->device_name;
}

RlTable *rl_report_bound_table(RlReport *report, const char *title, const RlResult *results, size_t count)
{
    const char *bound = rl_common_bound(results, count) ? rl_bound_label(results->prediction.bound) : NULL;
    g_autofree char *full =
        !bound ? g_strdup(title)
               : g_strdup_printf("%s%s by %s", title ? title : "", title ? ", limited" : "Limited", bound);
    return rl_report_table(report, full);
}

void rl_report_times(RlReport *report, const char *title, const RlResult *results, size_t count,
                     const RlResult *baseline)
{
    const char *bound = rl_common_bound(results, count);
    /* Different workloads have different roofs, so the slower one may be nearer to its own. */
    bool with_roof = results[0].subject->workload != results[count - 1].subject->workload;
    RlTable *table = rl_report_bound_table(report, title, results, count);
    rl_table_columns(table, "", "predicted", "likely range", "per second", "ratio", "measured", "verdict", "of roof",
                     RL_ENERGY_COLUMNS, "limited by", NULL);
    for (const RlResult *result = results; result < results + count; result++) {
        const RlPrediction *prediction = &result->prediction;
        rl_table_text(table, "%s", result->subject->label);
        rl_table_link(table, result->subject);
        rl_table_predicted(table, result);
        rl_table_range(table, result);
        rl_table_passes(table, result, rl_runnable_seconds(result));
        rl_table_factor(table, baseline ? rl_runnable_seconds(result) / baseline->prediction.seconds : NAN);
        rl_table_known(table, result->measured, RL_SECONDS);
        rl_table_verdict(table, result);
        rl_table_percent(table,
                         with_roof ? prediction->floor / (result->measured > 0 ? result->measured : prediction->seconds)
                                   : NAN);
        rl_table_energy(table, result);
        rl_table_text(table, "%s", bound || !rl_common_bound(result, 1) ? "" : rl_bound_label(prediction->bound));
    }
}

/* A remark that several results share: with the same text, or with the same name along one device's sweep. */
typedef struct {
    const RlFinding *remark;
    const RlCase *first, *last;
    size_t cases, verbatim;
} SharedRemark;

static void add_remark(GArray *shared, const RlFinding *remark, const RlCase *subject)
{
    for (guint i = 0; i < shared->len; i++) {
        SharedRemark *earlier = &g_array_index(shared, SharedRemark, i);
        bool verbatim = strcmp(earlier->remark->text, remark->text) == 0;
        bool may_vary = subject->variant && !remark->names_choice;
        if (verbatim || (may_vary && earlier->first->device_name == subject->device_name &&
                         strcmp(earlier->remark->name, remark->name) == 0)) {
            earlier->last = subject;
            earlier->cases++;
            earlier->verbatim += verbatim;
            return;
        }
    }
    SharedRemark first = {remark, subject, subject, 1, 1};
    g_array_append_val(shared, first);
}

static char *shared_text(const SharedRemark *shared, size_t count)
{
    const char *text = shared->remark->text, *first = shared->first->label, *last = shared->last->label;
    if (shared->verbatim == count)
        return g_strdup(text);
    if (shared->cases == 1)
        return g_strdup_printf("%s: %s", first, text);
    if (shared->last->variant && shared->first->device_name == shared->last->device_name)
        last = shared->last->variant;
    if (shared->cases == 2)
        return g_strdup_printf("%s: %s (also %s)", first, text, last);
    return g_strdup_printf("%s: %s (also %zu more, up to %s)", first, text, shared->cases - 1, last);
}

bool rl_report_zero_time(RlReport *report, const RlResult *results, size_t count)
{
    for (const RlResult *result = results; result < results + count; result++) {
        if (result->prediction.seconds > 0)
            continue;
        rl_report_say(report, RL_TONE_STRONG, "%s does no work that timing=%s measures; try timing=wall.",
                      result->subject->title, rl_timing_names[result->subject->workload->timing]);
        return true;
    }
    return false;
}

bool rl_report_same_times(RlReport *report, const RlResult *results, size_t count)
{
    g_autoptr(GPtrArray) warnings = rl_same_time_warnings(results, count);
    for (guint i = 0; i < MIN(warnings->len, MOST_NOTES); i++)
        rl_report_say(report, RL_TONE_WARNING, "Warning: %s.", (const char *)warnings->pdata[i]);
    return warnings->len > 0;
}

void rl_report_remarks(RlReport *report, const RlResult *results, size_t count)
{
    g_autoptr(GPtrArray) owners = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    g_autoptr(GArray) shared = g_array_new(FALSE, FALSE, sizeof(SharedRemark));
    for (size_t i = 0; i < count; i++) {
        GArray *remarks = rl_remarks(&results[i]);
        g_ptr_array_add(owners, remarks);
        /* The first remark of a result that is too large is the one with which the report began. */
        for (guint remark = rl_result_is_too_large(&results[i]); remark < remarks->len; remark++)
            add_remark(shared, &g_array_index(remarks, RlFinding, remark), results[i].subject);
    }
    for (int warnings = 1; warnings >= 0; warnings--) {
        int shown = 0;
        for (guint i = 0; i < shared->len && shown < MOST_NOTES; i++) {
            if (g_array_index(shared, SharedRemark, i).remark->is_warning != warnings)
                continue;
            g_autofree char *text = shared_text(&g_array_index(shared, SharedRemark, i), count);
            if (shown++ == 0)
                rl_report_say(report, warnings ? RL_TONE_WARNING : RL_TONE_PLAIN, warnings ? "Warning:" : "Note:");
            rl_report_item(report, "%s", text);
        }
    }
}

/* NULL if that change is not among the advice. */
static const RlFinding *find_change(const GArray *advice, const RlFinding *change)
{
    for (guint i = 0; i < advice->len; i++)
        if (strcmp(g_array_index(advice, RlFinding, i).name, change->name) == 0 &&
            g_strcmp0(g_array_index(advice, RlFinding, i).step, change->step) == 0)
            return &g_array_index(advice, RlFinding, i);
    return NULL;
}

static void add_gain(RlTable *table, const RlFinding *change)
{
    if (change && change->is_upper_bound)
        rl_table_number(table, change->gain, RL_NUMBER, "up to %sx", rl_format_factor(change->gain).text);
    else
        rl_table_factor(table, change ? change->gain : NAN);
}

void rl_report_advice(RlReport *report, const RlResult *results, size_t count, size_t limit)
{
    g_autoptr(GPtrArray) advice = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    RlTable *table = rl_report_table(report, "What would make it faster, and by how much");
    rl_table_column(table, "");
    size_t slowest = 0;
    for (size_t i = 0; i < count; i++) {
        g_ptr_array_add(advice, rl_advice(&results[i]));
        rl_table_column(table, count == 1 ? "" : rl_result_heading(results, count, i));
        if (results[i].prediction.seconds > results[slowest].prediction.seconds)
            slowest = i;
    }
    const GArray *ranking = advice->pdata[slowest];
    for (guint row = 0; row < MIN(ranking->len, limit); row++) {
        const RlFinding *change = &g_array_index(ranking, RlFinding, row);
        rl_table_text(table, "%s", change->text);
        for (size_t i = 0; i < count; i++)
            add_gain(table, find_change(advice->pdata[i], change));
    }
}
