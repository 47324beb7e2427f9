#include "api/answer.h"
#include "api/devices.h"
#include "api/turn.h"
#include "core/names.h"
#include "core/output.h"
#include "core/ranks.h"
#include "device/load.h"
#include "device/save.h"
#include "os/file.h"
#include "plots/gnuplot/chart_files.h"
#include "probes/attached.h"
#include "report/device.h"
#include "report/json/devices.h"

#include <string.h>

typedef struct {
    const RlContext *context;
    RlProbeOptions options;
    char *output; /* with its placeholders filled in, or NULL */
    GArray *infos;
    GPtrArray *devices; /* those probed */
} ProbePlan;

static void clear(void *state)
{
    ProbePlan *plan = state;
    g_free(plan->output);
    g_clear_pointer(&plan->infos, g_array_unref);
    g_clear_pointer(&plan->devices, g_ptr_array_unref);
}

static void add_once(GArray *infos, const RlBackendInfo *info)
{
    for (guint i = 0; i < infos->len; i++)
        if (g_str_equal(g_array_index(infos, RlBackendInfo, i).id, info->id))
            return;
    g_array_append_vals(infos, info, 1);
}

/* An attached id, or the name of a back end for all its devices. */
static bool add_devices(const RlContext *context, GArray *infos, const char *word, GError **error)
{
    g_autoptr(GArray) found = g_array_new(FALSE, TRUE, sizeof(RlBackendInfo));
    bool is_backend = rl_name_find(word, rl_backend_names(context)) >= 0;
    if (!is_backend && !rl_device_is_attached_id(word)) {
        g_autofree char *forms = rl_backend_id_forms(context);
        return rl_fail(error, RL_ERROR_USAGE,
                       "'%s' is no attached device; expected %s, as `roofline devices` lists them", word, forms);
    }
    if (!is_backend)
        g_array_set_size(found, 1);
    if (is_backend ? !rl_backend_list(context, word, found, error)
                   : !rl_backend_describe(context, word, &g_array_index(found, RlBackendInfo, 0), error)) {
        g_prefix_error(error, "%s: ", word);
        return false;
    }
    for (guint i = 0; i < found->len; i++)
        add_once(infos, &g_array_index(found, RlBackendInfo, i));
    return true;
}

static bool choose_devices(const RlContext *context, GArray *infos, const char *const *words, GError **error)
{
    for (const char *const *word = words; *word; word++)
        if (!add_devices(context, infos, *word, error))
            return false;
    for (const char *const *name = rl_backend_names(context); !*words && *name; name++) {
        g_autoptr(GError) missing = NULL;
        if (!add_devices(context, infos, *name, &missing))
            rl_context_note(context, "%s", missing->message);
    }
    return infos->len > 0 || rl_fail(error, RL_ERROR_UNSUPPORTED, "no device is attached");
}

/* A file holds one device, so with several each gains its id: lab.yaml becomes lab.cuda-0.yaml. */
static char *output_path(const ProbePlan *plan, const char *id)
{
    if (plan->infos->len == 1 || rl_output_is_stream(plan->output))
        return g_strdup(plan->output);
    const char *dot = strrchr(rl_os_last_part(plan->output), '.');
    const char *extension = dot ? dot : strchr(plan->output, '\0');
    g_autofree char *plain_id = g_strdelimit(g_strdup(id), ":", '-');
    return g_strdup_printf("%.*s.%s%s", (int)(extension - plan->output), plan->output, plain_id, extension);
}

/* Before the measuring, so that none is wasted. */
static bool check_outputs(const ProbePlan *plan, GError **error)
{
    if (plan->output && !rl_chart_files_check_output(plan->context, plan->output, error))
        return false;
    for (guint i = 0; plan->output && i < plan->infos->len; i++) {
        g_autofree char *path = output_path(plan, g_array_index(plan->infos, RlBackendInfo, i).id);
        if (!rl_chart_files_check_output(plan->context, path, error))
            return false;
    }
    return true;
}

static bool write_output(const ProbePlan *plan, const char *path, const RlDevice *device, GError **error)
{
    g_autoptr(GString) text = g_string_new(plan->infos->len > 1 && rl_output_is_stream(path) ? "---\n" : NULL);
    rl_device_append_yaml(device, text);
    return rl_output_write(plan->context, path, text, error);
}

static bool save(const ProbePlan *plan, const RlBackendInfo *info, const RlDevice *device, GError **error)
{
    int kept = 0;
    g_autofree char *path = plan->output ? output_path(plan, info->id) : rl_saved_path(plan->context, info);
    if (plan->output ? !write_output(plan, path, device, error) : !rl_saved_store(info, device, &kept, error))
        return false;
    if (!rl_output_is_stream(path))
        rl_context_note(plan->context, "%s: saved in %s", info->id, path);
    if (kept > 0)
        rl_context_note(plan->context,
                        "%s: the saved profile keeps %d figure%s of an earlier probe that was longer or undisturbed",
                        info->id, kept, kept == 1 ? "" : "s");
    return true;
}

/* Saves at once, so that an interruption loses no device that is done. Adds the device even if that fails. */
static bool probe_one(const ProbePlan *plan, const RlBackendInfo *info, GError **error)
{
    g_autoptr(RlBackend) backend = rl_backend_open(plan->context, info->id, error);
    if (!backend) {
        g_prefix_error(error, "cannot open %s: ", info->id);
        return false;
    }
    RlDevice *device = rl_devices_probe(backend, plan->options, error);
    if (device)
        g_ptr_array_add(plan->devices, device);
    return device && save(plan, info, device, error);
}

/* If a device fails, it is reported and the others are still probed. The last failure is the error if all fail. */
static bool probe_all(RlInquiry *inquiry, const ProbePlan *plan, GError **error)
{
    for (guint i = 0; i < plan->infos->len; i++) {
        GError *failure = NULL;
        if (probe_one(plan, &g_array_index(plan->infos, RlBackendInfo, i), &failure))
            continue;
        if (g_error_matches(failure, RL_ERROR, RL_ERROR_STOPPED) ||
            (i + 1 == plan->infos->len && plan->devices->len == 0)) {
            g_propagate_error(error, failure);
            return false;
        }
        rl_inquiry_fail_in_part(inquiry, &failure);
    }
    return true;
}

static bool work(RlInquiry *inquiry, void *state, GError **error)
{
    ProbePlan *plan = state;
    const char *output = rl_query_value(inquiry->options, "output");
    *plan = (ProbePlan){
        .context = inquiry->context,
        .options.quick = rl_query_has(inquiry->options, "quick"),
        .options.patterns = rl_query_has(inquiry->options, "patterns"),
        .options.sustained = rl_query_has(inquiry->options, "sustained"),
        .output = output ? rl_rank_path(output) : NULL,
        .infos = g_array_new(FALSE, TRUE, sizeof(RlBackendInfo)),
        .devices = rl_device_array_new(),
    };
    /* The ranks of a host would disturb one another, so its first probes for all. */
    inquiry->is_silent = rl_rank_on_host() > 0 || rl_output_is_printed(plan->output);
    if (rl_rank_on_host() > 0) {
        rl_context_warn(plan->context, "rank %d leaves the probing to the first rank on its host", rl_rank());
        return true;
    }
    g_autoptr(RlMeasuringTurn) turn = rl_measuring_turn_take(plan->context, error);
    return turn && choose_devices(plan->context, plan->infos, inquiry->words, error) && check_outputs(plan, error) &&
           probe_all(inquiry, plan, error);
}

static void report_devices(void *state, G_GNUC_UNUSED RlStyle style, RlReport *report)
{
    const ProbePlan *plan = state;
    if (plan->devices->len > 0)
        rl_report_devices(report, plan->devices);
}

static bool write_devices(void *state, RlJson *json, G_GNUC_UNUSED GError **error)
{
    rl_json_devices_root(json, ((const ProbePlan *)state)->devices);
    return true;
}

RooflineAnswer *roofline_probe(const RooflineContext *context, const RooflineQuery *query, RooflineError **error)
{
    static const RlAnswerer answerer = {
        "quick patterns sustained output=", sizeof(ProbePlan),     work,
        .report = report_devices,           .json = write_devices, .clear = clear,
    };
    return rl_answer_new(&answerer, context, query, error);
}
