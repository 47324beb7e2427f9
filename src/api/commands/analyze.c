/* `analyze` and `compare`, which differ in what they make of the same predictions. */
#include "api/commands/study.h"
#include "api/results.h"
#include "models/explain/outliers.h"
#include "report/comparisons.h"
#include "report/json/comparisons.h"
#include "report/json/results.h"
#include "report/results.h"

#define OPTIONS RL_STUDY_OPTIONS " measured= details"

typedef struct {
    RlRequest *request;
    GArray *results;
    RlAnalysis analysis;
} Predictions;

static void clear(void *state)
{
    Predictions *predictions = state;
    g_clear_pointer(&predictions->results, g_array_unref);
    g_clear_pointer(&predictions->request, rl_request_free);
}

/* `totals` is the function of api/results.h that suffices for many cases. */
static bool predict(RlInquiry *inquiry, Predictions *predictions, GArray *(*totals)(RlRequest *, GError **),
                    GError **error)
{
    RlRequest *request = predictions->request;
    const RlStudy *study = &request->study;
    bool details = rl_query_has(inquiry->options, "details");
    bool totals_suffice = !details && rl_study_count(study) > RL_FEW_CASES && !rl_study_is_ranks(study);
    predictions->results = (totals_suffice ? totals : rl_request_results)(request, error);
    if (!predictions->results)
        return false;
    predictions->analysis = (RlAnalysis){study, (const RlResult *)predictions->results->data, details};
    inquiry->analysis = &predictions->analysis;
    return true;
}

/* For the formats that would otherwise list every step. */
static const RlAnalysis *analysis_in(const Predictions *predictions, RlOutputFormat format)
{
    if (predictions->request->unkept_bytes > 0 && (format == RL_FORMAT_JSON || format == RL_FORMAT_CSV))
        rl_context_warn(predictions->request->context,
                        "steps and causes are left out, because the steps of all cases do not fit in memory");
    return &predictions->analysis;
}

static bool analyze(RlInquiry *inquiry, void *state, GError **error)
{
    Predictions *predictions = state;
    predictions->request = rl_inquiry_request(inquiry, (RlRequestParams){0}, error);
    return predictions->request && predict(inquiry, predictions, rl_request_totals, error);
}

static void report_results(void *state, RlStyle style, RlReport *report)
{
    rl_report_results(report, analysis_in(state, style.format));
}

static bool write_results(void *state, RlJson *json, GError **error)
{
    return rl_json_analysis(json, analysis_in(state, RL_FORMAT_JSON), error);
}

RooflineAnswer *roofline_analyze(const RooflineContext *context, const RooflineQuery *query, RooflineError **error)
{
    static const RlAnswerer answerer = {
        OPTIONS, sizeof(Predictions), analyze, .report = report_results, .json = write_results, .clear = clear,
    };
    return rl_answer_new(&answerer, context, query, error);
}

static bool compare(RlInquiry *inquiry, void *state, GError **error)
{
    Predictions *predictions = state;
    predictions->request = rl_inquiry_request(inquiry, (RlRequestParams){.workload_is_optional = true}, error);
    if (!predictions->request)
        return false;
    const RlStudy *study = &predictions->request->study;
    if (study->workload_count == 0 && !rl_study_is_fleet(study))
        return rl_request_fail_no_workload(inquiry->context, error);
    if (rl_study_count(study) == 1)
        return rl_fail(error, RL_ERROR_USAGE,
                       "there is nothing to compare with: add another -d DEVICE, or --vary KEY=A,B");
    return predict(inquiry, predictions, rl_request_totals_and_ends, error);
}

static void report_comparisons(void *state, RlStyle style, RlReport *report)
{
    rl_report_comparisons(report, analysis_in(state, style.format));
}

static bool write_comparisons(void *state, RlJson *json, GError **error)
{
    return rl_json_comparisons(json, analysis_in(state, RL_FORMAT_JSON), error);
}

RooflineAnswer *roofline_compare(const RooflineContext *context, const RooflineQuery *query, RooflineError **error)
{
    static const RlAnswerer answerer = {
        OPTIONS, sizeof(Predictions), compare, .report = report_comparisons, .json = write_comparisons, .clear = clear,
    };
    return rl_answer_new(&answerer, context, query, error);
}
