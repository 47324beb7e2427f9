#include "report/json/run.h"
#include "api/commands/run_first.h"
#include "api/commands/run_save.h"
#include "api/commands/study.h"
#include "api/results.h"
#include "api/turn.h"
#include "core/output.h"
#include "device/load.h"
#include "plots/gnuplot/chart_files.h"

#define LONGEST_PASS 600.0 /* predicted seconds; a launch cannot be stopped */

/* Measuring energy takes a second, which matters only where the cases are many and short. */
#define METERED_SECONDS 1.0

enum {
    MOST_TIMED_STEPS = 64,
    MOST_ALWAYS_METERED = 4, /* cases */
};

typedef struct {
    const RlContext *context;
    bool meters_all;
    RlBackend *backend;
    RlRunner *runner;
} DeviceRunner;

static void device_runner_close(DeviceRunner *device_runner)
{
    g_clear_pointer(&device_runner->runner, rl_runner_free);
    g_clear_pointer(&device_runner->backend, rl_backend_close);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(DeviceRunner, device_runner_close)

static bool check_devices(const RlStudy *study, GError **error)
{
    for (const RlCase *subject = study->cases; subject < study->cases + rl_study_count(study); subject++) {
        if (!rl_device_is_attached_id(subject->device->id))
            return rl_fail(
                error, RL_ERROR_USAGE,
                "'%s' describes a device, and `run` needs an attached one: -d cpu, -d cuda:0 or -d opencl:0. "
                "`roofline analyze` predicts without running",
                subject->device->id);
        if (subject->device->what_ifs)
            return rl_fail(error, RL_ERROR_USAGE,
                           "`run` changes no setting of a device, so it cannot try '%s'; "
                           "`roofline analyze` predicts what-ifs",
                           subject->device->what_ifs);
    }
    return true;
}

static bool run_case(DeviceRunner *device_runner, RlResult *result, bool is_alone, RlRun *run, GError **error)
{
    const RlWorkload *workload = result->subject->workload;
    double pass = result->prediction.seconds / workload->repeat;
    if (pass > LONGEST_PASS)
        return rl_fail(error, RL_ERROR_UNSUPPORTED,
                       "one pass would take about %s, and the limit is %s; "
                       "make it smaller and set `repeat`",
                       rl_format(pass, RL_SECONDS).text, rl_format(LONGEST_PASS, RL_SECONDS).text);
    g_autofree RlStep *steps = NULL;
    const RlWorkload planned = rl_result_planned_workload(result, &steps);
    double first = 0;
    if (workload->timing == RL_TIMING_FIRST &&
        !rl_run_first(device_runner->context, &planned, result->subject->device->id, &first, error))
        return false;
    if (!device_runner->backend) {
        device_runner->backend = rl_backend_open(device_runner->context, result->subject->device->id, error);
        if (!device_runner->backend)
            return false;
        device_runner->runner = rl_runner_new(device_runner->backend);
    }
    rl_runner_set_metering(device_runner->runner,
                           device_runner->meters_all || result->prediction.seconds >= METERED_SECONDS);
    bool time_steps = is_alone && workload->step_count > 1 && workload->step_count <= MOST_TIMED_STEPS;
    if (!rl_runner_run(device_runner->runner, &planned, time_steps, run, error))
        return false;
    if (first)
        run->seconds = first;
    rl_result_set_measured(result, run->seconds, run->seconds);
    result->timed_by_run = true;
    result->measured_joules = run->joules;
    result->measured_watts = run->joules > 0 ? run->joules / run->lasting_seconds : 0;
    for (size_t i = 0; i < workload->step_count; i++)
        result->step_measured[i] = run->steps[i].seconds;
    return true;
}

typedef struct {
    RlRequest *request;
    GArray *results;  /* RlResult */
    GArray *outcomes; /* RlOutcome, one for each */
    RlAnalysis analysis;
} Runs;

static void clear(void *state)
{
    Runs *runs = state;
    g_clear_pointer(&runs->outcomes, g_array_unref);
    g_clear_pointer(&runs->results, g_array_unref);
    g_clear_pointer(&runs->request, rl_request_free);
}

/* `step` is NULL to take the line away. */
static void show_progress(const Runs *runs, const char *step, size_t done)
{
    if (runs->results->len > 1)
        rl_context_progress(runs->request->context, "running", step, (int)done, (int)runs->results->len);
}

static GError *describe_failure(const RlStudy *study, size_t index, const GError *failure)
{
    const RlCase *subject = &study->cases[index];
    g_autofree char *number = g_strdup_printf("workload %zu, ", rl_study_workload_number(study, index));
    bool is_unsupported = g_error_matches(failure, RL_ERROR, RL_ERROR_UNSUPPORTED);
    return g_error_new(RL_ERROR, is_unsupported ? RL_ERROR_UNSUPPORTED : RL_ERROR_FAILED,
                       "cannot run %s%s%s%s on %s: %s", subject->among_workloads ? number : "", subject->title,
                       subject->variant ? " with " : "", subject->variant ? subject->variant : "",
                       subject->device_label, failure->message);
}

/* One device at a time. If a case fails, it is reported and the others still run. The last failure is the error if all
 * fail. */
static bool run_cases(RlInquiry *inquiry, const Runs *runs, GError **error)
{
    const RlStudy *study = &runs->request->study;
    size_t count = rl_study_count(study), done = 0, failed = 0;
    bool meters_all = rl_query_has(inquiry->options, "energy") || count <= MOST_ALWAYS_METERED;
    for (size_t device = 0; device < study->device_count; device++) {
        g_auto(DeviceRunner) device_runner = {.context = inquiry->context, .meters_all = meters_all};
        for (size_t i = device; i < count; i += study->device_count) {
            RlOutcome *outcome = &g_array_index(runs->outcomes, RlOutcome, i);
            show_progress(runs, study->cases[i].device->id, done++);
            bool ran = run_case(&device_runner, &g_array_index(runs->results, RlResult, i),
                                count == study->device_count, &outcome->run, &outcome->failure);
            show_progress(runs, NULL, done);
            if (!rl_context_go_on(inquiry->context, error))
                return false;
            GError *failure = ran ? NULL : describe_failure(study, i, outcome->failure);
            if (failure && ++failed == count) {
                g_propagate_error(error, failure);
                return false;
            }
            if (failure)
                rl_inquiry_fail_in_part(inquiry, &failure);
        }
    }
    return true;
}

static void warn_if_disturbed(const RlContext *context, const RlOutcome *outcomes, size_t count)
{
    size_t disturbed = 0;
    for (size_t i = 0; i < count; i++)
        disturbed += !outcomes[i].failure && outcomes[i].run.disturbed;
    if (disturbed)
        rl_context_warn(context,
                        "other work took the device during %zu of %zu measurements, so those times are too long",
                        disturbed, count);
}

static bool has_measured_energy(const RlResult *results, size_t count)
{
    bool found = false;
    for (size_t i = 0; i < count; i++)
        found |= results[i].measured_joules > 0;
    return found;
}

static void clear_outcome(void *item)
{
    RlOutcome *outcome = item;
    rl_run_clear(&outcome->run);
    g_clear_error(&outcome->failure);
}

static bool measure(RlInquiry *inquiry, Runs *runs, GError **error)
{
    runs->outcomes = g_array_new(FALSE, TRUE, sizeof(RlOutcome));
    g_array_set_clear_func(runs->outcomes, clear_outcome);
    g_array_set_size(runs->outcomes, runs->results->len);
    runs->analysis = (RlAnalysis){.study = &runs->request->study, .results = (const RlResult *)runs->results->data};
    g_autoptr(RlMeasuringTurn) turn = rl_measuring_turn_take(inquiry->context, error);
    if (!turn || !run_cases(inquiry, runs, error))
        return false;
    warn_if_disturbed(inquiry->context, (const RlOutcome *)runs->outcomes->data, runs->outcomes->len);
    if (rl_query_has(inquiry->options, "energy") && !has_measured_energy(runs->analysis.results, runs->results->len))
        rl_context_warn(inquiry->context,
                        "no energy was measured: that needs NVIDIA's driver or readable RAPL counters, "
                        "and a `timing` other than `first`");
    return true;
}

static bool work(RlInquiry *inquiry, void *state, GError **error)
{
    if (rl_query_has(inquiry->options, RL_RUN_FIRST_OPTION)) {
        inquiry->text = rl_run_first_serve(inquiry->context, inquiry->words, error);
        return inquiry->text != NULL;
    }
    Runs *runs = state;
    const char *path = rl_query_value(inquiry->options, "output");
    runs->request = rl_inquiry_request(inquiry, (RlRequestParams){.ignores_measured = true}, error);
    if (!runs->request || !check_devices(&runs->request->study, error) ||
        (path && !rl_chart_files_check_output(inquiry->context, path, error)))
        return false;
    runs->results = rl_request_results(runs->request, error);
    if (!runs->results || !measure(inquiry, runs, error))
        return false;
    /* If the file fails, the measurements survive in the answer. */
    GError *failure = NULL;
    if (path && !rl_run_save(inquiry->context, &runs->request->study, runs->analysis.results,
                             (const RlOutcome *)runs->outcomes->data, path, &failure))
        rl_inquiry_fail_in_part(inquiry, &failure);
    inquiry->is_silent = rl_output_is_printed(path);
    return true;
}

static void report_runs(void *state, G_GNUC_UNUSED RlStyle style, RlReport *report)
{
    const Runs *runs = state;
    rl_report_run(report, &runs->analysis, (const RlOutcome *)runs->outcomes->data);
}

static bool write_runs(void *state, RlJson *json, G_GNUC_UNUSED GError **error)
{
    const Runs *runs = state;
    rl_json_run(json, &runs->analysis, (const RlOutcome *)runs->outcomes->data);
    return true;
}

RooflineAnswer *roofline_run(const RooflineContext *context, const RooflineQuery *query, RooflineError **error)
{
    static const RlAnswerer answerer = {
        RL_STUDY_OPTIONS " output= energy " RL_RUN_FIRST_OPTION,
        sizeof(Runs),
        work,
        .report = report_runs,
        .json = write_runs,
        .clear = clear,
    };
    return rl_answer_new(&answerer, context, query, error);
}
