#include "report/standings.h"

#include "device/energy.h"
#include "models/explain/fit.h"
#include "models/explain/llm.h"
#include "models/explain/words.h"
#include "report/findings.h"
#include "report/fit.h"
#include "report/network.h"
#include "report/topic.h"

#include <math.h>
#include <string.h>

enum {
    SCREEN_ROWS = 12,
    MOST_REASONS = 4,
};

typedef struct {
    const RlStandings *standings;
    bool all;
} Subject;

static const RlStanding *rows_end(const RlStandings *standings)
{
    return rl_standings_at(standings, standings->rows->len);
}

static const RlWorkload *workload_of(const RlStanding *row)
{
    return row->result->subject->workload;
}

/* Whether a pass is better told by its rate than by its time. */
static bool counts_items(const RlNeeds *needs, const RlStanding *row)
{
    return needs->pace ? needs->pace->dimension == RL_HERTZ : rl_result_llm(row->result) || workload_of(row)->items > 1;
}

static void append_rate(GString *text, const RlStanding *row, double rate)
{
    g_string_append_printf(text, "%s %sa second", rl_format(rate, RL_NUMBER).text,
                           rl_result_llm(row->result) ? "tokens " : "");
}

/* "30 a second in 15 W" */
static void append_needs(GString *text, const RlNeeds *needs, const RlStanding *row)
{
    if (needs->pace && needs->pace->dimension == RL_HERTZ)
        append_rate(text, row, needs->pace->fastest);
    else if (needs->pace)
        g_string_append(text, rl_format(needs->pace->fastest, needs->pace->dimension).text);
    if (needs->watts > 0)
        g_string_append_printf(text, "%s%s", needs->pace ? " in " : "it in ", rl_format(needs->watts, RL_WATTS).text);
}

static void append_name(GString *text, const RlStanding *row)
{
    g_string_append(text, row->result->subject->device_name);
    if (row->variant)
        g_string_append_printf(text, " with %s", row->variant);
}

/* "36 a second at 4.8 W" */
static void append_figures(GString *text, const RlNeeds *needs, const RlStanding *row)
{
    const RlPrediction *prediction = &row->result->prediction;
    RlDimension pace = needs->pace ? needs->pace->dimension : RL_SECONDS;
    if (counts_items(needs, row))
        append_rate(text, row, rl_standing_rate(row));
    else if (pace == RL_SECONDS)
        g_string_append(text, rl_format(prediction->seconds, RL_SECONDS).text);
    else
        g_string_append(text, rl_format(needs->pace->fastest * row->allowed / prediction->seconds, pace).text);
    if (!isnan(row->watts))
        g_string_append_printf(text, " at %s", rl_format(row->watts, RL_WATTS).text);
    if (rl_result_fit(row->result) == RL_FIT_UNKNOWN && prediction->memory > 0)
        g_string_append_printf(text, ", if it has %s of memory", rl_format_memory(prediction->memory).text);
}

static void append_row(GString *text, const RlNeeds *needs, const RlStanding *row)
{
    append_name(text, row);
    g_string_append(text, ": about ");
    append_figures(text, needs, row);
    g_string_append_c(text, '.');
}

/* The row that meets the needs on the least energy, or NULL. */
static const RlStanding *most_frugal(const RlStandings *standings)
{
    const RlStanding *best = NULL;
    for (const RlStanding *row = rl_standings_at(standings, 0); row < rows_end(standings); row++)
        if (rl_standing_meets(row) && row->watts > 0 &&
            (!best || rl_standing_item_joules(row) < rl_standing_item_joules(best)))
            best = row;
    return best;
}

static const RlStanding *first_with_margin(const RlStandings *standings)
{
    for (const RlStanding *row = rl_standings_at(standings, 0); row < rows_end(standings); row++)
        if (row->grade == RL_GRADE_ENOUGH)
            return row;
    return NULL;
}

static void say_runner_up(RlReport *report, const RlStandings *standings)
{
    const RlStanding *best = rl_standings_at(standings, 0);
    bool is_close = best->grade == RL_GRADE_LIKELY;
    const RlStanding *other = is_close ? first_with_margin(standings) : most_frugal(standings);
    g_autoptr(GString) text =
        g_string_new(is_close ? "That leaves too little room for an error in the prediction." : "");
    if (other && other != best && (is_close || standings->needs.order == RL_ORDER_TIME)) {
        g_string_append(text, is_close ? " The first with room to spare is " : "The one that needs least energy is ");
        append_row(text, &standings->needs, other);
    }
    if (text->len)
        rl_report_say(report, RL_TONE_PLAIN, "%s", text->str);
}

static void say_best(RlReport *report, const RlStandings *standings, size_t devices)
{
    static const char *const superlatives[] = {"fastest", "most frugal", "smallest"};
    const RlNeeds *needs = &standings->needs;
    const RlStanding *best = rl_standings_at(standings, 0);
    size_t enough = rl_standings_count(standings, RL_GRADE_ENOUGH, RL_GRADE_LIKELY);
    g_autoptr(GString) text = g_string_new(NULL);
    append_name(text, best);
    if (devices == 1 && rl_needs_any(needs))
        g_string_append(text, " should manage ");
    else if (devices == 1)
        g_string_append_printf(text, " is the %s setting",
                               standings->rows->len > 1 ? superlatives[needs->order] : "only");
    else if (rl_needs_any(needs) && enough == 1)
        g_string_append_printf(text, " is the only one of %zu devices that should manage ", devices);
    else if (rl_needs_any(needs))
        g_string_append_printf(text, " is the %s of the %zu devices that should manage ", superlatives[needs->order],
                               enough);
    else
        g_string_append_printf(text, " should be the %s of %zu devices", superlatives[needs->order], devices);
    append_needs(text, needs, best);
    g_string_append(text, ": about ");
    append_figures(text, needs, best);
    rl_report_say(report, RL_TONE_STRONG, "%s.", text->str);
    say_runner_up(report, standings);
}

static void say_nearest(RlReport *report, const RlStandings *standings, size_t devices)
{
    const RlStanding *best = rl_standings_at(standings, 0);
    g_autoptr(GString) text = g_string_new("No setting");
    if (devices > 1)
        g_string_printf(text, "None of the %zu devices", devices);
    g_string_append(text, rl_standing_is_undecided(best) ? " is known to manage " : " should manage ");
    append_needs(text, &standings->needs, best);
    g_string_append(text, ". The nearest is ");
    append_row(text, &standings->needs, best);
    rl_report_say(report, RL_TONE_STRONG, "%s", text->str);
}

static void say_answer(RlReport *report, const RlStandings *standings)
{
    const RlStanding *best = rl_standings_at(standings, 0);
    size_t devices = rl_standings_count(standings, RL_GRADE_ENOUGH, RL_GRADE_UNABLE);
    if (rl_standing_meets(best))
        say_best(report, standings, devices);
    else if (rl_standing_runs(best))
        say_nearest(report, standings, devices);
    else if (best->result)
        rl_report_say(report, RL_TONE_STRONG, "It does not fit: it needs %s, and %s%s has %s.",
                      rl_format_memory(best->result->prediction.memory).text, best->result->subject->device->name,
                      devices > 1 ? ", the largest," : "", rl_format_memory(best->size.memory).text);
    else
        rl_report_say(report, RL_TONE_STRONG, "No device can run it.");
}

static const char *grade_words(const RlStandings *standings, const RlStanding *row)
{
    static const char *const words[] = {"yes",         "likely",   "power unknown", "work unknown",
                                        "over budget", "too slow", "does not fit"};
    return rl_needs_any(&standings->needs) || !rl_standing_runs(row) ? words[row->grade] : "";
}

static void add_row(RlTable *table, const RlStandings *standings, const RlStanding *row)
{
    const RlPrediction *prediction = &row->result->prediction;
    bool has_time = rl_result_fit(row->result) != RL_FIT_CANNOT_RUN,
         has_items = rl_workload_items(workload_of(row)) > 1;
    double known = has_time ? 1 : NAN, memory = row->result->subject->device->machine.at[RL_KEY_MEMORY];
    rl_table_text(table, "%s", row->label);
    rl_table_text(table, "%s", row->variant ? row->variant : "");
    rl_table_quantity(table, known * prediction->seconds, RL_SECONDS);
    rl_table_quantity(table, counts_items(&standings->needs, row) ? known * rl_standing_rate(row) : NAN, RL_NUMBER);
    rl_table_quantity(table, known * prediction->joules, RL_JOULES);
    rl_table_quantity(table, has_items ? known * rl_standing_item_joules(row) : NAN, RL_JOULES);
    rl_table_quantity(table, known * row->watts, RL_WATTS);
    rl_table_quantity(table, known * row->paced_watts, RL_WATTS);
    rl_table_number(table, memory > 0 ? memory : NAN, RL_BYTES, "%s", rl_format_memory(memory).text);
    rl_table_text(table, "%s", grade_words(standings, row));
    if (!rl_standing_meets(row))
        rl_table_tone(table, RL_TONE_FAINT);
}

/* A screen has room for every row, or else for the best of each device. Returns the devices that it leaves out. */
static size_t report_table(RlReport *report, const RlStandings *standings, bool shows_settings, bool all)
{
    const RlStanding *first = rl_standings_at(standings, 0);
    g_autofree char *heading = rl_workload_heading(workload_of(first));
    const RlMeasured *pace = standings->needs.pace;
    bool is_rate = pace && pace->dimension == RL_HERTZ;
    g_autofree char *paced =
        g_strconcat("at ", pace ? rl_format(pace->fastest, is_rate ? RL_NUMBER : pace->dimension).text : "",
                    is_rate ? "/s" : "", NULL);
    RlTable *table = rl_report_table(report, first->variant ? first->result->subject->title : heading);
    rl_table_columns(table, "device", "", "time", "per second", "energy", "each", "power", paced, "memory",
                     rl_needs_any(&standings->needs) ? "enough" : "", NULL);
    size_t shown = 0, left_out = 0;
    for (const RlStanding *row = first; row < rows_end(standings) && row->result; row++) {
        if (!shows_settings && !row->leads_device)
            continue;
        if (!all && shown++ >= SCREEN_ROWS) {
            left_out++;
            continue;
        }
        add_row(table, standings, row);
        rl_table_link(table, row->result->subject);
    }
    return left_out;
}

typedef struct {
    const char *text, *example;
    size_t devices;
} Reason;

static int by_devices(const void *left, const void *right)
{
    const Reason *a = left, *b = right;
    return (b->devices > a->devices) - (b->devices < a->devices);
}

static void count_reason(GArray *reasons, const char *text, const char *id)
{
    guint index = 0;
    while (index < reasons->len && strcmp(g_array_index(reasons, Reason, index).text, text) != 0)
        index++;
    if (index == reasons->len)
        g_array_append_vals(reasons, &(Reason){text, id, 0}, 1);
    g_array_index(reasons, Reason, index).devices++;
}

static void report_reasons(RlReport *report, const RlStandings *standings, bool all)
{
    g_autoptr(GArray) reasons = g_array_new(FALSE, FALSE, sizeof(Reason));
    double needed = INFINITY;
    for (const RlStanding *row = rl_standings_at(standings, 0); row < rows_end(standings); row++)
        needed = row->grade == RL_GRADE_TOO_LARGE ? fmin(needed, row->result->prediction.memory) : needed;
    g_autofree char *too_small =
        g_strdup_printf("has less than the %s of memory that it needs", rl_format_memory(needed).text);
    for (const RlStanding *row = rl_standings_at(standings, 0); row < rows_end(standings); row++)
        if (row->leads_device && !rl_standing_runs(row))
            count_reason(reasons, row->reason ? row->reason : too_small, row->id);
    /* Where none has the memory, the answer has said so. */
    size_t devices = rl_standings_count(standings, RL_GRADE_ENOUGH, RL_GRADE_UNABLE);
    if (reasons->len == 0 || rl_standings_count(standings, RL_GRADE_TOO_LARGE, RL_GRADE_TOO_LARGE) == devices)
        return;
    g_array_sort(reasons, by_devices);
    rl_report_say(report, RL_TONE_PLAIN,
                  "%zu of %zu cannot run it%s:", rl_standings_count(standings, RL_GRADE_TOO_LARGE, RL_GRADE_UNABLE),
                  devices, isinf(needed) ? "" : ", or not from their own memory");
    for (guint i = 0; i < reasons->len && (all || i < MOST_REASONS); i++) {
        const Reason *reason = &g_array_index(reasons, Reason, i);
        if (reason->devices == 1)
            rl_report_item(report, "%s %s", reason->example, reason->text);
        else
            rl_report_item(report, "%s %s; likewise %zu more", reason->example, reason->text, reason->devices - 1);
    }
}

/* "card or module" */
static void append_covers(GString *text, const RlStandings *standings)
{
    g_autoptr(GPtrArray) covers = g_ptr_array_new();
    bool has_several = false;
    for (const RlStanding *row = rl_standings_at(standings, 0); row < rows_end(standings) && row->result; row++) {
        const char *cover = rl_device_power_cover(row->result->subject->device);
        has_several |= row->result->prediction.gpus > 1;
        if (!g_ptr_array_find_with_equal_func(covers, cover, g_str_equal, NULL))
            g_ptr_array_add(covers, (char *)cover);
    }
    g_string_append(text, has_several ? "every " : "the ");
    for (guint i = 0; i < covers->len; i++)
        g_string_append_printf(text, "%s%s",
                               i == 0                ? ""
                               : i + 1 < covers->len ? ", "
                                                     : " or ",
                               (char *)covers->pdata[i]);
    g_string_append(text, has_several ? " together" : " alone");
}

static void say_how_to_read(RlReport *report, const RlStandings *standings, bool shows_settings, size_t left_out)
{
    static const char *const orders[] = {
        "The fastest comes first", "The most frugal comes first",
        "There are no prices here: the smallest comes first, by its highest power limit and then its peak"};
    g_autoptr(GString) text = g_string_new(NULL);
    if (rl_standing_meets(rl_standings_at(standings, 0)))
        g_string_printf(text, "%s. ", orders[standings->needs.order]);
    g_string_append(text, "Power is the mean while it works, of ");
    append_covers(text, standings);
    g_string_append_c(text, '.');
    if (left_out > 0)
        g_string_append_printf(text, " --all adds %zu more device%s%s.", left_out, left_out == 1 ? "" : "s",
                               shows_settings ? "" : ", and every setting");
    else if (!shows_settings)
        g_string_append(text, " Each device is in its best setting; --all lists every one.");
    rl_report_say(report, RL_TONE_PLAIN, "%s", text->str);
}

static void build_page(RlReport *report, const void *data)
{
    const Subject *subject = data;
    const RlStandings *standings = subject->standings;
    size_t devices = rl_standings_count(standings, RL_GRADE_ENOUGH, RL_GRADE_UNABLE), rows = standings->rows->len;
    bool all = subject->all || rl_report_shows_all(report);
    bool shows_settings = all || rows <= SCREEN_ROWS || devices == rows || devices == 1;
    say_answer(report, standings);
    if (rl_standings_at(standings, 0)->result)
        say_how_to_read(report, standings, shows_settings, report_table(report, standings, shows_settings, all));
    if (rl_standings_at(standings, 0)->result)
        rl_report_network_precision(report, rl_standings_at(standings, 0)->result);
    report_reasons(report, standings, all);
}

static void build_records(RlReport *report, const void *data)
{
    const RlStandings *standings = ((const Subject *)data)->standings;
    RlTable *table = rl_report_table(report, NULL);
    rl_table_columns(table, "device", "variant", "meets", "grade", "reason", "name", "time", "low", "high",
                     "per second", "energy", "power", "power at that rate", "memory", "fits", NULL);
    for (const RlStanding *row = rl_standings_at(standings, 0); row < rows_end(standings); row++) {
        rl_table_text(table, "%s", row->label);
        rl_table_text(table, "%s", row->variant ? row->variant : "");
        rl_table_text(table, "%s", rl_standing_meets(row) ? "yes" : rl_standing_is_undecided(row) ? "" : "no");
        rl_table_text(table, "%s", rl_grade_names[row->grade]);
        rl_table_text(table, "%s", row->reason ? row->reason : "");
        if (!row->result) {
            while (table->cells->len % table->columns != 0)
                rl_table_blank(table);
            continue;
        }
        const RlPrediction *prediction = &row->result->prediction;
        rl_table_text(table, "%s", row->result->subject->device->name);
        rl_table_quantity(table, prediction->seconds, RL_SECONDS);
        rl_table_quantity(table, prediction->low, RL_SECONDS);
        rl_table_quantity(table, prediction->high, RL_SECONDS);
        rl_table_quantity(table, rl_standing_rate(row), RL_NUMBER);
        rl_table_quantity(table, prediction->joules, RL_JOULES);
        rl_table_quantity(table, row->watts, RL_WATTS);
        rl_table_quantity(table, row->paced_watts, RL_WATTS);
        rl_table_quantity(table, rl_result_memory(row->result), RL_BYTES);
        rl_table_fits(table, row->result);
    }
}

void rl_report_standings(RlReport *report, const RlStandings *standings, bool all)
{
    rl_report_about(report, (RlTopic){RL_TOPIC_RANKING, .standings = standings});
    const Subject subject = {standings, all};
    rl_report_section(report, (RlSection){build_page, .records = build_records}, &subject, sizeof subject);
}
