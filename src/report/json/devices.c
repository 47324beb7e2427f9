#include "report/json/devices.h"

#include "device/parameters.h"

static void write_optional(RlJson *json, const char *key, const char *text)
{
    if (text)
        rl_json_text(json, key, text);
}

static void write_figure(RlJson *json, RlKey key, const RlFigure *figure)
{
    rl_json_object(json, rl_keys[key].name);
    rl_json_number(json, "value", figure->value);
    rl_json_text(json, "origin", rl_origin_names[figure->origin]);
    if (figure->origin == RL_ORIGIN_MEASURED)
        rl_json_number(json, "spread", figure->spread);
    rl_json_known(json, "theory", figure->theory);
    rl_json_known(json, "reported", figure->reported);
    if (figure->disturbed)
        rl_json_bool(json, "disturbed", true);
    rl_json_end(json);
}

static void write_figures(RlJson *json, const RlDevice *device)
{
    rl_json_object(json, "figures");
    for (RlKey key = 0; key < RL_KEY_COUNT; key++) {
        const RlFigure *figure = &device->figures[key];
        const RlFigure parameter = {.value = device->machine.at[key], .origin = RL_ORIGIN_ESTIMATED};
        if (figure->origin == RL_ORIGIN_UNKNOWN && rl_parameters_is_of_architecture(device, key))
            figure = &parameter;
        if (figure->origin == RL_ORIGIN_UNKNOWN || figure->value == 0)
            continue;
        write_figure(json, key, figure);
    }
    rl_json_end(json);
}

static void write_curves(RlJson *json, const GArray *curves)
{
    rl_json_object(json, "curves");
    for (guint i = 0; i < curves->len; i++) {
        const RlCurve *curve = &g_array_index(curves, RlCurve, i);
        rl_json_object(json, curve->name);
        rl_json_text(json, "x", rl_dimension_unit(curve->x));
        rl_json_text(json, "y", rl_dimension_unit(curve->y));
        rl_json_array(json, "points");
        for (guint j = 0; j < curve->points->len; j++) {
            rl_json_array(json, NULL);
            rl_json_number(json, NULL, g_array_index(curve->points, RlPoint, j).x);
            rl_json_number(json, NULL, g_array_index(curve->points, RlPoint, j).y);
            rl_json_end(json);
        }
        rl_json_end(json);
        rl_json_end(json);
    }
    rl_json_end(json);
}

static void write_patterns(RlJson *json, const GArray *patterns)
{
    rl_json_array(json, "patterns");
    for (guint i = 0; i < patterns->len; i++) {
        rl_json_object(json, NULL);
        rl_json_text(json, "name", g_array_index(patterns, RlPattern, i).name);
        rl_json_number(json, "bandwidth", g_array_index(patterns, RlPattern, i).bandwidth);
        rl_json_end(json);
    }
    rl_json_end(json);
}

static void write_parts(RlJson *json, const RlDevice *device)
{
    rl_json_object(json, "parts");
    for (guint i = 0; i < device->parts->len; i++) {
        const RlPartFigure *entry = &g_array_index(device->parts, RlPartFigure, i);
        if (rl_device_starts_part(device, i))
            rl_json_object(json, entry->part);
        write_figure(json, entry->key, &entry->figure);
        if (i + 1 == device->parts->len || rl_device_starts_part(device, i + 1))
            rl_json_end(json);
    }
    rl_json_end(json);
}

static void write_notes(RlJson *json, const GArray *notes)
{
    rl_json_object(json, "notes");
    for (guint i = 0; i < notes->len; i++)
        rl_json_text(json, g_array_index(notes, RlNote, i).name, g_array_index(notes, RlNote, i).text);
    rl_json_end(json);
}

static void write_device(RlJson *json, const RlDevice *device)
{
    g_autofree char *label = rl_device_label(device);
    rl_json_object(json, NULL);
    rl_json_text(json, "id", label);
    rl_json_text(json, "name", device->name);
    rl_json_text(json, "type", device->is_cpu ? "cpu" : "gpu");
    write_optional(json, "architecture", device->architecture);
    write_optional(json, "link", device->link);
    write_optional(json, "driver", device->driver);
    write_optional(json, "mode", device->mode);
    write_optional(json, "source", device->source);
    rl_json_bool(json, "ecc", device->ecc);
    write_figures(json, device);
    if (device->patterns->len)
        write_patterns(json, device->patterns);
    if (device->parts->len)
        write_parts(json, device);
    if (device->curves->len)
        write_curves(json, device->curves);
    if (device->notes->len)
        write_notes(json, device->notes);
    rl_json_end(json);
}

void rl_json_devices(RlJson *json, const GPtrArray *devices)
{
    int flat_from = json->flat_from;
    /* A line for each figure. */
    json->flat_from = json->depth + 4;
    rl_json_array(json, "devices");
    for (guint i = 0; i < devices->len; i++)
        write_device(json, devices->pdata[i]);
    rl_json_end(json);
    json->flat_from = flat_from;
}

void rl_json_devices_root(RlJson *json, const GPtrArray *devices)
{
    rl_json_object(json, NULL);
    rl_json_devices(json, devices);
    rl_json_end(json);
}

static void write_attached(RlJson *json, const GPtrArray *attached, bool missing)
{
    rl_json_array(json, missing ? "missing" : "attached");
    for (guint i = 0; i < attached->len; i++) {
        const RlAttached *entry = attached->pdata[i];
        if ((entry->missing != NULL) != missing)
            continue;
        rl_json_object(json, NULL);
        rl_json_text(json, "id", entry->id);
        rl_json_text(json, missing ? "reason" : "name", missing ? entry->missing : entry->name);
        if (entry->path)
            rl_json_text(json, "profile", entry->path);
        rl_json_end(json);
    }
    rl_json_end(json);
}

void rl_json_listing(RlJson *json, const RlDeviceListing *listing)
{
    rl_json_object(json, NULL);
    if (listing->attached) {
        write_attached(json, listing->attached, false);
        write_attached(json, listing->attached, true);
    }
    rl_json_array(json, "saved");
    for (guint i = 0; i < listing->saved->len; i++) {
        const RlDevice *device = listing->saved->pdata[i];
        rl_json_object(json, NULL);
        rl_json_text(json, "id", device->id);
        rl_json_text(json, "name", device->name);
        rl_json_end(json);
    }
    rl_json_end(json);
    rl_json_devices(json, listing->catalogue);
    rl_json_end(json);
}
