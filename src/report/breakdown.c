#include "report/breakdown.h"

#include "models/explain/savings.h"
#include "report/factors.h"
#include "report/findings.h"

#include <math.h>
#include <string.h>

enum {
    MOST_RANGES = 12,
    RANGE_WIDTH = 44,   /* letters */
    CONTENT_WIDTH = 44, /* of the names that say what a row holds */
};

/* A part under this share of the run gets no row. */
static const double least_shown = 0.0005;

static const char *device_word(const RlBreakdown *breakdown)
{
    return breakdown->result->subject->device->is_cpu ? "device" : "GPU";
}

static void report_answer(RlReport *report, const RlBreakdown *breakdown)
{
    const RlRecording *run = &breakdown->run;
    const bool is_recorded = rl_result_is_recorded(breakdown->result);
    if (!breakdown->has_timeline || run->span <= 0)
        return;
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "The run %s %s: %s in kernels", is_recorded ? "took" : "should take",
                    rl_format(run->span, RL_SECONDS).text, rl_format_percent(run->kernels / run->span).text);
    if (run->copies >= least_shown * run->span)
        g_string_append_printf(text, ", %s in copies", rl_format_percent(run->copies / run->span).text);
    g_string_append_printf(text, " and %s with the %s idle.", rl_format_percent(run->idle / run->span).text,
                           device_word(breakdown));
    const double busy = run->kernels + run->copies;
    if (run->slack < busy / 2)
        g_string_append_printf(text, " The host is the limit: faster kernels would save at most %s.",
                               rl_format_percent(run->slack / run->span).text);
    rl_report_say(report, RL_TONE_STRONG, "%s", text->str);
}

static void report_part_of_run(RlReport *report, const RlRecording *recording)
{
    g_autofree char *words = rl_recording_part_words(recording);
    if (words)
        rl_report_say(report, RL_TONE_PLAIN, "%c%s.", g_ascii_toupper(*words), words + 1);
}

/* With a share of each run beside its seconds. */
static void report_parts(RlReport *report, const RlBreakdown *breakdowns, const char *const *headings, size_t count)
{
    RlRunPart parts[RL_MOST_SIDE_BY_SIDE][RL_RUN_PARTS];
    RlTable *table = rl_report_table(report, "Where the time went");
    rl_table_column(table, "");
    for (size_t i = 0; i < count; i++) {
        rl_breakdown_parts(&breakdowns[i], parts[i]);
        rl_table_columns(table, headings[i], "share", NULL);
    }
    for (int part = 0; part < RL_RUN_PARTS; part++) {
        bool is_shown = false;
        for (size_t i = 0; i < count; i++)
            is_shown |= parts[i][part].seconds > least_shown * breakdowns[i].run.span;
        if (!is_shown)
            continue;
        rl_table_text(table, "%s", parts[0][part].words);
        for (size_t i = 0; i < count; i++) {
            rl_table_known(table, parts[i][part].seconds, RL_SECONDS);
            rl_table_percent(table, parts[i][part].seconds > 0 ? parts[i][part].seconds / breakdowns[i].run.span : NAN);
        }
    }
    rl_table_text(table, "the run");
    for (size_t i = 0; i < count; i++) {
        rl_table_quantity(table, breakdowns[i].run.span, RL_SECONDS);
        rl_table_blank(table);
    }
    rl_table_tone(table, RL_TONE_STRONG);
}

static void report_savings(RlReport *report, const RlBreakdown *breakdown, bool in_full)
{
    g_autoptr(GArray) savings = rl_savings(breakdown);
    RlTable *table = rl_report_table(report, "What would save most, each by itself");
    rl_table_columns(table, "", "saves", "share", "speed-up", NULL);
    for (guint i = 0; i < savings->len && (in_full || i < RL_TOP_SAVINGS); i++) {
        const RlFinding *change = &g_array_index(savings, RlFinding, i);
        rl_table_text(table, "%s", change->text);
        rl_table_number(table, change->saved, RL_SECONDS, "%s%s", change->is_upper_bound ? "up to " : "",
                        rl_format(change->saved, RL_SECONDS).text);
        rl_table_percent(table, change->saved / breakdown->run.span);
        rl_table_factor(table, change->gain);
    }
    if (!breakdown->has_timeline && savings->len > 0)
        rl_report_say(report, RL_TONE_FAINT,
                      "The profile has no timeline, so these gains are of the %s's time alone: the host may hide them.",
                      device_word(breakdown));
}

/* The names of the longest sets, as many as fit. */
static void add_content(RlTable *table, const GPtrArray *sets)
{
    g_autoptr(GString) text = g_string_new(NULL);
    guint shown = 0;
    for (; shown < sets->len; shown++) {
        const char *name = ((const RlStepSet *)sets->pdata[shown])->name;
        if (shown > 0 && text->len + strlen(name) > CONTENT_WIDTH)
            break;
        g_string_append_printf(text, "%s%s", shown > 0 ? ", " : "", name);
    }
    if (shown < sets->len)
        g_string_append_printf(text, " +%u", sets->len - shown);
    rl_table_text(table, "%s", text->str);
}

/* A share of the roof is given only where it holds for most of the time. */
static double share_of_roof(const RlStepSet *set)
{
    return set->counted_seconds > set->seconds / 2 ? set->floor / set->counted_seconds : NAN;
}

static void add_set(RlTable *table, const RlStepSet *set, double all)
{
    for (guint i = 0; i < set->members->len; i++)
        rl_table_link(table, ((const RlProfiledStep *)set->members->pdata[i])->step);
    rl_table_count(table, set->calls);
    rl_table_quantity(table, set->seconds, RL_SECONDS);
    rl_table_percent(table, set->seconds / all);
    rl_table_percent(table, share_of_roof(set));
}

static double sum_seconds(const GPtrArray *steps, bool kernels_only)
{
    double seconds = 0;
    for (guint i = 0; i < steps->len; i++) {
        const RlProfiledStep *part = steps->pdata[i];
        seconds += !kernels_only || rl_step_is_kernel(part->step) ? part->seconds : 0;
    }
    return seconds;
}

/* Of a few kernels, the table of kernels says the same. */
static void report_families(RlReport *report, const GPtrArray *steps)
{
    g_autoptr(GPtrArray) families = rl_steps_by_family(steps);
    const double all = sum_seconds(steps, true);
    if (all <= 0 || (families->len == 1 && ((const RlStepSet *)families->pdata[0])->members->len == 1))
        return;
    RlTable *table = rl_report_table(report, "Kernels by family");
    rl_table_columns(table, "family", "calls", "time", "share", "of roof", "longest kernels", NULL);
    for (guint i = 0; i < families->len; i++) {
        const RlStepSet *family = families->pdata[i];
        g_autoptr(GPtrArray) kernels = rl_steps_by_label(family->members);
        rl_table_text(table, "%s", family->name);
        add_set(table, family, all);
        add_content(table, kernels);
    }
}

static void add_range_name(RlTable *table, const char *path)
{
    const glong length = g_utf8_strlen(path, -1);
    if (length <= RANGE_WIDTH) {
        rl_table_text(table, "%s", path);
        return;
    }
    const char *last = strrchr(path, '/');
    g_autofree char *name = g_strdup(last ? last : path);
    const bool is_cut = g_utf8_strlen(name, -1) > RANGE_WIDTH;
    if (is_cut)
        *g_utf8_offset_to_pointer(name, RANGE_WIDTH) = '\0';
    rl_table_text(table, "%s%s%s", last ? ".." : "", name, is_cut ? ".." : "");
    rl_table_full_text(table, path);
}

static bool is_inside(const char *path, const char *outer)
{
    return g_str_has_prefix(path, outer) && path[strlen(outer)] == '/';
}

/* Of the first `count` ranges, adds those inside `outer` that are not yet `listed`, each followed by its own. */
static void add_ranges(RlTable *table, const GPtrArray *ranges, guint count, const char *outer, bool *listed,
                       double all)
{
    for (guint i = 0; i < count; i++) {
        const RlStepSet *range = ranges->pdata[i];
        if (listed[i] || (outer && !is_inside(range->name, outer)))
            continue;
        listed[i] = true;
        g_autoptr(GPtrArray) families = rl_steps_by_family(range->members);
        add_range_name(table, range->name);
        add_set(table, range, all);
        add_content(table, families);
        add_ranges(table, ranges, count, range->name, listed, all);
    }
}

static void report_ranges(RlReport *report, const GPtrArray *steps, bool in_full)
{
    const guint most_in_full = 2000;
    g_autoptr(GPtrArray) ranges = rl_steps_by_range(steps);
    const guint count = MIN(ranges->len, in_full ? most_in_full : MOST_RANGES);
    g_autofree char *title =
        count < ranges->len ? g_strdup_printf("The %u longest of %u ranges", count, ranges->len) : g_strdup("Ranges");
    g_autofree char *heading = g_strconcat(title, ", by the time of the kernels and copies launched in them", NULL);
    g_autofree bool *listed = g_new0(bool, count + 1);
    RlTable *table = rl_report_table(report, heading);
    rl_table_columns(table, "range", "calls", "time", "share", "of roof", "longest families", NULL);
    add_ranges(table, ranges, count, NULL, listed, sum_seconds(steps, false));
}

void rl_report_breakdown(RlReport *report, const RlBreakdown *breakdown, bool in_full)
{
    g_autoptr(GPtrArray) steps = rl_breakdown_steps(breakdown);
    report_answer(report, breakdown);
    report_part_of_run(report, &breakdown->result->subject->workload->recording);
    if (breakdown->has_timeline)
        report_parts(report, breakdown, (const char *const[]){"time"}, 1);
    if (rl_result_has_breakdown(breakdown->result))
        report_savings(report, breakdown, in_full);
    report_families(report, steps);
    report_ranges(report, steps, in_full || rl_report_shows_all(report));
}

static double seconds_of(const GPtrArray *sets, const char *name)
{
    for (guint i = 0; i < sets->len; i++)
        if (strcmp(((const RlStepSet *)sets->pdata[i])->name, name) == 0)
            return ((const RlStepSet *)sets->pdata[i])->seconds;
    return 0;
}

typedef GPtrArray *Grouping(const GPtrArray *steps);

/* The longest sets of the first, then those that only the others have. */
static void compare_sets(RlReport *report, const char *title, Grouping *grouping, const RlBreakdown *breakdowns,
                         const char *const *headings, size_t count)
{
    g_autoptr(GPtrArray) columns = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GHashTable) listed = g_hash_table_new(g_str_hash, g_str_equal);
    RlTable *table = rl_report_table(report, title);
    rl_table_column(table, "");
    for (size_t i = 0; i < count; i++) {
        g_autoptr(GPtrArray) steps = rl_breakdown_steps(&breakdowns[i]);
        g_ptr_array_add(columns, grouping(steps));
        rl_table_column(table, headings[i]);
    }
    for (size_t i = 0; i < count; i++) {
        const GPtrArray *sets = columns->pdata[i];
        for (guint row = 0; row < MIN(sets->len, MOST_RANGES); row++) {
            char *name = ((const RlStepSet *)sets->pdata[row])->name;
            if (!g_hash_table_add(listed, name))
                continue;
            add_range_name(table, name);
            for (size_t column = 0; column < count; column++)
                rl_table_known(table, seconds_of(columns->pdata[column], name), RL_SECONDS);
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

void rl_report_breakdowns(RlReport *report, const RlResult *results, size_t count)
{
    RlBreakdown breakdowns[RL_MOST_SIDE_BY_SIDE];
    const char *headings[RL_MOST_SIDE_BY_SIDE];
    bool has_timelines = true;
    for (size_t i = 0; i < count; i++) {
        breakdowns[i] = rl_breakdown_new(&results[i]);
        headings[i] = rl_result_heading(results, count, i);
        has_timelines &= breakdowns[i].has_timeline;
    }
    if (has_timelines)
        report_parts(report, breakdowns, headings, count);
    compare_sets(report, "Kernels by family", rl_steps_by_family, breakdowns, headings, count);
    compare_sets(report, "Ranges", rl_steps_by_range, breakdowns, headings, count);
    for (size_t i = 0; i < count; i++)
        rl_breakdown_clear(&breakdowns[i]);
}

static void write_sets(RlJson *json, const char *key, const GPtrArray *sets)
{
    rl_json_array(json, key);
    for (guint i = 0; i < sets->len; i++) {
        const RlStepSet *set = sets->pdata[i];
        rl_json_object(json, NULL);
        rl_json_text(json, "name", set->name);
        rl_json_number(json, "count", set->calls);
        rl_json_number(json, "seconds", set->seconds);
        rl_json_number(json, "of_roof", share_of_roof(set));
        rl_json_end(json);
    }
    rl_json_end(json);
}

static void write_part_of_run(RlJson *json, const RlRecording *recording)
{
    if (recording->range)
        rl_json_text(json, "range", recording->range);
    rl_json_known(json, "steady_from", recording->steady_from);
    if (recording->warm_up + recording->after <= 0)
        return;
    rl_json_object(json, "left_out");
    rl_json_text(json, "reason", recording->warm_up > 0 ? "warm-up" : "after");
    rl_json_number(json, "seconds", recording->warm_up + recording->after);
    rl_json_number(json, "busy", recording->left_out);
    rl_json_number(json, "count", recording->left_out_launches);
    rl_json_text(json, "largest", recording->left_out_largest);
    rl_json_end(json);
}

void rl_json_breakdown(RlJson *json, const RlResult *result)
{
    if (!rl_result_has_breakdown(result))
        return;
    g_auto(RlBreakdown) breakdown = rl_breakdown_new(result);
    g_autoptr(GPtrArray) steps = rl_breakdown_steps(&breakdown);
    g_autoptr(GPtrArray) families = rl_steps_by_family(steps);
    g_autoptr(GPtrArray) ranges = rl_steps_by_range(steps);
    RlRunPart parts[RL_RUN_PARTS];
    rl_breakdown_parts(&breakdown, parts);
    rl_json_object(json, "profile");
    rl_json_number(json, "span", breakdown.has_timeline ? breakdown.run.span : NAN);
    rl_json_number(json, "idle", breakdown.has_timeline ? breakdown.run.idle : NAN);
    rl_json_object(json, "time");
    for (int part = 0; part < RL_RUN_PARTS; part++)
        rl_json_known(json, parts[part].key, parts[part].seconds);
    rl_json_end(json);
    write_part_of_run(json, &result->subject->workload->recording);
    write_sets(json, "families", families);
    write_sets(json, "ranges", ranges);
    rl_json_end(json);
}

void rl_table_breakdown_columns(RlTable *table)
{
    rl_table_columns(table, "span", "kernels", "copies", "idle", "left out", NULL);
    for (int i = 1; i <= RL_TOP_SAVINGS; i++) {
        g_autofree char *change = g_strdup_printf("change %d", i), *saves = g_strdup_printf("saving %d", i);
        rl_table_columns(table, change, saves, NULL);
    }
}

void rl_table_breakdown(RlTable *table, const RlResult *result)
{
    const bool has_one = rl_result_has_breakdown(result);
    g_auto(RlBreakdown) breakdown = has_one ? rl_breakdown_new(result) : (RlBreakdown){0};
    g_autoptr(GArray) savings = has_one ? rl_savings(&breakdown) : rl_findings_new();
    const RlRecording *run = &breakdown.run;
    const double times[] = {run->span, run->kernels, run->copies, run->idle, run->warm_up + run->after};
    for (size_t i = 0; i < G_N_ELEMENTS(times); i++)
        rl_table_quantity(table, breakdown.has_timeline ? times[i] : NAN, RL_SECONDS);
    for (guint i = 0; i < RL_TOP_SAVINGS; i++) {
        const RlFinding *change = i < savings->len ? &g_array_index(savings, RlFinding, i) : NULL;
        rl_table_text(table, "%s", change ? change->text : "");
        rl_table_quantity(table, change ? change->saved : NAN, RL_SECONDS);
    }
}
