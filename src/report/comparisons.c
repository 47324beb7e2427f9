#include "report/comparisons.h"
#include "core/statistics.h"
#include "report/causes.h"
#include "report/findings.h"
#include "report/group.h"

#include <math.h>

enum {
    MOST_IN_FULL = 2, /* workloads */
    SCREEN_ITEMS = 4, /* suspects, or pieces of advice */
};

static void report_flat(RlReport *report, const RlStudy *study, const RlResult *results)
{
    RlTable *table = rl_report_table(report, NULL);
    rl_table_columns(table, "workload", "device A", "device B", "variant A", "variant B", "time A", "time B", "ratio",
                     "measured ratio", "unexplained", NULL);
    for (RlCause cause = 0; cause <= RL_CAUSE_COUNT; cause++)
        rl_table_column(table, cause == RL_CAUSE_NONE ? "other" : rl_cause_names[cause]);
    for (size_t i = 0; i < rl_study_comparison_count(study); i++) {
        RlComparison comparison = rl_study_comparison(study, results, i);
        const RlCase *a = comparison.a->subject, *b = comparison.b->subject;
        const char *const texts[] = {a->title, a->device_label, b->device_label, a->variant, b->variant};
        for (size_t text = 0; text < G_N_ELEMENTS(texts); text++)
            rl_table_text(table, "%s", texts[text] ? texts[text] : "");
        rl_table_quantity(table, comparison.a->prediction.seconds, RL_SECONDS);
        rl_table_quantity(table, comparison.b->prediction.seconds, RL_SECONDS);
        rl_table_factor(table, comparison.ratio);
        rl_table_known(table, comparison.measured_ratio, RL_NUMBER);
        rl_table_known(table, comparison.unexplained, RL_NUMBER);
        for (RlCause cause = 0; cause <= RL_CAUSE_COUNT; cause++)
            rl_table_factor(table, rl_comparison_factor(&comparison, 1U << cause));
    }
}

/* Many workloads: the median ratio of the first two devices, and a row for each workload. */
static void report_survey(RlReport *report, const RlStudy *study, const RlResult *results)
{
    size_t rows = study->workload_count * study->variant_count, measured = 0;
    g_autofree double *ratios = g_new(double, rows), *errors = g_new(double, rows);
    for (size_t i = 0; i < rows; i++) {
        const RlResult *row = &results[i * study->device_count];
        RlComparison pair = rl_compare_times(row, row + 1);
        ratios[i] = pair.ratio;
        if (pair.unexplained > 0)
            errors[measured++] = fabs(1 / pair.unexplained - 1);
    }
    double median = rl_median(ratios, rows);
    rl_report_say(report, RL_TONE_STRONG,
                  "Over %zu workloads, %s should take %s times as long as %s in the median, and from %s to %s times.",
                  rows, results[0].subject->device_name, rl_format_factor(median).text, results[1].subject->device_name,
                  rl_format_factor(ratios[0]).text, rl_format_factor(ratios[rows - 1]).text);
    rl_report_grid(report, study, results, rows, NULL);
    if (measured > 0)
        rl_report_say(report, RL_TONE_PLAIN, "Against %zu measured ratios, the median error is %s.", measured,
                      rl_format_percent(rl_median(errors, measured)).text);
}

void rl_report_comparisons(RlReport *report, const RlStudy *study, const RlResult *results, RlDepth depth)
{
    size_t limit = depth == RL_DEPTH_FULL ? G_MAXUINT : SCREEN_ITEMS;
    if (rl_report_format(report) == RL_FORMAT_CSV) {
        report_flat(report, study, results);
    } else if (study->device_count > 1 && study->workload_count > MOST_IN_FULL && depth != RL_DEPTH_FULL) {
        report_survey(report, study, results);
    } else if (study->device_count > 1 && study->variant_count > 1) {
        for (size_t workload = 0; workload < study->workload_count; workload++)
            rl_report_sweep(report, study, results, workload, limit);
    } else {
        for (size_t first = 0; first < rl_study_count(study); first += rl_study_group_size(study))
            rl_report_group(report, study, &results[first], limit);
    }
}

static void write_pair(RlJson *json, const char *key, const char *a, const char *b)
{
    rl_json_array(json, key);
    rl_json_text(json, NULL, a);
    rl_json_text(json, NULL, b);
    rl_json_end(json);
}

void rl_json_comparison(RlJson *json, const RlComparison *comparison, bool in_full)
{
    const RlCase *a = comparison->a->subject, *b = comparison->b->subject;
    rl_json_object(json, NULL);
    rl_json_text(json, "workload", a->workload->name);
    write_pair(json, "devices", a->device_label, b->device_label);
    if (a->variant)
        write_pair(json, "variants", a->variant, b->variant);
    rl_json_array(json, "seconds");
    rl_json_number(json, NULL, comparison->a->prediction.seconds);
    rl_json_number(json, NULL, comparison->b->prediction.seconds);
    rl_json_end(json);
    write_pair(json, "bounds", rl_bound_names[comparison->a->prediction.bound],
               rl_bound_names[comparison->b->prediction.bound]);
    rl_json_number(json, "ratio", comparison->ratio);
    rl_json_array(json, "causes");
    for (size_t i = 0; i < comparison->factor_count; i++) {
        rl_json_object(json, NULL);
        rl_json_text(json, "cause", comparison->factors[i].name);
        rl_json_number(json, "factor", comparison->factors[i].factor);
        rl_json_end(json);
    }
    rl_json_end(json);
    rl_json_known(json, "measured_ratio", comparison->measured_ratio);
    rl_json_known(json, "unexplained", comparison->unexplained);
    if (in_full) {
        RlResult blamed = rl_comparison_blame(comparison);
        rl_json_findings(json, "suspects", blamed.subject ? rl_suspects(&blamed) : NULL);
        rl_json_specifications(json, comparison);
    }
    rl_json_end(json);
}

void rl_json_crossovers(RlJson *json, const RlStudy *study, const RlResult *results)
{
    rl_json_array(json, "crossovers");
    for (size_t workload = 0; study->variant_count > 1 && workload < study->workload_count; workload++) {
        g_autoptr(GArray) crossovers = rl_study_crossovers(study, results, workload);
        for (guint i = 0; i < crossovers->len; i++) {
            const RlCrossover *crossover = &g_array_index(crossovers, RlCrossover, i);
            const RlCase *before = crossover->before->subject, *after = crossover->after->subject;
            rl_json_object(json, NULL);
            rl_json_text(json, "workload", after->workload->name);
            rl_json_text(json, "key", study->varied);
            write_pair(json, "between", before->value, after->value);
            write_pair(json, "winners", before->device_label, after->device_label);
            rl_json_number(json, "at", crossover->at);
            rl_json_end(json);
        }
    }
    rl_json_end(json);
}
