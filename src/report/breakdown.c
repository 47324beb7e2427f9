#include "report/breakdown.h"

#include "models/explain/savings.h"
#include "report/factors.h"
#include "report/findings.h"

#include <math.h>
#include <string.h>

enum {
    RANGE_WIDTH = 44,   /* letters */
    CONTENT_WIDTH = 44, /* of the names that say what a row holds */
};

/* A part under this share of the run gets no row. */
static const double least_shown = 0.0005;
/* Of the device's time: on a screen, smaller families share a row, and ranges that hold less get no table. */
static const double least_in_family = 0.01, least_in_ranges = 0.05;

const char *rl_device_word(const RlBreakdown *breakdown)
{
    return breakdown->result->subject->device->is_cpu ? "device" : "GPU";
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

static void append_limit(GString *text, const RlBreakdown *breakdown, const GPtrArray *steps)
{
    const RlRecording *run = &breakdown->run;
    g_autoptr(GPtrArray) families = rl_steps_by_family(steps);
    const RlStepSet *largest = families->len > 1 ? families->pdata[0] : NULL;
    if (breakdown->has_gap_causes && run->slack < (run->kernels + run->copies) / 2)
        g_string_append_printf(text, " The host is the limit: faster kernels would save at most %.0f%%.",
                               fmax(ceil(100 * run->slack / run->span), 1));
    else if (largest && run->kernels > run->span / 2 && strcmp(largest->name, "other") != 0)
        g_string_append_printf(text, " The largest family of kernels is %s, with %s of their time.", largest->name,
                               rl_format_percent(largest->seconds / sum_seconds(steps, true)).text);
}

static void report_answer(RlReport *report, const RlBreakdown *breakdown, const GPtrArray *steps)
{
    const RlRecording *run = &breakdown->run;
    const RlCase *subject = breakdown->result->subject;
    const bool is_recorded = rl_result_is_recorded(breakdown->result);
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "%s %s %s on %s", subject->workload->name, is_recorded ? "took" : "should take about",
                    rl_format(run->span, RL_SECONDS).text, subject->device_name);
    if (subject->variant)
        g_string_append_printf(text, " with %s", subject->variant);
    if (!is_recorded)
        g_string_append_printf(text, " (profiled: %s)", rl_format(subject->workload->recording.span, RL_SECONDS).text);
    g_string_append_printf(text, ": %s in kernels", rl_format_percent(run->kernels / run->span).text);
    if (run->copies >= least_shown * run->span)
        g_string_append_printf(text, ", %s in copies", rl_format_percent(run->copies / run->span).text);
    g_string_append_printf(text, " and %s with the %s idle.", rl_format_percent(run->idle / run->span).text,
                           rl_device_word(breakdown));
    append_limit(text, breakdown, steps);
    rl_report_say(report, RL_TONE_STRONG, "%s", text->str);
}

static void report_projection(RlReport *report, const RlResult *result)
{
    if (!rl_result_is_recorded(result))
        rl_report_say(report, RL_TONE_PLAIN,
                      "This is a projection: each kernel keeps the efficiency that was measured on %s. A library may "
                      "choose other kernels here, and the host's time does not shrink.",
                      result->subject->workload->profiled_on->name);
}

static void report_part_of_run(RlReport *report, const RlRecording *recording)
{
    g_autofree char *words = rl_recording_part_words(recording);
    if (words)
        rl_report_say(report, RL_TONE_PLAIN, "%c%s.", g_ascii_toupper(*words), words + 1);
}

void rl_report_run_parts(RlReport *report, const RlBreakdown *breakdowns, const char *const *headings, size_t count)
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

void rl_report_savings(RlReport *report, const GArray *savings, double seconds, bool in_full)
{
    RlTable *table = rl_report_table(report, "What would save most, each by itself");
    rl_table_columns(table, "", "saves", "share", "speed-up", NULL);
    for (guint i = 0; i < savings->len && (in_full || i < RL_TOP_SAVINGS); i++) {
        const RlFinding *change = &g_array_index(savings, RlFinding, i);
        rl_table_text(table, "%s", change->text);
        rl_table_number(table, change->saved, RL_SECONDS, "%s%s", change->is_upper_bound ? "up to " : "",
                        rl_format(change->saved, RL_SECONDS).text);
        rl_table_percent(table, change->saved / seconds);
        rl_table_factor(table, change->gain);
    }
}

static void report_savings(RlReport *report, const RlBreakdown *breakdown, bool in_full)
{
    const double many_gaps = 0.1;
    g_autoptr(GArray) savings = rl_savings(breakdown);
    rl_report_savings(report, savings, breakdown->run.span, in_full);
    if (savings->len == 0)
        rl_report_say(report, RL_TONE_PLAIN, "No change that the profile can judge would save 1%% of the time.");
    else if (!breakdown->has_gap_causes)
        rl_report_say(report, RL_TONE_FAINT, "The profile does not say what the host did, which may hide these gains.");
    else if (breakdown->run.idle_by[RL_GAP_LAUNCH] > many_gaps * breakdown->run.span)
        rl_report_say(report, RL_TONE_FAINT,
                      "Tracing slows each launch on the host: without it, launch gaps and these gains are smaller.");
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

void rl_table_of_roof(RlTable *table, double share, bool is_estimated)
{
    rl_table_number(table, share, RL_NUMBER, "%s%s", is_estimated ? "~" : "", rl_format_percent(share).text);
}

static void add_set(RlTable *table, const RlStepSet *set, double all)
{
    for (guint i = 0; i < set->members->len; i++)
        rl_table_link(table, ((const RlProfiledStep *)set->members->pdata[i])->step);
    rl_table_count(table, set->calls);
    rl_table_quantity(table, set->seconds, RL_SECONDS);
    rl_table_percent(table, set->seconds / all);
    rl_table_of_roof(table, rl_step_set_of_roof(set), rl_step_set_is_estimated(set));
}

/* One row for the families from `first` on. */
static void add_small_families(RlTable *table, const GPtrArray *families, guint first, double all)
{
    g_autoptr(GPtrArray) small = g_ptr_array_new();
    g_autoptr(GPtrArray) members = g_ptr_array_new();
    RlStepSet rest = {.members = members};
    for (guint i = first; i < families->len; i++) {
        RlStepSet *family = families->pdata[i];
        g_ptr_array_add(small, family);
        rest.calls += family->calls;
        rest.seconds += family->seconds;
    }
    rl_table_text(table, "%u more", small->len);
    add_set(table, &rest, all);
    add_content(table, small);
}

/* Of a single kernel, the table of kernels says the same. */
static void report_families(RlReport *report, const GPtrArray *steps, bool in_full)
{
    g_autoptr(GPtrArray) families = rl_steps_by_family(steps);
    const double all = sum_seconds(steps, true);
    if (all <= 0 || (families->len == 1 && ((const RlStepSet *)families->pdata[0])->members->len == 1))
        return;
    RlTable *table = rl_report_table(report, "Kernels by family");
    rl_table_columns(table, "family", "calls", "time", "share", "of roof", "longest kernels", NULL);
    for (guint i = 0; i < families->len; i++) {
        const RlStepSet *family = families->pdata[i];
        if (!in_full && family->seconds < least_in_family * all && i + 1 < families->len) {
            add_small_families(table, families, i, all);
            return;
        }
        g_autoptr(GPtrArray) kernels = rl_steps_by_label(family->members);
        rl_table_text(table, "%s", family->name);
        add_set(table, family, all);
        add_content(table, kernels);
    }
}

void rl_table_range_name(RlTable *table, const char *path)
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
        rl_table_range_name(table, range->name);
        add_set(table, range, all);
        if (families->len > 0)
            add_content(table, families);
        else
            rl_table_text(table, "copies only");
        add_ranges(table, ranges, count, range->name, listed, all);
    }
}

/* Such as the few that a library opens in a program that has none of its own. */
static bool hold_little(const GPtrArray *ranges, double all)
{
    const RlStepSet *longest = ranges->len > 0 ? ranges->pdata[0] : NULL;
    return longest && strcmp(longest->name, RL_NO_RANGE) == 0 && longest->seconds > (1 - least_in_ranges) * all;
}

static void report_ranges(RlReport *report, const GPtrArray *steps, bool in_full)
{
    g_autoptr(GPtrArray) ranges = rl_steps_by_range(steps);
    const double all = sum_seconds(steps, false);
    if (!in_full && hold_little(ranges, all))
        return;
    const guint count = MIN(ranges->len, in_full ? RL_MOST_IN_BROWSER : RL_MOST_SETS_SHOWN);
    g_autofree char *title =
        count < ranges->len ? g_strdup_printf("The %u longest of %u ranges", count, ranges->len) : g_strdup("Ranges");
    g_autofree char *heading = g_strconcat(title, ", by the time of the kernels and copies launched in them", NULL);
    g_autofree bool *listed = g_new0(bool, count + 1);
    RlTable *table = rl_report_table(report, heading);
    rl_table_columns(table, "range", "calls", "time", "share", "of roof", "longest families", NULL);
    add_ranges(table, ranges, count, NULL, listed, all);
}

void rl_report_breakdown(RlReport *report, const RlBreakdown *breakdown, bool in_full)
{
    g_autoptr(GPtrArray) steps = rl_breakdown_steps(breakdown);
    if (breakdown->has_timeline)
        report_answer(report, breakdown, steps);
    report_projection(report, breakdown->result);
    report_part_of_run(report, &breakdown->result->subject->workload->recording);
    if (breakdown->has_timeline)
        rl_report_run_parts(report, breakdown, (const char *const[]){"time"}, 1);
    if (rl_result_has_breakdown(breakdown->result))
        report_savings(report, breakdown, in_full);
    report_families(report, steps, in_full || rl_report_shows_all(report));
    report_ranges(report, steps, in_full || rl_report_shows_all(report));
}
