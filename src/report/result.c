#include "report/result.h"
#include "models/explain/breakdown.h"
#include "models/explain/loops.h"
#include "models/explain/step_result.h"
#include "models/explain/words.h"
#include "report/analysis.h"
#include "report/energy.h"
#include "report/findings.h"
#include "report/fit.h"
#include "report/kernels.h"
#include "report/llm.h"
#include "report/network.h"
#include "report/verdict.h"
#include "workload/network.h"

#include <math.h>

enum {
    MOST_STEPS = 12,
    MOST_LLM_STEPS = 5,
};

static void add_rates(RlTable *table, const RlResult *result, const char *name, double seconds, const char *note)
{
    const RlPrediction *prediction = &result->prediction;
    if (seconds <= 0)
        return;
    rl_table_text(table, "%s", name);
    rl_table_quantity(table, seconds, RL_SECONDS);
    rl_table_passes(table, result, seconds);
    rl_table_known(table, prediction->flops / seconds, RL_FLOP_RATE);
    rl_table_known(table, prediction->bytes / seconds, RL_BYTE_RATE);
    rl_table_percent(table, prediction->floor > 0 ? prediction->floor / seconds : NAN);
    rl_table_text(table, "%s", note);
}

static void report_rates(RlReport *report, const RlResult *result)
{
    const RlPrediction *prediction = &result->prediction;
    g_autofree char *heading = rl_workload_heading(result->subject->workload);
    g_autofree char *range =
        rl_workload_unknown(result->subject->workload)
            ? g_strdup("or more")
            : g_strconcat("likely ", rl_format_range(prediction->low, prediction->high, RL_SECONDS).text, NULL);
    RlTable *table = rl_report_table(report, heading);
    rl_table_columns(table, "", "time", "per second", "compute", "bandwidth", "of roof", "", NULL);
    add_rates(table, result, "measured", result->measured, rl_verdict_names[result->verdict]);
    RlFit fit = rl_result_fit(result);
    add_rates(table, result, fit == RL_FIT_CANNOT_RUN ? "if it fitted" : "predicted", prediction->seconds,
              rl_result_is_too_large(result) ? "does not fit" : range);
    add_rates(table, result, "roof", prediction->floor, rl_roof_words(result));
}

static void report_intensity(RlReport *report, const RlResult *result)
{
    const RlPrediction *prediction = &result->prediction;
    const RlStepPrediction *busiest = rl_result_busiest_step(result);
    const double *limit = result->subject->device->machine.limit;
    double ridge = limit[rl_pipe_key(busiest->pipe)] / limit[RL_KEY_DRAM_READ];
    if (prediction->flops > 0 && prediction->bytes > 0 && isfinite(ridge))
        rl_report_say(report, RL_TONE_PLAIN,
                      "Its arithmetic intensity is %s FLOP/B (%s over %s), %s the ridge point of %s for DRAM and %s.",
                      rl_format(prediction->flops / prediction->bytes, RL_NUMBER).text,
                      rl_format(prediction->flops, RL_FLOPS).text, rl_format(prediction->bytes, RL_BYTES).text,
                      prediction->flops / prediction->bytes < ridge ? "below" : "above",
                      rl_format(ridge, RL_NUMBER).text, rl_pipe_names[busiest->pipe]);
}

static void report_memory(RlReport *report, const RlResult *result)
{
    double needed = rl_result_memory(result), capacity = result->subject->device->machine.at[RL_KEY_MEMORY];
    if (!(needed > 0) || rl_result_is_too_large(result))
        return;
    g_autofree char *of = capacity > 0 ? g_strdup_printf("the device has %s", rl_format_memory(capacity).text) : NULL;
    rl_report_say(report, RL_TONE_PLAIN, "It needs %s%s of memory; %s.",
                  result->subject->workload->profiled_on ? "at least " : "", rl_format_memory(needed).text,
                  of ? of : "to see whether that fits, add ,memory=SIZE to the device's name");
}

/* The longer of a step's predicted and measured times, so that a step that is far too slow is listed. */
static double longer_time(const RlResult *result, const RlStepPrediction *step)
{
    return fmax(step->seconds, result->step_measured[step - result->steps]);
}

static int by_time(const void *left, const void *right, void *result)
{
    double a = longer_time(result, *(const RlStepPrediction *const *)left);
    double b = longer_time(result, *(const RlStepPrediction *const *)right);
    return (b > a) - (b < a);
}

static bool is_repeated(const RlStep *step)
{
    return step->count * step->rounds > 1;
}

static void report_steps(RlReport *report, const RlResult *result, size_t limit)
{
    const RlWorkload *workload = result->subject->workload;
    g_autoptr(GPtrArray) order = g_ptr_array_new();
    limit = rl_report_shows_all(report) ? G_MAXUINT : limit;
    for (size_t i = 0; i < workload->step_count; i++)
        if (result->steps[i].runs > 0)
            g_ptr_array_add(order, &result->steps[i]);
    g_autofree char *title =
        order->len > limit ? g_strdup_printf("The %zu longest of %u steps", limit, order->len) : NULL;
    if (title)
        g_ptr_array_sort_with_data(order, by_time, (void *)result);
    bool has_repeats = rl_result_runs_step(result, is_repeated);
    RlTable *table = rl_report_table(report, title ? title : "Where the time goes");
    rl_table_columns(table, "step", "runs", "time", "share", "measured", "verdict", "compute", "bandwidth",
                     "limited by", NULL);
    for (guint row = 0; row < MIN(order->len, limit); row++) {
        const RlStepPrediction *step = order->pdata[row];
        size_t index = step - result->steps;
        bool moves_data =
            step->bound != RL_BOUND_ALLOC && step->busy > 0 && !rl_step_is_unknown(&workload->steps[index]);
        double measured = result->step_measured[index], seconds = measured > 0 ? measured : step->busy;
        rl_table_text(table, "%s", workload->steps[index].name);
        rl_table_link(table, &workload->steps[index]);
        rl_table_count(table, has_repeats ? step->runs : NAN);
        rl_table_time_and_share(table, step->seconds, result, rl_step_is_unknown(&workload->steps[index]));
        rl_table_known(table, measured, RL_SECONDS);
        rl_table_text(table, "%s", rl_verdict_names[rl_step_verdict(result, index)]);
        rl_table_known(table, moves_data ? step->flops / seconds : 0, RL_FLOP_RATE);
        rl_table_known(table, moves_data ? step->bytes / seconds : 0, RL_BYTE_RATE);
        rl_table_text(table, "%s", rl_bound_label(step->bound));
    }
}

/* For a single step, whose table would have one row. */
static void report_bounds(RlReport *report, const RlResult *result)
{
    const RlPrediction *prediction = &result->prediction;
    if (prediction->by_bound[prediction->bound] > 0.95 * prediction->seconds)
        return;
    RlTable *table = rl_report_table(report, "Where the time goes");
    rl_table_columns(table, "", "", "", NULL);
    for (RlBound bound = 0; bound < RL_BOUND_COUNT; bound++) {
        if (prediction->by_bound[bound] < 0.005 * prediction->seconds)
            continue;
        rl_table_text(table, "%s", rl_bound_label(bound));
        rl_table_quantity(table, prediction->by_bound[bound], RL_SECONDS);
        rl_table_percent(table, prediction->by_bound[bound] / prediction->seconds);
    }
}

/* A profiler's file may time each kernel and give no total. */
static bool has_recorded_steps(const RlResult *result)
{
    const RlWorkload *workload = result->subject->workload;
    bool are_timed = rl_result_is_recorded(result) && result->measured == 0;
    for (size_t i = 0; are_timed && i < workload->step_count; i++)
        are_timed = workload->steps[i].profiled > 0;
    return are_timed;
}

/* A profiler's file may count a part of a kernel's work, and give no time. */
static bool has_untimed_partial_step(const RlWorkload *workload)
{
    for (const RlStep *step = workload->steps; step < workload->steps + workload->step_count; step++)
        if (rl_step_totals(step) && step->kernel.uncounted && step->profiled == 0 && step->measured.count == 0)
            return true;
    return false;
}

static void report_llm(RlReport *report, const RlResult *result, size_t limit)
{
    RlFit fit = rl_report_misfits(report, result, 1);
    RlTone tone = rl_result_is_too_large(result) ? RL_TONE_PLAIN : RL_TONE_STRONG;
    if (!rl_report_verdict(report, tone, result) && fit != RL_FIT_CANNOT_RUN)
        rl_report_llm_headline(report, tone, result);
    rl_report_llm(report, result);
    if (fit != RL_FIT_CANNOT_RUN) {
        rl_report_energy(report, result);
        report_steps(report, result, MAX(limit, MOST_LLM_STEPS));
    }
    rl_report_remarks(report, result, 1);
}

static void report_work(RlReport *report, const RlResult *result, size_t limit)
{
    const RlCase *subject = result->subject;
    bool is_recorded = rl_result_has_recorded_time(result);
    bool is_least = rl_workload_unknown(subject->workload) || has_untimed_partial_step(subject->workload);
    const char *bound = is_least || rl_result_has_loops(result) ? NULL : rl_common_bound(result, 1);
    RlFit fit = rl_report_misfits(report, result, 1);
    RlTone tone = rl_result_is_too_large(result) ? RL_TONE_PLAIN : RL_TONE_STRONG;
    if ((is_recorded || !rl_report_verdict(report, tone, result)) && fit != RL_FIT_CANNOT_RUN &&
        !rl_result_has_timeline(result))
        rl_report_say(report, tone, "%s %s %s%s%s%s%s.", subject->device_name,
                      is_recorded || has_recorded_steps(result) ? "took"
                      : is_least                                ? "should take at least"
                                                                : "should take about",
                      rl_format(is_recorded ? result->measured : result->prediction.seconds, RL_SECONDS).text,
                      subject->variant ? " with " : "", subject->variant ? subject->variant : "",
                      bound ? ", limited by " : "", bound ? bound : "");
    if (subject->workload->profiled_on) {
        rl_report_kernels(report, result, limit > RL_SCREEN_ITEMS);
        report_memory(report, result);
        rl_report_energy(report, result);
    } else {
        report_rates(report, result);
        if (!rl_report_network(report, result))
            report_intensity(report, result);
        report_memory(report, result);
        rl_report_energy(report, result);
        if (rl_workload_has_layers(subject->workload) && limit <= RL_SCREEN_ITEMS)
            rl_report_layer_groups(report, result, MAX(limit, MOST_STEPS));
        else if (subject->workload->step_count > 1 || result->step_measured[0] > 0)
            report_steps(report, result, MAX(limit, MOST_STEPS));
        else
            report_bounds(report, result);
        rl_report_remarks(report, result, 1);
    }
}

void rl_report_result(RlReport *report, const RlResult *result, size_t limit)
{
    if (rl_report_zero_time(report, result, 1))
        return;
    (rl_result_llm(result) ? report_llm : report_work)(report, result, limit);
    if (rl_most_unexpected(result, 1) && !rl_result_has_recorded_time(result))
        rl_report_suspects(report, result, limit);
    if (result->verdict != RL_VERDICT_IMPOSSIBLE && !rl_result_has_breakdown(result) && !rl_result_has_loops(result))
        rl_report_advice(report, result, 1, limit);
}
