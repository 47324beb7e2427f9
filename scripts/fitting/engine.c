/* The engine as scripts/fit calls it: many measured rows, predicted again and again under changing parameters. */
#include "api/context.h"
#include "api/devices.h"
#include "device/catalogue.h"
#include "device/figures.h"
#include "device/parameters.h"
#include "models/engine/calibrate.h"
#include "models/engine/pass.h"
#include "models/engine/predict.h"
#include "workload/llm/llm.h"
#include "workload/measured.h"
#include "workload/workloads.h"

#include <math.h>

typedef struct {
    RlDevice *device;
    RlMachine machine;
    bool is_stale; /* a parameter has changed since `machine` was made */
} Subject;

typedef struct {
    RlPrepared *prepared;
    guint subject;
} Row;

/* Lives until exit. */
typedef struct {
    RlContext *context;
    RlWorkloads *workloads;
    GArray *subjects, *rows;
    GPtrArray *runtimes; /* RlLlmRuntime, of the rows */
    bool calibrates;
    GError *error; /* of the last call that failed */
} Fit;

Fit *fit_open(const char *library);
const char *fit_error(const Fit *fit);
int fit_add_device(Fit *fit, const char *spec);
const char *fit_device_model(const Fit *fit, int subject);
const char *fit_device_architecture(const Fit *fit, int subject);
int fit_scope_rank(const Fit *fit, int subject, const char *scope);
double fit_add_row(Fit *fit, int subject, const char *workload);
bool fit_set(Fit *fit, const char *key, const char *scope, double value);
void fit_set_runtime(Fit *fit, const char *id, const char *key, double value);
void fit_calibrate(Fit *fit, bool on);
void fit_predict(Fit *fit, const gint32 *rows, size_t count, double *seconds, double *low, double *high);

Fit *fit_open(const char *library)
{
    Fit *fit = g_new0(Fit, 1);
    fit->context = rl_context_new(library, (RlObserver){0});
    fit->workloads = rl_workloads_new(fit->context);
    fit->subjects = g_array_new(FALSE, FALSE, sizeof(Subject));
    fit->rows = g_array_new(FALSE, FALSE, sizeof(Row));
    fit->runtimes = g_ptr_array_new();
    return fit;
}

const char *fit_error(const Fit *fit)
{
    return fit->error->message;
}

/* Its number, or -1. */
int fit_add_device(Fit *fit, const char *spec)
{
    g_clear_error(&fit->error);
    g_autoptr(GPtrArray) devices = g_ptr_array_new();
    if (!rl_devices_add(fit->context, devices, spec, &fit->error))
        return -1;
    Subject subject = {.device = devices->pdata[0], .is_stale = true};
    /* The catalogue's rows teach, and test, what follows from a datasheet. */
    if (subject.device->machine.probed && rl_catalogue_id(fit->context, spec)) {
        rl_device_free(subject.device);
        subject.device = rl_catalogue_find_datasheet(fit->context, spec, NULL);
    }
    return (int)g_array_append_val(fit->subjects, subject)->len - 1;
}

/* The catalogue's id, so that a probed card and its datasheet are held out together. */
const char *fit_device_model(const Fit *fit, int subject)
{
    const RlDevice *device = g_array_index(fit->subjects, Subject, subject).device;
    return device->identity && device->extends ? device->extends : device->id;
}

/* Its id, or the device's own if it has none. */
const char *fit_device_architecture(const Fit *fit, int subject)
{
    const RlDevice *device = g_array_index(fit->subjects, Subject, subject).device;
    return device->family ? device->family->id : device->id;
}

int fit_scope_rank(const Fit *fit, int subject, const char *scope)
{
    return rl_parameters_scope_rank(g_array_index(fit->subjects, Subject, subject).device, scope);
}

/* `workload` is YAML with one figure as its `measured`. Returns that in seconds, or 0 if the row is not added. */
double fit_add_row(Fit *fit, int subject, const char *workload)
{
    g_clear_error(&fit->error);
    if (!rl_workloads_add_text(fit->workloads, workload, strlen(workload), RL_SOURCE_COMMAND_LINE, NULL, &fit->error))
        return 0;
    const RlWorkload *added = rl_workloads_get(fit->workloads, rl_workloads_count(fit->workloads) - 1);
    const RlMachine *machine = &g_array_index(fit->subjects, Subject, subject).device->machine;
    g_autoptr(RlPrepared) prepared = rl_prepare(added, machine);
    RlPrediction prediction;
    if (!rl_predict_prepared(prepared, machine, &prediction, NULL, &fit->error))
        return 0;
    const RlLlm *llm = rl_workload_llm(added);
    if (llm && !g_ptr_array_find(fit->runtimes, llm->runtime, NULL))
        g_ptr_array_add(fit->runtimes, (RlLlmRuntime *)llm->runtime);
    const RlMeasured *measured = added->measured.items;
    double seconds = measured ? rl_measured_seconds(measured, measured->fastest, prediction.flops, prediction.bytes,
                                                    rl_predicted_items(added, &prediction))
                              : 0;
    if (seconds > 0)
        g_array_append_vals(fit->rows, &(Row){g_steal_pointer(&prepared), (guint)subject}, 1);
    else
        rl_fail(&fit->error, RL_ERROR_INPUT, "the measured figure gives no time");
    return seconds;
}

static void make_stale(Fit *fit)
{
    for (guint i = 0; i < fit->subjects->len; i++)
        g_array_index(fit->subjects, Subject, i).is_stale = true;
}

void fit_calibrate(Fit *fit, bool on)
{
    fit->calibrates = on;
    make_stale(fit);
}

bool fit_set(Fit *fit, const char *key, const char *scope, double value)
{
    make_stale(fit);
    return rl_parameters_set(fit->context->parameters, key, scope, value);
}

/* The rows' steps read the host's times from their runtime whenever they are predicted. */
void fit_set_runtime(Fit *fit, const char *id, const char *key, double value)
{
    for (guint i = 0; i < fit->runtimes->len; i++) {
        RlLlmRuntime *runtime = fit->runtimes->pdata[i];
        double *quantity = rl_llm_runtime_quantity(runtime, key);
        if (quantity && g_str_equal(runtime->id, id))
            *quantity = value;
    }
}

static const RlMachine *machine_of(const Fit *fit, Subject *subject)
{
    if (subject->is_stale) {
        g_autoptr(RlDevice) device = rl_device_copy(subject->device);
        rl_device_finish(device);
        if (fit->calibrates && device->machine.probed) {
            rl_calibrate_shares(device);
            rl_device_finish(device);
        }
        subject->machine = device->machine;
        subject->is_stale = false;
    }
    return &subject->machine;
}

void fit_predict(Fit *fit, const gint32 *rows, size_t count, double *seconds, double *low, double *high)
{
    for (size_t i = 0; i < count; i++) {
        const Row *row = &g_array_index(fit->rows, Row, rows[i]);
        RlPrediction prediction = {.seconds = NAN};
        rl_predict_prepared(row->prepared, machine_of(fit, &g_array_index(fit->subjects, Subject, row->subject)),
                            &prediction, NULL, NULL);
        seconds[i] = prediction.seconds;
        low[i] = prediction.low;
        high[i] = prediction.high;
    }
}
