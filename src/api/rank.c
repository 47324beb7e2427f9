#include "api/rank.h"

#include "api/variants.h"

#include <string.h>

void rl_rank_clear(RlRank *rank)
{
    g_clear_pointer(&rank->standings, rl_standings_free);
    g_clear_pointer(&rank->results, g_array_unref);
}

/* What the device lacks, without its name and without advice on that one device; NULL for any other failure. */
static const char *lack_in(RlRequest *request, const RlCase *subject, const GError *failure)
{
    if (!g_error_matches(failure, RL_ERROR, RL_ERROR_UNSUPPORTED) ||
        !g_str_has_prefix(failure->message, subject->device_name))
        return NULL;
    const char *lack = failure->message + strlen(subject->device_name);
    return rl_request_keep(request, g_strstrip(g_strndup(lack, strcspn(lack, ";"))));
}

static bool add_case(RlRequest *request, const RlCase *subject, RlResult *result, RlStandings *standings,
                     GError **error)
{
    g_autoptr(GError) failure = NULL;
    bool has_result = rl_result_init(result, subject, &failure);
    rl_result_clear(result);
    if (has_result && result->prediction.seconds <= 0)
        return rl_fail(error, RL_ERROR_INPUT, "%s takes no time under its `timing`, so there is nothing to rank",
                       subject->title);
    if (has_result)
        return rl_standings_add(standings, result, error);
    *result = (RlResult){.subject = subject};
    const char *lack = lack_in(request, subject, failure);
    if (lack)
        rl_standings_add_unable(standings, subject->device->id, subject->device_label, subject->variant, lack);
    else
        g_propagate_error(error, g_steal_pointer(&failure));
    return lack != NULL;
}

/* Where the steps of all cases would not fit, the request has left each row's workload as it was. */
static bool complete_row(RlRequest *request, RlCase *row, GError **error)
{
    const RlWorkload *workload =
        request->unkept_bytes > 0 ? rl_request_vary_workload(request, request->workloads, row, error) : row->workload;
    for (size_t device = 0; workload && device < request->study.device_count; device++)
        row[device].workload = workload;
    return workload != NULL;
}

bool rl_request_rank(RlRequest *request, RlNeeds needs, RlRank *rank, GError **error)
{
    const RlStudy *study = &request->study;
    size_t count = rl_study_count(study);
    *rank = (RlRank){g_array_set_size(rl_results_new(count), count), rl_standings_new(needs)};
    if (rl_study_named_workloads(study) != 1)
        return rl_fail(error, RL_ERROR_USAGE, "`rank` takes one workload, not %zu; --vary tries variants of it",
                       rl_study_named_workloads(study));
    for (size_t i = 0; i < count; i++)
        if (!rl_context_go_on(request->context, error) ||
            (i % study->device_count == 0 && !complete_row(request, &study->cases[i], error)) ||
            !add_case(request, &study->cases[i], &g_array_index(rank->results, RlResult, i), rank->standings, error))
            return false;
    for (guint i = 0; i < request->refusals->len; i++) {
        const RlRefusal *refusal = &g_array_index(request->refusals, RlRefusal, i);
        rl_standings_add_unable(rank->standings, refusal->id, refusal->label, NULL, "cannot take those what-ifs");
    }
    rl_standings_sort(rank->standings);
    return true;
}
