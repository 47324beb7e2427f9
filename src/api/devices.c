#include "api/devices.h"

#include "api/turn.h"
#include "api/values.h"
#include "core/node.h"
#include "device/load.h"
#include "execute/calibrate.h"
#include "execute/energy.h"
#include "import/import.h"
#include "probes/attached.h"

#include <string.h>

static void report_progress(void *data, const char *step, int done, int total)
{
    const RlBackend *backend = data;
    g_autofree char *subject = g_strconcat("probing ", backend->info.id, NULL);
    rl_context_progress(backend->context, subject, step, done, total);
}

static void report_warning(void *data, const char *message)
{
    const RlBackend *backend = data;
    rl_context_warn(backend->context, "%s: %s", backend->info.id, message);
}

RlDevice *rl_devices_probe(RlBackend *backend, RlProbeOptions options, GError **error)
{
    options.calibrate = rl_calibrate_libraries;
    options.calibrate_energy = rl_calibrate_energy;
    options.progress = report_progress;
    options.warn = report_warning;
    options.context = backend;
    RlDevice *device = rl_probe(backend, &options, error);
    report_progress(backend, NULL, 0, 0);
    if (!device)
        g_prefix_error(error, "cannot probe %s: ", backend->info.id);
    return device;
}

static RlDevice *probe_and_save(const RlContext *context, const RlBackendInfo *info, const char *why, GError **error)
{
    g_autoptr(RlBackend) backend = rl_backend_open(context, info->id, error);
    if (!backend)
        return NULL;
    rl_context_note(context, "%s (%s) %s", info->id, info->name, why);
    RlDevice *device = rl_devices_probe(backend, (RlProbeOptions){0}, error);
    g_autoptr(GError) failure = NULL;
    if (device && !rl_saved_store(&backend->info, device, NULL, &failure))
        rl_context_warn(context, "the profile of %s is not saved: %s", info->id, failure->message);
    return device;
}

RlDevice *rl_devices_attached(const RlContext *context, const char *id, GError **error)
{
    RlBackendInfo info;
    if (!rl_backend_describe(context, id, &info, error)) {
        g_prefix_error(error, "%s: ", id);
        return NULL;
    }
    /* Whoever had the turn before may have been probing this very device. */
    g_autoptr(RlMeasuringTurn) turn = rl_measuring_turn_take(context, error);
    if (!turn)
        return NULL;
    RlDevice *saved = rl_saved_load(context, &info);
    return saved ? saved : probe_and_save(context, &info, "has no saved profile yet; probing it once", error);
}

RlDevice *rl_devices_probe_again(const RlContext *context, const char *id, GError **error)
{
    RlBackendInfo info;
    if (!rl_backend_describe(context, id, &info, error))
        return NULL;
    g_autoptr(RlMeasuringTurn) turn = rl_measuring_turn_take(context, error);
    g_autoptr(RlDevice) fresh =
        turn ? probe_and_save(context, &info, "was busy when it was probed; probing it again", error) : NULL;
    RlDevice *merged = fresh ? rl_saved_load(context, &info) : NULL;
    return merged ? merged : g_steal_pointer(&fresh);
}

static gboolean has_id(const void *device, const void *id)
{
    return g_str_equal(((const RlDevice *)device)->id, id);
}

RlDevice *rl_devices_from_yaml(const RlContext *context, const char *text, GPtrArray *others, GError **error)
{
    g_autoptr(RlYaml) yaml = rl_yaml_parse(text, strlen(text), "device", error);
    if (!yaml || (rl_yaml_count(yaml) != 1 &&
                  !rl_fail(error, RL_ERROR_INPUT, "expected one device, but the text holds %zu", rl_yaml_count(yaml))))
        return NULL;
    const RlNode *map = rl_yaml_document(yaml, 0), *name = rl_node_get(map, "name");
    const char *stem = name && name->kind == RL_NODE_SCALAR && *name->text ? name->text : "device";
    g_autofree char *id = g_strdup(stem);
    for (int number = 2; g_ptr_array_find_with_equal_func(others, id, has_id, NULL); number++) {
        g_free(id);
        id = g_strdup_printf("%s %d", stem, number);
    }
    return rl_device_from_node(context, map, id, error);
}

bool rl_devices_add(const RlContext *context, GPtrArray *devices, const char *spec, GError **error)
{
    if (rl_word_is_yaml(spec)) {
        RlDevice *device = rl_devices_from_yaml(context, spec, devices, error);
        if (device)
            g_ptr_array_add(devices, device);
        return device;
    }
    const char *what_ifs;
    g_autofree char *name = rl_device_spec_split(spec, &what_ifs);
    if (!rl_device_is_attached_id(name)) {
        GPtrArray *found = rl_import_resolve_devices(context, spec, error);
        if (found)
            g_ptr_array_extend_and_steal(devices, found);
        return found;
    }
    RlDevice *device = rl_device_resolve(context, spec, error);
    if (device)
        g_ptr_array_add(devices, device);
    return device;
}
