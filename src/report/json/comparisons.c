#include "report/json/comparisons.h"
#include "models/explain/findings.h"
#include "models/explain/fit.h"
#include "models/explain/outliers.h"
#include "report/outliers.h"
#include "report/specifications.h"

#include <math.h>

static void write_pair(RlJson *json, const char *key, const char *a, const char *b)
{
    rl_json_array(json, key);
    rl_json_text(json, NULL, a);
    rl_json_text(json, NULL, b);
    rl_json_end(json);
}

static void write_numbers(RlJson *json, const char *key, double a, double b)
{
    rl_json_array(json, key);
    rl_json_number(json, NULL, a);
    rl_json_number(json, NULL, b);
    rl_json_end(json);
}

static void write_roof(RlJson *json, const RlCommonRoof *roof)
{
    if (roof->bound == RL_BOUND_COUNT)
        return;
    rl_json_object(json, "roof");
    write_pair(json, "keys", rl_key_names[roof->keys[0]], rl_key_names[roof->keys[1]]);
    write_numbers(json, "rates", roof->rates[0], roof->rates[1]);
    write_numbers(json, "reached", roof->reached[0], roof->reached[1]);
    rl_json_end(json);
}

static void write_upgrades(RlJson *json, const RlComparison *comparison)
{
    const RlResult *slower = comparison->ratio >= 1 ? comparison->a : comparison->b;
    RlUpgrade upgrades[RL_CAUSE_COUNT];
    size_t count = rl_comparison_upgrades(comparison, upgrades);
    rl_json_array(json, "upgrades");
    for (const RlUpgrade *upgrade = upgrades; upgrade < upgrades + count; upgrade++) {
        rl_json_object(json, NULL);
        rl_json_text(json, "device", slower->subject->device_label);
        rl_json_text(json, "cause", rl_cause_names[upgrade->cause]);
        rl_json_number(json, "gain", upgrade->gain);
        rl_json_text(json, "bound", rl_result_bound_name(slower, upgrade->bound));
        rl_json_end(json);
    }
    rl_json_end(json);
}

static void write_comparison(RlJson *json, const RlComparison *comparison, bool in_full)
{
    const RlCase *a = comparison->a->subject, *b = comparison->b->subject;
    rl_json_object(json, NULL);
    rl_json_text(json, "workload", a->workload->name);
    write_pair(json, "devices", a->device_label, b->device_label);
    if (a->variant)
        write_pair(json, "variants", a->variant, b->variant);
    if (rl_result_is_too_large(comparison->a) || rl_result_is_too_large(comparison->b))
        rl_json_bool(json, "fits", false);
    write_numbers(json, "seconds", comparison->a->prediction.seconds, comparison->b->prediction.seconds);
    write_numbers(json, "joules", comparison->a->prediction.joules, comparison->b->prediction.joules);
    write_pair(json, "bounds", rl_result_bound_name(comparison->a, comparison->a->prediction.bound),
               rl_result_bound_name(comparison->b, comparison->b->prediction.bound));
    rl_json_number(json, "ratio", rl_comparison_runs(comparison) ? comparison->ratio : NAN);
    rl_json_array(json, "causes");
    for (size_t i = 0; i < comparison->factor_count; i++) {
        rl_json_object(json, NULL);
        rl_json_text(json, "cause", comparison->factors[i].name);
        rl_json_number(json, "factor", comparison->factors[i].factor);
        rl_json_end(json);
    }
    rl_json_end(json);
    write_roof(json, &comparison->roof);
    rl_json_known(json, "measured_ratio", comparison->measured_ratio);
    rl_json_known(json, "unexplained", comparison->unexplained);
    if (in_full) {
        write_upgrades(json, comparison);
        RlResult blamed = rl_comparison_blame(comparison);
        rl_json_findings(json, "suspects", blamed.subject ? rl_suspects(&blamed) : NULL);
        rl_json_specifications(json, comparison);
    }
    rl_json_end(json);
}

static void write_crossovers(RlJson *json, const RlStudy *study, const RlResult *results)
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
            if (after->series)
                rl_json_text(json, "series", after->series);
            write_pair(json, "between", before->value, after->value);
            write_pair(json, "winners", before->device_label, after->device_label);
            rl_json_number(json, "at", crossover->at);
            rl_json_end(json);
        }
    }
    rl_json_end(json);
}

bool rl_json_comparisons(RlJson *json, const RlAnalysis *analysis, GError **error)
{
    const RlStudy *study = analysis->study;
    rl_json_analysis_begin(json, analysis);
    rl_json_array(json, "comparisons");
    for (size_t i = 0; i < rl_study_comparison_count(study); i++) {
        RlComparison comparison = rl_study_comparison(study, analysis->results, i);
        write_comparison(json, &comparison, rl_analysis_is_full(analysis));
        if (!rl_json_drain(json, error))
            return false;
    }
    rl_json_end(json);
    write_crossovers(json, study, analysis->results);
    if (rl_study_is_fleet(study))
        rl_json_fleet(json, study);
    return rl_json_analysis_end(json, analysis, error);
}
