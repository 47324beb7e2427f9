#include "workload/workload_read.h"

#include "core/limits.h"
#include "core/names.h"
#include "core/node.h"
#include "device/load.h"
#include "workload/measured.h"
#include "workload/step_read.h"

#include <string.h>

/* In the order of rl_workload_keys. */
enum {
    STEPS,
    TIMING,
    NAME,
    MEASURED,
    PARAMS,
    STREAMS,
    REPEAT,
    VERSION,
    DESCRIPTION,
    PROFILED_ON,
    RECORDING,
    ITEMS,
    KEY_COUNT
};

/* Parameters may come in any order: each round evaluates those whose own parameters are known. */
static bool read_params(RlScope *scope, const RlNode *map, GError **error)
{
    if (!rl_node_expect(map, RL_NODE_MAP, error))
        return false;
    RlVariable *params = rl_yaml_allocate(scope->memory, map->count * sizeof *params);
    bool known[RL_MAX_MAP_KEYS] = {0};
    scope->params = params;
    for (int round = 0; scope->param_count < map->count; round++) {
        size_t before = scope->param_count;
        const RlNode *stuck = NULL;
        for (guint32 i = 0; i < map->count; i++) {
            RlVariable *next = &params[scope->param_count];
            if (known[i])
                continue;
            if (!rl_node_check_key(&map->items[i], error))
                return false;
            known[i] = rl_node_quantity(&map->items[i], params, scope->param_count, &next->quantity, NULL);
            next->name = map->items[i].key;
            scope->param_count += known[i];
            stuck = stuck || known[i] ? stuck : &map->items[i];
        }
        if (stuck && (scope->param_count == before || round == RL_MAX_NESTING)) {
            RlQuantity ignored;
            return rl_node_quantity(stuck, params, before, &ignored, error) &&
                   rl_node_fail(stuck, error, "parameters depend on one another too deeply");
        }
    }
    return true;
}

static bool read_profiled_on(GPtrArray *devices, RlScope *scope, const RlNode *node, GError **error)
{
    bool is_name = node->kind == RL_NODE_SCALAR;
    RlDevice *device = is_name ? rl_device_resolve(scope->context, node->text, error)
                               : rl_device_from_node(scope->context, node, "profiled", error);
    if (!device)
        return is_name && rl_node_locate(node, error);
    g_ptr_array_add(devices, device);
    scope->profiled_on = device;
    return true;
}

static bool read_recording(const RlNode *map, RlRecording *recording, GError **error)
{
    const char *keys[RL_RECORDING_KEYS + 1];
    const RlNode *entries[RL_RECORDING_KEYS + 1];
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++)
        keys[i] = rl_recording_keys[i].name;
    if (!rl_node_entries(map, keys, entries, error))
        return false;
    for (int i = 0; keys[i]; i++) {
        const RlRecordingKey *field = &rl_recording_keys[i];
        void *value = G_STRUCT_MEMBER_P(recording, field->offset);
        if (entries[i] && field->is_text && !(*(const char **)value = rl_node_text(entries[i], error)))
            return false;
        if (entries[i] && !field->is_text && !rl_node_value(entries[i], NULL, 0, field->dimension, value, error))
            return false;
    }
    return true;
}

/* "fft length=4096 batch=100" or "model.onnx batch=8" for a single step without parameters, else the file's name. */
static const char *default_name(const RlScope *scope, const RlWorkload *workload, const RlNode *steps)
{
    static const char *const left_out[] = {"measured", "profiled", "in", "out", "own", NULL};
    RlNode keys;
    const RlKind *kind = rl_step_open(scope->context, scope->memory, &steps->items[0], &keys, NULL);
    const RlNode *given = rl_node_get(&keys, "name");
    if (steps->count == 1 && given && *given->text)
        return given->text;
    if (steps->count > 1 || scope->param_count > 0 || kind->shares_names) {
        g_autofree char *name = g_path_get_basename(workload->document->source);
        name[g_str_has_suffix(name, ".yaml") ? strlen(name) - strlen(".yaml") : strlen(name)] = '\0';
        return rl_yaml_keep(scope->memory, name);
    }
    const RlNode *model = kind->file_keys ? rl_node_get(&keys, kind->keys->name) : NULL;
    g_autoptr(GString) name = g_string_append(g_string_sized_new(100), model ? model->text : kind->name);
    for (const RlNode *key = keys.items; key < keys.items + keys.count; key++) {
        if (key == model || key->kind == RL_NODE_MAP || rl_name_find(key->key, left_out) >= 0)
            continue;
        g_string_append_c(g_string_append(g_string_append_c(name, ' '), key->key), '=');
        if (key->kind == RL_NODE_SCALAR)
            g_string_append(name, key->text);
        for (guint32 i = 0; i < key->count; i++)
            g_string_append(g_string_append(name, i ? "x" : ""), key->items[i].text);
    }
    return rl_yaml_keep(scope->memory, name->str);
}

bool rl_workload_read(const RlContext *context, RlYaml *memory, GPtrArray *devices, const RlNode *document,
                      RlWorkload *workload, GError **error)
{
    const RlNode *entries[KEY_COUNT];
    if (!rl_node_check_version(rl_node_get(document, "version"), 1, error))
        return false;
    if (!rl_node_get(document, "steps") && (rl_node_get(document, "extends") || rl_node_get(document, "figures")))
        return rl_node_fail(document, error, "this is a device, not a workload; give it with -d");
    if (!rl_node_entries(document, rl_workload_keys, entries, error))
        return false;
    if (!entries[STEPS])
        return rl_node_fail(document, error, "a workload needs 'steps'");

    RlScope scope = {.context = context, .memory = memory};
    double streams = 1;
    int timing = entries[TIMING] ? rl_node_choice(entries[TIMING], rl_timing_names, error) : RL_TIMING_WALL;
    *workload = (RlWorkload){.timing = (RlTiming)timing, .repeat = 1, .document = document};
    if (timing < 0 || (entries[PARAMS] && !read_params(&scope, entries[PARAMS], error)) ||
        (entries[PROFILED_ON] && !read_profiled_on(devices, &scope, entries[PROFILED_ON], error)) ||
        (entries[RECORDING] && !read_recording(entries[RECORDING], &workload->recording, error)) ||
        (entries[NAME] && !rl_node_text(entries[NAME], error)) ||
        (entries[DESCRIPTION] && !rl_node_text(entries[DESCRIPTION], error)) ||
        !rl_scope_count(&scope, entries[STREAMS], RL_MAX_STREAMS, &streams, error) ||
        !rl_scope_count(&scope, entries[REPEAT], RL_MAX_COUNT, &workload->repeat, error) ||
        !rl_scope_count(&scope, entries[ITEMS], RL_MAX_COUNT, &workload->items, error) ||
        !rl_measured_read(&scope, entries[MEASURED], &workload->measured, error))
        return false;
    workload->streams = (int)streams;
    workload->profiled_on = scope.profiled_on;
    if (!rl_builder_build(&scope, rl_step_read, entries[STEPS], workload, error))
        return false;
    workload->name =
        entries[NAME] && *entries[NAME]->text ? entries[NAME]->text : default_name(&scope, workload, entries[STEPS]);
    workload->description = entries[DESCRIPTION] ? entries[DESCRIPTION]->text : NULL;
    return true;
}
