#include "api/candidates.h"

#include "api/devices.h"
#include "api/values.h"
#include "core/file.h"
#include "core/names.h"
#include "device/catalogue.h"
#include "device/load.h"
#include "device/pattern.h"
#include "device/settings.h"
#include "probes/attached.h"

#include <string.h>

typedef struct {
    RlRequest *request;
    GHashTable *labels; /* of those added */
    GError *refusal;    /* the first */
} Candidates;

static bool is_power_key(const char *key)
{
    return rl_name_equal(key, "mode") || rl_key_find(key) == RL_KEY_WATTS;
}

/* Whether the user has chosen the power mode, by a what-if or by --vary. */
static bool is_mode_chosen(const RlRequest *request, const char *what_ifs)
{
    bool is_chosen = false;
    for (size_t i = 0; i < request->varied_count; i++)
        is_chosen |= is_power_key(g_array_index(request->settings, RlSetting, i).key);
    g_auto(GStrv) items = g_strsplit(what_ifs ? what_ifs : "", ",", -1);
    for (char **item = items; *item; item++)
        is_chosen |= is_power_key(g_strstrip(g_strdelimit(*item, "=", '\0')));
    return is_chosen;
}

static void add_setting(Candidates *candidates, const RlDevice *base, const char *what_ifs)
{
    RlRequest *request = candidates->request;
    g_autoptr(RlDevice) device = rl_device_copy(base);
    g_autofree char *label = rl_device_label(base);
    if (!g_hash_table_add(candidates->labels, g_strjoin(",", label, what_ifs, NULL)))
        return;
    g_autoptr(GError) failure = NULL;
    if (!what_ifs || rl_device_apply_what_ifs(device, what_ifs, &failure)) {
        g_ptr_array_add(request->devices, g_steal_pointer(&device));
        return;
    }
    const RlRefusal refusal = {
        .id = rl_request_keep(request, g_strdup(base->id)),
        .label = rl_request_keep(request, g_strjoin(",", label, what_ifs, NULL)),
    };
    g_array_append_val(request->refusals, refusal);
    if (!candidates->refusal)
        candidates->refusal = g_steal_pointer(&failure);
}

static void add_modes(Candidates *candidates, const RlDevice *device, const char *what_ifs)
{
    /* A probe's figures are those of the mode that was in force. */
    if (!device->modes || device->identity || is_mode_chosen(candidates->request, what_ifs)) {
        add_setting(candidates, device, what_ifs);
        return;
    }
    g_autofree const char **modes = rl_device_mode_names(device);
    for (const char **mode = modes; *mode; mode++) {
        g_autofree char *chosen = g_strconcat("mode=", *mode, what_ifs ? "," : NULL, what_ifs, NULL);
        add_setting(candidates, device, chosen);
    }
}

/* As a class, `cpu` includes this machine's, but never has it probed. */
static void add_own_cpu(Candidates *candidates, const char *what_ifs)
{
    const RlContext *context = candidates->request->context;
    RlBackendInfo info;
    g_autoptr(RlDevice) own = rl_backend_describe(context, "cpu", &info, NULL) ? rl_saved_load(context, &info) : NULL;
    if (own)
        add_setting(candidates, own, what_ifs);
}

/* Returns whether any device matches. A file that cannot be read is reported and left out. */
static bool add_matching(Candidates *candidates, const char *pattern, const char *what_ifs)
{
    const RlContext *context = candidates->request->context;
    g_autoptr(GPtrArray) ids = rl_catalogue_ids(context);
    g_auto(GStrv) words = g_strsplit(pattern, " ", -1);
    bool found = false;
    for (guint i = 0; i < ids->len; i++) {
        g_autoptr(GError) failure = NULL;
        const RlDevice *entry = rl_catalogue_parent(context, ids->pdata[i], 0, &failure);
        if (entry && !rl_device_matches(entry, (const char *const *)words))
            continue;
        g_autoptr(RlDevice) device = entry ? rl_device_find_listed(context, ids->pdata[i], what_ifs, &failure) : NULL;
        if (!device) {
            rl_context_warn(context, "%s", failure->message);
        } else {
            add_modes(candidates, device, what_ifs);
            found = true;
        }
    }
    if (rl_name_equal(pattern, "cpu"))
        add_own_cpu(candidates, what_ifs);
    return found;
}

/* A name that means one device elsewhere means it here: rtx-4090 is not also the laptop's. */
static bool is_one_device(const RlContext *context, const char *name)
{
    if (rl_name_equal(name, "cpu") || strpbrk(name, "*?"))
        return false;
    if (rl_device_is_attached_id(name) || rl_file_is_named(name))
        return true;
    const RlDevice *device = rl_catalogue_parent(context, name, 0, NULL);
    return device && !device->is_architecture;
}

static bool add_named(Candidates *candidates, const char *name, const char *what_ifs, GError **error)
{
    const RlContext *context = candidates->request->context;
    if (*name && !is_one_device(context, name) && add_matching(candidates, name, what_ifs))
        return true;
    g_autoptr(RlDevice) listed = rl_device_is_attached_id(name) || rl_file_is_named(name)
                                     ? NULL
                                     : rl_device_find_listed(context, name, what_ifs, NULL);
    if (listed && !listed->is_architecture) {
        add_modes(candidates, listed, what_ifs);
        return true;
    }
    /* For a pattern that matches nothing, this names the nearest devices. */
    g_autoptr(GPtrArray) devices = rl_device_array_new();
    if (!rl_devices_add(context, devices, name, error))
        return false;
    for (guint i = 0; i < devices->len; i++)
        add_modes(candidates, devices->pdata[i], what_ifs);
    return true;
}

static bool add_yaml(Candidates *candidates, const char *text, GError **error)
{
    RlRequest *request = candidates->request;
    g_autoptr(RlDevice) device = rl_devices_from_yaml(request->context, text, request->devices, error);
    if (device)
        add_modes(candidates, device, NULL);
    return device != NULL;
}

/* "jetson,geforce,ecc=off": further names may stand before the what-ifs, which hold for them all. */
static bool add_spec(Candidates *candidates, const char *spec, GError **error)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    const char *rest = spec;
    do
        g_ptr_array_add(names, rl_device_spec_split(rest, &rest));
    while (rest && rest[strcspn(rest, ",=")] != '=');
    guint devices = candidates->request->devices->len;
    for (guint i = 0; i < names->len; i++)
        if (!add_named(candidates, names->pdata[i], rest, error))
            return false;
    /* What-ifs that no device takes are a mistake. */
    g_autoptr(GError) refusal = g_steal_pointer(&candidates->refusal);
    if (!refusal || candidates->request->devices->len > devices)
        return true;
    g_propagate_error(error, g_steal_pointer(&refusal));
    return false;
}

bool rl_request_add_candidates(RlRequest *request, const char *const *specs, GError **error)
{
    g_autoptr(GHashTable) labels = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Candidates candidates = {.request = request, .labels = labels};
    bool added = true;
    static const char *const all[] = {"all", NULL};
    for (specs = specs ? specs : all; added && *specs; specs++)
        added = (rl_word_is_yaml(*specs) ? add_yaml : add_spec)(&candidates, *specs, error);
    g_clear_error(&candidates.refusal);
    return added;
}
