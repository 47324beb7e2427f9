#include "core/node.h"

#include "core/names.h"

#include <math.h>
#include <string.h>

static bool locate(const char *source, guint32 line, guint32 column, GError **error)
{
    if (strcmp(source, RL_SOURCE_COMMAND_LINE) == 0)
        return false;
    if (line)
        g_prefix_error(error, "%s:%u:%u: ", source, line, column);
    else
        g_prefix_error(error, "%s: ", source);
    return false;
}

bool rl_node_locate(const RlNode *node, GError **error)
{
    return locate(node->source, node->line, node->column, error);
}

bool rl_node_fail(const RlNode *node, GError **error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    rl_fail(error, RL_ERROR_INPUT, "%s", message);
    return rl_node_locate(node, error);
}

bool rl_node_check_key(const RlNode *entry, GError **error)
{
    bool alone = entry->kind == RL_NODE_SCALAR && !*entry->text;
    if (alone && (g_ascii_isdigit(entry->key[0]) || g_str_has_suffix(entry->key, ")")))
        rl_fail(error, RL_ERROR_INPUT,
                "a comma split a value before '%.40s'; inside braces a formula with a comma needs quotes, "
                "and a number is written without one (1000, 1.5)",
                entry->key);
    else if (alone && strpbrk(entry->key, ":="))
        rl_fail(error, RL_ERROR_INPUT, "expected 'KEY: VALUE', with a colon and a space, not '%.80s'", entry->key);
    else
        return true;
    return locate(entry->source, entry->key_line, entry->key_column, error);
}

bool rl_node_fail_key(const RlNode *entry, const char *what, const char *const *keys, GError **error)
{
    if (!rl_node_check_key(entry, error))
        return false;
    g_autofree char *message = rl_name_unknown(what, entry->key, keys);
    rl_fail(error, RL_ERROR_INPUT, "%s", message);
    return locate(entry->source, entry->key_line, entry->key_column, error);
}

const RlNode *rl_node_get(const RlNode *map, const char *key)
{
    for (guint32 i = 0; map->kind == RL_NODE_MAP && i < map->count; i++)
        if (rl_name_equal(map->items[i].key, key))
            return &map->items[i];
    return NULL;
}

bool rl_node_is_empty(const RlNode *node)
{
    if (node->kind != RL_NODE_SCALAR)
        return node->count == 0;
    return !*node->text || strcmp(node->text, "~") == 0 || strcmp(node->text, "null") == 0;
}

bool rl_node_expect(const RlNode *node, RlNodeKind kind, GError **error)
{
    static const char *const kinds[] = {"a single value", "a list", "a mapping of 'KEY: VALUE'"};
    if (node->kind == kind || (node->kind == RL_NODE_SCALAR && rl_node_is_empty(node)))
        return true;
    if (node->kind == RL_NODE_SCALAR)
        return rl_node_fail(node, error, "expected %s, not '%.60s'", kinds[kind], node->text);
    return rl_node_fail(node, error, "expected %s, not %s", kinds[kind], kinds[node->kind]);
}

bool rl_node_entries(const RlNode *map, const char *const *keys, const RlNode **entries, GError **error)
{
    for (size_t i = 0; keys[i]; i++)
        entries[i] = NULL;
    if (!rl_node_expect(map, RL_NODE_MAP, error))
        return false;
    for (guint32 i = 0; i < map->count; i++) {
        const RlNode *entry = &map->items[i];
        int index = rl_name_find(entry->key, keys);
        if (index < 0)
            return rl_node_fail_key(entry, "key", keys, error);
        if (entries[index])
            return rl_node_fail(entry, error, "duplicate key '%s'", keys[index]);
        entries[index] = entry;
    }
    return true;
}

const char *rl_node_text(const RlNode *node, GError **error)
{
    return rl_node_expect(node, RL_NODE_SCALAR, error) ? node->text : NULL;
}

int rl_node_choice(const RlNode *node, const char *const *names, GError **error)
{
    if (!rl_node_expect(node, RL_NODE_SCALAR, error))
        return -1;
    int index = rl_name_choose(node->key ? node->key : "value", node->text, names, RL_ERROR_INPUT, error);
    if (index < 0)
        rl_node_locate(node, error);
    return index;
}

bool rl_node_switch(const RlNode *node, bool *on, GError **error)
{
    static const char *const names[] = {"off", "on", "false", "true", "no", "yes", NULL};
    int index = rl_node_choice(node, names, error);
    *on = index % 2 == 1;
    return index >= 0;
}

bool rl_node_quantity(const RlNode *node, const RlVariable *variables, size_t variable_count, RlQuantity *quantity,
                      GError **error)
{
    if (!rl_node_expect(node, RL_NODE_SCALAR, error))
        return false;
    if (!*node->text)
        return rl_node_fail(node, error, "'%s' has no value", node->key ? node->key : "-");
    return rl_formula_evaluate(node->text, variables, variable_count, quantity, error) || rl_node_locate(node, error);
}

bool rl_node_value(const RlNode *node, const RlVariable *variables, size_t variable_count, RlDimension dimension,
                   double *value, GError **error)
{
    RlQuantity quantity = {0};
    if (!rl_node_quantity(node, variables, variable_count, &quantity, error))
        return false;
    if (!rl_quantity_as(quantity, dimension, value, error))
        return rl_node_locate(node, error);
    return *value >= 0 || rl_node_fail(node, error, "expected a value of 0 or more, not %g", *value);
}

bool rl_node_check_version(const RlNode *version, int newest, GError **error)
{
    double number = 1;
    if (version && !rl_node_value(version, NULL, 0, RL_NUMBER, &number, error))
        return false;
    if (!version || (number >= 1 && number <= newest && number == floor(number)))
        return true;
    return rl_node_fail(version, error, "this roofline reads format versions up to %d, not %g%s", newest, number,
                        number > newest ? "; upgrade it" : "");
}

const RlNode *rl_node_get_exact_first(const RlNode *map, const char *key)
{
    for (guint32 i = 0; map && map->kind == RL_NODE_MAP && i < map->count; i++)
        if (strcmp(map->items[i].key, key) == 0)
            return &map->items[i];
    return map ? rl_node_get(map, key) : NULL;
}

RlNode rl_node_without(RlYaml *memory, const RlNode *map, const char *key)
{
    const RlNode *old = rl_node_get(map, key);
    if (!old)
        return *map;
    RlNode result = *map, *items = rl_yaml_allocate(memory, map->count * sizeof *items);
    result.count = 0;
    for (const RlNode *item = map->items; item < map->items + map->count; item++)
        if (item != old)
            items[result.count++] = *item;
    result.items = items;
    return result;
}

RlNode rl_node_with(RlYaml *memory, const RlNode *map, const RlNode *entry)
{
    const RlNode *old = rl_node_get_exact_first(map, entry->key);
    RlNode result = *map, *items = rl_yaml_allocate(memory, (map->count + 1) * sizeof *items);
    for (guint32 i = 0; i < map->count; i++)
        items[i] = map->items[i];
    RlNode *place = &items[old ? (size_t)(old - map->items) : result.count++];
    *place = *entry;
    place->key = old ? old->key : entry->key;
    result.kind = RL_NODE_MAP;
    result.items = items;
    return result;
}
