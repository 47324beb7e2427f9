#include "workload/step_read.h"

#include "core/limits.h"
#include "core/names.h"
#include "core/node.h"
#include "workload/keys.h"
#include "workload/kind_file.h"
#include "workload/kinds.h"
#include "workload/measured.h"

#include <math.h>
#include <string.h>

/* One step's entries, in the order of its kind's keys. */
typedef struct {
    const RlScope *scope;
    RlKeyList keys;
    const RlNode *entries[RL_MAX_STEP_KEYS];
    RlStepSource source;
} Reader;

static const RlNode *common(const Reader *reader, RlCommonKey key)
{
    return reader->keys.common[key] < 0 ? NULL : reader->entries[reader->keys.common[key]];
}

/* Leaves `choice` as it is where the key is absent. */
static bool read_choice(const RlNode *node, const char *const *names, int *choice, GError **error)
{
    if (node)
        *choice = rl_node_choice(node, names, error);
    return *choice >= 0;
}

static bool read_common(const Reader *reader, RlStep *step, GError **error)
{
    const RlScope *scope = reader->scope;
    const RlNode *name = common(reader, RL_COMMON_NAME), *profiled = common(reader, RL_COMMON_PROFILED);
    int precision = (int)step->precision, implementation = (int)step->implementation;
    double stream = step->stream;
    if ((name && !rl_node_text(name, error)) ||
        !rl_scope_count(scope, common(reader, RL_COMMON_COUNT), RL_MAX_COUNT, &step->count, error) ||
        !rl_scope_amount(scope, common(reader, RL_COMMON_STREAM), RL_NUMBER, RL_MAX_STREAMS - 1, &stream, error) ||
        !rl_scope_amount(scope, profiled, RL_SECONDS, RL_MAX_COUNT, &step->profiled, error) ||
        !rl_measured_read(scope, common(reader, RL_COMMON_MEASURED), &step->measured, error) ||
        !read_choice(common(reader, RL_COMMON_PRECISION), rl_precision_names, &precision, error) ||
        !read_choice(common(reader, RL_COMMON_IMPLEMENTATION), rl_implementation_names, &implementation, error))
        return false;
    if (stream != floor(stream))
        return rl_node_fail(common(reader, RL_COMMON_STREAM), error, "expected a stream's number, from 0");
    if (profiled && !scope->profiled_on)
        return rl_node_fail(profiled, error, "'profiled' needs the workload's 'profiled-on'");
    if (name && *name->text)
        step->name = name->text;
    step->stream = (int)stream;
    step->precision = (RlPrecision)precision;
    step->implementation = (RlImplementation)implementation;
    return true;
}

static bool read_place_in_profile(const Reader *reader, RlStep *step, GError **error)
{
    const RlNode *range = common(reader, RL_COMMON_RANGE), *family = common(reader, RL_COMMON_FAMILY);
    int choice = -1;
    if ((range && !rl_node_text(range, error)) ||
        (family && !read_choice(family, rl_family_names + RL_KERNEL_FAMILY_MATMUL, &choice, error)))
        return false;
    step->range = range && *range->text ? range->text : NULL;
    step->family = (RlKernelFamily)(RL_KERNEL_FAMILY_MATMUL + choice);
    return rl_scope_amount(reader->scope, common(reader, RL_COMMON_CRITICAL), RL_SECONDS, RL_MAX_COUNT, &step->critical,
                           error);
}

static bool read_keys_of_file(const Reader *reader, RlStep *step, GError **error)
{
    const char *const *names = reader->keys.names + reader->keys.first_of_file;
    const RlNode *const *entries = reader->entries + reader->keys.first_of_file;
    RlVariable *stated = rl_yaml_allocate(reader->scope->memory, g_strv_length((char **)names) * sizeof *stated);
    step->arguments = stated;
    for (size_t i = 0; names[i]; i++) {
        double value = 0;
        if (!rl_scope_amount(reader->scope, entries[i], RL_NUMBER, RL_MAX_COUNT, &value, error))
            return false;
        if (value != floor(value))
            return rl_node_fail(entries[i], error, "expected a whole number, not %.10g", value);
        if (entries[i])
            stated[step->argument_count++] = (RlVariable){names[i], {value, RL_NUMBER}};
    }
    return true;
}

static bool read_own_keys(Reader *reader, RlStep *step, GError **error)
{
    const RlKind *kind = step->kind;
    for (int i = 0; i < reader->keys.first_argument; i++)
        if (kind->keys[i].required && !reader->entries[i])
            return rl_node_fail(reader->source.keys, error, "%s needs '%s'", kind->name, kind->keys[i].name);
    if (kind->file &&
        !rl_kind_file_evaluate(reader->scope, reader->source.keys, reader->entries + reader->keys.first_argument, step,
                               &reader->source.sizes, error))
        return false;
    for (int i = 0; i < reader->keys.first_argument; i++)
        if (reader->entries[i] &&
            !rl_key_read(reader->scope, &kind->keys[i], reader->entries[i], step, &reader->source.sizes.listed, error))
            return false;
    return !kind->file_keys || read_keys_of_file(reader, step, error);
}

/* NAME, or `NAME: TYPE`, which YAML leaves as one word if the space is missing. A name of ~ leaves it unnamed. */
static bool read_data_name(RlYaml *memory, const RlNode *node, const char *key, RlDataName *name, GError **error)
{
    const char *text = rl_node_text(node, error), *type_name = NULL;
    if (!text)
        return false;
    const char *colon = strchr(text, ':');
    if (key) {
        type_name = text;
        text = key;
    } else if (colon) {
        g_autofree char *before = g_strndup(text, (size_t)(colon - text));
        text = rl_yaml_keep(memory, g_strchomp(before));
        type_name = colon + 1 + strspn(colon + 1, " ");
    }
    int type = type_name ? rl_name_choose("type", type_name, rl_precision_names, RL_ERROR_INPUT, error) : 0;
    if (type < 0)
        return rl_node_locate(node, error);
    if (strpbrk(text, " ,:"))
        return rl_node_fail(node, error, "'%s' is not one name; write a list, as in [weights: int8, x]", text);
    if (rl_name_find(text, rl_precision_names) >= 0)
        return rl_node_fail(node, error, "'%s' is a type, and goes after a name, as in [weights: %s]", text, text);
    bool is_unnamed = rl_node_is_empty(&(RlNode){.text = text});
    *name = (RlDataName){is_unnamed ? NULL : text, type_name != NULL, (RlPrecision)type};
    return true;
}

/* One operand, or a list or a map of them. */
static bool read_data_names(RlYaml *memory, const RlNode *node, RlDataName *names, int most, int *count, GError **error)
{
    if (node->kind == RL_NODE_SCALAR && *count == most)
        return rl_node_fail(node, error, "more than the limit of %d names", most);
    if (node->kind == RL_NODE_SCALAR)
        return read_data_name(memory, node, NULL, &names[(*count)++], error);
    for (const RlNode *item = node->items; item && item < node->items + node->count; item++) {
        if (item->key && *count == most)
            return rl_node_fail(item, error, "more than the limit of %d names", most);
        if (item->key ? !read_data_name(memory, item, item->key, &names[(*count)++], error)
                      : !read_data_names(memory, item, names, most, count, error))
            return false;
    }
    return true;
}

static bool read_data(const Reader *reader, RlDataNames *names, GError **error)
{
    const RlNode *sides[] = {common(reader, RL_COMMON_IN), common(reader, RL_COMMON_OUT)};
    const RlNode *own = common(reader, RL_COMMON_OWN);
    names->counts[RL_INPUT] = names->counts[RL_OUTPUT] = names->own_count = 0;
    for (RlSide side = 0; side < RL_SIDE_COUNT; side++)
        if (sides[side] && !read_data_names(reader->scope->memory, sides[side], names->operands[side], RL_MAX_OPERANDS,
                                            &names->counts[side], error))
            return false;
    if (!own)
        return true;
    RlDataName owned[RL_MAX_OWN] = {0};
    if (!read_data_names(reader->scope->memory, own, owned, RL_MAX_OWN, &names->own_count, error))
        return false;
    for (int i = 0; i < names->own_count; i++) {
        if (!owned[i].name || owned[i].has_type)
            return rl_node_fail(own, error, "expected names of data, as in own: [weights]");
        names->own[i] = owned[i].name;
    }
    return true;
}

static bool fail_kind(const RlContext *context, const RlNode *item, GError **error)
{
    if (item->kind != RL_NODE_MAP || item->count == 0)
        return rl_node_fail(item, error, "expected a step, such as 'fft: {length: 4096}'");
    g_autoptr(GPtrArray) names = rl_kind_names(context);
    g_ptr_array_add(names, NULL);
    return rl_node_fail_key(&item->items[0], "step", (const char *const *)names->pdata, error);
}

const RlKind *rl_step_open(const RlContext *context, RlYaml *memory, const RlNode *item, RlNode *keys, GError **error)
{
    for (guint32 i = 0; item->kind == RL_NODE_MAP && i < item->count; i++) {
        GError *broken = NULL;
        const RlKind *kind = rl_kind_find(context, item->items[i].key, &broken);
        if (broken) {
            g_propagate_error(error, broken);
            return NULL;
        }
        if (!kind)
            continue;
        if (!rl_node_expect(&item->items[i], RL_NODE_MAP, error))
            return NULL;
        *keys = item->items[i];
        keys->kind = RL_NODE_MAP;
        for (guint32 j = 0; j < item->count; j++) {
            const RlNode *beside = &item->items[j];
            if (j != i && (rl_node_get(keys, beside->key) || rl_kind_find(context, beside->key, NULL))) {
                rl_node_fail(beside, error, "'%s' is repeated, or lacks the '- ' that starts a step", beside->key);
                return NULL;
            }
            if (j != i)
                *keys = rl_node_with(memory, keys, beside);
        }
        return kind;
    }
    fail_kind(context, item, error);
    return NULL;
}

bool rl_step_read(RlBuilder *builder, const RlNode *item, GError **error)
{
    const RlScope scope = *rl_builder_scope(builder);
    RlNode map;
    const RlKind *kind = rl_step_open(scope.context, scope.memory, item, &map, error);
    if (!kind)
        return false;
    Reader reader;
    reader.scope = &scope;
    reader.source = (RlStepSource){.keys = &map};
    if (!rl_step_list_keys(&scope, kind, &map, &reader.keys, error))
        return false;
    RlStep step = rl_builder_new_step(builder, kind);
    RlDataNames names;
    if (!rl_node_entries(&map, reader.keys.names, reader.entries, error) || !read_common(&reader, &step, error) ||
        !read_place_in_profile(&reader, &step, error) || !read_own_keys(&reader, &step, error) ||
        !read_data(&reader, &names, error))
        return false;
    reader.source.has_precision = common(&reader, RL_COMMON_PRECISION);
    reader.source.has_implementation = common(&reader, RL_COMMON_IMPLEMENTATION);
    return rl_builder_add_read(builder, &step, &names, &reader.source, error);
}
