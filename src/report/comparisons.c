#include "report/comparisons.h"
#include "core/statistics.h"
#include "models/explain/outliers.h"
#include "report/fit.h"
#include "report/group.h"
#include "report/llm.h"
#include "report/outliers.h"
#include "report/paper.h"
#include "report/runs.h"
#include "report/sweep.h"
#include "report/topic.h"

#include <math.h>

enum {
    MOST_IN_FULL = 2, /* workloads */
};

/* The causes that keys have, then "other", then the rest. Scripts may count the columns. */
static RlCause cause_at(int column)
{
    return column < RL_CAUSE_TYPE ? (RlCause)column : column == RL_CAUSE_TYPE ? RL_CAUSE_NONE : (RlCause)(column - 1);
}

static void build_records(RlReport *report, const void *subject)
{
    const RlAnalysis *analysis = subject;
    const RlStudy *study = analysis->study;
    RlTable *table = rl_report_table(report, NULL);
    rl_table_columns(table, "workload", "device A", "device B", "variant A", "variant B", "time A", "time B", "ratio",
                     "measured ratio", "unexplained", NULL);
    for (int column = 0; column <= RL_CAUSE_COUNT; column++)
        rl_table_column(table, cause_at(column) == RL_CAUSE_NONE ? "other" : rl_cause_names[cause_at(column)]);
    rl_table_columns(table, "fits A", "fits B", "energy A", "energy B", NULL);
    for (size_t i = 0; i < rl_study_comparison_count(study); i++) {
        RlComparison comparison = rl_study_comparison(study, analysis->results, i);
        const RlCase *a = comparison.a->subject, *b = comparison.b->subject;
        const char *const texts[] = {a->title, a->device_label, b->device_label, a->variant, b->variant};
        for (size_t text = 0; text < G_N_ELEMENTS(texts); text++)
            rl_table_text(table, "%s", texts[text] ? texts[text] : "");
        rl_table_quantity(table, comparison.a->prediction.seconds, RL_SECONDS);
        rl_table_quantity(table, comparison.b->prediction.seconds, RL_SECONDS);
        bool runs = rl_comparison_runs(&comparison);
        rl_table_known(table, runs ? comparison.ratio : 0, RL_NUMBER);
        rl_table_known(table, comparison.measured_ratio, RL_NUMBER);
        rl_table_known(table, comparison.unexplained, RL_NUMBER);
        for (int column = 0; column <= RL_CAUSE_COUNT; column++)
            rl_table_known(
                table,
                rl_comparison_has_causes(&comparison) ? rl_comparison_factor(&comparison, 1U << cause_at(column)) : 0,
                RL_NUMBER);
        rl_table_fits(table, comparison.a);
        rl_table_fits(table, comparison.b);
        rl_table_quantity(table, comparison.a->prediction.joules, RL_JOULES);
        rl_table_quantity(table, comparison.b->prediction.joules, RL_JOULES);
    }
}

/* Many workloads: the median ratio of the first two devices, and a row for each workload. */
static void report_survey(RlReport *report, const RlStudy *study, const RlResult *results)
{
    size_t rows = study->workload_count * study->variant_count, compared = 0, measured = 0;
    g_autofree double *ratios = g_new(double, rows), *errors = g_new(double, rows);
    for (size_t i = 0; i < rows; i++) {
        const RlResult *row = &results[i * study->device_count];
        RlComparison pair = rl_compare_times(row, row + 1);
        if (!isnan(rl_runnable_seconds(row) + rl_runnable_seconds(row + 1)))
            ratios[compared++] = pair.ratio;
        if (pair.unexplained > 0)
            errors[measured++] = fabs(1 / pair.unexplained - 1);
    }
    rl_report_misfits(report, results, rl_study_count(study));
    double median = compared > 0 ? rl_median(ratios, compared) : 0;
    if (compared > 0)
        rl_report_say(report, RL_TONE_STRONG,
                      "Over %zu %s, %s should take %s times as long as %s (the median; the range is %s to %s).",
                      compared, results->subject->among_workloads ? "workloads" : "variants",
                      results[0].subject->device_name, rl_format_factor(median).text, results[1].subject->device_name,
                      rl_format_factor(ratios[0]).text, rl_format_factor(ratios[compared - 1]).text);
    rl_report_grid(report, study, results, rows, NULL);
    if (measured > 0)
        rl_report_say(report, RL_TONE_PLAIN, "Against %zu measured ratios, the median error is %s.", measured,
                      rl_format_percent(rl_median(errors, measured)).text);
}

static void build_page(RlReport *report, const void *subject)
{
    const RlAnalysis *analysis = subject;
    const RlStudy *study = analysis->study;
    const RlResult *results = analysis->results;
    size_t limit = rl_analysis_item_limit(analysis);
    if (rl_study_is_fleet(study))
        rl_report_fleet(report, study);
    if (rl_study_is_ranks(study) && study->workload_count == 2 && rl_results_have_breakdowns(results, 2)) {
        rl_report_two_runs(report, results);
    } else if (rl_study_is_ranks(study)) {
        rl_report_ranks(report, results, study->workload_count);
    } else if (study->device_count > 1 && study->workload_count > MOST_IN_FULL && !analysis->details) {
        report_survey(report, study, results);
    } else if (study->device_count > 1 && study->variant_count > 1) {
        for (size_t workload = 0; workload < study->workload_count; workload++)
            rl_report_sweep(report, study, results, workload, limit);
    } else {
        for (size_t first = 0; first < rl_study_count(study); first += rl_study_group_size(study))
            rl_report_group(report, study, &results[first], limit);
        return;
    }
    if (rl_count_llms(results, rl_study_count(study)) == rl_study_count(study))
        rl_report_llm_rows(report, results, rl_study_count(study));
}

void rl_report_comparisons(RlReport *report, const RlAnalysis *analysis)
{
    rl_report_about(report, (RlTopic){RL_TOPIC_COMPARISON, .study = analysis->study, .results = analysis->results});
    const RlSection section = {build_page, .records = build_records,
                               .paper = rl_analysis_fits_paper(analysis) ? rl_report_paper_table : NULL};
    if (analysis->study->workload_count == 0)
        rl_report_fleet(report, analysis->study);
    else
        rl_report_section(report, section, analysis, sizeof *analysis);
}
