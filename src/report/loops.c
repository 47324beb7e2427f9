#include "report/loops.h"

#include "report/breakdown.h"

#include <math.h>

enum {
    MOST_ROWS = 12,
    MOST_CAUSES = 3,
};

static const double least_share = 0.005; /* of the time, for a row in a short report */
static const double least_factor = 1.15; /* of a cause that is named */
static const double near_roof = 0.75, over_roof = 1.1;

static int by_time(const void *left, const void *right)
{
    const RlLoopJudgement *a = left, *b = right;
    const double first = a->seconds * a->step->count, second = b->seconds * b->step->count;
    return (second > first) - (second < first);
}

static void add_name(RlTable *table, const RlStep *step)
{
    g_autofree char *label = rl_loop_label(step);
    rl_table_text(table, "%s%s", label, step->kernel.uncounted ? " ?" : "");
    rl_table_full_text(table, step->name);
    rl_table_link(table, step);
}

static void add_reasons(RlTable *table, const RlLoopJudgement *row)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (int i = 0; i < MIN(row->cause_count, MOST_CAUSES) && row->causes[i].factor >= least_factor; i++)
        g_string_append_printf(text, "%s%s %.*fx", i > 0 ? ", " : "", row->causes[i].words.text,
                               row->causes[i].factor < 9.95, row->causes[i].factor);
    if (row->cores == 0)
        rl_table_text(table, "%s", row->is_numerical ? "" : "stays on the CPU");
    else if (row->is_too_short && !row->step->kernel.uncounted)
        rl_table_text(table, "too short to judge");
    else if (!row->is_numerical)
        rl_table_text(table, "%s", row->step->kernel.uncounted ? "" : "little arithmetic");
    else if (row->lacks_causes)
        rl_table_text(table, "unknown: the probe was disturbed");
    else if (row->floor >= near_roof * row->seconds)
        rl_table_text(table, "%s%s%s", row->is_by_memory ? "memory" : "arithmetic", text->len ? ", " : "", text->str);
    else
        rl_table_text(table, "%s", text->str);
}

static void add_share_of_roof(RlTable *table, const RlLoopJudgement *row)
{
    const double share = rl_loop_share_of_roof(row), most = row->floor / row->seconds;
    const char *mark = row->lacks_traffic ? ">" : row->is_estimated ? "~" : "";
    if (row->is_disturbed && !row->lacks_traffic && most < 1)
        rl_table_number(table, most, RL_NUMBER, "<%s", rl_format_percent(most).text);
    else
        rl_table_number(table, share, RL_NUMBER, "%s%s", mark, rl_format_percent(share).text);
}

static void add_standing(RlTable *table, const RlLoopJudgement *row, double all, bool is_projected)
{
    const RlStep *step = row->step;
    g_autofree char *place = rl_loop_place(rl_step_loop(step));
    add_name(table, step);
    rl_table_text(table, "%s", place);
    const double seconds = step->profiled > 0 ? row->seconds * step->count : NAN;
    rl_table_quantity(table, seconds, RL_SECONDS);
    rl_table_percent(table, seconds / all);
    rl_table_known(table, is_projected ? step->profiled : 0, RL_SECONDS);
    rl_table_known(table, row->floor > 0 ? step->kernel.flops / row->seconds : 0, RL_FLOP_RATE);
    rl_table_text(table, "%s", row->roof ? row->roof : "");
    add_share_of_roof(table, row);
    add_reasons(table, row);
}

/* The commonest precision and width, with their share unless that is all: "fp64 256-bit", "62% fp32 scalar". */
static void add_mix(RlTable *table, const RlStep *step)
{
    const RlLoop *loop = rl_step_loop(step);
    const double all = step->kernel.flops, nearly_all = 0.95;
    double most = 0;
    RlText words = {"bf16 tiles"};
    for (int pipe = 0; pipe < RL_LOOP_PIPES; pipe++)
        for (RlWidth width = 0; width < RL_WIDTH_COUNT; width++)
            if (loop->flops[pipe][width] > fmax(most, all - rl_loop_flops(loop))) {
                most = loop->flops[pipe][width];
                g_snprintf(words.text, sizeof words.text, "%s %s", rl_pipe_names[pipe], rl_width_words(width));
            }
    most = fmax(most, all - rl_loop_flops(loop));
    if (all <= 0)
        rl_table_blank(table);
    else if (most >= nearly_all * all)
        rl_table_text(table, "%s", words.text);
    else
        rl_table_text(table, "%.0f%% %s", 100 * most / all, words.text);
}

/* Rounded first, as a multiple of 1024 would take a binary prefix. */
static void add_bytes(RlTable *table, double bytes, bool is_estimated)
{
    const double step = bytes > 0 ? pow(10, floor(log10(bytes)) - 2) : 1;
    rl_table_number(table, bytes, RL_BYTES, "%s%s", is_estimated ? "~" : "",
                    rl_format(round(round(bytes / step) * step), RL_BYTES).text);
}

static void add_work(RlTable *table, const RlStep *step, bool has_threads)
{
    const RlLoop *loop = rl_step_loop(step);
    const RlKernel *kernel = &step->kernel;
    add_name(table, step);
    rl_table_count(table, has_threads ? loop->threads : NAN);
    rl_table_number(table, loop->threads > 1 ? loop->imbalance : NAN, RL_NUMBER, "%.0f%%", 100 * loop->imbalance);
    rl_table_known(table, kernel->flops, RL_FLOPS);
    add_mix(table, step);
    const double flops = rl_loop_flops(loop);
    rl_table_number(table, flops > 0 ? loop->fused / flops : NAN, RL_NUMBER, "%.0f%%", 100 * loop->fused / flops);
    add_bytes(table, loop->loaded > 0 ? loop->loaded : NAN, false);
    add_bytes(table, loop->stored > 0 ? loop->stored : NAN, false);
    for (RlLevel level = RL_LEVEL_L2; level <= RL_LEVEL_DRAM; level++)
        add_bytes(table, rl_loop_traffic(step, level), kernel->estimated);
}

static void report_projection(RlReport *report, const RlResult *result)
{
    g_autofree char *words = rl_loops_projection_words(result);
    rl_report_say(report, RL_TONE_PLAIN, "This is %s.", words);
}

static void report_run(RlReport *report, const RlRecording *run)
{
    if (run->span <= 0 || run->cpu_seconds <= 0)
        return;
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "The run took %s, with %s of CPU time in %.0f thread%s",
                    rl_format(run->span, RL_SECONDS).text, rl_format(run->cpu_seconds, RL_SECONDS).text, run->threads,
                    run->threads == 1 ? "" : "s");
    if (run->processes > 1)
        g_string_append_printf(text, " of %.0f processes", run->processes);
    if (run->spinning >= least_share * run->cpu_seconds)
        g_string_append_printf(text, "; for %s of that they were waiting for each other",
                               rl_format_percent(run->spinning / run->cpu_seconds).text);
    if (run->overhead >= least_share * run->cpu_seconds)
        g_string_append_printf(text, ". Counting took %s more, which these times leave out",
                               rl_format_percent(run->overhead / run->cpu_seconds).text);
    rl_report_say(report, RL_TONE_PLAIN, "%s.", text->str);
}

static void explain_marks(RlReport *report, const RlLoopJudgement *rows, guint count, bool shows_work)
{
    bool is_estimated = false, is_uncounted = false, has_causes = false, has_stalls = false, lacks_writes = false;
    bool is_disturbed = false, lacks_traffic = false, is_over = false;
    for (const RlLoopJudgement *row = rows; row < rows + count; row++) {
        is_estimated |= row->is_estimated || (shows_work && row->step->kernel.estimated);
        lacks_writes |=
            shows_work && row->step->kernel.uncounted && row->step->kernel.counted && !row->step->kernel.estimated;
        is_over |= rl_loop_share_of_roof(row) > over_roof;
        is_disturbed |= row->lacks_causes;
        lacks_traffic |= row->lacks_traffic && !row->is_disturbed;
        is_uncounted |= row->step->kernel.uncounted;
        for (int i = 0; i < MIN(row->cause_count, MOST_CAUSES) && row->causes[i].factor >= least_factor; i++) {
            has_causes = true;
            has_stalls |= g_str_equal(row->causes[i].name, "stalls");
        }
    }
    if (has_causes)
        rl_report_item(report, "A roof is that of all cores and the widest vectors. The factors under \"why\" multiply "
                               "to the distance from it.");
    if (has_stalls)
        rl_report_item(
            report, "Stalls are what no ceiling explains: waits for memory, earlier results, branches or page faults.");
    if (is_estimated)
        rl_report_item(report, "~ Estimated from sampled addresses, by a model of the caches.");
    if (lacks_traffic)
        rl_report_item(report, "> Too few of its addresses were sampled, so a cache's or DRAM's roof may be nearer.");
    if (is_over)
        rl_report_item(report, "A row over its roof has less traffic than estimated, or threads that took turns in it; "
                               "or the roof is too low, and `roofline probe` measures it again.");
    if (is_disturbed)
        rl_report_item(report, "Other work disturbed the probe, so some roofs are too low. Profile again when the "
                               "machine is idle, which probes it again.");
    if (is_uncounted)
        rl_report_item(report, "? Timed, but not counted or only in part: its flops and bytes are unknown%s.",
                       lacks_writes ? ", and its traffic lacks the lines written back" : "");
}

void rl_report_loops(RlReport *report, const RlResult *result, bool in_full)
{
    const RlWorkload *workload = result->subject->workload;
    const bool is_projected = !rl_result_is_recorded(result), shows_all = in_full || rl_report_shows_all(report);
    g_autofree RlLoopJudgement *rows = g_new(RlLoopJudgement, workload->step_count);
    double all = 0;
    for (size_t i = 0; i < workload->step_count; i++) {
        rows[i] = rl_loop_judge(result, i);
        all += rows[i].seconds * rows[i].step->count;
    }
    qsort(rows, workload->step_count, sizeof *rows, by_time);
    guint shown = 0;
    while (shown < workload->step_count &&
           (shows_all || (shown < MOST_ROWS && rows[shown].seconds * rows[shown].step->count >= least_share * all)))
        shown++;
    if (is_projected)
        report_projection(report, result);
    else
        report_run(report, &workload->recording);

    g_autofree char *title = shown < workload->step_count ? g_strdup_printf("The %u longest of %zu functions and loops",
                                                                            shown, workload->step_count)
                                                          : g_strdup("Functions and loops by time");
    RlTable *table = rl_report_table(report, title);
    rl_table_columns(table, "function", "where", "time", "share", "profiled", "rate", "roof", "of roof", "why", NULL);
    for (guint i = 0; i < shown; i++)
        add_standing(table, &rows[i], all, is_projected);

    table = rl_report_table(report, "Their work");
    rl_table_columns(table, "function", "threads", "imbalance", "flops", "mostly", "in FMAs", "loaded", "stored", "L2",
                     "L3", "DRAM", NULL);
    const bool has_threads = workload->recording.threads > 1;
    for (guint i = 0; i < shown && !is_projected; i++)
        if (has_threads || rows[i].step->kernel.l1 > 0 || rows[i].step->kernel.counted)
            add_work(table, rows[i].step, has_threads);
    explain_marks(report, rows, shown, !is_projected);
    g_autoptr(GArray) savings = rl_loops_advice(result);
    rl_report_savings(report, savings, all, in_full);
}

void rl_json_cpu_run(RlJson *json, const RlResult *result)
{
    const RlRecording *run = &result->subject->workload->recording;
    if (!rl_result_has_loops(result))
        return;
    rl_json_object(json, "cpu");
    rl_json_known(json, "span", run->span);
    rl_json_known(json, "cpu_seconds", run->cpu_seconds);
    rl_json_known(json, "spinning", run->spinning);
    rl_json_known(json, "overhead", run->overhead);
    rl_json_known(json, "threads", run->threads);
    rl_json_known(json, "processes", run->processes);
    rl_json_end(json);
}

static void write_work(RlJson *json, const RlKernel *kernel)
{
    const RlLoop *loop = kernel->loop;
    rl_json_object(json, "flops");
    for (int pipe = 0; pipe < RL_LOOP_PIPES; pipe++)
        for (RlWidth width = 0; width < RL_WIDTH_COUNT; width++) {
            g_autofree char *key = g_strdup_printf("%s.%s", rl_pipe_names[pipe], rl_width_names[width]);
            rl_json_known(json, key, loop->flops[pipe][width]);
        }
    rl_json_end(json);
    rl_json_number(json, "fused", loop->fused);
    rl_json_number(json, "divides", loop->divides);
    rl_json_number(json, "instructions", loop->instructions);
    rl_json_number(json, "loaded", loop->loaded);
    rl_json_number(json, "stored", loop->stored);
}

static void write_traffic(RlJson *json, const RlStep *step)
{
    const RlKernel *kernel = &step->kernel;
    const bool has_dram = !isnan(rl_loop_traffic(step, RL_LEVEL_DRAM));
    rl_json_number(json, "l2", rl_loop_traffic(step, RL_LEVEL_L2));
    rl_json_number(json, "l3", rl_loop_traffic(step, RL_LEVEL_L3));
    rl_json_number(json, "dram_read", has_dram ? kernel->read : NAN);
    rl_json_number(json, "dram_written",
                   has_dram && (!kernel->uncounted || kernel->written > 0) ? kernel->written : NAN);
    if (kernel->estimated)
        rl_json_bool(json, "estimated", true);
}

void rl_json_loop(RlJson *json, const RlResult *result, size_t index)
{
    if (!rl_step_loop(&result->subject->workload->steps[index]) || !rl_result_has_loops(result))
        return;
    const RlLoopJudgement row = rl_loop_judge(result, index);
    const RlLoop *loop = rl_step_loop(row.step);
    rl_json_object(json, "cpu");
    rl_json_text(json, "binary", loop->binary);
    rl_json_text(json, "file", loop->file);
    rl_json_known(json, "line", loop->line);
    rl_json_known(json, "threads", loop->threads);
    rl_json_known(json, "cpu_seconds", loop->cpu_seconds);
    rl_json_number(json, "imbalance", loop->imbalance);
    if (!row.step->kernel.uncounted)
        write_work(json, &row.step->kernel);
    write_traffic(json, row.step);
    rl_json_text(json, "roof", row.roof);
    rl_json_number(json, "of_roof", rl_loop_share_of_roof(&row));
    if (row.lacks_causes)
        rl_json_bool(json, "disturbed", true);
    rl_json_object(json, "causes");
    for (int i = 0; i < row.cause_count; i++)
        rl_json_number(json, row.causes[i].name, row.causes[i].factor);
    rl_json_end(json);
    rl_json_end(json);
}
