#include "probes/attached.h"

#include "core/file.h"
#include "core/output.h"
#include "core/paths.h"
#include "device/figures.h"
#include "device/load.h"
#include "device/save.h"
#include "probes/probe.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <string.h>

static void free_attached(void *data)
{
    RlAttached *attached = data;
    g_free(attached->id);
    g_free(attached->name);
    g_free(attached->missing);
    g_free(attached->path);
    g_clear_pointer(&attached->profile, rl_device_free);
    g_free(attached);
}

static void append_attached(GPtrArray *list, RlAttached attached)
{
    g_ptr_array_add(list, g_memdup2(&attached, sizeof attached));
}

GPtrArray *rl_attached_list(const RlContext *context)
{
    GPtrArray *list = g_ptr_array_new_with_free_func(free_attached);
    for (const char *const *name = rl_backend_names(context); *name; name++) {
        g_autoptr(GArray) infos = g_array_new(FALSE, TRUE, sizeof(RlBackendInfo));
        g_autoptr(GError) error = NULL;
        if (!rl_backend_list(context, *name, infos, &error))
            append_attached(list, (RlAttached){.id = g_strdup(*name), .missing = g_strdup(error->message)});
        for (guint i = 0; i < infos->len; i++) {
            const RlBackendInfo *info = &g_array_index(infos, RlBackendInfo, i);
            RlDevice *profile = rl_saved_load(context, info);
            append_attached(list, (RlAttached){g_strdup(info->id), g_strdup(info->name), NULL, profile,
                                               profile ? rl_saved_path(context, info) : NULL});
        }
    }
    return list;
}

GPtrArray *rl_saved_paths(const RlContext *context)
{
    g_autofree char *folder = rl_path_user(&context->paths, "profiles");
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    rl_file_add_yaml_names(folder, names);
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < names->len; i++)
        g_ptr_array_add(paths, g_strdup_printf("%s/%s.yaml", folder, (const char *)names->pdata[i]));
    return paths;
}

/* The name is for people, and the hash of the identity tells the hardware apart. */
char *rl_saved_path(const RlContext *context, const RlBackendInfo *info)
{
    g_autoptr(GString) name = g_string_new("profiles/");
    g_string_append_printf(name, "%.*s-", (int)strcspn(info->id, ":"), info->id);
    for (const char *letter = info->name; *letter && name->len < 64; letter++)
        if (g_ascii_isalnum(*letter) || name->str[name->len - 1] != '-')
            g_string_append_c(name, g_ascii_isalnum(*letter) ? g_ascii_tolower(*letter) : '-');
    g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA256, info->identity, -1);
    g_string_append_printf(name, "%s%.10s.yaml", name->str[name->len - 1] == '-' ? "" : "-", hash);
    return rl_path_user(&context->paths, name->str);
}

/* NULL without an error where there is no such file. */
static RlDevice *load_usable(const RlContext *context, const RlBackendInfo *info, GError **error)
{
    g_autofree char *path = rl_saved_path(context, info);
    g_autoptr(RlDevice) device = g_file_test(path, G_FILE_TEST_EXISTS) ? rl_device_load(context, path, error) : NULL;
    if (!device)
        return NULL;
    if (g_strcmp0(device->identity, info->identity) != 0) {
        rl_fail(error, RL_ERROR_INPUT, "%s lacks this device's `identity`", path);
        return NULL;
    }
    if (!rl_probe_check_roofs(device, error)) {
        g_prefix_error(error, "%s: ", path);
        return NULL;
    }
    g_free(device->id);
    device->id = g_strdup(info->id);
    return g_steal_pointer(&device);
}

RlDevice *rl_saved_load(const RlContext *context, const RlBackendInfo *info)
{
    g_autoptr(GError) failure = NULL;
    RlDevice *device = load_usable(context, info, &failure);
    if (failure)
        rl_context_warn(context, "the saved profile of %s cannot be used: %s", info->id, failure->message);
    return device;
}

/* Renames a profile that cannot be used. It may hold the user's edits, or be a later version's. */
static bool set_aside(const RlContext *context, const char *path, const GError *reason, GError **error)
{
    g_autofree char *kept = g_strconcat(path, ".bad", NULL);
    for (int number = 2; g_file_test(kept, G_FILE_TEST_EXISTS); number++) {
        g_free(kept);
        kept = g_strdup_printf("%s.%d.bad", path, number);
    }
    if (g_rename(path, kept) != 0)
        return rl_fail(error, RL_ERROR_FAILED, "cannot rename %s: %s", path, g_strerror(errno));
    rl_context_warn(context, "the earlier profile could not be used (%s), and is kept as %s", reason->message, kept);
    return true;
}

bool rl_saved_is_quick(const RlDevice *device)
{
    return g_strcmp0(rl_device_note(device, "probe"), "quick") == 0;
}

static bool is_measured(const RlDevice *device, RlKey key)
{
    return device->own[key] && device->stated[key].origin == RL_ORIGIN_MEASURED;
}

static bool is_disturbed(const RlDevice *device)
{
    for (RlKey key = 0; key < RL_KEY_COUNT; key++)
        if (is_measured(device, key) && device->stated[key].disturbed)
            return true;
    for (guint i = 0; i < device->parts->len; i++)
        if (g_array_index(device->parts, RlPartFigure, i).figure.disturbed)
            return true;
    return false;
}

/* Precedence: undisturbed over disturbed, then a full probe over a quick one, then newer over older. */
static int keep_better_figures(RlDevice *merged, const RlDevice *earlier)
{
    bool was_longer = rl_saved_is_quick(merged) && !rl_saved_is_quick(earlier);
    int kept = 0;
    for (RlKey key = 0; key < RL_KEY_COUNT; key++) {
        if (!is_measured(earlier, key))
            continue;
        bool is_contested = is_measured(merged, key), disturbed = merged->stated[key].disturbed;
        if (is_contested && !(disturbed == earlier->stated[key].disturbed ? was_longer : disturbed))
            continue;
        kept += is_contested;
        rl_device_state(merged, key, earlier->stated[key]);
    }
    if (was_longer)
        rl_device_set_note(merged, "probe", "full");
    return kept;
}

static void keep_tables(RlDevice *merged, const RlDevice *earlier, bool was_calmer)
{
    for (guint i = 0; i < earlier->curves->len; i++) {
        const RlCurve *curve = &g_array_index(earlier->curves, RlCurve, i);
        const RlCurve *newer = rl_device_curve(merged, curve->name);
        if (newer && !was_calmer)
            continue;
        if (newer)
            g_array_set_size(newer->points, 0);
        for (guint p = 0; p < curve->points->len; p++)
            rl_device_add_point(merged, curve->name, curve->x, curve->y, g_array_index(curve->points, RlPoint, p));
    }
    if (earlier->parts->len > 0 && (merged->parts->len == 0 || was_calmer))
        rl_device_copy_parts(merged, earlier);
    const char *earlier_note = rl_device_note(earlier, "patterns");
    if (earlier->patterns->len == 0 ||
        (merged->patterns->len > 0 && (earlier_note || !rl_device_note(merged, "patterns"))))
        return;
    g_array_set_size(merged->patterns, 0);
    for (guint i = 0; i < earlier->patterns->len; i++) {
        const RlPattern *pattern = &g_array_index(earlier->patterns, RlPattern, i);
        rl_device_add_pattern(merged, pattern->name, pattern->bandwidth);
    }
    if (earlier_note || rl_device_note(merged, "patterns"))
        rl_device_set_note(merged, "patterns", earlier_note ? earlier_note : "from an earlier probe");
}

bool rl_saved_store(const RlBackendInfo *info, const RlDevice *device, int *kept, GError **error)
{
    g_autoptr(RlDevice) merged = rl_device_copy(device);
    g_autofree char *path = rl_saved_path(device->context, info);
    g_autoptr(GError) unusable = NULL;
    g_autoptr(RlDevice) earlier = load_usable(device->context, info, &unusable);
    if (unusable && !set_aside(device->context, path, unusable, error))
        return false;
    int count = 0;
    if (earlier) {
        keep_tables(merged, earlier, is_disturbed(device) && !is_disturbed(earlier));
        count = keep_better_figures(merged, earlier);
    }
    if (kept)
        *kept = count;
    g_autofree char *folder = g_path_get_dirname(path);
    if (g_mkdir_with_parents(folder, 0777) != 0)
        return rl_fail(error, RL_ERROR_FAILED, "cannot create %s: %s", folder, g_strerror(errno));
    rl_device_finish(merged);
    g_autoptr(GString) text = g_string_new(NULL);
    rl_device_append_yaml(merged, text);
    return rl_output_write(NULL, path, text, error);
}
