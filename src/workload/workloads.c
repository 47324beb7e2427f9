#include "workload/workloads.h"

#include "core/file.h"
#include "core/limits.h"
#include "core/names.h"
#include "core/node.h"
#include "core/yaml_write.h"
#include "workload/kinds.h"
#include "workload/llm/model_file.h"
#include "workload/matrix_market.h"
#include "workload/measured.h"
#include "workload/network.h"
#include "workload/override.h"
#include "workload/workload_read.h"

#include <string.h>

struct RlWorkloads {
    const RlContext *context;
    RlYaml *memory;
    GPtrArray *listed;  /* RlWorkload, in `memory` */
    GPtrArray *texts;   /* RlYaml */
    GPtrArray *devices; /* RlDevice that workloads were profiled on */
    GHashTable *steps;  /* a word that has named a kind of step, to its document in `texts` */
};

RlWorkloads *rl_workloads_new(const RlContext *context)
{
    RlWorkloads *workloads = g_new(RlWorkloads, 1);
    *workloads = (RlWorkloads){
        .context = context,
        .memory = rl_yaml_new(),
        .listed = g_ptr_array_new(),
        .texts = g_ptr_array_new_with_free_func((GDestroyNotify)rl_yaml_free),
        .devices = rl_device_array_new(),
        .steps = g_hash_table_new(g_str_hash, g_str_equal),
    };
    return workloads;
}

void rl_workloads_free(RlWorkloads *workloads)
{
    if (!workloads)
        return;
    rl_yaml_free(workloads->memory);
    g_ptr_array_unref(workloads->listed);
    g_ptr_array_unref(workloads->texts);
    g_ptr_array_unref(workloads->devices);
    g_hash_table_unref(workloads->steps);
    g_free(workloads);
}

const RlContext *rl_workloads_context(const RlWorkloads *workloads)
{
    return workloads->context;
}

size_t rl_workloads_count(const RlWorkloads *workloads)
{
    return workloads->listed->len;
}

const RlWorkload *rl_workloads_get(const RlWorkloads *workloads, size_t index)
{
    return workloads->listed->pdata[index];
}

static const RlWorkload *evaluate(RlWorkloads *owner, const RlNode *document, GError **error)
{
    RlWorkload *workload = rl_yaml_allocate(owner->memory, sizeof *workload);
    return document && rl_workload_read(owner->context, owner->memory, owner->devices, document, workload, error)
               ? workload
               : NULL;
}

/* "KEY=VALUE" as a map's entry. A value in brackets or braces is YAML. */
static bool read_override(RlWorkloads *owner, const char *word, RlNode *entry, GError **error)
{
    const char *equals = strchr(word, '=');
    if (!equals)
        return rl_fail(error, RL_ERROR_USAGE, "expected KEY=VALUE, not '%s'", word);
    g_autofree char *key = g_strndup(word, (size_t)(equals - word));
    const char *source = rl_yaml_keep(owner->memory, word), *text = source + (equals - word) + 1;
    *entry = (RlNode){.source = source, .text = text};
    if (*text == '[' || *text == '{') {
        RlYaml *yaml = rl_yaml_parse(text, strlen(text), word, error);
        if (!yaml)
            return false;
        g_ptr_array_add(owner->texts, yaml);
        *entry = *rl_yaml_document(yaml, 0);
    }
    entry->key = rl_yaml_keep(owner->memory, g_strstrip(key));
    return true;
}

static const RlWorkload *evaluate_with(RlWorkloads *owner, const RlNode *document, const RlNode *overrides,
                                       size_t count, GError **error)
{
    for (size_t i = 0; document && i < count; i++)
        document = rl_document_override(owner->context, owner->memory, document, &overrides[i], error);
    return evaluate(owner, document, error);
}

/* Measured figures belong to the work that `document` describes, so overrides that change the work drop them.
 * `original` is the document's own workload if the caller has it, else NULL. */
static const RlWorkload * override(RlWorkloads *owner, const RlNode *document, const RlWorkload *original,
                                   const RlNode *overrides, size_t count, GError **error)
{
    const RlWorkload *changed = evaluate_with(owner, document, overrides, count, error);
    if (!changed || count == 0 || !rl_workload_has_measured(changed))
        return changed;
    original = original ? original : evaluate(owner, document, NULL);
    if (!original || rl_workload_same_work(original, changed))
        return changed;
    return evaluate_with(owner, rl_document_without_measured(owner->context, owner->memory, document), overrides, count,
                         error);
}

/* An array of RlNode, or NULL. */
static GArray *read_overrides(RlWorkloads *owner, const char *const *words, size_t count, GError **error)
{
    g_autoptr(GArray) overrides = g_array_new(FALSE, FALSE, sizeof(RlNode));
    g_array_set_size(overrides, (guint)count);
    for (size_t i = 0; i < count; i++)
        if (!read_override(owner, words[i], &g_array_index(overrides, RlNode, i), error))
            return NULL;
    return g_steal_pointer(&overrides);
}

const RlWorkload *rl_workload_with_words(RlWorkloads *owner, const RlWorkload *workload, const char *const *words,
                                         GError **error)
{
    g_autoptr(GArray) overrides = read_overrides(owner, words, g_strv_length((char **)words), error);
    return overrides
               ? override(owner, workload->document, workload, (const RlNode *)overrides->data, overrides->len, error)
               : NULL;
}

const RlWorkload *rl_workload_with(RlWorkloads *owner, const RlWorkload *workload, const char *key, const char *value,
                                   GError **error)
{
    g_autofree char *word = g_strconcat(key, "=", value, NULL);
    return rl_workload_with_words(owner, workload, (const char *const[]){word, NULL}, error);
}

const RlWorkload *rl_workload_with_default(RlWorkloads *owner, const RlWorkload *workload, const char *key,
                                           const char *value)
{
    const RlNode entry = {.source = RL_SOURCE_COMMAND_LINE, .key = key, .text = value};
    RlWorkload *changed = (RlWorkload *)evaluate_with(owner, workload->document, &entry, 1, NULL);
    if (changed)
        changed->name = workload->name;
    return changed;
}

void rl_workloads_set_profiled_on(RlWorkloads *workloads, size_t index, const RlDevice *device)
{
    RlWorkload *workload = workloads->listed->pdata[index];
    RlDevice *copy = rl_device_copy(device);
    g_ptr_array_add(workloads->devices, copy);
    workload->profiled_on = copy;
    for (RlStep *step = (RlStep *)workload->steps; step < workload->steps + workload->step_count; step++)
        step->profiled = rl_measured_unkeyed_seconds(step->measured);
}

static bool add_document(RlWorkloads *workloads, const RlNode *document, const GArray *overrides, GError **error)
{
    if (!rl_context_go_on(workloads->context, error))
        return false;
    if (workloads->listed->len >= RL_MAX_WORKLOADS)
        return rl_node_fail(document, error, "more than the limit of %d workloads", RL_MAX_WORKLOADS);
    const RlWorkload *workload =
        override(workloads, document, NULL, (const RlNode *)overrides->data, overrides->len, error);
    if (workload)
        g_ptr_array_add(workloads->listed, (RlWorkload *)workload);
    return workload != NULL;
}

/* Takes `yaml`, which is NULL after an error. */
static bool add_documents(RlWorkloads *workloads, RlYaml *yaml, const char *source, const char *const *words,
                          size_t word_count, GError **error)
{
    if (!yaml)
        return false;
    g_ptr_array_add(workloads->texts, yaml);
    g_autoptr(GArray) overrides = read_overrides(workloads, words, word_count, error);
    if (!overrides)
        return false;
    if (rl_yaml_count(yaml) == 0)
        return rl_fail(error, RL_ERROR_INPUT, "%s is empty; a workload needs 'steps'", source);
    for (size_t i = 0; i < rl_yaml_count(yaml); i++)
        if (!add_document(workloads, rl_yaml_document(yaml, i), overrides, error))
            return false;
    return true;
}

bool rl_workloads_add_text(RlWorkloads *workloads, const char *text, size_t length, const char *source,
                           const char *const *overrides, GError **error)
{
    return add_documents(workloads, rl_yaml_parse(text, length, source, error), source, overrides,
                         overrides ? g_strv_length((char **)overrides) : 0, error);
}

GPtrArray *rl_workload_shipped_names(const RlContext *context)
{
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    rl_path_add_yaml_names(&context->paths, "workloads", names);
    return names;
}

/* A model serves as a workload: one step of its kind, with the word as that key. The first that takes it wins. */
typedef struct {
    bool (*is_named)(const RlContext *context, const char *word);
    const char *kind, *key;
    const char *timing; /* or NULL for the usual one */
} ModelKind;

static const ModelKind model_kinds[] = {
    {rl_network_is_named, "network", "file", "graph"},
    {rl_matrix_market_is_named, "spmv", "file", NULL},
    {rl_llm_model_is_named, "llm", "model", NULL},
};

static const ModelKind *find_model_kind(const RlContext *context, const char *word)
{
    for (size_t i = 0; i < G_N_ELEMENTS(model_kinds); i++)
        if (model_kinds[i].is_named(context, word))
            return &model_kinds[i];
    return NULL;
}

bool rl_workload_is_model(const RlContext *context, const char *word)
{
    return find_model_kind(context, word) != NULL;
}

/* A workload of one step with at most one key; the words after it give the others. */
static RlYaml *inline_document(const char *kind, const ModelKind *model, const char *value, GError **error)
{
    g_autoptr(GString) text = g_string_new("steps: [");
    rl_yaml_append_text(text, kind);
    g_string_append(text, ": {");
    if (model) {
        g_string_append_printf(text, "%s: ", model->key);
        rl_yaml_append_text(text, value);
    }
    g_string_append(text, "}]");
    if (model && model->timing)
        g_string_append_printf(text, "\ntiming: %s", model->timing);
    return rl_yaml_parse(text->str, text->len, RL_SOURCE_COMMAND_LINE, error);
}

static RlYaml *open_word(RlWorkloads *workloads, const char *shipped, const char *word, GError **error)
{
    const RlContext *context = workloads->context;
    g_autoptr(GPtrArray) names = rl_kind_names(context);
    g_ptr_array_add(names, NULL);
    int kind = rl_name_find(word, (const char *const *)names->pdata);
    if (kind >= 0 && (!shipped || rl_kind_name_is_reserved(word))) {
        RlYaml *yaml = inline_document(names->pdata[kind], NULL, NULL, error);
        if (yaml)
            g_hash_table_insert(workloads->steps, (char *)rl_yaml_keep(yaml, word),
                                (RlNode *)rl_yaml_document(yaml, 0));
        return yaml;
    }
    const ModelKind *model = shipped ? NULL : find_model_kind(context, word);
    if (model)
        return inline_document(model->kind, model, word, error);
    if (shipped || strcmp(word, "-") == 0 || rl_file_is_named(word))
        return rl_yaml_load(context, shipped ? shipped : word, RL_MAX_FILE_BYTES, error);
    g_ptr_array_remove_index(names, names->len - 1);
    rl_path_add_yaml_names(&context->paths, "workloads", names);
    rl_llm_model_add_names(context, names);
    g_ptr_array_add(names, NULL);
    rl_name_choose("workload", word, (const char *const *)names->pdata, RL_ERROR_INPUT, error);
    return NULL;
}

bool rl_workloads_is_override(const char *word)
{
    return word && word[strcspn(word, " =")] == '=' && !g_file_test(word, G_FILE_TEST_EXISTS);
}

static bool add_word(RlWorkloads *workloads, const char *word, const char *const *overrides, size_t count,
                     GError **error)
{
    g_autofree char *shipped = rl_path_find_yaml(&workloads->context->paths, "workloads", word);
    return add_documents(workloads, open_word(workloads, shipped, word, error), word, overrides, count, error);
}

bool rl_workloads_has_step(const RlWorkloads *workloads, const char *word)
{
    return g_hash_table_contains(workloads->steps, word);
}

bool rl_workloads_add_step(RlWorkloads *workloads, const char *word, const char *const *overrides, GError **error)
{
    g_autoptr(GArray) nodes = read_overrides(workloads, overrides, g_strv_length((char **)overrides), error);
    return nodes && add_document(workloads, g_hash_table_lookup(workloads->steps, word), nodes, error);
}

static bool add_quoted(RlWorkloads *workloads, const char *word, GError **error)
{
    g_auto(GStrv) parts = g_strsplit(word, " ", -1);
    return rl_workloads_add_words(workloads, (const char *const *)parts, error);
}

bool rl_workloads_add_words(RlWorkloads *workloads, const char *const *words, GError **error)
{
    if (rl_workloads_is_override(*words))
        return rl_fail(error, RL_ERROR_USAGE, "expected a file, a shipped name or a step before '%s'", *words);
    for (size_t count; *words; words += 1 + count) {
        for (count = 0; rl_workloads_is_override(words[1 + count]);)
            count++;
        bool quoted = count == 0 && strchr(*words, '=') && !g_file_test(*words, G_FILE_TEST_EXISTS);
        if (quoted ? !add_quoted(workloads, *words, error) : !add_word(workloads, *words, words + 1, count, error))
            return false;
    }
    return true;
}
