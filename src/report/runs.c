#include "report/runs.h"

#include "models/explain/comparison.h"
#include "report/breakdown.h"
#include "report/factors.h"
#include "report/findings.h"

#include <math.h>

/* RlStepSet by name. */
static GHashTable *index_sets(const GPtrArray *sets)
{
    GHashTable *index = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < sets->len; i++)
        g_hash_table_insert(index, ((RlStepSet *)sets->pdata[i])->name, sets->pdata[i]);
    return index;
}

/* `set` is NULL where a run lacks it. */
static void add_set_cells(RlTable *table, const RlStepSet *set, bool with_calls, bool with_links)
{
    rl_table_known(table, set ? set->seconds : 0, RL_SECONDS);
    rl_table_count(table, set && with_calls && set->calls > 0 ? set->calls : NAN);
    for (guint i = 0; set && with_links && i < set->members->len; i++)
        rl_table_link(table, ((const RlProfiledStep *)set->members->pdata[i])->step);
}

typedef GPtrArray *Grouping(const GPtrArray *steps);

/* The longest sets of the first, then those that only the others have. */
static void compare_sets(RlReport *report, const char *title, Grouping *grouping, const RlBreakdown *breakdowns,
                         const char *const *headings, size_t count)
{
    g_autoptr(GPtrArray) columns = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GPtrArray) indexes = g_ptr_array_new_with_free_func((GDestroyNotify)g_hash_table_unref);
    const bool shows_all = rl_report_shows_all(report);
    g_autoptr(GHashTable) listed = g_hash_table_new(g_str_hash, g_str_equal);
    const bool with_calls = breakdowns[0].result->subject->workload != breakdowns[count - 1].result->subject->workload;
    RlTable *table = rl_report_table(report, title);
    rl_table_column(table, "");
    for (size_t i = 0; i < count; i++) {
        g_autoptr(GPtrArray) steps = rl_breakdown_steps(&breakdowns[i]);
        g_ptr_array_add(columns, grouping(steps));
        g_ptr_array_add(indexes, index_sets(columns->pdata[i]));
        rl_table_columns(table, headings[i], with_calls ? "calls" : "", NULL);
    }
    for (size_t i = 0; i < count; i++) {
        const GPtrArray *sets = columns->pdata[i];
        for (guint row = 0; row < MIN(sets->len, shows_all ? RL_MOST_IN_BROWSER : RL_MOST_SETS_SHOWN); row++) {
            char *name = ((const RlStepSet *)sets->pdata[row])->name;
            if (!g_hash_table_add(listed, name))
                continue;
            rl_table_range_name(table, name);
            for (size_t column = 0; column < count; column++)
                add_set_cells(table, g_hash_table_lookup(indexes->pdata[column], name), with_calls,
                              shows_all && (column == 0 || with_calls));
        }
    }
}

bool rl_results_have_breakdowns(const RlResult *results, size_t count)
{
    bool have = count <= RL_MOST_SIDE_BY_SIDE;
    for (size_t i = 0; have && i < count; i++)
        have = rl_result_has_breakdown(&results[i]);
    return have;
}

static const char *heading_of(const RlResult *results, size_t count, size_t index)
{
    const bool has_one_workload = results[0].subject->workload == results[count - 1].subject->workload;
    return has_one_workload || results->subject->variant ? rl_result_heading(results, count, index)
                                                         : results[index].subject->title;
}

static double span_of(const RlResult *result)
{
    g_auto(RlBreakdown) breakdown = rl_breakdown_new(result);
    return breakdown.run.span;
}

static void append_largest_difference(GString *text, const RlResult *longer, const RlResult *shorter)
{
    g_auto(RlBreakdown) a = rl_breakdown_new(longer);
    g_auto(RlBreakdown) b = rl_breakdown_new(shorter);
    const struct {
        const char *words;
        double seconds;
    } parts[] = {
        {"in kernels", a.run.kernels - b.run.kernels},
        {"in copies", a.run.copies - b.run.copies},
        {"idle", a.run.idle - b.run.idle},
    };
    size_t largest = 0;
    for (size_t i = 1; i < G_N_ELEMENTS(parts); i++)
        largest = parts[i].seconds > parts[largest].seconds ? i : largest;
    g_string_append_printf(text, ", with %s more %s", rl_format(parts[largest].seconds, RL_SECONDS).text,
                           parts[largest].words);
}

bool rl_report_longest_run(RlReport *report, const RlResult *results, size_t count)
{
    double spans[RL_MOST_SIDE_BY_SIDE];
    size_t longest = 0, shortest = 0;
    bool are_recorded = true;
    for (size_t i = 0; i < count; i++) {
        if (!rl_result_has_timeline(&results[i]))
            return false;
        spans[i] = span_of(&results[i]);
        longest = spans[i] > spans[longest] ? i : longest;
        shortest = spans[i] <= spans[shortest] ? i : shortest;
        are_recorded &= rl_result_is_recorded(&results[i]);
    }
    const char *verb = are_recorded ? "took" : "should take";
    const RlText most = rl_format(spans[longest], RL_SECONDS), least = rl_format(spans[shortest], RL_SECONDS);
    const double ratio = spans[longest] / spans[shortest];
    g_autoptr(GString) text = g_string_new(NULL);
    if (ratio < RL_SAME_TIME) {
        g_string_printf(text, "The runs %s about the same time (%s to %s)", verb, least.text, most.text);
    } else {
        g_string_printf(text, "%s %s %s times as long as %s (%s against %s)", heading_of(results, count, longest), verb,
                        rl_format_factor(ratio).text, heading_of(results, count, shortest), most.text, least.text);
        append_largest_difference(text, &results[longest], &results[shortest]);
    }
    rl_report_say(report, RL_TONE_STRONG, "%s.", text->str);
    return true;
}

void rl_report_runs(RlReport *report, const RlResult *results, size_t count)
{
    RlBreakdown breakdowns[RL_MOST_SIDE_BY_SIDE];
    const char *headings[RL_MOST_SIDE_BY_SIDE];
    bool has_timelines = true;
    for (size_t i = 0; i < count; i++) {
        breakdowns[i] = rl_breakdown_new(&results[i]);
        headings[i] = heading_of(results, count, i);
        has_timelines &= breakdowns[i].has_timeline;
    }
    if (has_timelines)
        rl_report_run_parts(report, breakdowns, headings, count);
    compare_sets(report, "Kernels by family", rl_steps_by_family, breakdowns, headings, count);
    compare_sets(report, "The longest kernels", rl_steps_by_label, breakdowns, headings, count);
    compare_sets(report, "Ranges", rl_steps_by_range, breakdowns, headings, count);
    for (size_t i = 0; i < count; i++)
        rl_breakdown_clear(&breakdowns[i]);
}

void rl_report_two_runs(RlReport *report, const RlResult results[2])
{
    if (!rl_report_longest_run(report, results, 2))
        rl_report_say(report, RL_TONE_STRONG, "The kernels and copies take %s in %s, and %s in %s.",
                      rl_format(results[0].prediction.seconds, RL_SECONDS).text, results[0].subject->title,
                      rl_format(results[1].prediction.seconds, RL_SECONDS).text, results[1].subject->title);
    if (results[0].subject->workload->recording.warm_up + results[1].subject->workload->recording.warm_up > 0)
        rl_report_say(report, RL_TONE_WARNING,
                      "Each leaves out its own warm-up, so they may hold different amounts of work: check the calls. "
                      "To compare the same part of each, profile with --range or --after 0.");
    rl_report_runs(report, results, 2);
    rl_report_remarks(report, results, 2);
}
