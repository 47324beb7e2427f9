#include "workload/keys.h"

#include "core/limits.h"
#include "core/names.h"
#include "core/node.h"
#include "workload/loop.h"
#include "workload/step_file.h"

#include <math.h>
#include <string.h>

#define VALUE(Type, key, step) G_STRUCT_MEMBER(Type, (step)->shape, (key)->offset)

const char *const rl_common_key_names[] = {
    "name", "count", "stream", "measured", "profiled", "precision", "implementation",
    "in",   "out",   "own",    "range",    "family",   "critical",  NULL,
};

static bool takes_common_key(const RlKind *kind, RlCommonKey key)
{
    switch (key) {
    case RL_COMMON_MEASURED:
    case RL_COMMON_PROFILED:
        return !kind->expand;
    case RL_COMMON_PRECISION:
        return kind->role == RL_ROLE_KERNEL;
    case RL_COMMON_IMPLEMENTATION:
        return kind->role == RL_ROLE_KERNEL && !kind->shares_names;
    case RL_COMMON_IN:
        return kind->role == RL_ROLE_DOWNLOAD || (kind->role == RL_ROLE_KERNEL && !kind->shares_names);
    case RL_COMMON_OUT:
        return kind->role == RL_ROLE_UPLOAD || (kind->role == RL_ROLE_KERNEL && !kind->shares_names);
    case RL_COMMON_OWN:
        return kind->footprint || kind->expand;
    case RL_COMMON_RANGE:
    case RL_COMMON_CRITICAL:
        return kind->role != RL_ROLE_KERNEL || (kind->footprint && !kind->is_users);
    case RL_COMMON_FAMILY:
        return kind->role == RL_ROLE_KERNEL && kind->footprint && !kind->is_users;
    default:
        return true;
    }
}

void rl_kind_list_keys(const RlKind *kind, RlKeyList *list)
{
    int count = 0;
    for (const RlStepKey *key = kind->keys; key->name; key++)
        list->names[count++] = key->name;
    list->first_argument = count;
    for (guint32 i = 0; kind->arguments && i < kind->arguments->count; i++)
        list->names[count++] = kind->arguments->items[i].key;
    for (RlCommonKey key = 0; key < RL_COMMON_KEY_COUNT; key++) {
        /* A user's kind may have a key of its own called `in`, `out` or `own`. */
        bool is_taken = kind->arguments && rl_node_get(kind->arguments, rl_common_key_names[key]);
        list->common[key] = takes_common_key(kind, key) && !is_taken ? count : -1;
        if (list->common[key] >= 0)
            list->names[count++] = rl_common_key_names[key];
    }
    list->names[count] = NULL;
    list->first_of_file = count;
}

bool rl_step_list_keys(const RlScope *scope, const RlKind *kind, const RlNode *keys, RlKeyList *list, GError **error)
{
    rl_kind_list_keys(kind, list);
    const RlNode *named = kind->file_keys ? rl_node_get(keys, kind->keys->name) : NULL;
    RlStepFile file;
    if (!named || !rl_step_file_read(scope, named, kind->keys->read, &file, error))
        return !named;
    int count = list->first_of_file;
    for (const char *const *key = kind->file_keys(file.content); *key && count < RL_MAX_STEP_KEYS; key++)
        list->names[count++] = *key;
    list->names[count] = NULL;
    return true;
}

typedef bool SizeReader(const RlScope *scope, const RlNode *node, double most, double *size, GError **error);

static bool read_padding(const RlScope *scope, const RlNode *node, double most, double *size, GError **error)
{
    int word =
        node->kind == RL_NODE_SCALAR ? rl_name_find(node->text, (const char *const[]){"valid", "same", NULL}) : -1;
    *size = word > 0 ? RL_PADDING_SAME : 0;
    return word >= 0 || (rl_scope_amount(scope, node, RL_NUMBER, most, size, error) &&
                         (*size == floor(*size) ||
                          rl_node_fail(node, error, "expected a whole number from 0, or 'same', not %.10g", *size)));
}

static bool read_extents(const RlScope *scope, const RlNode *node, guint most_rank, SizeReader *read,
                         RlExtents *extents, GError **error)
{
    bool is_list = node->kind == RL_NODE_LIST;
    bool crossed = node->kind == RL_NODE_SCALAR && g_ascii_isdigit(*node->text) && strchr(node->text, 'x') &&
                   strspn(node->text, G_CSET_DIGITS "x ") == strlen(node->text);
    g_auto(GStrv) parts = crossed ? g_strsplit(node->text, "x", RL_MAX_RANK + 1) : NULL;
    guint rank = is_list ? node->count : crossed ? g_strv_length(parts) : 1;
    if (rank < 1 || rank > most_rank)
        return rl_node_fail(node, error, "expected 1 to %u extents", most_rank);
    *extents = (RlExtents){{1, 1, 1}, (int)rank};
    for (guint i = 0; i < rank; i++) {
        RlNode extent = is_list ? node->items[i] : *node;
        if (crossed)
            extent.text = parts[i];
        if (!read(scope, &extent, RL_MAX_COUNT, &extents->sizes[i], error))
            return false;
    }
    return true;
}

static bool read_pair(const RlScope *scope, const RlNode *node, SizeReader *read, RlPair *pair, GError **error)
{
    RlExtents extents = {.rank = 1};
    if (!read_extents(scope, node, 2, read, &extents, error))
        return false;
    *pair = (RlPair){extents.sizes[0], extents.sizes[extents.rank - 1]};
    return true;
}

static bool read_pipes(const RlScope *scope, const RlNode *map, RlKernel *kernel, GError **error)
{
    const RlNode *entries[RL_PIPE_COUNT];
    double *by_pipe = rl_yaml_allocate(scope->memory, RL_PIPE_COUNT * sizeof *by_pipe);
    if (!rl_node_entries(map, rl_pipe_names, entries, error))
        return false;
    for (RlPipe pipe = 0; pipe < RL_PIPE_COUNT; pipe++) {
        if (!rl_scope_amount(scope, entries[pipe], RL_FLOPS, RL_MAX_TOTAL, &by_pipe[pipe], error))
            return false;
        kernel->flops += by_pipe[pipe];
    }
    kernel->by_pipe = by_pipe;
    return true;
}

static bool read_sizes(const RlScope *scope, const RlNode *list, RlSide side, double *total, RlBindings *bindings,
                       GError **error)
{
    RlBinding *operands = bindings->operands[side];
    if (list->count < 1 || list->count > RL_MAX_OPERANDS)
        return rl_node_fail(list, error, "expected 1 to %d sizes, one for each operand", RL_MAX_OPERANDS);
    for (guint32 i = 0; i < list->count; i++) {
        if (!rl_scope_amount(scope, &list->items[i], RL_BYTES, RL_MAX_TOTAL / RL_MAX_OPERANDS, &operands[i].share,
                             error))
            return false;
        *total += operands[i].share;
    }
    for (guint32 i = 0; i < list->count; i++)
        operands[i].share = *total > 0 ? operands[i].share / *total : 1.0 / list->count;
    bindings->counts[side] = (int)list->count;
    return true;
}

bool rl_key_read(const RlScope *scope, const RlStepKey *key, const RlNode *node, RlStep *step, RlBindings *bindings,
                 GError **error)
{
    double *number = &VALUE(double, key, step);
    switch (key->type) {
    case RL_VALUE_COUNT:
        return rl_scope_count(scope, node, key->most > 0 ? key->most : RL_MAX_COUNT, number, error);
    case RL_VALUE_CHOICE:
        VALUE(int, key, step) = rl_node_choice(node, key->choices, error);
        return VALUE(int, key, step) >= 0;
    case RL_VALUE_OPTION:
        VALUE(int, key, step) = rl_node_choice(node, key->choices, error) + 1;
        return VALUE(int, key, step) > 0;
    case RL_VALUE_FILE:
        return rl_step_file_read(scope, node, key->read, &VALUE(RlStepFile, key, step), error);
    case RL_VALUE_SWITCH:
        return rl_node_switch(node, &VALUE(bool, key, step), error);
    case RL_VALUE_EXTENTS:
        return read_extents(scope, node, RL_MAX_RANK, rl_scope_count, &VALUE(RlExtents, key, step), error);
    case RL_VALUE_PAIR:
        return read_pair(scope, node, rl_scope_count, &VALUE(RlPair, key, step), error);
    case RL_VALUE_PADDING:
        return read_pair(scope, node, read_padding, &VALUE(RlPair, key, step), error);
    case RL_VALUE_LOOP:
        return (VALUE(const RlLoop *, key, step) = rl_loop_read(scope, node, error)) != NULL;
    case RL_VALUE_STEPS:
    case RL_VALUE_PLANS:
        VALUE(const RlNode *, key, step) = node;
        return true;
    case RL_VALUE_FLOPS:
        if (node->kind == RL_NODE_MAP)
            return read_pipes(scope, node, &step->kernel, error);
        break;
    case RL_VALUE_TRAFFIC:
        if (node->kind == RL_NODE_LIST)
            return read_sizes(scope, node, number == &step->kernel.read ? RL_INPUT : RL_OUTPUT, number, bindings,
                              error);
        break;
    case RL_VALUE_TEXT:
    case RL_VALUE_AMOUNT:
        break;
    }
    return rl_scope_amount(scope, node, key->dimension, key->most > 0 ? key->most : RL_MAX_TOTAL, number, error);
}

static char *format_extents(const RlExtents *extents)
{
    GString *text = g_string_new(extents->rank > 1 ? "[" : "");
    for (int i = 0; i < extents->rank; i++)
        g_string_append_printf(text, "%s%.0f", i ? ", " : "", extents->sizes[i]);
    return g_string_free(g_string_append(text, extents->rank > 1 ? "]" : ""), FALSE);
}

static char *format_side(double size)
{
    return size == RL_PADDING_SAME ? g_strdup("same") : g_strdup_printf("%.0f", size);
}

static char *format_pair(RlPair pair, double fallback)
{
    if (pair.height == pair.width)
        return pair.height == fallback ? NULL : format_side(pair.height);
    g_autofree char *height = format_side(pair.height), *width = format_side(pair.width);
    return g_strdup_printf("[%s, %s]", height, width);
}

static char *format_pipes(const double *by_pipe)
{
    GString *text = g_string_new("{");
    for (RlPipe pipe = 0; pipe < RL_PIPE_COUNT; pipe++)
        if (by_pipe[pipe] != 0)
            g_string_append_printf(text, "%s%s: %s", text->len > 1 ? ", " : "", rl_pipe_names[pipe],
                                   rl_format_exact(by_pipe[pipe], RL_NUMBER).text);
    return g_string_free(g_string_append_c(text, '}'), FALSE);
}

char *rl_key_format(const RlStepKey *key, const RlStep *step)
{
    if (key->type == RL_VALUE_CHOICE)
        return g_strdup(key->choices[VALUE(int, key, step)]);
    if (key->type == RL_VALUE_OPTION)
        return VALUE(int, key, step) ? g_strdup(key->choices[VALUE(int, key, step) - 1]) : NULL;
    if (key->type == RL_VALUE_FILE)
        return rl_step_file_format(&VALUE(RlStepFile, key, step));
    if (key->type == RL_VALUE_LOOP)
        return VALUE(const RlLoop *, key, step) ? rl_loop_format(VALUE(const RlLoop *, key, step)) : NULL;
    if (key->type == RL_VALUE_SWITCH)
        return VALUE(bool, key, step) ? g_strdup("yes") : NULL;
    if (key->type == RL_VALUE_EXTENTS)
        return format_extents(&VALUE(RlExtents, key, step));
    if (key->type == RL_VALUE_PAIR || key->type == RL_VALUE_PADDING)
        return format_pair(VALUE(RlPair, key, step), key->fallback);
    if (key->type == RL_VALUE_FLOPS && step->kernel.by_pipe)
        return format_pipes(step->kernel.by_pipe);
    double value = VALUE(double, key, step);
    return key->required || value != key->fallback
               ? g_strdup(
                     rl_format_exact(value, key->type == RL_VALUE_AMOUNT && key->required ? key->dimension : RL_NUMBER)
                         .text)
               : NULL;
}

static bool same_value(const RlStepKey *key, const RlStep *a, const RlStep *b)
{
    g_autofree char *in_a = rl_key_format(key, a), *in_b = rl_key_format(key, b);
    return g_strcmp0(in_a, in_b) == 0;
}

static bool same_bindings(const RlBindings *a, const RlBindings *b)
{
    if (!a || !b)
        return a == b;
    for (RlSide side = 0; side < RL_SIDE_COUNT; side++)
        for (int i = 0; i < RL_MAX_OPERANDS; i++) {
            const RlBinding *x = &a->operands[side][i], *y = &b->operands[side][i];
            if (x->datum != y->datum || x->has_type != y->has_type || x->type != y->type || x->share != y->share)
                return false;
        }
    return true;
}

bool rl_step_same_work(const RlStep *a, const RlStep *b)
{
    bool same = a->kind == b->kind && a->precision == b->precision && a->implementation == b->implementation &&
                a->count == b->count && a->rounds == b->rounds && a->stream == b->stream &&
                same_bindings(a->bindings, b->bindings);
    for (size_t i = 0; same && i < a->argument_count; i++)
        same = a->arguments[i].quantity.value == b->arguments[i].quantity.value;
    for (const RlStepKey *key = a->kind->keys; same && key->name; key++)
        same = same_value(key, a, b);
    return same;
}
