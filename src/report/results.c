#include "report/results.h"
#include "core/symbol.h"
#include "models/explain/breakdown.h"
#include "models/explain/outliers.h"
#include "models/explain/step_result.h"
#include "models/explain/words.h"
#include "report/breakdown_records.h"
#include "report/energy.h"
#include "report/findings.h"
#include "report/fit.h"
#include "report/llm.h"
#include "report/network.h"
#include "report/outliers.h"
#include "report/paper.h"
#include "report/result.h"
#include "report/topic.h"
#include "report/verdict.h"

#include <math.h>

enum {
    FEWEST_MEASURED = 5, /* for statistics that say more than the rows do */
    MOST_GROUPS = 40,
};

static void add_case(RlTable *table, const RlStudy *study, const RlCase *subject)
{
    rl_table_text(table, "%s", subject->title);
    rl_table_text(table, "%s", subject->device_label);
    rl_table_text(table, "%s", subject->variant ? subject->variant : "");
    rl_table_quantity(table, subject->sweep, study->sweep_dimension);
}

static void add_work(RlTable *table, double floor, double flops, double bytes, const char *bound, double measured)
{
    rl_table_quantity(table, floor, RL_SECONDS);
    rl_table_quantity(table, flops, RL_NUMBER);
    rl_table_quantity(table, bytes, RL_NUMBER);
    rl_table_text(table, "%s", isnan(floor) || !bound ? "" : bound);
    rl_table_known(table, measured, RL_SECONDS);
}

static bool has_profiles(const RlAnalysis *analysis)
{
    for (size_t i = 0; i < rl_study_count(analysis->study); i++)
        if (rl_result_has_breakdown(&analysis->results[i]))
            return true;
    return false;
}

static const char *source_of_counts(const RlKernel *kernel)
{
    return kernel->uncounted ? "missing" : kernel->estimated ? "estimated" : kernel->sampled ? "sampled" : "exact";
}

static void add_place_in_profile(RlTable *table, const RlStep *step)
{
    const bool is_kernel = rl_step_totals(step);
    g_autofree char *label = rl_kernel_label(step->name);
    rl_table_text(table, "%s", label);
    rl_table_text(table, "%s", is_kernel ? rl_family_names[rl_step_family(step)] : "");
    rl_table_text(table, "%s", step->range ? step->range : "");
    rl_table_text(table, "%s", is_kernel ? source_of_counts(&step->kernel) : "");
    rl_table_known(table, is_kernel ? step->kernel.flops_error : 0, RL_NUMBER);
    rl_table_known(table, is_kernel ? step->kernel.bytes_error : 0, RL_NUMBER);
}

static void build_result_records(RlReport *report, const void *subject)
{
    const RlAnalysis *analysis = subject;
    const RlStudy *study = analysis->study;
    RlTable *table = rl_report_table(report, NULL);
    rl_table_columns(table, "workload", "device", "variant", "value", "time", "low", "high", "floor", "flops", "bytes",
                     "bound", "measured", "verdict", "memory", "fits", RL_ENERGY_COLUMNS, NULL);
    bool has_llms = rl_count_llms(analysis->results, rl_study_count(study)) > 0;
    if (has_llms)
        rl_table_llm_columns(table);
    bool has_unknown = rl_study_has_unknown(study);
    if (has_unknown)
        rl_table_column(table, "unknown");
    bool with_breakdown = has_profiles(analysis);
    if (with_breakdown)
        rl_table_breakdown_columns(table);
    for (const RlResult *result = analysis->results; result < analysis->results + rl_study_count(study); result++) {
        const RlPrediction *prediction = &result->prediction;
        add_case(table, study, result->subject);
        rl_table_quantity(table, prediction->seconds, RL_SECONDS);
        rl_table_quantity(table, prediction->low, RL_SECONDS);
        rl_table_quantity(table, prediction->high, RL_SECONDS);
        add_work(table, prediction->floor, prediction->flops, prediction->bytes,
                 rl_result_bound_name(result, prediction->bound), result->measured);
        rl_table_text(table, "%s", rl_verdict_names[result->verdict]);
        rl_table_quantity(table, rl_result_memory(result), RL_BYTES);
        rl_table_fits(table, result);
        rl_table_energy(table, result);
        if (has_llms)
            rl_table_llm(table, result);
        if (has_unknown)
            rl_table_unknown(table, result);
        if (with_breakdown)
            rl_table_breakdown(table, result);
    }
}

static void build_step_records(RlReport *report, const void *subject)
{
    const RlAnalysis *analysis = subject;
    const RlStudy *study = analysis->study;
    RlTable *table = rl_report_table(report, NULL);
    rl_table_columns(table, "workload", "device", "variant", "value", "step", "count", "time", "busy", "floor", "flops",
                     "bytes", "bound", "measured", "memory", "fits", "verdict", "workload's energy", NULL);
    bool with_places = has_profiles(analysis);
    if (with_places)
        rl_table_columns(table, "label", "family", "range", "counts", "flops error", "bytes error", NULL);
    for (const RlResult *result = analysis->results; result < analysis->results + rl_study_count(study); result++) {
        const RlWorkload *workload = result->subject->workload;
        for (size_t i = 0; i < workload->step_count; i++) {
            const RlStepPrediction stated = rl_step_as_stated(&workload->steps[i], &result->steps[i]), *step = &stated;
            if (step->runs == 0)
                continue;
            add_case(table, study, result->subject);
            rl_table_text(table, "%s", workload->steps[i].name);
            rl_table_quantity(table, workload->steps[i].count * workload->steps[i].rounds, RL_NUMBER);
            rl_table_quantity(table, step->seconds, RL_SECONDS);
            rl_table_quantity(table, step->busy, RL_SECONDS);
            add_work(table, step->floor, step->flops, step->bytes, rl_bound_names[step->bound],
                     result->step_measured[i]);
            rl_table_quantity(table, rl_result_memory(result), RL_BYTES);
            rl_table_fits(table, result);
            rl_table_text(table, "%s", rl_verdict_names[rl_step_verdict(result, i)]);
            rl_table_quantity(table, result->prediction.joules, RL_JOULES);
            if (with_places)
                add_place_in_profile(table, &workload->steps[i]);
        }
    }
}

static void report_span(RlReport *report, const RlResult *results, size_t count)
{
    const RlResult *fastest = NULL, *slowest = NULL;
    for (const RlResult *result = results; result < results + count; result++) {
        if (rl_result_fit(result) == RL_FIT_CANNOT_RUN)
            continue;
        fastest = !fastest || result->prediction.seconds < fastest->prediction.seconds ? result : fastest;
        slowest = !slowest || result->prediction.seconds >= slowest->prediction.seconds ? result : slowest;
    }
    if (fastest == slowest)
        return;
    rl_report_say(report, RL_TONE_STRONG, "The predicted times range from %s (%s) to %s (%s).",
                  rl_format(fastest->prediction.seconds, RL_SECONDS).text, fastest->subject->label,
                  rl_format(slowest->prediction.seconds, RL_SECONDS).text, slowest->subject->label);
}

static void report_rows(RlReport *report, const RlStudy *study, const RlResult *results, bool is_survey)
{
    g_autofree char *heading =
        rl_study_named_workloads(study) == 1 ? rl_workload_heading(results->subject->workload) : NULL;
    bool has_labels = study->device_count * study->variant_count > 1;
    const char *bound = rl_common_bound(results, rl_study_count(study));
    RlTable *table = rl_report_bound_table(report, heading, results, rl_study_count(study));
    rl_table_columns(table, "#", "workload", "", "predicted", NULL);
    if (!is_survey)
        rl_table_columns(table, "likely range", "per second", "rate", "memory", NULL);
    rl_table_columns(table, "measured", "error", "verdict", RL_ENERGY_COLUMNS, "limited by", NULL);
    for (size_t i = 0; i < rl_study_count(study); i++) {
        const RlResult *result = &results[i];
        const RlPrediction *prediction = &result->prediction;
        size_t number = rl_study_workload_number(study, i);
        double error = is_survey && result->measured > 0 ? prediction->seconds / result->measured - 1 : NAN;
        bool computes = prediction->bound == RL_BOUND_COMPUTE || prediction->bound == RL_BOUND_SHARED;
        rl_table_count(table, heading ? NAN : (double)number);
        rl_table_link(table, result->subject);
        rl_table_text(table, "%s", heading ? "" : result->subject->title);
        rl_table_text(table, "%s", has_labels ? result->subject->label : "");
        rl_table_predicted(table, result);
        if (!is_survey) {
            rl_table_range(table, result);
            rl_table_passes(table, result, heading ? rl_runnable_seconds(result) : NAN);
            rl_table_known(table, (computes ? prediction->flops : prediction->bytes) / rl_runnable_seconds(result),
                           computes ? RL_FLOP_RATE : RL_BYTE_RATE);
            double memory = rl_result_memory(result);
            rl_table_number(table, memory > 0 ? memory : NAN, RL_BYTES, "%s", rl_format_memory(memory).text);
        }
        rl_table_known(table, result->measured, RL_SECONDS);
        rl_table_difference(table, error);
        rl_table_verdict(table, result);
        rl_table_energy(table, result);
        rl_table_text(table, "%s", bound || !rl_common_bound(result, 1) ? "" : rl_bound_label(prediction->bound));
    }
}

static void add_accuracy(RlTable *table, const char *name, RlAccuracy accuracy)
{
    rl_table_text(table, "%s", name);
    rl_table_count(table, (double)accuracy.count);
    const double shares[] = {accuracy.median, accuracy.percentile_90, accuracy.worst, accuracy.bias, accuracy.in_range};
    for (size_t i = 0; i < G_N_ELEMENTS(shares); i++)
        rl_table_percent(table, shares[i]);
}

/* A row for each name that several measured workloads share, where the names are few, and one for all. */
static void report_accuracy(RlReport *report, const RlResult *results, size_t count, RlAccuracy all)
{
    g_autoptr(GHashTable) by_name = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) groups = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    for (size_t i = 0; i < count && groups->len <= MOST_GROUPS; i++) {
        if (results[i].measured <= 0)
            continue;
        GArray *group = g_hash_table_lookup(by_name, results[i].subject->title);
        if (!group) {
            g_ptr_array_add(groups, group = g_array_new(FALSE, FALSE, sizeof(RlResult)));
            g_hash_table_insert(by_name, (char *)results[i].subject->title, group);
        }
        g_array_append_val(group, results[i]);
    }
    RlTable *table = rl_report_table(report, "Errors of the predictions, as |predicted / measured - 1|");
    rl_table_columns(table, "", "measured", "median", "90th percentile", "worst", "bias", "in range", NULL);
    for (guint i = 0; groups->len > 1 && groups->len <= MOST_GROUPS && i < groups->len; i++) {
        const GArray *group = groups->pdata[i];
        const RlResult *members = (const RlResult *)group->data;
        if (group->len > 1)
            add_accuracy(table, members->subject->title, rl_results_accuracy(members, group->len));
    }
    add_accuracy(table, "all", all);
    rl_table_tone(table, RL_TONE_STRONG);
}

static void report_overview(RlReport *report, const RlStudy *study, const RlResult *results, RlAccuracy accuracy)
{
    size_t count = rl_study_count(study);
    bool is_survey = accuracy.count >= FEWEST_MEASURED;
    const RlResult *off = is_survey ? NULL : rl_most_unexpected(results, count);
    bool are_llms = !is_survey && rl_count_llms(results, count) == count;
    rl_report_misfits(report, results, count);
    if (is_survey)
        rl_report_say(report, RL_TONE_STRONG, "%.0f of %zu measured times are as expected; the median error is %s.",
                      accuracy.in_range * accuracy.count, accuracy.count, rl_format_percent(accuracy.median).text);
    else if (off)
        rl_report_verdict(report, RL_TONE_STRONG, off);
    else if (are_llms)
        rl_report_fastest_llm(report, results, count);
    else
        report_span(report, results, count);
    bool has_remarks = count <= RL_FEW_CASES &&
                       (rl_study_named_workloads(study) == 1 || (study->workload_count == count && !is_survey));
    bool has_same_times = count <= RL_FEW_CASES && !is_survey && rl_report_same_times(report, results, count);
    if (are_llms)
        rl_report_llm_rows(report, results, count);
    else
        report_rows(report, study, results, is_survey);
    if (has_remarks)
        rl_report_remarks(report, results, count);
    if (off && !has_same_times)
        rl_report_suspects(report, off, RL_SCREEN_ITEMS);
}

static void build_page(RlReport *report, const void *subject)
{
    const RlAnalysis *analysis = subject;
    const RlStudy *study = analysis->study;
    const RlResult *results = analysis->results;
    size_t count = rl_study_count(study);
    RlAccuracy accuracy = rl_results_accuracy(results, count);
    bool is_ranks = rl_study_is_ranks(study);
    if (is_ranks)
        rl_report_ranks(report, results, count);
    else if (count > 1)
        report_overview(report, study, results, accuracy);
    for (size_t i = 0; i < count && (count == 1 || analysis->details); i++)
        rl_report_result(report, &results[i], rl_analysis_item_limit(analysis));
    if (accuracy.count >= FEWEST_MEASURED && !is_ranks)
        report_accuracy(report, results, count, accuracy);
}

void rl_report_results(RlReport *report, const RlAnalysis *analysis)
{
    rl_report_about(report, (RlTopic){RL_TOPIC_ANALYSIS, .study = analysis->study, .results = analysis->results});
    const RlSection section = {build_page, .records = analysis->details ? build_step_records : build_result_records,
                               .paper = rl_analysis_fits_paper(analysis) ? rl_report_paper_table : NULL};
    rl_report_section(report, section, analysis, sizeof *analysis);
}
