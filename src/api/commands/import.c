#include "import/import.h"
#include "api/answer.h"
#include "core/output.h"
#include "device/save.h"
#include "device/settings.h"
#include "plots/gnuplot/chart_files.h"

#include <string.h>

typedef struct {
    const RlContext *context;
    const char *output, *device;
    char *first; /* the first file */
    char *pick;
    GString *what_ifs;
} Options;

static void clear_options(Options *options)
{
    g_free(options->first);
    g_free(options->pick);
    g_string_free(options->what_ifs, TRUE);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Options, clear_options)

/* FILE[:PICK][,KEY=VALUE...], or KEY=VALUE. */
static bool read_word(RlImport *import, const char *word, Options *options, GError **error)
{
    const char *what_ifs;
    char *pick;
    g_autofree char *path = rl_import_spec_split(word, &pick, &what_ifs);
    if (pick) {
        g_free(options->pick);
        options->pick = pick;
    }
    const bool is_what_if = strchr(path, '=') && !g_file_test(path, G_FILE_TEST_EXISTS);
    if (is_what_if || what_ifs)
        g_string_append_printf(options->what_ifs, "%s%s", options->what_ifs->len ? "," : "",
                               is_what_if ? word : what_ifs);
    if (is_what_if)
        return true;
    if (!options->first)
        options->first = g_strdup(path);
    return rl_import_read(import, path, error);
}

static bool append_devices(RlImport *import, const Options *options, GString *out, GError **error)
{
    g_autoptr(GPtrArray) devices = rl_import_devices(import, options->first, options->pick, options->device, error);
    for (guint i = 0; devices && i < devices->len; i++) {
        RlDevice *device = devices->pdata[i];
        if (!rl_device_apply_facts(device, options->what_ifs->str, error))
            return false;
        g_autofree char *missing = rl_import_missing(device);
        if (missing)
            rl_context_warn(
                options->context,
                "%s: neither the file nor the catalogue has all its roofs; name a similar device with -d, or add "
                "them: %s%s",
                device->name, device->id, missing);
        else if (rl_device_value(device, RL_KEY_FP32) == 0)
            rl_context_warn(options->context, "%s: the file has no fp32 roof; for fp32 work add it: %s,fp32=...GFLOP/s",
                            device->name, device->id);
        if (devices->len > 1 && options->output && !rl_output_is_stream(options->output))
            rl_context_note(options->context, "%s:%u is %s", options->output, i, device->name);
        g_string_append(out, devices->len > 1 ? "---\n" : "");
        rl_device_append_yaml(device, out);
    }
    return devices != NULL;
}

static bool append_workloads(RlImport *import, const Options *options, GString *out, GError **error)
{
    if (options->pick || options->what_ifs->len > 0)
        return rl_fail(error, RL_ERROR_USAGE, "a profile takes no '%s'; -d DEVICE says what it ran on",
                       options->pick ? options->pick : options->what_ifs->str);
    g_autoptr(GPtrArray) devices =
        options->device ? rl_import_resolve_devices(options->context, options->device, error) : NULL;
    if (options->device && !devices)
        return false;
    if (devices && devices->len > 1)
        return rl_fail(error, RL_ERROR_USAGE, "%s holds %u devices; pick one, as in %s", options->device, devices->len,
                       ((RlDevice *)devices->pdata[0])->id);
    return rl_import_append_workloads(import, devices ? devices->pdata[0] : NULL, out, error);
}

static bool import_files(const char *const *words, Options *options, GString *out, GError **error)
{
    g_autoptr(RlImport) import = rl_import_new(options->context);
    for (; *words; words++)
        if (!read_word(import, *words, options, error))
            return false;
    if (!options->first)
        return rl_fail(error, RL_ERROR_USAGE, "expected a file to import, or - for standard input");
    if (rl_import_has_devices(import) && rl_import_has_workloads(import))
        return rl_fail(error, RL_ERROR_USAGE,
                       "these files hold both devices and profiles; import them apart, or give the device's after -d");
    if (!(rl_import_has_devices(import) ? append_devices : append_workloads)(import, options, out, error))
        return false;
    const GPtrArray *notes = rl_import_notes(import);
    for (guint i = 0; i < notes->len; i++)
        rl_context_warn(options->context, "%s", (const char *)notes->pdata[i]);
    return true;
}

static bool work(RlInquiry *inquiry, G_GNUC_UNUSED void *state, GError **error)
{
    g_auto(Options) options = {
        .context = inquiry->context,
        .output = rl_query_value(inquiry->options, "output"),
        .device = rl_query_value(inquiry->options, "device"),
        .what_ifs = g_string_new(NULL),
    };
    GString *yaml = inquiry->text = g_string_new(NULL);
    if (!import_files(inquiry->words, &options, yaml, error))
        return false;
    if (!options.output)
        return true;
    bool is_written = rl_chart_files_check_output(options.context, options.output, error) &&
                      rl_output_write(options.context, options.output, yaml, error);
    g_string_truncate(yaml, 0);
    return is_written;
}

RooflineAnswer *roofline_import(const RooflineContext *context, const RooflineQuery *query, RooflineError **error)
{
    static const RlAnswerer answerer = {"output= device=", .work = work};
    return rl_answer_new(&answerer, context, query, error);
}
