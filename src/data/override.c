/* KEY=VALUE rewrites a workload's document, which is then evaluated like any other. */
#include "core/names.h"
#include "core/node.h"
#include "data/step.h"

#include <string.h>

static const char *const top_keys[] = {"name", "description", "timing", "streams", "repeat", "measured", NULL};

/* Parameters may differ in case alone, so the exact key wins. */
static const RlNode *find_entry(const RlNode *map, const char *key)
{
    for (guint32 i = 0; map && map->kind == RL_NODE_MAP && i < map->count; i++)
        if (strcmp(map->items[i].key, key) == 0)
            return &map->items[i];
    return map ? rl_node_get(map, key) : NULL;
}

RlNode rl_node_with(RlYaml *memory, const RlNode *map, const RlNode *entry)
{
    const RlNode *old = find_entry(map, entry->key);
    RlNode result = *map, *items = rl_yaml_allocate(memory, (map->count + 1) * sizeof *items);
    for (guint32 i = 0; i < map->count; i++)
        items[i] = map->items[i];
    RlNode *place = &items[old ? old - map->items : result.count++];
    *place = *entry;
    place->key = old ? old->key : entry->key;
    result.kind = RL_NODE_MAP;
    result.items = items;
    return result;
}

static void add_keys(GPtrArray *names, const char *const *keys)
{
    for (; *keys; keys++)
        if (!g_ptr_array_find_with_equal_func(names, *keys, g_str_equal, NULL))
            g_ptr_array_add(names, (char *)*keys);
}

/* Every key that may be set, ending in NULL. */
static GPtrArray *settable_keys(const RlNode *document, GError **error)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    g_autoptr(RlYaml) scratch = rl_yaml_new();
    const RlNode *params = rl_node_get(document, "params"), *steps = rl_node_get(document, "steps");
    for (guint32 i = 0; params && params->kind == RL_NODE_MAP && i < params->count; i++)
        g_ptr_array_add(names, (char *)params->items[i].key);
    const RlKind *previous = NULL;
    for (guint32 i = 0; steps && steps->kind == RL_NODE_LIST && i < steps->count; i++) {
        RlNode keys;
        const RlKind *kind = rl_step_open(scratch, &steps->items[i], &keys, error);
        if (!kind)
            return NULL;
        if (kind != previous)
            add_keys(names, kind->keys);
        previous = kind;
    }
    add_keys(names, top_keys);
    g_ptr_array_add(names, NULL);
    return g_steal_pointer(&names);
}

bool rl_workload_has_key(const RlWorkload *workload, const char *key)
{
    g_autoptr(GPtrArray) names = settable_keys(workload->document, NULL);
    return names && rl_name_find(key, (const char *const *)names->pdata) >= 0;
}

/* Sets the key in every step that takes it, and counts those. */
static RlNode override_steps(RlYaml *memory, const RlNode *steps, const RlNode *value, guint *changed)
{
    RlNode result = *steps, *items = rl_yaml_allocate(memory, steps->count * sizeof *items);
    for (guint32 i = 0; i < steps->count; i++) {
        RlNode keys;
        const RlKind *kind = rl_step_open(memory, &steps->items[i], &keys, NULL);
        items[i] = steps->items[i];
        if (!kind || rl_name_find(value->key, kind->keys) < 0)
            continue;
        keys = rl_node_with(memory, &keys, value);
        items[i].count = 0;
        items[i] = rl_node_with(memory, &items[i], &keys);
        ++*changed;
    }
    result.items = items;
    return result;
}

const RlNode *rl_document_override(RlYaml *memory, const RlNode *document, const RlNode *value, GError **error)
{
    if (!rl_node_expect(document, RL_NODE_MAP, error))
        return NULL;
    const RlNode *params = rl_node_get(document, "params"), *steps = rl_node_get(document, "steps");
    RlNode entry = *value;
    guint changed = 1;
    if (find_entry(params, value->key)) {
        entry = rl_node_with(memory, params, value);
    } else if (rl_name_find(value->key, top_keys) < 0) {
        changed = 0;
        if (steps && steps->kind == RL_NODE_LIST)
            entry = override_steps(memory, steps, value, &changed);
    }
    if (changed == 0) {
        g_autoptr(GPtrArray) names = settable_keys(document, error);
        if (names)
            rl_node_fail_key(value, "key", (const char *const *)names->pdata, error);
        return NULL;
    }
    RlNode *result = rl_yaml_allocate(memory, sizeof *result);
    *result = rl_node_with(memory, document, &entry);
    return result;
}
