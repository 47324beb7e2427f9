/* Prints the JSON Schema of a device or of a workload, from the tables that the loaders use. */
#include "api/context.h"
#include "device/settings.h"
#include "os/program.h"
#include "workload/keys.h"
#include "workload/kinds.h"
#include "workload/loop.h"
#include "workload/workload.h"

#include <jansson.h>
#include <stdio.h>

static json_t *reference(const char *definition)
{
    return json_pack("{s:s+}", "$ref", "#/definitions/", definition);
}

static json_t *one_of(const char *const *names)
{
    json_t *list = json_array();
    for (; *names; names++)
        json_array_append_new(list, json_string(*names));
    return json_pack("{s:o}", "enum", list);
}

static json_t *either(json_t *first, json_t *second)
{
    return json_pack("{s:[oo]}", "anyOf", first, second);
}

static json_t *list_of(json_t *item)
{
    return json_pack("{s:s, s:o}", "type", "array", "items", item);
}

static json_t *map_of(json_t *value)
{
    return json_pack("{s:s, s:o}", "type", "object", "additionalProperties", value);
}

static json_t *record(json_t *properties)
{
    return json_pack("{s:s, s:o, s:b}", "type", "object", "properties", properties, "additionalProperties", false);
}

static json_t *requiring(const char *key, json_t *schema)
{
    json_object_set_new(schema, "required", json_pack("[s]", key));
    return schema;
}

/* YAML makes a number of a name such as 680, so text and formulas have one type. */
static json_t *scalar(void)
{
    return json_pack("{s:[ss]}", "type", "string", "number");
}

static json_t *on_or_off(void)
{
    return json_pack("{s:[bbssss]}", "enum", true, false, "on", "off", "yes", "no");
}

static json_t *figure(void)
{
    json_t *full = json_pack("{s:o, s:o, s:o, s:o, s:o, s:o}", "value", scalar(), "origin",
                             one_of(rl_origin_names + RL_ORIGIN_ESTIMATED), "spread", scalar(), "theory", scalar(),
                             "reported", scalar(), "disturbed", on_or_off());
    return either(scalar(), requiring("value", record(full)));
}

static json_t *numeric_keys(void)
{
    json_t *properties = json_object();
    for (RlKey key = 0; key < RL_KEY_COUNT; key++) {
        g_autofree char *description =
            g_strdup_printf("%s: %s", rl_keys[key].meaning, rl_dimension_example(rl_keys[key].dimension));
        json_object_set_new(properties, rl_keys[key].name,
                            json_pack("{s:s, s:[o]}", "description", description, "allOf", reference("figure")));
    }
    return properties;
}

static json_t *device_value(const char *key)
{
    if (g_str_equal(key, "type"))
        return one_of((const char *const[]){"gpu", "cpu", NULL});
    if (g_str_equal(key, "vendor"))
        return one_of(rl_vendor_names);
    if (g_str_equal(key, "driver"))
        return one_of((const char *const[]){"linux", "wddm", "xp", NULL});
    if (g_str_equal(key, "link"))
        return json_pack("{s:s, s:s}", "type", "string", "pattern", "^(pcie[1-6]x(1|2|4|8|16)|integrated|nvlink-c2c)$");
    if (g_str_equal(key, "ecc"))
        return on_or_off();
    if (g_str_equal(key, "aliases"))
        return list_of(scalar());
    if (g_str_equal(key, "libraries"))
        return either(scalar(), list_of(scalar()));
    if (g_str_equal(key, "figures"))
        return reference("figures");
    if (g_str_equal(key, "modes") || g_str_equal(key, "parts"))
        return map_of(reference("figures"));
    if (g_str_equal(key, "curves"))
        return map_of(list_of(list_of(scalar())));
    return g_str_equal(key, "patterns") || g_str_equal(key, "notes") ? map_of(scalar()) : scalar();
}

static json_t *device(void)
{
    json_t *properties = numeric_keys();
    for (const char *const *key = rl_device_file_keys; *key; key++)
        json_object_set_new(properties, *key, device_value(*key));
    return record(properties);
}

static json_t *scalar_keys(const char *const *keys)
{
    json_t *properties = json_object();
    for (; *keys; keys++)
        json_object_set_new(properties, *keys, scalar());
    return properties;
}

static json_t *measured(void)
{
    json_t *figures = either(scalar(), list_of(scalar()));
    return either(figures, map_of(json_incref(figures)));
}

static json_t *steps(void)
{
    return list_of(reference("step"));
}

static json_t *loop(void)
{
    json_t *properties = json_object();
    for (const RlStepKey *key = rl_loop_keys; key->name; key++)
        json_object_set_new(properties, key->name, scalar());
    return record(properties);
}

static json_t *own_key(const RlStepKey *key)
{
    switch (key->type) {
    case RL_VALUE_CHOICE:
    case RL_VALUE_OPTION:
        return one_of(key->choices);
    case RL_VALUE_SWITCH:
        return on_or_off();
    case RL_VALUE_EXTENTS:
    case RL_VALUE_PAIR:
    case RL_VALUE_PADDING:
    case RL_VALUE_TRAFFIC:
        return either(scalar(), list_of(scalar()));
    case RL_VALUE_FLOPS:
        return either(scalar(), record(scalar_keys(rl_pipe_names)));
    case RL_VALUE_LOOP:
        return loop();
    case RL_VALUE_STEPS:
        return steps();
    case RL_VALUE_PLANS:
        return map_of(steps());
    default:
        return scalar();
    }
}

static json_t *operands(void)
{
    json_t *one =
        either(json_pack("{s:[sss]}", "type", "string", "number", "null"), map_of(one_of(rl_precision_names)));
    return either(one, list_of(json_incref(one)));
}

static json_t *common_key(RlCommonKey key)
{
    switch (key) {
    case RL_COMMON_PRECISION:
        return one_of(rl_precision_names);
    case RL_COMMON_IMPLEMENTATION:
        return one_of(rl_implementation_names);
    case RL_COMMON_FAMILY:
        return one_of(rl_family_names + RL_KERNEL_FAMILY_MATMUL);
    case RL_COMMON_MEASURED:
        return reference("measured");
    case RL_COMMON_IN:
    case RL_COMMON_OUT:
        return operands();
    case RL_COMMON_OWN:
        return either(scalar(), list_of(scalar()));
    default:
        return scalar();
    }
}

/* The keys that a step's file calls for cannot be listed. */
static json_t *step_record(const RlKind *kind, json_t *properties)
{
    json_t *schema = record(properties);
    json_object_set_new(schema, "additionalProperties", json_boolean(kind->file_keys));
    return schema;
}

/* A step's keys stand under its kind, or beside it. */
static json_t *step_of_kind(const RlKind *kind)
{
    RlKeyList list;
    rl_kind_list_keys(kind, &list);
    json_t *under = scalar_keys(list.names);
    for (const RlStepKey *key = kind->keys; key->name; key++)
        json_object_set_new(under, key->name, own_key(key));
    for (RlCommonKey key = 0; key < RL_COMMON_KEY_COUNT; key++)
        if (list.common[key] >= 0)
            json_object_set_new(under, rl_common_key_names[key], common_key(key));
    json_t *beside = json_copy(under);
    json_object_set_new(beside, kind->name, either(step_record(kind, under), json_pack("{s:s}", "type", "null")));
    return requiring(kind->name, step_record(kind, beside));
}

static json_t *step(const char *argv0)
{
    g_autofree char *program = rl_os_program_path(argv0);
    g_autoptr(RlContext) context = rl_context_new(program, (RlObserver){0});
    g_autoptr(GPtrArray) names = rl_kind_names(context);
    json_t *kinds = json_array();
    for (guint i = 0; i < names->len; i++) {
        g_autoptr(GError) error = NULL;
        const RlKind *kind = rl_kind_find(context, names->pdata[i], &error);
        g_assert_no_error(error);
        json_array_append_new(kinds, step_of_kind(kind));
    }
    return json_pack("{s:o}", "anyOf", kinds);
}

static json_t *workload(void)
{
    json_t *recording = json_object();
    for (const RlRecordingKey *key = rl_recording_keys; key->name; key++)
        json_object_set_new(recording, key->name, scalar());
    json_t *properties = scalar_keys(rl_workload_keys);
    json_object_set_new(properties, "params", map_of(scalar()));
    json_object_set_new(properties, "timing", one_of(rl_timing_names));
    json_object_set_new(properties, "steps", steps());
    json_object_set_new(properties, "measured", reference("measured"));
    json_object_set_new(properties, "profiled-on", either(scalar(), device()));
    json_object_set_new(properties, "recording", record(recording));
    return requiring("steps", record(properties));
}

int main(int argc, char **argv)
{
    bool is_device = argc == 2 && g_str_equal(argv[1], "device");
    json_auto_t *body = is_device ? device() : workload();
    json_auto_t *schema = json_pack("{s:s, s:s}", "$schema", "http://json-schema.org/draft-07/schema#", "title",
                                    is_device ? "roofline device" : "roofline workload");
    json_object_update(schema, body);
    json_object_set_new(schema, "definitions",
                        json_pack("{s:o, s:o, s:o*, s:o*}", "figure", figure(), "figures", record(numeric_keys()),
                                  "measured", is_device ? NULL : measured(), "step", is_device ? NULL : step(argv[0])));
    return json_dumpf(schema, stdout, JSON_INDENT(1)) != 0 || puts("") < 0 || fflush(stdout) != 0;
}
