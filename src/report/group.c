#include "report/group.h"
#include "models/explain/savings.h"
#include "models/explain/words.h"
#include "report/analysis.h"
#include "report/causes.h"
#include "report/findings.h"
#include "report/fit.h"
#include "report/llm.h"
#include "report/runs.h"
#include "report/specifications.h"
#include "report/verdict.h"

#include <math.h>
#include <string.h>

#define SMALL_RATIO 1.15
#define MOST_OF_RATIO 0.6 /* of its logarithm */

static const char *varied_key(const RlStudy *study)
{
    return study->variant_count > 1 ? study->varied : NULL;
}

static void append_reason(GString *text, const RlComparison *comparison)
{
    const RlFactor *main_factor = rl_main_factor(comparison);
    if (!main_factor)
        return;
    if (comparison->a->subject->workload != comparison->b->subject->workload) {
        if (comparison->a->subject->variant)
            g_string_append_printf(text, "; the cause is %s", main_factor->words);
        return;
    }
    /* A part of the peak may be far larger than the peak's own ratio, as a GPU's lanes are against a CPU's. */
    if (comparison->roof.bound == RL_BOUND_COMPUTE && RL_PEAK_CAUSES >> main_factor->cause & 1 &&
        main_factor->factor > SMALL_RATIO * comparison->ratio &&
        rl_comparison_factor(comparison, RL_PEAK_CAUSES) > SMALL_RATIO) {
        bool is_most = rl_comparison_factor(comparison, RL_PEAK_CAUSES) > pow(comparison->ratio, MOST_OF_RATIO);
        g_string_append_printf(text, ", mostly because of the arithmetic peak%s",
                               is_most ? "" : " and the share of it reached");
        return;
    }
    bool dominates = log(main_factor->factor) > MOST_OF_RATIO * log(comparison->ratio);
    g_string_append_printf(text, ", mostly because of the %s", main_factor->words);
    for (const RlFactor *next = main_factor + 1; !dominates && next < comparison->factors + comparison->factor_count;
         next++)
        if (next->factor > 1) {
            g_string_append_printf(text, " and the %s", next->words);
            return;
        }
}

static void report_answer(RlReport *report, const RlComparison *widest, const RlResult *group, size_t count)
{
    const RlResult *slow = widest->a, *fast = widest->b;
    RlText slow_time = rl_format(slow->prediction.seconds, RL_SECONDS);
    RlText fast_time = rl_format(fast->prediction.seconds, RL_SECONDS);
    const char *bound = rl_common_bound(group, count);
    bool both_wait =
        bound && (fast->prediction.bound == RL_BOUND_TRANSFER || fast->prediction.bound == RL_BOUND_LAUNCH);
    g_autoptr(GString) text = g_string_new(NULL);
    if (widest->ratio < RL_SAME_TIME && count == 2) {
        g_string_printf(text, "%s and %s should take about the same time (%s and %s)", slow->subject->label,
                        fast->subject->label, slow_time.text, fast_time.text);
    } else if (widest->ratio < RL_SAME_TIME) {
        g_string_printf(text, "All %zu should take about the same time (%s to %s)", count, fast_time.text,
                        slow_time.text);
    } else {
        g_string_printf(text, "%s should take %s times as long as %s%s (%s against %s)", slow->subject->label,
                        rl_format_factor(widest->ratio).text, count > 2 ? "the fastest, " : "", fast->subject->label,
                        slow_time.text, fast_time.text);
        /* Where both devices wait for transfers or launches, a small difference in peak flops is not worth naming. */
        const RlFactor *cause = rl_main_factor(widest);
        if (!(both_wait && widest->ratio < SMALL_RATIO && cause && RL_PEAK_CAUSES >> cause->cause & 1))
            append_reason(text, widest);
    }
    if (both_wait || (bound && widest->ratio < RL_SAME_TIME))
        g_string_append_printf(text, ": %s limited by %s", count == 2 ? "both are" : "all are", bound);
    rl_report_say(report, RL_TONE_STRONG, "%s.", text->str);
}

/* Returns rl_comparison_blame(). */
static RlResult report_measured_ratio(RlReport *report, const RlResult *a, const RlResult *b)
{
    RlComparison pair = a->measured > b->measured ? rl_compare_times(a, b) : rl_compare_times(b, a);
    if (pair.measured_ratio == 0)
        return (RlResult){0};
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "As measured, %s took %s times as long as %s. ", pair.a->subject->label,
                    rl_format_factor(pair.measured_ratio).text, pair.b->subject->label);
    RlResult blamed = rl_comparison_blame(&pair);
    if (!blamed.subject)
        g_string_append(text, "The model explains that, to within 15%.");
    else if (pair.unexplained > 1)
        g_string_append_printf(text, "%s %s%s, and a factor of %s is left unexplained.",
                               a->subject->workload == b->subject->workload ? "Hardware and drivers explain"
                                                                            : "The model explains",
                               pair.ratio < RL_SAME_TIME ? "none of that" : "a factor of ",
                               pair.ratio < RL_SAME_TIME ? "" : rl_format_factor(pair.ratio).text,
                               rl_format_factor(pair.unexplained).text);
    else
        g_string_append_printf(text, "That is less than the predicted %s, by an unexplained factor of %s.",
                               rl_format_factor(pair.ratio).text, rl_format_factor(1 / pair.unexplained).text);
    bool in_range = a->verdict == RL_VERDICT_AS_EXPECTED && b->verdict == RL_VERDICT_AS_EXPECTED;
    if (blamed.subject && in_range)
        g_string_append(text, " Each time is within its likely range, so that may be the model's own error.");
    rl_report_say(report, blamed.subject && !in_range ? RL_TONE_STRONG : RL_TONE_PLAIN, "%s", text->str);
    return blamed;
}

static void report_why(RlReport *report, const RlResult *group, size_t count, const RlComparison *widest)
{
    const RlResult *fastest = widest->b;
    RlComparison comparisons[RL_MOST_SIDE_BY_SIDE];
    const char *headings[RL_MOST_SIDE_BY_SIDE];
    size_t others = 0;
    for (const RlResult *result = group; result < group + count; result++) {
        if (result == fastest)
            continue;
        headings[others] = count == 2 ? "" : result->subject->label;
        comparisons[others++] = result == widest->a ? *widest : rl_compare(result, fastest, NULL);
    }
    g_autofree char *title = g_strdup_printf("What makes %s slower than %s (the factors multiply)",
                                             count == 2 ? widest->a->subject->label : "each", fastest->subject->label);
    rl_report_causes(report, title, comparisons, headings, others);
    if (count == 2)
        rl_report_upgrades(report, widest);
    rl_report_specifications(report, group, count, rl_relevant_causes(comparisons, others));
}

void rl_report_suspects_or_advice(RlReport *report, const RlResult *off, const RlResult *advised, size_t count,
                                  size_t limit)
{
    RlBound bound = advised->prediction.bound;
    bool overheads =
        bound == RL_BOUND_LATENCY || bound == RL_BOUND_LAUNCH || bound == RL_BOUND_TRANSFER || bound == RL_BOUND_ALLOC;
    if (off)
        rl_report_suspects(report, off, limit);
    if (count <= RL_MOST_SIDE_BY_SIDE && (limit == G_MAXUINT || (overheads && !off)))
        rl_report_advice(report, advised, count, limit);
    else if (rl_results_have_breakdowns(advised, count))
        rl_report_advice(report, advised, count, RL_TOP_SAVINGS);
}

static void report_table(RlReport *report, const RlResult *group, size_t count, const RlResult *baseline)
{
    bool one_workload = group[0].subject->workload == group[count - 1].subject->workload;
    g_autofree char *heading = rl_workload_heading(group->subject->workload);
    const char *title = one_workload ? heading : group->subject->variant ? group->subject->title : NULL;
    rl_report_times(report, title, group, count, baseline);
    if (rl_count_llms(group, count) == count)
        rl_report_llm_rows(report, group, count);
}

static void compare_results(RlReport *report, const RlStudy *study, const RlResult *group, size_t count, size_t limit)
{
    const RlResult *fastest = group, *slowest = group;
    for (const RlResult *result = group; result < group + count; result++) {
        fastest = result->prediction.seconds <= fastest->prediction.seconds ? result : fastest;
        slowest = result->prediction.seconds > slowest->prediction.seconds ? result : slowest;
    }
    RlComparison widest = rl_compare(slowest, fastest, varied_key(study));
    const bool are_profiles = rl_results_have_breakdowns(group, count);
    if (!are_profiles || !rl_report_longest_run(report, group, count))
        report_answer(report, &widest, group, count);
    bool has_same_times = count <= RL_FEW_CASES && rl_report_same_times(report, group, count);
    RlResult blamed = has_same_times ? (RlResult){0} : report_measured_ratio(report, slowest, fastest);
    const RlResult *off = rl_most_unexpected(group, count);
    /* The measured ratio shows neither a time beyond its roof, nor what two times are both off by. */
    bool both_off = rl_verdict_is_unexpected(slowest->verdict) && rl_verdict_is_unexpected(fastest->verdict);
    if (off &&
        (widest.measured_ratio == 0 || off->measured < fmax(off->prediction.floor, off->least_launch) || both_off))
        rl_report_verdict(report, RL_TONE_PLAIN, off);

    bool one_workload = slowest->subject->workload == fastest->subject->workload;
    report_table(report, group, count, count > 2 ? fastest : NULL);
    if (are_profiles)
        rl_report_runs(report, group, count);
    if (one_workload && count <= RL_MOST_SIDE_BY_SIDE &&
        strcmp(slowest->subject->device_label, fastest->subject->device_label) != 0)
        report_why(report, group, count, &widest);
    if (count <= RL_FEW_CASES)
        rl_report_remarks(report, group, count);
    if (!has_same_times)
        rl_report_suspects_or_advice(report, blamed.subject && (count == 2 || !off) ? &blamed : off, group, count,
                                     limit);
}

void rl_report_group(RlReport *report, const RlStudy *study, const RlResult *group, size_t limit)
{
    size_t count = rl_study_group_size(study);
    if (rl_report_zero_time(report, group, count))
        return;
    if (rl_report_misfits(report, group, count) != RL_FIT_CANNOT_RUN) {
        compare_results(report, study, group, count, limit);
        return;
    }
    /* Only those that can run have a ratio. */
    report_table(report, group, count, NULL);
    g_autoptr(GArray) runnable = g_array_new(FALSE, FALSE, sizeof(RlResult));
    for (size_t i = 0; i < count; i++)
        if (rl_result_fit(&group[i]) != RL_FIT_CANNOT_RUN)
            g_array_append_val(runnable, group[i]);
    if (runnable->len > 1)
        compare_results(report, study, (const RlResult *)runnable->data, runnable->len, limit);
    for (size_t i = 0; i < count; i++)
        if (runnable->len == 1 || rl_result_fit(&group[i]) == RL_FIT_CANNOT_RUN)
            rl_report_verdict(report, RL_TONE_PLAIN, &group[i]);
}
