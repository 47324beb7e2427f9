#include "report/json/results.h"
#include "core/symbol.h"
#include "models/explain/outliers.h"
#include "models/explain/step_result.h"
#include "report/breakdown_records.h"
#include "report/energy.h"
#include "report/findings.h"
#include "report/fit.h"
#include "report/llm.h"
#include "report/loops.h"
#include "report/network.h"
#include "report/outliers.h"
#include "report/verdict.h"
#include "workload/network.h"

#include <math.h>

static void write_flags(RlJson *json, unsigned flags)
{
    static const struct {
        RlFlag flag;
        const char *name;
    } names[] = {
        {RL_FLAG_UNTOUCHED, "untouched"}, {RL_FLAG_TOO_LARGE, "too-large"}, {RL_FLAG_THROTTLED, "throttled"},
        {RL_FLAG_FEW_UNITS, "few-units"}, {RL_FLAG_BLUESTEIN, "bluestein"}, {RL_FLAG_STRIDED, "strided"},
        {RL_FLAG_WINOGRAD, "winograd"},   {RL_FLAG_PROJECTED, "projected"}, {RL_FLAG_UNCOUNTED, "uncounted"},
        {RL_FLAG_EMULATED, "emulated"},   {RL_FLAG_DISPATCH, "dispatch"},
    };
    if (!flags)
        return;
    rl_json_array(json, "flags");
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        if (flags & names[i].flag)
            rl_json_text(json, NULL, names[i].name);
    rl_json_end(json);
}

static void write_place_in_profile(RlJson *json, const RlStep *step)
{
    if (step->range)
        rl_json_text(json, "range", step->range);
    if (!rl_step_totals(step))
        return;
    g_autofree char *label = rl_kernel_label(step->name);
    rl_json_text(json, "label", label);
    rl_json_text(json, "family", rl_family_names[rl_step_family(step)]);
    if (step->kernel.sampled)
        rl_json_bool(json, "sampled", true);
    if (step->kernel.estimated)
        rl_json_bool(json, "estimated", true);
    rl_json_known(json, "flops_error", step->kernel.flops_error);
    rl_json_known(json, "bytes_error", step->kernel.bytes_error);
}

static void write_step(RlJson *json, const RlResult *result, size_t index, bool in_full)
{
    const RlStep *step = &result->subject->workload->steps[index];
    const RlStepPrediction *predicted = &result->steps[index];
    rl_json_object(json, NULL);
    rl_json_text(json, "name", step->name);
    rl_json_text(json, "kind", step->kind->name);
    const RlStepPrediction stated = rl_step_as_stated(step, predicted);
    rl_json_number(json, "seconds", stated.seconds);
    rl_json_number(json, "busy", stated.busy);
    rl_json_number(json, "floor", stated.floor);
    rl_json_number(json, "flops", stated.flops);
    rl_json_number(json, "bytes", stated.bytes);
    rl_json_text(json, "bound", isnan(stated.floor) ? NULL : rl_bound_names[predicted->bound]);
    rl_json_known(json, "measured", result->step_measured[index]);
    RlVerdict verdict = rl_step_verdict(result, index);
    if (verdict != RL_VERDICT_NONE)
        rl_json_text(json, "verdict", rl_verdict_names[verdict]);
    if (in_full) {
        rl_json_number(json, "count", step->count * step->rounds);
        rl_json_known(json, "kernels", predicted->kernels);
        rl_json_known(json, "occupancy", predicted->occupancy);
        rl_json_known(json, "units_used", predicted->units_used);
        rl_json_object(json, "traffic");
        for (RlLevel level = 0; level < RL_LEVEL_COUNT; level++)
            rl_json_known(json, rl_level_names[level], predicted->traffic[level]);
        rl_json_end(json);
        write_flags(json, predicted->flags);
        if (result->subject->workload->profiled_on)
            write_place_in_profile(json, step);
        rl_json_loop(json, result, index);
    }
    rl_json_end(json);
}

void rl_json_findings(RlJson *json, const char *key, GArray *findings)
{
    rl_json_array(json, key);
    for (guint i = 0; findings && i < findings->len; i++) {
        const RlFinding *finding = &g_array_index(findings, RlFinding, i);
        rl_json_object(json, NULL);
        rl_json_text(json, "name", finding->name);
        rl_json_text(json, "text", finding->text);
        if (finding->step)
            rl_json_text(json, "step", finding->step);
        if (finding->check)
            rl_json_text(json, "check", finding->check);
        rl_json_known(json, "gain", finding->gain);
        rl_json_known(json, "saved", finding->saved);
        if (finding->is_upper_bound)
            rl_json_bool(json, "at_most", true);
        if (finding->is_warning)
            rl_json_bool(json, "warning", true);
        rl_json_end(json);
    }
    rl_json_end(json);
    if (findings)
        g_array_unref(findings);
}

static void write_details(RlJson *json, const RlResult *result)
{
    const RlPrediction *prediction = &result->prediction;
    rl_json_number(json, "intensity", prediction->flops / prediction->bytes);
    rl_json_object(json, "by_bound");
    for (RlBound bound = 0; bound < RL_BOUND_COUNT; bound++)
        rl_json_known(json, rl_bound_names[bound], prediction->by_bound[bound]);
    rl_json_end(json);
    rl_json_breakdown(json, result);
    rl_json_cpu_run(json, result);
    rl_json_findings(json, "remarks", rl_remarks(result));
    rl_json_findings(json, "suspects", rl_most_unexpected(result, 1) ? rl_suspects(result) : NULL);
    rl_json_findings(json, "advice", rl_advice(result));
}

static void write_memory(RlJson *json, const RlResult *result)
{
    rl_json_number(json, "memory", rl_result_memory(result));
    if (rl_result_fit(result) != RL_FIT_UNKNOWN)
        rl_json_bool(json, "fits", rl_result_fit(result) == RL_FIT_FITS);
}

void rl_json_variant(RlJson *json, const RlCase *subject)
{
    if (!subject->variant)
        return;
    rl_json_text(json, "variant", subject->variant);
    rl_json_number(json, "value", subject->sweep);
    if (!subject->series)
        return;
    rl_json_object(json, "values");
    for (const RlSetting *setting = subject->settings; setting->key; setting++)
        if (isnan(setting->number))
            rl_json_text(json, setting->key, setting->value);
        else
            rl_json_number(json, setting->key, setting->number);
    rl_json_end(json);
}

void rl_json_result_fields(RlJson *json, const RlResult *result, bool with_advice)
{
    const RlCase *subject = result->subject;
    const RlPrediction *prediction = &result->prediction;
    rl_json_text(json, "workload", subject->workload->name);
    rl_json_text(json, "device", subject->device_label);
    rl_json_variant(json, subject);
    write_memory(json, result);
    rl_json_llm(json, result);
    rl_json_network(json, result);
    rl_json_number(json, "seconds", prediction->seconds);
    rl_json_array(json, "range");
    rl_json_number(json, NULL, prediction->low);
    rl_json_number(json, NULL, prediction->high);
    rl_json_end(json);
    rl_json_energy(json, result, with_advice);
    rl_json_number(json, "floor", prediction->floor);
    rl_json_number(json, "flops", prediction->flops);
    rl_json_number(json, "bytes", prediction->bytes);
    rl_json_text(json, "bound", rl_result_bound_name(result, prediction->bound));
    write_flags(json, prediction->flags);
    rl_json_array(json, "steps");
    for (size_t i = 0; i < subject->workload->step_count; i++)
        if (result->steps[i].runs > 0)
            write_step(json, result, i, with_advice);
    rl_json_end(json);
    if (result->measured > 0) {
        rl_json_number(json, "measured", result->measured);
        rl_json_known(json, "spread", result->slowest / result->measured - 1);
        rl_json_number(json, "unexplained", result->measured / prediction->seconds);
        rl_json_text(json, "verdict", rl_verdict_names[result->verdict]);
    }
    if (with_advice)
        write_details(json, result);
}

static void write_sentences(RlJson *json, const GPtrArray *sentences)
{
    for (guint i = 0; i < sentences->len; i++)
        rl_json_text(json, NULL, sentences->pdata[i]);
}

void rl_json_warnings(RlJson *json, const RlAnalysis *analysis)
{
    size_t count = rl_study_count(analysis->study);
    bool in_full = rl_analysis_is_full(analysis);
    g_autoptr(GPtrArray) misfits = rl_misfit_sentences(analysis->results, count, in_full);
    g_autofree char *more = rl_more_misfits_sentence(analysis->results, count, misfits->len);
    rl_json_array(json, "warnings");
    write_sentences(json, misfits);
    if (more)
        rl_json_text(json, NULL, more);
    if (in_full) {
        g_autoptr(GPtrArray) same_times = rl_same_time_warnings(analysis->results, count);
        write_sentences(json, same_times);
    }
    rl_json_end(json);
}

void rl_json_accuracy(RlJson *json, const char *key, RlAccuracy accuracy)
{
    if (accuracy.count == 0)
        return;
    rl_json_object(json, key);
    rl_json_number(json, "count", (double)accuracy.count);
    rl_json_number(json, "median", accuracy.median);
    rl_json_number(json, "percentile_90", accuracy.percentile_90);
    rl_json_number(json, "worst", accuracy.worst);
    rl_json_number(json, "bias", accuracy.bias);
    rl_json_number(json, "in_range", accuracy.in_range);
    rl_json_end(json);
}

void rl_json_analysis_begin(RlJson *json, const RlAnalysis *analysis)
{
    json->flat_from = rl_analysis_is_full(analysis) ? 0 : 3;
    rl_json_object(json, NULL);
}

bool rl_json_results(RlJson *json, const RlAnalysis *analysis, size_t first, size_t count, GError **error)
{
    for (size_t i = first; i < first + count; i++) {
        rl_json_object(json, NULL);
        rl_json_result_fields(json, &analysis->results[i], rl_analysis_is_full(analysis));
        rl_json_end(json);
        if (!rl_json_drain(json, error))
            return false;
    }
    return true;
}

bool rl_json_analysis_end(RlJson *json, const RlAnalysis *analysis, GError **error)
{
    const RlResult *results = analysis->results;
    size_t count = rl_study_count(analysis->study);
    rl_json_array(json, "results");
    if (!rl_json_results(json, analysis, 0, count, error))
        return false;
    rl_json_end(json);
    rl_json_warnings(json, analysis);
    if (rl_study_is_ranks(analysis->study))
        rl_json_ranks(json, results, count);
    rl_json_accuracy(json, "accuracy", rl_results_accuracy(results, count));
    rl_json_end(json);
    return rl_json_drain(json, error);
}

bool rl_json_analysis(RlJson *json, const RlAnalysis *analysis, GError **error)
{
    rl_json_analysis_begin(json, analysis);
    return rl_json_analysis_end(json, analysis, error);
}
