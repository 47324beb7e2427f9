#include "core/file.h"
#include "core/limits.h"
#include "core/names.h"
#include "core/node.h"
#include "core/paths.h"
#include "core/yaml_write.h"
#include "data/catalogue.h"
#include "data/step.h"

#include <string.h>

struct RlWorkloads {
    RlYaml *memory;
    GPtrArray *listed;  /* RlWorkload, in `memory` */
    GPtrArray *texts;   /* RlYaml */
    GPtrArray *devices; /* RlDevice that workloads were profiled on */
};

RlWorkloads *rl_workloads_new(void)
{
    RlWorkloads *workloads = g_new(RlWorkloads, 1);
    *workloads = (RlWorkloads){
        .memory = rl_yaml_new(),
        .listed = g_ptr_array_new(),
        .texts = g_ptr_array_new_with_free_func((GDestroyNotify)rl_yaml_free),
        .devices = g_ptr_array_new_with_free_func((GDestroyNotify)rl_device_free),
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
    g_free(workloads);
}

size_t rl_workloads_count(const RlWorkloads *workloads)
{
    return workloads->listed->len;
}

const RlWorkload *rl_workloads_get(const RlWorkloads *workloads, size_t index)
{
    return workloads->listed->pdata[index];
}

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

static bool read_profiled_on(RlWorkloads *owner, RlScope *scope, const RlNode *node, GError **error)
{
    bool is_name = node->kind == RL_NODE_SCALAR;
    RlDevice *device = is_name ? rl_device_resolve(node->text, error) : rl_device_from_node(node, "profiled", error);
    if (!device)
        return is_name && rl_node_locate(node, error);
    g_ptr_array_add(owner->devices, device);
    scope->profiled_on = device;
    return true;
}

static bool read_recording(const RlNode *map, RlRecording *recording, GError **error)
{
    const char *keys[RL_RECORDING_FIELDS + 1] = {0};
    const RlNode *entries[RL_RECORDING_FIELDS];
    for (int i = 0; i < RL_RECORDING_FIELDS; i++)
        keys[i] = rl_recording_fields[i].key;
    if (!rl_node_entries(map, keys, entries, error))
        return false;
    for (int i = 0; i < RL_RECORDING_FIELDS; i++) {
        const RlField *field = &rl_recording_fields[i];
        if (entries[i] &&
            !rl_node_value(entries[i], NULL, 0, field->dimension, G_STRUCT_MEMBER_P(recording, field->offset), error))
            return false;
    }
    return true;
}

static bool read_steps(const RlScope *scope, const RlNode *list, RlWorkload *workload, GError **error)
{
    if (list->kind != RL_NODE_LIST || list->count == 0)
        return rl_node_fail(list, error, "expected a list of steps, each like '- fft: {length: 4096}'");
    if (list->count > RL_MAX_STEPS || (double)list->count * workload->streams > RL_MAX_OPERATIONS)
        return rl_node_fail(list, error, "more than the limit of %d steps, or of %d steps times streams", RL_MAX_STEPS,
                            RL_MAX_OPERATIONS);
    RlStep *steps = rl_yaml_allocate(scope->memory, list->count * sizeof *steps);
    workload->steps = steps;
    workload->step_count = list->count;
    for (guint32 i = 0; i < list->count; i++)
        if (!rl_step_read(scope, &list->items[i], &steps[i], error))
            return false;
    return true;
}

/* "fft length=4096 batch=100" for a single step without parameters, else the file's name. */
static const char *default_name(const RlScope *scope, const RlWorkload *workload, const RlNode *steps)
{
    static const char *const left_out[] = {"measured", "profiled", NULL};
    const RlStep *step = workload->steps;
    if (workload->step_count == 1 && step->name != step->kind)
        return step->name;
    if (workload->step_count > 1 || scope->param_count > 0) {
        g_autofree char *name = g_path_get_basename(workload->document->source);
        name[g_str_has_suffix(name, ".yaml") ? strlen(name) - strlen(".yaml") : strlen(name)] = '\0';
        return rl_yaml_keep(scope->memory, name);
    }
    RlNode keys;
    rl_step_open(scope->memory, &steps->items[0], &keys, NULL);
    g_autoptr(GString) name = g_string_append(g_string_sized_new(100), step->kind);
    for (const RlNode *key = keys.items; key < keys.items + keys.count; key++) {
        if (key->kind == RL_NODE_MAP || rl_name_find(key->key, left_out) >= 0)
            continue;
        g_string_append_c(g_string_append(g_string_append_c(name, ' '), key->key), '=');
        if (key->kind == RL_NODE_SCALAR)
            g_string_append(name, key->text);
        for (guint32 i = 0; i < key->count; i++)
            g_string_append(g_string_append(name, i ? "x" : ""), key->items[i].text);
    }
    return rl_yaml_keep(scope->memory, name->str);
}

static bool read_workload(RlWorkloads *owner, const RlNode *document, RlWorkload *workload, GError **error)
{
    static const char *const keys[] = {"steps",  "timing",  "name",        "measured",    "params",    "streams",
                                       "repeat", "version", "description", "profiled-on", "recording", NULL};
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
        RECORDING
    };
    const RlNode *entries[G_N_ELEMENTS(keys)];
    if (!rl_node_check_version(rl_node_get(document, "version"), 1, error))
        return false;
    if (!rl_node_get(document, "steps") && (rl_node_get(document, "extends") || rl_node_get(document, "figures")))
        return rl_node_fail(document, error, "this is a device, not a workload; give it with -d");
    if (!rl_node_entries(document, keys, entries, error))
        return false;
    if (!entries[STEPS])
        return rl_node_fail(document, error, "a workload needs 'steps'");

    RlScope scope = {.memory = owner->memory};
    double streams = 1;
    int timing = entries[TIMING] ? rl_node_choice(entries[TIMING], rl_timing_names, error) : RL_TIMING_WALL;
    *workload = (RlWorkload){.timing = (RlTiming)timing, .repeat = 1, .document = document};
    if (timing < 0 || (entries[PARAMS] && !read_params(&scope, entries[PARAMS], error)) ||
        (entries[PROFILED_ON] && !read_profiled_on(owner, &scope, entries[PROFILED_ON], error)) ||
        (entries[RECORDING] && !read_recording(entries[RECORDING], &workload->recording, error)) ||
        (entries[NAME] && !rl_node_text(entries[NAME], error)) ||
        (entries[DESCRIPTION] && !rl_node_text(entries[DESCRIPTION], error)) ||
        !rl_scope_count(&scope, entries[STREAMS], RL_MAX_STREAMS, &streams, error) ||
        !rl_scope_count(&scope, entries[REPEAT], RL_MAX_COUNT, &workload->repeat, error) ||
        !rl_measured_read(&scope, entries[MEASURED], &workload->measured, error))
        return false;
    workload->streams = (int)streams;
    workload->profiled_on = scope.profiled_on;
    if (!read_steps(&scope, entries[STEPS], workload, error))
        return false;
    workload->name =
        entries[NAME] && *entries[NAME]->text ? entries[NAME]->text : default_name(&scope, workload, entries[STEPS]);
    workload->description = entries[DESCRIPTION] ? entries[DESCRIPTION]->text : NULL;
    return true;
}

static const RlWorkload *evaluate(RlWorkloads *owner, const RlNode *document, GError **error)
{
    RlWorkload *workload = rl_yaml_allocate(owner->memory, sizeof *workload);
    return document && read_workload(owner, document, workload, error) ? workload : NULL;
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

const RlWorkload *rl_workload_with(RlWorkloads *owner, const RlWorkload *workload, const char *key, const char *value,
                                   GError **error)
{
    g_autofree char *word = g_strconcat(key, "=", value, NULL);
    RlNode entry;
    if (!read_override(owner, word, &entry, error))
        return NULL;
    return evaluate(owner, rl_document_override(owner->memory, workload->document, &entry, error), error);
}

static bool add_document(RlWorkloads *workloads, const RlNode *document, const GArray *overrides, GError **error)
{
    if (workloads->listed->len >= RL_MAX_WORKLOADS)
        return rl_node_fail(document, error, "more than the limit of %d workloads", RL_MAX_WORKLOADS);
    for (guint i = 0; document && i < overrides->len; i++)
        document = rl_document_override(workloads->memory, document, &g_array_index(overrides, RlNode, i), error);
    const RlWorkload *workload = evaluate(workloads, document, error);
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
    g_autoptr(GArray) overrides = g_array_new(FALSE, FALSE, sizeof(RlNode));
    g_array_set_size(overrides, (guint)word_count);
    for (size_t i = 0; i < word_count; i++)
        if (!read_override(workloads, words[i], &g_array_index(overrides, RlNode, i), error))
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

GPtrArray *rl_workload_shipped_names(void)
{
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    rl_path_add_yaml_names("workloads", names);
    return names;
}

/* A workload of one step without keys; the words after it give those. */
static RlYaml *inline_document(const char *kind, GError **error)
{
    g_autoptr(GString) text = g_string_new("steps: [");
    rl_yaml_append_text(text, kind);
    g_string_append(text, ": {}]");
    return rl_yaml_parse(text->str, text->len, RL_SOURCE_COMMAND_LINE, error);
}

static RlYaml *open_word(const char *word, GError **error)
{
    g_autoptr(GPtrArray) names = rl_step_kind_names();
    g_ptr_array_add(names, NULL);
    int kind = rl_name_find(word, (const char *const *)names->pdata);
    if (kind >= 0)
        return inline_document(names->pdata[kind], error);
    g_autofree char *shipped = rl_path_find_yaml("workloads", word);
    if (shipped || strcmp(word, "-") == 0 || rl_file_is_named(word))
        return rl_yaml_load(shipped ? shipped : word, RL_MAX_FILE_BYTES, error);
    g_ptr_array_remove_index(names, names->len - 1);
    rl_path_add_yaml_names("workloads", names);
    g_ptr_array_add(names, NULL);
    rl_name_choose("workload", word, (const char *const *)names->pdata, RL_ERROR_INPUT, error);
    return NULL;
}

/* KEY=VALUE, as against a file with "=" in its name or a whole inline workload in one quoted word. */
static bool is_override(const char *word)
{
    return word && word[strcspn(word, " =")] == '=' && !g_file_test(word, G_FILE_TEST_EXISTS);
}

static bool changes_work(const char *override)
{
    g_autofree char *key = g_strndup(override, strcspn(override, "="));
    return rl_name_find(key, (const char *const[]){"name", "description", "timing", "measured", NULL}) < 0;
}

/* A shipped workload's measured figures are other people's, for that work alone. */
static bool add_word(RlWorkloads *workloads, const char *word, const char *const *overrides, size_t count,
                     GError **error)
{
    g_autofree char *shipped = count ? rl_path_find_yaml("workloads", word) : NULL;
    g_autoptr(GPtrArray) words = g_ptr_array_new();
    for (size_t i = 0; i < count; i++) {
        if (shipped && changes_work(overrides[i]))
            g_ptr_array_insert(words, 0, (char *)"measured=");
        g_ptr_array_add(words, (char *)overrides[i]);
    }
    return add_documents(workloads, open_word(word, error), word, (const char *const *)words->pdata, words->len, error);
}

static bool add_quoted(RlWorkloads *workloads, const char *word, GError **error)
{
    g_auto(GStrv) parts = g_strsplit(word, " ", -1);
    return rl_workloads_add_words(workloads, (const char *const *)parts, error);
}

bool rl_workloads_add_words(RlWorkloads *workloads, const char *const *words, GError **error)
{
    if (is_override(*words))
        return rl_fail(error, RL_ERROR_USAGE, "expected a file, a shipped name or a step before '%s'", *words);
    for (size_t count; *words; words += 1 + count) {
        for (count = 0; is_override(words[1 + count]);)
            count++;
        bool quoted = count == 0 && strchr(*words, '=') && !g_file_test(*words, G_FILE_TEST_EXISTS);
        if (quoted ? !add_quoted(workloads, *words, error) : !add_word(workloads, *words, words + 1, count, error))
            return false;
    }
    return true;
}
