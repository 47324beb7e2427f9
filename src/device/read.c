#include "device/read.h"

#include "core/file.h"
#include "core/limits.h"
#include "core/names.h"
#include "core/node.h"
#include "core/yaml_write.h"
#include "device/settings.h"

#include <string.h>

typedef struct {
    RlDevice *device;
    RlOrigin origin;
    bool seen[RL_KEY_COUNT];
} Loader;

static bool read_parent(RlDeviceReader reader, RlDevice *device, const RlNode *entry, GError **error)
{
    const int depth = reader.depth;
    const RlDeviceReader of_parent = {reader.context, reader.find_parent, RL_ORIGIN_REPORTED, depth + 1};
    if (!rl_node_text(entry, error))
        return false;
    if (depth >= RL_MAX_NESTING)
        return rl_node_fail(entry, error, "'extends' goes round in a circle, or deeper than the limit of %d", depth);
    g_autofree char *folder = g_path_get_dirname(entry->source);
    g_autofree char *path =
        g_path_is_absolute(entry->text) ? g_strdup(entry->text) : g_build_filename(folder, entry->text, NULL);
    bool is_file = rl_file_looks_like_path(entry->text);
    g_autoptr(RlDevice) from_file = is_file ? rl_device_read_file(of_parent, path, path, error) : NULL;
    const RlDevice *parent = is_file ? from_file : reader.find_parent(reader.context, entry->text, depth + 1, error);
    if (!parent)
        return depth == 0 && rl_node_locate(entry, error);
    rl_device_inherit(device, parent);
    device->extends = g_strdup(is_file ? entry->text : parent->id);
    return true;
}

static bool read_aliases(Loader *loader, const RlNode *list, GError **error)
{
    if (!rl_node_expect(list, RL_NODE_LIST, error))
        return false;
    for (guint32 i = 0; i < list->count; i++) {
        if (!rl_node_text(&list->items[i], error))
            return false;
        g_ptr_array_add(loader->device->aliases, g_strdup(list->items[i].text));
    }
    return true;
}

static bool read_setting(Loader *loader, const RlNode *entry, GError **error)
{
    int key = rl_key_find(entry->key);
    if (key >= 0 && loader->seen[key])
        return rl_node_fail(entry, error, "duplicate key '%s'", rl_key_names[key]);
    if (key >= 0)
        loader->seen[key] = true;
    return rl_device_apply(loader->device, entry, loader->origin, error);
}

static bool read_curve(Loader *loader, const RlNode *list, GError **error)
{
    if (!rl_node_expect(list, RL_NODE_LIST, error))
        return false;
    for (guint32 i = 0; i < list->count; i++) {
        const RlNode *pair = &list->items[i];
        RlQuantity x, y;
        if (pair->kind != RL_NODE_LIST || pair->count != 2)
            return rl_node_fail(pair, error, "expected a point, such as [4 MiB, 900 GB/s]");
        if (!rl_node_quantity(&pair->items[0], NULL, 0, &x, error) ||
            !rl_node_quantity(&pair->items[1], NULL, 0, &y, error))
            return false;
        const RlCurve *curve = rl_device_curve(loader->device, list->key);
        if (curve && (!rl_quantity_as(x, curve->x, &x.value, error) || !rl_quantity_as(y, curve->y, &y.value, error)))
            return rl_node_locate(pair, error);
        rl_device_add_point(loader->device, list->key, x.dimension, y.dimension, (RlPoint){x.value, y.value});
    }
    return true;
}

static bool read_pattern(Loader *loader, const RlNode *entry, GError **error)
{
    double bandwidth;
    if (!rl_node_value(entry, NULL, 0, RL_BYTE_RATE, &bandwidth, error))
        return false;
    rl_device_add_pattern(loader->device, entry->key, bandwidth);
    return true;
}

static bool read_note(Loader *loader, const RlNode *entry, GError **error)
{
    if (!rl_node_text(entry, error))
        return false;
    rl_device_set_note(loader->device, entry->key, entry->text);
    return true;
}

/* A new device that states a map's numeric keys, or NULL. */
static RlDevice *read_figures_apart(const Loader *loader, const RlNode *map, GError **error)
{
    g_autoptr(RlDevice) apart = rl_device_new(loader->device->context, NULL, NULL);
    if (!rl_node_expect(map, RL_NODE_MAP, error))
        return NULL;
    for (const RlNode *entry = map->items; entry < map->items + map->count; entry++)
        if (rl_key_find(entry->key) < 0 ? !rl_node_fail_key(entry, "key", rl_key_names, error)
                                        : !rl_device_apply(apart, entry, loader->origin, error))
            return NULL;
    return g_steal_pointer(&apart);
}

static bool check_mode(Loader *loader, const RlNode *mode, GError **error)
{
    g_autoptr(RlDevice) trial = read_figures_apart(loader, mode, error);
    return trial != NULL;
}

static bool read_part(Loader *loader, const RlNode *map, GError **error)
{
    g_autoptr(RlDevice) part = read_figures_apart(loader, map, error);
    for (RlKey key = 0; part && key < RL_KEY_COUNT; key++)
        if (part->own[key])
            rl_device_add_part(loader->device, map->key, key, part->stated[key]);
    return part != NULL;
}

static bool read_each(Loader *loader, const RlNode *map, bool (*read)(Loader *, const RlNode *, GError **),
                      GError **error)
{
    if (!rl_node_expect(map, RL_NODE_MAP, error))
        return false;
    for (guint32 i = 0; i < map->count; i++)
        if (!read(loader, &map->items[i], error))
            return false;
    return true;
}

/* The modes outlive the file, so they are kept as a text of their own. */
static bool read_modes(Loader *loader, const RlNode *map, GError **error)
{
    if (!read_each(loader, map, check_mode, error))
        return false;
    g_autoptr(GString) text = g_string_new(NULL);
    rl_yaml_append_node(text, map);
    RlYaml *yaml = rl_yaml_parse(text->str, text->len, map->source, error);
    if (!yaml)
        return false;
    RlDevice *device = loader->device;
    g_clear_pointer(&device->modes, rl_device_modes_unref);
    g_clear_pointer(&device->mode, g_free);
    device->modes = g_atomic_rc_box_new0(RlDeviceModes);
    device->has_own_modes = true;
    device->modes->text = yaml;
    device->modes->map = &rl_yaml_document(yaml, 0)->items[0];
    memcpy(device->modes->plain, device->stated, sizeof device->stated);
    return true;
}

static bool read_text(const RlNode *entry, char **text, GError **error)
{
    g_free(*text);
    *text = g_strdup(rl_node_text(entry, error));
    return *text != NULL;
}

static bool read_entry(Loader *loader, const RlNode *entry, GError **error)
{
    static const char *const keys[] = {"version", "extends", "mode",     "modes", "aliases", "source", "identity",
                                       "figures", "curves",  "patterns", "notes", "parts",   NULL};
    enum {
        MODES = 3,
        ALIASES,
        SOURCE,
        IDENTITY,
        FIGURES,
        CURVES,
        PATTERNS,
        NOTES,
        PARTS
    };
    int key = rl_name_find(entry->key, keys);
    switch (key) {
    case ALIASES:
        return read_aliases(loader, entry, error);
    case SOURCE:
        return read_text(entry, &loader->device->source, error);
    case IDENTITY:
        return read_text(entry, &loader->device->identity, error);
    case FIGURES:
        return read_each(loader, entry, read_setting, error);
    case CURVES:
        return read_each(loader, entry, read_curve, error);
    case PATTERNS:
        return read_each(loader, entry, read_pattern, error);
    case PARTS:
        return read_each(loader, entry, read_part, error);
    case NOTES:
        return read_each(loader, entry, read_note, error);
    default:
        return key >= 0 || read_setting(loader, entry, error);
    }
}

RlDevice *rl_device_read_node(RlDeviceReader reader, const RlNode *map, const char *id, GError **error)
{
    g_autoptr(RlDevice) device = rl_device_new(reader.context, id, NULL);
    Loader loader = {.device = device, .origin = reader.origin};
    const RlNode *parent = rl_node_get(map, "extends"), *steps = rl_node_get(map, "steps");
    const RlNode *modes = rl_node_get(map, "modes"), *mode = rl_node_get(map, "mode");
    if (steps) {
        rl_node_fail(steps, error, "this is a workload, not a device");
        return NULL;
    }
    /* An inherited mode comes first, so that the file's keys override it; the file's own modes override those keys. */
    if (!rl_node_check_version(rl_node_get(map, "version"), 1, error) ||
        (parent && !read_parent(reader, device, parent, error)) ||
        (mode && !modes && !read_setting(&loader, mode, error)) || !read_each(&loader, map, read_entry, error) ||
        (modes && (!read_modes(&loader, modes, error) || (mode && !read_setting(&loader, mode, error)))))
        return NULL;
    if (!device->name || !*device->name) {
        g_free(device->name);
        device->name = g_strdup(id);
    }
    return g_steal_pointer(&device);
}

RlDevice *rl_device_read_file(RlDeviceReader reader, const char *path, const char *id, GError **error)
{
    g_autoptr(RlYaml) yaml = rl_yaml_load(reader.context, path, RL_MAX_DEVICE_BYTES, error);
    if (!yaml)
        return NULL;
    if (rl_yaml_count(yaml) == 1)
        return rl_device_read_node(reader, rl_yaml_document(yaml, 0), id, error);
    rl_fail(error, RL_ERROR_INPUT, "%s: expected one device, but it holds %zu documents", path, rl_yaml_count(yaml));
    return NULL;
}
