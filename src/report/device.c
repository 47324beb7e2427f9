#include "report/device.h"
#include "report/topic.h"

#include "device/settings.h"

#include <math.h>
#include <string.h>

typedef enum {
    GROUP_ROOFS,
    GROUP_LATENCIES,
    GROUP_LINK,
    GROUP_FURTHER,
    GROUP_SPECIFICATIONS,
    GROUP_MODEL,
    GROUP_COUNT,
} FigureGroup;

typedef struct {
    const GPtrArray *devices;
} DeviceList;

static const char *const group_titles[GROUP_COUNT] = {
    "Roofs",
    "Latencies",
    "Launches and transfers",
    "Further measurements",
    "Specifications",
    "Libraries and calibration",
};

static FigureGroup group_of(RlKey key)
{
    RlCause cause = rl_keys[key].cause;
    if (key >= RL_KEY_FIRST_CONSTANT)
        return GROUP_MODEL;
    if (key < RL_KEY_FIRST_FIGURE)
        return GROUP_SPECIFICATIONS;
    if (cause == RL_CAUSE_LAUNCH || cause == RL_CAUSE_LINK || cause == RL_CAUSE_HOST || cause == RL_CAUSE_COPY_ENGINES)
        return GROUP_LINK;
    if (rl_keys[key].dimension == RL_SECONDS)
        return GROUP_LATENCIES;
    return key <= RL_KEY_DRAM_TRIAD ? GROUP_ROOFS : GROUP_FURTHER;
}

static bool is_known(const RlFigure *figure)
{
    return figure->origin != RL_ORIGIN_UNKNOWN && figure->value > 0;
}

static bool is_measured(const RlFigure *figure)
{
    return figure->origin == RL_ORIGIN_MEASURED;
}

/* Unless they were measured, readers are not shown the model's constants, or the per-cycle figures behind the roofs. */
static bool is_shown(const RlDevice *device, RlKey key)
{
    const RlFigure *figure = &device->figures[key];
    bool repeats = key == RL_KEY_OPENCL_UNITS || (key >= RL_KEY_LANES_FP64 && key <= RL_KEY_LANES_TENSOR_INT8) ||
                   (key >= RL_KEY_SHARED_WIDTH && key <= RL_KEY_ATOMICS_GLOBAL_CYCLES) ||
                   (key == RL_KEY_MEMORY_BANDWIDTH && is_known(&device->figures[RL_KEY_DRAM_READ]));
    return is_known(figure) && (is_measured(figure) || !(repeats || key >= RL_KEY_FIRST_CONSTANT));
}

static bool is_probed(const RlDevice *device)
{
    for (RlKey key = 0; key < RL_KEY_COUNT; key++)
        if (is_measured(&device->figures[key]))
            return true;
    return false;
}

/* As rl_format(), but with OP/s for integer rates and MT/s for the memory's data rate. */
static RlText format_value(RlKey key, double value)
{
    RlText shown = rl_format(value, rl_keys[key].dimension);
    g_autoptr(GString) text = g_string_new(shown.text);
    if (strstr(rl_keys[key].name, "int"))
        g_string_replace(text, "FLOP", "OP", 1);
    if (key == RL_KEY_MEMORY_RATE)
        g_string_printf(text, "%.0f MT/s", value / 1e6);
    g_strlcpy(shown.text, text->str, sizeof shown.text);
    return shown;
}

static void add_value(RlTable *table, RlKey key, double value)
{
    rl_table_number(table, value > 0 ? value : NAN, rl_keys[key].dimension, "%s", format_value(key, value).text);
}

static void add_figure(RlTable *table, RlKey key, const RlFigure *figure, bool with_meaning)
{
    double limit = figure->theory != figure->value || is_measured(figure) ? figure->theory : 0;
    double share = limit > 0 && rl_keys[key].dimension != RL_SECONDS ? figure->value / limit : NAN;
    rl_table_text(table, "%s", rl_keys[key].name);
    add_value(table, key, figure->value);
    add_value(table, key, isnan(share) ? 0 : limit);
    rl_table_number(table, share, RL_NUMBER, "%.1f%%", 100 * share);
    add_value(table, key, figure->reported);
    rl_table_number(table, figure->spread > 0 ? figure->spread : NAN, RL_NUMBER, "%.1f%%", 100 * figure->spread);
    rl_table_text(table, "%s%s", rl_origin_names[figure->origin], figure->disturbed ? ", disturbed" : "");
    rl_table_text(table, "%s", with_meaning ? rl_keys[key].meaning : "");
    if (figure->disturbed)
        rl_table_tone(table, RL_TONE_WARNING);
}

/* With `only_measured`, what a driver or a datasheet states is left to add_stated(). */
static void add_group(RlReport *report, const RlDevice *device, FigureGroup group, bool only_measured)
{
    bool with_meaning = group > GROUP_LATENCIES;
    RlTable *table = rl_report_table(report, group_titles[group]);
    rl_table_columns(table, "figure", "value", "limit", "of limit", "reported", "spread", "origin", NULL);
    rl_table_optional_column(table, "meaning");
    for (RlKey key = 0; key < RL_KEY_COUNT; key++)
        if (group_of(key) == group && is_shown(device, key) && (!only_measured || is_measured(&device->figures[key])))
            add_figure(table, key, &device->figures[key], with_meaning);
}

static void add_stated(RlReport *report, const RlDevice *device, RlOrigin origin, const char *heading)
{
    g_autoptr(GString) list = g_string_new(NULL);
    for (RlKey key = 0; key < RL_KEY_COUNT; key++)
        if (group_of(key) == GROUP_SPECIFICATIONS && is_shown(device, key) && device->figures[key].origin == origin)
            g_string_append_printf(list, "%s%s %s", list->len ? ", " : "", rl_keys[key].name,
                                   format_value(key, device->figures[key].value).text);
    if (list->len)
        rl_report_say(report, RL_TONE_PLAIN, "%s: %s.", heading, list->str);
}

static void add_headline(RlReport *report, const RlDevice *device)
{
    g_autofree char *label = rl_device_label(device);
    g_autoptr(GString) line = g_string_new(NULL);
    RlKey peak_key = rl_device_value(device, RL_KEY_FP32) > 0 ? RL_KEY_FP32 : RL_KEY_FP64;
    double peak = rl_device_value(device, peak_key), bandwidth = rl_device_bandwidth(device);
    if (peak > 0)
        g_string_append_printf(line, ": %s in %s", rl_format(peak, RL_FLOP_RATE).text, rl_keys[peak_key].name);
    if (bandwidth > 0)
        g_string_append_printf(line, "%s %s from memory", peak > 0 ? " and" : ":",
                               rl_format(bandwidth, RL_BYTE_RATE).text);
    if (peak > 0 && bandwidth > 0)
        g_string_append_printf(line, ", so work below %s FLOP/B is memory-bound",
                               rl_format(peak / bandwidth, RL_NUMBER).text);
    rl_report_say(report, RL_TONE_STRONG, "%s (%s)%s.", device->name, label, line->str);
}

static void append_setting(GString *line, const char *name, const char *text)
{
    if (text)
        g_string_append_printf(line, "%s%s: %s", line->len ? "; " : "", name, text);
}

static void add_settings(RlReport *report, const RlDevice *device)
{
    g_autofree const char **mode_names = rl_device_mode_names(device);
    g_autofree char *modes = mode_names && *mode_names ? g_strjoinv(", ", (char **)mode_names) : NULL;
    g_autoptr(GString) line = g_string_new(NULL);
    append_setting(line, "architecture", device->architecture);
    append_setting(line, "link", device->is_cpu ? NULL : device->link);
    append_setting(line, "ecc", device->ecc ? "on" : NULL);
    append_setting(line, "mode", device->mode);
    append_setting(line, "modes", modes);
    append_setting(line, "driver", device->driver);
    for (guint i = 0; i < device->notes->len; i++) {
        const RlNote *note = &g_array_index(device->notes, RlNote, i);
        append_setting(line, note->name, note->text);
    }
    append_setting(line, "source", device->source);
    if (line->len)
        rl_report_say(report, RL_TONE_FAINT, "%s", line->str);
}

static void add_patterns(RlReport *report, const RlDevice *device)
{
    RlTable *table = rl_report_table(report, "Access patterns");
    rl_table_columns(table, "pattern", "bandwidth", NULL);
    for (guint i = 0; i < device->patterns->len; i++) {
        const RlPattern *pattern = &g_array_index(device->patterns, RlPattern, i);
        rl_table_text(table, "%s", pattern->name);
        rl_table_known(table, pattern->bandwidth, RL_BYTE_RATE);
    }
}

static void add_parts(RlReport *report, const RlDevice *device)
{
    RlTable *table = rl_report_table(report, "Kinds of core and NUMA nodes");
    rl_table_columns(table, "part", "figure", "value", "limit", "of limit", "reported", "spread", "origin", NULL);
    rl_table_optional_column(table, "meaning");
    for (guint i = 0; i < device->parts->len; i++) {
        const RlPartFigure *entry = &g_array_index(device->parts, RlPartFigure, i);
        rl_table_text(table, "%s", entry->part);
        add_figure(table, entry->key, &entry->figure, false);
    }
}

/* With `brief`, the specifications that were not measured are listed in sentences, not in a table. */
static void add_device(RlReport *report, const RlDevice *device, bool brief)
{
    add_headline(report, device);
    for (FigureGroup group = 0; group < GROUP_COUNT; group++)
        add_group(report, device, group, brief && group == GROUP_SPECIFICATIONS);
    add_parts(report, device);
    add_patterns(report, device);
    if (brief) {
        add_stated(report, device, RL_ORIGIN_REPORTED, "Reported");
        add_stated(report, device, RL_ORIGIN_DATASHEET, "From the datasheet");
        add_stated(report, device, RL_ORIGIN_ESTIMATED, "Estimated");
    }
    add_settings(report, device);
    int disturbed = 0;
    for (RlKey key = 0; key < RL_KEY_COUNT; key++)
        disturbed += device->figures[key].disturbed;
    if (disturbed)
        rl_report_say(report, RL_TONE_WARNING,
                      "The device was busy or throttled during %d of these measurements. Probe again when it is idle.",
                      disturbed);
}

static void add_record(RlTable *table, const RlDevice *device, const char *name, const RlFigure *figure,
                       RlDimension dimension)
{
    g_autofree char *label = rl_device_label(device);
    rl_table_text(table, "%s", label);
    rl_table_text(table, "%s", device->name);
    rl_table_text(table, "%s", name);
    rl_table_known(table, figure->value, RL_NUMBER);
    rl_table_text(table, "%s", rl_dimension_unit(dimension));
    rl_table_text(table, "%s", rl_origin_names[figure->origin]);
    rl_table_known(table, figure->spread, RL_NUMBER);
    rl_table_known(table, figure->theory, RL_NUMBER);
    rl_table_known(table, figure->reported, RL_NUMBER);
    rl_table_text(table, "%s", figure->disturbed ? "yes" : "no");
}

static void build_records(RlReport *report, const void *subject)
{
    const GPtrArray *devices = ((const DeviceList *)subject)->devices;
    RlTable *table = rl_report_table(report, NULL);
    rl_table_columns(table, "device", "name", "figure", "value", "unit", "origin", "spread", "theory", "reported",
                     "disturbed", NULL);
    for (guint i = 0; i < devices->len; i++) {
        const RlDevice *device = devices->pdata[i];
        for (RlKey key = 0; key < RL_KEY_COUNT; key++)
            if (is_known(&device->figures[key]))
                add_record(table, device, rl_keys[key].name, &device->figures[key], rl_keys[key].dimension);
        for (guint j = 0; j < device->parts->len; j++) {
            const RlPartFigure *entry = &g_array_index(device->parts, RlPartFigure, j);
            g_autofree char *name = g_strconcat(entry->part, ": ", rl_keys[entry->key].name, NULL);
            add_record(table, device, name, &entry->figure, rl_keys[entry->key].dimension);
        }
        for (guint j = 0; j < device->patterns->len; j++) {
            const RlPattern *pattern = &g_array_index(device->patterns, RlPattern, j);
            g_autofree char *name = g_strconcat("pattern: ", pattern->name, NULL);
            add_record(table, device, name, &(RlFigure){.value = pattern->bandwidth, .origin = RL_ORIGIN_MEASURED},
                       RL_BYTE_RATE);
        }
    }
}

static void build_page(RlReport *report, const void *subject)
{
    const GPtrArray *devices = ((const DeviceList *)subject)->devices;
    for (guint i = 0; i < devices->len; i++)
        add_device(report, devices->pdata[i], false);
}

static void build_screen(RlReport *report, const void *subject)
{
    const GPtrArray *devices = ((const DeviceList *)subject)->devices;
    for (guint i = 0; i < devices->len; i++)
        add_device(report, devices->pdata[i], is_probed(devices->pdata[i]));
}

void rl_report_devices(RlReport *report, const GPtrArray *devices)
{
    rl_report_about(report, (RlTopic){RL_TOPIC_DEVICES, .devices = devices});
    rl_report_section(report, (RlSection){build_page, build_screen, .records = build_records}, &(DeviceList){devices},
                      sizeof(DeviceList));
}
