#include "device/save.h"

#include "core/yaml_write.h"

static void append_figure(GString *out, const char *indent, RlKey key, const RlFigure *figure)
{
    RlDimension dimension = rl_keys[key].dimension;
    RlText value = rl_format_exact(figure->value, dimension);
    g_string_append_printf(out, "%s%s: ", indent, rl_keys[key].name);
    if (figure->origin == RL_ORIGIN_REPORTED && figure->theory == 0) {
        g_string_append_printf(out, "%s\n", value.text);
        return;
    }
    g_string_append_printf(out, "{value: %s, origin: %s", value.text, rl_origin_names[figure->origin]);
    if (figure->spread > 0)
        g_string_append_printf(out, ", spread: %s", rl_format(figure->spread, RL_NUMBER).text);
    if (figure->theory > 0)
        g_string_append_printf(out, ", theory: %s", rl_format_exact(figure->theory, dimension).text);
    if (figure->reported > 0)
        g_string_append_printf(out, ", reported: %s", rl_format_exact(figure->reported, dimension).text);
    g_string_append(out, figure->disturbed ? ", disturbed: true}\n" : "}\n");
}

static void append_figures(const RlDevice *device, GString *out)
{
    const char *heading = "figures:\n";
    for (RlKey key = 0; key < RL_KEY_COUNT; key++) {
        /* Its own modes apply on top of its keys again when the file is read. */
        const RlFigure *figure = device->has_own_modes ? &device->modes->plain[key] : &device->stated[key];
        if (!device->own[key] || figure->origin == RL_ORIGIN_UNKNOWN)
            continue;
        if (key >= RL_KEY_FIRST_FIGURE) {
            g_string_append(out, heading);
            heading = "";
        }
        append_figure(out, key >= RL_KEY_FIRST_FIGURE ? "  " : "", key, figure);
    }
}

/* Starts entry `index` of the map named `heading`. */
static void append_key(GString *out, const char *heading, guint index, const char *key)
{
    g_string_append_printf(out, "%s  ", index == 0 ? heading : "");
    rl_yaml_append_key(out, key, "  ");
}

static void append_tables(const RlDevice *device, GString *out)
{
    for (guint i = 0; i < device->notes->len; i++) {
        const RlNote *note = &g_array_index(device->notes, RlNote, i);
        append_key(out, "notes:\n", i, note->name);
        g_string_append_c(out, ' ');
        rl_yaml_append_text(out, note->text);
        g_string_append_c(out, '\n');
    }
    for (guint i = 0; i < device->patterns->len; i++) {
        const RlPattern *pattern = &g_array_index(device->patterns, RlPattern, i);
        append_key(out, "patterns:\n", i, pattern->name);
        g_string_append_printf(out, " %s\n", rl_format_exact(pattern->bandwidth, RL_BYTE_RATE).text);
    }
    for (guint i = 0; i < device->parts->len; i++) {
        const RlPartFigure *entry = &g_array_index(device->parts, RlPartFigure, i);
        if (rl_device_starts_part(device, i)) {
            append_key(out, "parts:\n", i, entry->part);
            g_string_append_c(out, '\n');
        }
        append_figure(out, "    ", entry->key, &entry->figure);
    }
    for (guint i = 0; i < device->curves->len; i++) {
        const RlCurve *curve = &g_array_index(device->curves, RlCurve, i);
        append_key(out, "curves:\n", i, curve->name);
        for (guint j = 0; j < curve->points->len; j++) {
            RlPoint point = g_array_index(curve->points, RlPoint, j);
            g_string_append_printf(out, "\n    - [%s, %s]", rl_format_exact(point.x, curve->x).text,
                                   rl_format_exact(point.y, curve->y).text);
        }
        g_string_append_c(out, '\n');
    }
}

static void append_libraries(unsigned libraries, GString *out)
{
    const char *separator = "";
    g_string_append(out, "libraries: [");
    for (int i = 0; rl_device_library_names[i]; i++)
        if (libraries >> i & 1) {
            g_string_append_printf(out, "%s%s", separator, rl_device_library_names[i]);
            separator = ", ";
        }
    g_string_append(out, libraries ? "]\n" : "generic]\n");
}

void rl_device_append_yaml(const RlDevice *device, GString *out)
{
    g_string_append(out, "version: 1\n");
    rl_yaml_append_line(out, "name", device->name);
    rl_yaml_append_line(out, "extends", device->extends);
    rl_yaml_append_line(out, "source", device->source);
    rl_yaml_append_line(out, "identity", device->identity);
    rl_yaml_append_line(out, "type", device->is_cpu ? "cpu" : "gpu");
    if (device->vendor != (device->family ? device->family->vendor : RL_VENDOR_UNKNOWN))
        rl_yaml_append_line(out, "vendor", rl_vendor_names[device->vendor]);
    if (device->has_own_modes) {
        rl_yaml_append_node(out, device->modes->map);
        g_string_append_c(out, '\n');
    }
    rl_yaml_append_line(out, "mode", device->mode);
    rl_yaml_append_line(out, "link", device->link);
    rl_yaml_append_line(out, "driver", device->driver);
    rl_yaml_append_line(out, "ecc", device->is_cpu && !device->ecc ? NULL : device->ecc ? "on" : "off");
    if (device->has_own_libraries)
        append_libraries(device->libraries, out);
    append_figures(device, out);
    append_tables(device, out);
}
