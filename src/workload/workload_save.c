#include "workload/workload_save.h"

#include "core/names.h"
#include "core/node.h"
#include "core/yaml_write.h"
#include "device/catalogue.h"
#include "device/save.h"
#include "workload/keys.h"

#include <string.h>

/* Starts an entry inside braces. */
static void append_key(GString *out, const char *key)
{
    if (out->str[out->len - 1] != '{')
        g_string_append(out, ", ");
    rl_yaml_append_key(out, key, NULL);
    g_string_append_c(out, ' ');
}

static void append_text(GString *out, const char *key, const char *text)
{
    append_key(out, key);
    rl_yaml_append_text(out, text);
}

/* Leaves out a value that is the key's default. */
static void append_value(GString *out, const char *key, double value, RlDimension dimension, double fallback)
{
    if (value != fallback)
        append_text(out, key, rl_format_exact(value, dimension).text);
}

static void append_measured(GString *out, RlMeasuredList list)
{
    bool by_device = list.items[0].device != NULL;
    g_string_append(out, by_device ? "{" : "");
    for (const RlMeasured *item = list.items; item && item < list.items + list.count; item++) {
        if (by_device)
            append_key(out, item->device);
        RlText fastest = rl_format_exact(item->fastest, item->dimension);
        if (item->repeats > 1)
            g_string_append_printf(out, "[%s, %s]", fastest.text, rl_format_exact(item->slowest, item->dimension).text);
        else
            g_string_append(out, fastest.text);
    }
    g_string_append(out, by_device ? "}" : "");
}

static void append_step(GString *out, const RlStep *step)
{
    const RlKind *kind = step->kind;
    g_string_append(out, "  - ");
    rl_yaml_append_text(out, kind->name);
    g_string_append(out, ": {");
    if (step->name && strcmp(step->name, kind->name) != 0)
        append_text(out, "name", step->name);
    for (size_t i = 0; i < step->argument_count; i++)
        append_value(out, step->arguments[i].name, step->arguments[i].quantity.value, RL_NUMBER, -1);
    for (const RlStepKey *key = kind->keys; key->name; key++) {
        g_autofree char *value = rl_key_format(key, step);
        if (value) {
            append_key(out, key->name);
            g_string_append(out, value);
        }
    }
    if (rl_step_is_kernel(step))
        append_text(out, "precision", rl_precision_names[step->precision]);
    if (step->implementation != kind->implementation)
        append_text(out, "implementation", rl_implementation_names[step->implementation]);
    append_value(out, "count", step->count, RL_NUMBER, 1);
    append_value(out, "stream", step->stream, RL_NUMBER, -1);
    if (step->range)
        append_text(out, "range", step->range);
    if (step->family != RL_KERNEL_FAMILY_UNSTATED)
        append_text(out, "family", rl_family_names[step->family]);
    append_value(out, "profiled", step->profiled, RL_SECONDS, 0);
    append_value(out, "critical", step->critical, RL_SECONDS, 0);
    if (step->measured.count > 0) {
        append_key(out, "measured");
        append_measured(out, step->measured);
    }
    g_string_append(out, "}\n");
}

/* A catalogue device by its name; any other in full, so that the file stands alone. */
static void append_profiled_on(GString *out, const RlDevice *device)
{
    g_autoptr(RlDevice) listed = rl_catalogue_find_exactly(device->context, device->id ? device->id : "");
    if (listed && g_strcmp0(listed->id, device->id) == 0 && g_strcmp0(listed->extends, device->extends) == 0) {
        g_autofree char *label = rl_device_label(device);
        rl_yaml_append_line(out, "profiled-on", label);
        return;
    }
    g_autoptr(GString) text = g_string_new("profiled-on:\n");
    rl_device_append_yaml(device, text);
    g_string_truncate(text, text->len - 1);
    g_string_replace(text, "\n", "\n  ", 0);
    g_string_append_printf(out, "%s\n", text->str);
}

static void append_recording(GString *out, const RlRecording *recording)
{
    g_string_append(out, "recording: {");
    for (const RlRecordingKey *field = rl_recording_keys; field->name; field++) {
        if (!field->is_text)
            append_value(out, field->name, G_STRUCT_MEMBER(double, recording, field->offset), field->dimension, 0);
        else if (G_STRUCT_MEMBER(const char *, recording, field->offset))
            append_text(out, field->name, G_STRUCT_MEMBER(const char *, recording, field->offset));
    }
    g_string_append(out, "}\n");
}

void rl_workload_append_yaml(const RlWorkload *workload, GString *out)
{
    g_string_append(out, "---\nversion: 1\n");
    rl_yaml_append_line(out, "name", workload->name);
    rl_yaml_append_line(out, "description", workload->description);
    rl_yaml_append_line(out, "timing", rl_timing_names[workload->timing]);
    if (workload->streams > 1)
        g_string_append_printf(out, "streams: %d\n", workload->streams);
    if (workload->repeat > 1)
        g_string_append_printf(out, "repeat: %.0f\n", workload->repeat);
    if (workload->items > 1)
        g_string_append_printf(out, "items: %.0f\n", workload->items);
    if (workload->profiled_on)
        append_profiled_on(out, workload->profiled_on);
    if (workload->recording.span > 0)
        append_recording(out, &workload->recording);
    g_string_append(out, "steps:\n");
    for (size_t i = 0; i < workload->step_count; i++)
        append_step(out, &workload->steps[i]);
    if (workload->measured.count > 0) {
        g_string_append(out, "measured: ");
        append_measured(out, workload->measured);
        g_string_append_c(out, '\n');
    }
}

/* A top-level entry on one line, except that each step has its own. */
static void append_entry(GString *out, const RlNode *entry)
{
    if (!rl_name_equal(entry->key, "steps")) {
        rl_yaml_append_node(out, entry);
        g_string_append_c(out, '\n');
        return;
    }
    g_string_append(out, "steps:\n");
    for (const RlNode *item = entry->items; item < entry->items + entry->count; item++) {
        g_string_append(out, "  - ");
        rl_yaml_append_node(out, item->count == 1 ? item->items : item);
        g_string_append_c(out, '\n');
    }
}

RlNode rl_document_with_measured(RlYaml *memory, const RlNode *document, const char *device, double seconds)
{
    const RlNode *earlier = rl_node_get(document, "measured");
    const char *time = rl_yaml_keep(memory, rl_format_exact(seconds, RL_SECONDS).text);
    RlNode measured = earlier && earlier->kind == RL_NODE_MAP ? *earlier : (RlNode){.key = "measured"};
    measured = rl_node_with(memory, &measured, &(RlNode){.key = device, .text = time});
    return rl_node_with(memory, document, &measured);
}

void rl_document_append_yaml(const RlNode *document, GString *out)
{
    g_string_append(out, "---\nversion: 1\n");
    for (guint32 i = 0; i < document->count; i++)
        if (!rl_name_equal(document->items[i].key, "version"))
            append_entry(out, &document->items[i]);
}
