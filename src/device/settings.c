#include "device/settings.h"

#include "core/names.h"
#include "core/node.h"
#include "device/figures.h"
#include "device/power_limit.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

const char *const rl_device_file_keys[] = {
    "type",  "link",    "ecc",     "driver",   "libraries", "vendor", "mode",
    "name",  "sockets", "version", "extends",  "aliases",   "source", "identity",
    "modes", "figures", "curves",  "patterns", "notes",     "parts",  NULL,
};
enum {
    KEY_TYPE,
    KEY_LINK,
    KEY_ECC,
    KEY_DRIVER,
    KEY_LIBRARIES,
    KEY_VENDOR,
    KEY_MODE,
    KEY_NAME,
    KEY_SOCKETS
};
enum {
    MOST_SOCKETS = 16
};

/* Beyond these, products of figures would overflow. */
static const double smallest_figure = 1e-18, largest_figure = 1e21;
static const double slowest_clock = 25e6;

/* In bytes, or 0 for a key that is no capacity. Under it, a bare number has lost its unit, as in `memory: 24`. */
static double smallest_capacity(RlKey key)
{
    if (rl_keys[key].dimension != RL_BYTES)
        return 0;
    const bool is_on_chip = g_str_has_suffix(rl_keys[key].name, ".size") ||
                            g_str_has_suffix(rl_keys[key].name, ".capacity") || key == RL_KEY_BLOCK_SHARED;
    return key == RL_KEY_MEMORY ? 1e6 : is_on_chip ? 1e3 : 0;
}

/* Lanes are not among these: they may be a mean over cores, or scaled to a published peak. */
static bool is_count(RlKey key)
{
    return key == RL_KEY_UNITS || key == RL_KEY_MEMORY_BUS || key == RL_KEY_COPY_ENGINES || key == RL_KEY_QUEUES ||
           (key >= RL_KEY_WARP && key <= RL_KEY_BLOCK_REGISTERS) || key == RL_KEY_BOARD_CHIPS;
}

static bool read_value(const RlNode *node, RlKey key, double *value, GError **error)
{
    if (!rl_node_value(node, NULL, 0, rl_keys[key].dimension, value, error))
        return false;
    if (*value == 0 && (key == RL_KEY_CLOCK || key == RL_KEY_UNITS))
        return rl_node_fail(node, error, "'%s' must be more than 0", rl_keys[key].name);
    if (is_count(key) && *value != floor(*value))
        return rl_node_fail(node, error, "'%s' must be a whole number, not %g", rl_keys[key].name, *value);
    if (rl_keys[key].dimension == RL_HERTZ && *value > 0 && *value < slowest_clock)
        return rl_node_fail(node, error, "%s is too slow for '%s'; write thousands without a separator, as in 1200 MHz",
                            rl_format(*value, RL_HERTZ).text, rl_keys[key].name);
    if (*value > 0 && *value < smallest_capacity(key) && !strpbrk(node->text, "Bb"))
        return rl_node_fail(node, error, "%g bytes is too small for '%s'; give a unit, such as KiB, MiB or GiB", *value,
                            rl_keys[key].name);
    if (*value != 0 && (*value < smallest_figure || *value > largest_figure))
        return rl_node_fail(node, error, "%g is out of range for '%s'", *value, rl_keys[key].name);
    return true;
}

static bool read_full_figure(const RlNode *map, RlKey key, RlFigure *figure, GError **error)
{
    static const char *const keys[] = {"value", "origin", "spread", "theory", "reported", "disturbed", NULL};
    enum {
        VALUE,
        ORIGIN,
        SPREAD,
        THEORY,
        REPORTED,
        DISTURBED
    };
    const RlNode *entries[G_N_ELEMENTS(keys)];
    if (!rl_node_entries(map, keys, entries, error))
        return false;
    if (!entries[VALUE])
        return rl_node_fail(map, error, "'%s' needs a 'value'", rl_keys[key].name);
    if (entries[ORIGIN]) {
        int origin = rl_node_choice(entries[ORIGIN], rl_origin_names + RL_ORIGIN_ESTIMATED, error);
        if (origin < 0)
            return false;
        figure->origin = (RlOrigin)(RL_ORIGIN_ESTIMATED + origin);
    }
    return read_value(entries[VALUE], key, &figure->value, error) &&
           (!entries[SPREAD] || rl_node_value(entries[SPREAD], NULL, 0, RL_NUMBER, &figure->spread, error)) &&
           (!entries[THEORY] || read_value(entries[THEORY], key, &figure->theory, error)) &&
           (!entries[REPORTED] || read_value(entries[REPORTED], key, &figure->reported, error)) &&
           (!entries[DISTURBED] || rl_node_switch(entries[DISTURBED], &figure->disturbed, error));
}

static bool apply_figure(RlDevice *device, RlKey key, const RlNode *entry, RlOrigin origin, GError **error)
{
    /* Of what the catalogue states, only specifications and peaks are on datasheets. */
    RlFigure figure = {.origin =
                           origin == RL_ORIGIN_DATASHEET && key > RL_KEY_TENSOR_INT8 ? RL_ORIGIN_ESTIMATED : origin};
    if (entry->kind == RL_NODE_MAP ? !read_full_figure(entry, key, &figure, error)
                                   : !read_value(entry, key, &figure.value, error))
        return false;
    rl_device_state(device, key, figure);
    return true;
}

static bool set_link(RlDevice *device, char *name, double bandwidth, RlOrigin origin)
{
    g_free(device->link);
    device->link = name;
    rl_device_state(device, RL_KEY_LINK_BANDWIDTH, (RlFigure){.value = bandwidth, .origin = origin});
    device->own[RL_KEY_LINK_BANDWIDTH] = false; /* the link's name says it */
    return true;
}

static bool apply_link(RlDevice *device, const RlNode *entry, RlOrigin origin, GError **error)
{
    /* Bytes a second on one lane of each generation, after line coding. */
    static const double lane_rates[] = {2.5e9 / 10, 5e9 / 10, 8e9 / 8.125, 16e9 / 8.125, 32e9 / 8.125, 8e9 * 242 / 256};
    if (!rl_node_text(entry, error))
        return false;
    if (rl_name_equal(entry->text, "integrated"))
        return set_link(device, g_strdup("integrated"), 0, origin);
    if (rl_name_equal(entry->text, "nvlink-c2c"))
        return set_link(device, g_strdup("nvlink-c2c"), 450e9, origin);

    g_autoptr(GString) plain = g_string_ascii_down(g_string_new(entry->text));
    for (const char *const *filler = (const char *const[]){" ", "-", "gen", ".0", NULL}; *filler; filler++)
        g_string_replace(plain, *filler, "", 0);
    for (int generation = 1; generation <= (int)G_N_ELEMENTS(lane_rates); generation++) {
        for (int lanes = 1; lanes <= 16; lanes *= 2) {
            char name[32];
            snprintf(name, sizeof name, "pcie%dx%d", generation, lanes);
            if (strcmp(plain->str, name) == 0)
                return set_link(device, g_strdup(name), lane_rates[generation - 1] * lanes, origin);
        }
    }
    return rl_node_fail(entry, error, "unknown link '%.40s'; expected pcie1x1 to pcie6x16, nvlink-c2c or integrated",
                        entry->text);
}

/* A list, or one name; "generic" is none of those known. On a GPU, PyTorch calls those that the device already has. */
static bool apply_libraries(RlDevice *device, const RlNode *entry, GError **error)
{
    bool is_list = entry->kind == RL_NODE_LIST;
    const unsigned inherited = device->libraries;
    device->libraries = 0;
    device->has_own_libraries = true;
    for (guint32 i = 0; i < (is_list ? entry->count : 1); i++) {
        const RlNode *item = is_list ? &entry->items[i] : entry;
        if (item->kind == RL_NODE_SCALAR && rl_name_equal(item->text, "generic"))
            continue;
        int library = rl_node_choice(item, rl_device_library_names, error);
        if (library < 0)
            return false;
        device->libraries |= 1U << library;
        if (!device->is_cpu && rl_name_equal(item->text, "pytorch"))
            device->libraries |= inherited;
    }
    return true;
}

const char **rl_device_mode_names(const RlDevice *device)
{
    guint32 count = device->modes ? device->modes->map->count : 0;
    const char **names = g_new0(const char *, count + 1);
    for (guint32 i = 0; i < count; i++)
        names[i] = device->modes->map->items[i].key;
    return names;
}

static void leave_mode(RlDevice *device)
{
    const RlNode *mode = device->mode ? rl_node_get(device->modes->map, device->mode) : NULL;
    for (guint32 i = 0; mode && i < mode->count; i++) {
        int key = rl_key_find(mode->items[i].key);
        rl_device_state(device, (RlKey)key, device->modes->plain[key]);
    }
}

static bool apply_mode(RlDevice *device, const RlNode *entry, RlOrigin origin, GError **error)
{
    if (!device->modes)
        return rl_node_fail(entry, error, "this device has no power modes");
    const RlNode *map = device->modes->map;
    g_autofree const char **names = rl_device_mode_names(device);
    int index = rl_node_choice(entry, names, error);
    if (index < 0)
        return false;
    leave_mode(device);
    g_free(device->mode);
    device->mode = g_strdup(names[index]);
    for (guint32 i = 0; i < map->items[index].count; i++)
        if (!rl_device_apply(device, &map->items[index].items[i], origin, error))
            return false;
    return true;
}

static bool fail_unknown_key(const RlNode *entry, GError **error)
{
    const char *names[RL_KEY_COUNT + G_N_ELEMENTS(rl_device_file_keys)];
    memcpy(names, rl_key_names, RL_KEY_COUNT * sizeof *names);
    memcpy(names + RL_KEY_COUNT, rl_device_file_keys, sizeof rl_device_file_keys);
    return rl_node_fail_key(entry, "device key", names, error);
}

bool rl_device_apply(RlDevice *device, const RlNode *entry, RlOrigin origin, GError **error)
{
    static const char *const types[] = {"gpu", "cpu", NULL};
    static const char *const drivers[] = {"linux", "wddm", "xp", NULL};
    int index = rl_key_find(entry->key);
    if (index >= 0)
        return apply_figure(device, (RlKey)index, entry, origin, error);
    bool on;
    switch (rl_name_find(entry->key, rl_device_file_keys)) {
    case KEY_TYPE:
        index = rl_node_choice(entry, types, error);
        device->is_cpu = index == 1;
        return index >= 0;
    case KEY_LINK:
        return apply_link(device, entry, origin, error);
    case KEY_ECC:
        if (!rl_node_switch(entry, &on, error))
            return false;
        rl_device_set_ecc(device, on);
        return true;
    case KEY_DRIVER:
        index = rl_node_choice(entry, drivers, error);
        g_free(device->driver);
        device->driver = index < 0 ? NULL : g_strdup(drivers[index]);
        return index >= 0;
    case KEY_LIBRARIES:
        return apply_libraries(device, entry, error);
    case KEY_VENDOR:
        index = rl_node_choice(entry, rl_vendor_names, error);
        device->vendor = (RlVendor)MAX(index, 0);
        return index >= 0;
    case KEY_MODE:
        return apply_mode(device, entry, origin, error);
    case KEY_NAME:
        g_free(device->name);
        device->name = g_strdup(rl_node_text(entry, error));
        return device->name != NULL;
    case KEY_SOCKETS:
        return rl_node_fail(entry, error,
                            "'sockets' is a what-if, as in -d NAME,sockets=2; a file states the whole machine");
    case -1:
        return fail_unknown_key(entry, error);
    default:
        return rl_node_fail(entry, error, "'%s' can only stand at the top of a device file", entry->key);
    }
}

bool rl_device_set(RlDevice *device, const char *key, const char *text, GError **error)
{
    g_autofree char *source = g_strdup_printf("%s=%s", key, text);
    return rl_device_apply(device, &(RlNode){.source = source, .key = key, .text = text}, RL_ORIGIN_REPORTED, error);
}

/* Cuts "KEY=VALUE" in two, in place. */
static bool split_what_if(char *what_if, RlNode *entry, GError **error)
{
    char *equals = strchr(what_if, '=');
    if (!equals)
        return rl_fail(error, RL_ERROR_INPUT, "expected KEY=VALUE after a device's comma, as in clock=72MHz, not '%s'",
                       what_if);
    *equals = '\0';
    const char *name = g_strstrip(what_if);
    if (g_ascii_strncasecmp(name, "figures.", strlen("figures.")) == 0)
        name += strlen("figures.");
    *entry = (RlNode){.source = RL_SOURCE_COMMAND_LINE, .key = name, .text = g_strstrip(equals + 1)};
    return true;
}

static bool fail_to_scale(const RlDevice *device, RlKey key, GError **error)
{
    return rl_fail(error, RL_ERROR_INPUT, "%s states no '%s' to scale its figures from; add it to the file", device->id,
                   rl_keys[key].name);
}

static bool set_sockets(RlDevice *device, const char *text, GError **error)
{
    gint64 sockets;
    if (!device->is_cpu)
        return rl_fail(error, RL_ERROR_INPUT, "sockets=%.40s: only a CPU has sockets", text);
    if (!g_ascii_string_to_signed(text, 10, 1, MOST_SOCKETS, &sockets, NULL))
        return rl_fail(error, RL_ERROR_INPUT, "sockets=%.40s: expected a whole number from 1 to %d", text,
                       MOST_SOCKETS);
    if (device->stated[RL_KEY_UNITS].value == 0)
        return fail_to_scale(device, RL_KEY_UNITS, error);
    rl_device_multiply_chips(device, (double)sockets / (1 + device->added_sockets));
    device->added_sockets = (int)sockets - 1;
    /* No verdict may now suppose further ones. */
    rl_device_state(device, RL_KEY_BOARD_CHIPS, (RlFigure){.value = 1, .origin = RL_ORIGIN_REPORTED});
    return true;
}

static bool drops_probe(const RlNode *entry)
{
    bool on = true;
    return rl_name_equal(entry->key, "probe") && rl_node_switch(entry, &on, NULL) && !on;
}

bool rl_what_ifs_drop_probe(const char *what_ifs)
{
    g_auto(GStrv) items = g_strsplit(what_ifs ? what_ifs : "", ",", -1);
    RlNode entry = {0};
    for (char **item = items; *item; item++)
        if (split_what_if(*item, &entry, NULL) && drops_probe(&entry))
            return true;
    return false;
}

static bool apply_what_if(RlDevice *device, const RlNode *entry, GError **error)
{
    int key = rl_key_find(entry->key);
    if (rl_name_equal(entry->key, "mode") || rl_name_equal(entry->key, "sockets")) /* applied before the others */
        return true;
    if (rl_name_equal(entry->key, "probe")) /* which chose the device */
        return (drops_probe(entry) && device->figures[RL_KEY_FP32].origin != RL_ORIGIN_MEASURED) ||
               rl_fail(error, RL_ERROR_INPUT,
                       "'probe' can only be off, after a name from the catalogue: -d h100,probe=off");
    if ((key == RL_KEY_CLOCK || key == RL_KEY_UNITS) && device->stated[key].value == 0 &&
        device->stated[RL_KEY_LANES_FP32].value == 0)
        return fail_to_scale(device, (RlKey)key, error);
    return rl_device_set(device, entry->key, entry->text, error);
}

/* Enters the mode that is named, else the one that suits the limit, and finds the clock that the limit leaves. */
static bool enter_mode(RlDevice *device, const RlNode *what_ifs, bool limits_power, double *clock, GError **error)
{
    const char *mode = NULL;
    double watts = 0;
    for (const RlNode *entry = what_ifs; entry->key; entry++) {
        if (rl_name_equal(entry->key, "mode"))
            mode = entry->text;
        /* A bad value is reported when it is applied. */
        else if (limits_power && rl_key_find(entry->key) == RL_KEY_WATTS &&
                 !rl_formula_value(entry->text, RL_WATTS, &watts, NULL))
            watts = 0;
    }
    if (!mode && watts > 0)
        mode = rl_power_limit_mode(device, watts);
    if (mode && !rl_device_set(device, "mode", mode, error))
        return false;
    if (watts <= 0)
        return true;
    rl_device_finish(device);
    return rl_power_limit_clock(device, watts, clock, error);
}

/* Only figures that are not the device's own follow its specifications. Adds those that were to `was_own`. */
static void disown(RlDevice *device, bool *was_own)
{
    for (RlKey key = 0; key < RL_KEY_COUNT; key++) {
        was_own[key] |= device->own[key];
        device->own[key] = false;
    }
}

/* What is supposed has consequences, where a fact only states one figure. */
static bool apply_list(RlDevice *device, const char *what_ifs, bool are_supposed, GError **error)
{
    bool was_own[RL_KEY_COUNT] = {0}, was_probed = device->machine.probed;
    disown(device, was_own);
    g_auto(GStrv) items = g_strsplit(what_ifs ? what_ifs : "", ",", -1);
    g_autofree RlNode *entries = g_new0(RlNode, g_strv_length(items) + 1);
    for (size_t i = 0; items[i]; i++)
        if (!split_what_if(items[i], &entries[i], error))
            return false;
    for (const RlNode *entry = entries; entry->key; entry++) {
        if (rl_name_equal(entry->key, "sockets") && !set_sockets(device, entry->text, error))
            return false;
        disown(device, was_own);
    }
    double clock = INFINITY;
    if (!enter_mode(device, entries, are_supposed, &clock, error))
        return false;
    double rated = device->stated[RL_KEY_WATTS].value;
    for (const RlNode *entry = entries; entry->key; entry++) {
        const double read = device->stated[RL_KEY_DRAM_READ].value;
        if (!apply_what_if(device, entry, error))
            return false;
        if (are_supposed && rl_key_find(entry->key) == RL_KEY_DRAM_READ)
            rl_device_follow_dram_read(device, read);
    }
    if (clock < device->stated[RL_KEY_CLOCK].value)
        rl_device_state(device, RL_KEY_CLOCK, (RlFigure){.value = clock, .origin = RL_ORIGIN_ESTIMATED});
    for (RlKey key = 0; key < RL_KEY_COUNT; key++)
        device->own[key] |= was_own[key];
    if (items[0]) {
        char *all = device->what_ifs ? g_strjoin(",", device->what_ifs, what_ifs, NULL) : g_strdup(what_ifs);
        g_free(device->what_ifs);
        device->what_ifs = all;
    }
    rl_device_finish(device);
    if (isfinite(clock))
        rl_power_limit_dram(device, rated);
    device->machine.probed |= was_probed;
    return true;
}

bool rl_device_apply_what_ifs(RlDevice *device, const char *what_ifs, GError **error)
{
    /* An architecture has no limit of its own, so `watts` completes it. */
    return apply_list(device, what_ifs, !device->is_architecture, error);
}

bool rl_device_apply_facts(RlDevice *device, const char *facts, GError **error)
{
    return apply_list(device, facts, false, error);
}
