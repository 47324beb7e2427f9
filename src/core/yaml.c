#include "core/yaml.h"

#include "core/file.h"
#include "core/inputs.h"
#include "core/limits.h"

#include <string.h>
#include <yaml.h>

struct RlYaml {
    GPtrArray *blocks;
    char *free_at;
    size_t free_size, first_size; /* each block is twice the one before, up to a limit */
    GArray *documents;            /* RlNode */
    GHashTable *slots;            /* made on first use */
};

enum {
    TEXT_PER_WEIGHT = 8,
    USUAL_FIRST_BLOCK = 2048,
    BYTES_PER_LETTER = 12, /* that the tree of a dense text takes */
};

/* What an alias stands for. */
typedef struct {
    RlNode node;
    size_t weight; /* nodes when expanded, and one more for each few bytes of its text */
    int height;
    bool complete;
} Anchor;

typedef struct {
    RlYaml *yaml;
    yaml_parser_t parser;
    const char *text;
    size_t length;
    const char *source;
    GArray *pending;     /* RlNode: the items so far of every open collection */
    GHashTable *anchors; /* name to Anchor */
    size_t weight;
    size_t text_read; /* bytes of scalars */
    int deepest;
    GError **error;
} YamlReader;

RlYaml *rl_yaml_new(void)
{
    RlYaml *yaml = g_new0(RlYaml, 1);
    yaml->first_size = USUAL_FIRST_BLOCK;
    yaml->blocks = g_ptr_array_new_with_free_func(g_free);
    yaml->documents = g_array_new(FALSE, FALSE, sizeof(RlNode));
    return yaml;
}

void rl_yaml_free(RlYaml *yaml)
{
    g_clear_pointer(&yaml->slots, g_hash_table_unref);
    g_ptr_array_unref(yaml->blocks);
    g_array_unref(yaml->documents);
    g_free(yaml);
}

void *rl_yaml_allocate(RlYaml *yaml, size_t size)
{
    size = (MAX(size, 1) + 7) & ~(size_t)7;
    if (size > yaml->free_size) {
        yaml->free_size = MAX(size, yaml->first_size << MIN(yaml->blocks->len, 9));
        yaml->free_at = g_malloc0(yaml->free_size);
        g_ptr_array_add(yaml->blocks, yaml->free_at);
    }
    yaml->free_size -= size;
    yaml->free_at += size;
    return yaml->free_at - size;
}

const void **rl_yaml_slot(RlYaml *yaml, const char *name)
{
    if (!yaml->slots)
        yaml->slots = g_hash_table_new(g_str_hash, g_str_equal);
    const void **slot = g_hash_table_lookup(yaml->slots, name);
    if (!slot)
        g_hash_table_insert(yaml->slots, (char *)rl_yaml_keep(yaml, name), slot = rl_yaml_allocate(yaml, sizeof *slot));
    return slot;
}

const char *rl_yaml_keep(RlYaml *yaml, const char *text)
{
    size_t size = strlen(text) + 1;
    return memcpy(rl_yaml_allocate(yaml, size), text, size);
}

size_t rl_yaml_count(const RlYaml *yaml)
{
    return yaml->documents->len;
}

const RlNode *rl_yaml_document(const RlYaml *yaml, size_t index)
{
    return &g_array_index(yaml->documents, RlNode, index);
}

G_GNUC_PRINTF(3, 4) static bool fail_at(YamlReader *reader, yaml_mark_t mark, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return rl_fail(reader->error, RL_ERROR_INPUT, "%s:%zu:%zu: %s", reader->source, mark.line + 1, mark.column + 1,
                   message);
}

static bool fail_syntax(YamlReader *reader)
{
    const yaml_parser_t *parser = &reader->parser;
    const char *problem = parser->problem ? parser->problem : "out of memory";
    if (parser->error == YAML_READER_ERROR) {
        yaml_mark_t mark = {0};
        for (size_t i = 0; i < MIN(parser->problem_offset, reader->length); i++)
            mark = reader->text[i] == '\n' ? (yaml_mark_t){.line = mark.line + 1}
                                           : (yaml_mark_t){.line = mark.line, .column = mark.column + 1};
        return fail_at(reader, mark, "%s; expected text in UTF-8, or in UTF-16 with a byte-order mark", problem);
    }
    const char *hint = "";
    if (parser->buffer.pointer && *parser->buffer.pointer == '\t')
        hint = "; YAML is indented with spaces, not tabs";
    else if (parser->buffer.pointer && *parser->buffer.pointer == '`')
        hint = "; remove the Markdown fence";
    else if (g_strstr_len(reader->text, (gssize)reader->length, "\u00a0"))
        hint = "; the file holds no-break spaces, which YAML does not take for spaces";
    else if (strstr(problem, "mapping values"))
        hint = "; check the indentation, and put quotes round text that holds ': '";
    if (!parser->context)
        return fail_at(reader, parser->problem_mark, "%s%s", problem, hint);
    return fail_at(reader, parser->problem_mark, "%s %s from line %zu%s", problem, parser->context,
                   parser->context_mark.line + 1, hint);
}

static bool next_event(YamlReader *reader, yaml_event_t *event)
{
    yaml_event_delete(event);
    return yaml_parser_parse(&reader->parser, event) || fail_syntax(reader);
}

static bool add_weight(YamlReader *reader, yaml_mark_t mark, size_t weight, int depth)
{
    reader->weight += weight;
    reader->deepest = MAX(reader->deepest, depth);
    if (depth > RL_MAX_NESTING)
        return fail_at(reader, mark, "nested deeper than the limit of %d", RL_MAX_NESTING);
    if (reader->weight > RL_MAX_NODES)
        return fail_at(reader, mark, "more than the limit of %d values, with aliases expanded", RL_MAX_NODES);
    return true;
}

static bool read_node(YamlReader *reader, yaml_event_t *event, int depth, RlNode *node);

static bool read_key(YamlReader *reader, yaml_event_t *event, int depth, guint first, RlNode *key)
{
    yaml_mark_t mark = event->start_mark;
    if (!read_node(reader, event, depth, key))
        return false;
    if (key->kind != RL_NODE_SCALAR)
        return fail_at(reader, mark, "expected a name as the key");
    if (reader->pending->len - first >= RL_MAX_MAP_KEYS)
        return fail_at(reader, mark, "more than the limit of %d keys in one mapping", RL_MAX_MAP_KEYS);
    for (guint i = first; i < reader->pending->len; i++) {
        const RlNode *earlier = &g_array_index(reader->pending, RlNode, i);
        if (strcmp(earlier->key, key->text) == 0)
            return fail_at(reader, mark, "duplicate key '%.80s', first on line %u", key->text, earlier->key_line);
    }
    return next_event(reader, event);
}

static bool read_items(YamlReader *reader, yaml_event_t *event, int depth, RlNode *node)
{
    guint first = reader->pending->len;
    for (;;) {
        if (!next_event(reader, event))
            return false;
        if (event->type == YAML_SEQUENCE_END_EVENT || event->type == YAML_MAPPING_END_EVENT)
            break;
        if (reader->pending->len - first >= RL_MAX_STEPS)
            return fail_at(reader, event->start_mark, "more than the limit of %d items in one list", RL_MAX_STEPS);
        RlNode key = {0}, item;
        if ((node->kind == RL_NODE_MAP && !read_key(reader, event, depth + 1, first, &key)) ||
            !read_node(reader, event, depth + 1, &item))
            return false;
        item.key = key.text;
        item.key_line = key.line;
        item.key_column = key.column;
        g_array_append_val(reader->pending, item);
    }
    node->count = reader->pending->len - first;
    RlNode *items = rl_yaml_allocate(reader->yaml, node->count * sizeof *items);
    if (node->count)
        memcpy(items, &g_array_index(reader->pending, RlNode, first), node->count * sizeof *items);
    node->items = items;
    reader->pending = g_array_set_size(reader->pending, first);
    return true;
}

static bool read_alias(YamlReader *reader, const yaml_event_t *event, int depth, RlNode *node)
{
    const char *name = (const char *)event->data.alias.anchor;
    const Anchor *anchor = g_hash_table_lookup(reader->anchors, name);
    if (!anchor)
        return fail_at(reader, event->start_mark, "no anchor is named '%.80s'", name);
    if (!anchor->complete)
        return fail_at(reader, event->start_mark, "the alias '%.80s' is part of what it stands for", name);
    *node = anchor->node;
    return add_weight(reader, event->start_mark, anchor->weight, depth + anchor->height);
}

static bool read_value(YamlReader *reader, yaml_event_t *event, int depth, RlNode *node)
{

    yaml_mark_t mark = event->start_mark;
    *node = (RlNode){.source = reader->source, .line = (guint32)mark.line + 1, .column = (guint32)mark.column + 1};
    if (event->type != YAML_SCALAR_EVENT) {
        node->kind = event->type == YAML_MAPPING_START_EVENT ? RL_NODE_MAP : RL_NODE_LIST;
        return add_weight(reader, mark, 1, depth + 1) && read_items(reader, event, depth, node);
    }
    const char *text = (const char *)event->data.scalar.value;
    if (strlen(text) != event->data.scalar.length)
        return fail_at(reader, mark, "text cannot hold a zero byte");
    node->text = rl_yaml_keep(reader->yaml, text);
    reader->text_read += event->data.scalar.length;
    return add_weight(reader, mark, 1, depth);
}

/* Reads the node that `event` starts. */
static bool read_node(YamlReader *reader, yaml_event_t *event, int depth, RlNode *node)
{
    if (event->type == YAML_ALIAS_EVENT)
        return read_alias(reader, event, depth, node);
    const yaml_char_t *name = event->type == YAML_SCALAR_EVENT          ? event->data.scalar.anchor
                              : event->type == YAML_MAPPING_START_EVENT ? event->data.mapping_start.anchor
                                                                        : event->data.sequence_start.anchor;
    if (!name)
        return read_value(reader, event, depth, node);

    Anchor *anchor = rl_yaml_allocate(reader->yaml, sizeof *anchor);
    g_hash_table_insert(reader->anchors, (char *)rl_yaml_keep(reader->yaml, (const char *)name), anchor);
    size_t weight_before = reader->weight + reader->text_read / TEXT_PER_WEIGHT;
    int deepest_before = reader->deepest;
    reader->deepest = depth;
    if (!read_value(reader, event, depth, node))
        return false;
    *anchor = (Anchor){*node, reader->weight + reader->text_read / TEXT_PER_WEIGHT - weight_before,
                       reader->deepest - depth, true};
    reader->deepest = MAX(reader->deepest, deepest_before);
    return true;
}

static bool read_documents(YamlReader *reader, yaml_event_t *event)
{
    while (next_event(reader, event)) {
        if (event->type == YAML_STREAM_END_EVENT)
            return true;
        if (event->type != YAML_DOCUMENT_START_EVENT)
            continue;
        RlNode root = {0};
        if (!next_event(reader, event) || !read_node(reader, event, 0, &root))
            return false;
        if (reader->yaml->documents->len >= RL_MAX_WORKLOADS)
            return fail_at(reader, event->start_mark, "more than the limit of %d documents", RL_MAX_WORKLOADS);
        if (root.kind != RL_NODE_SCALAR || *root.text)
            g_array_append_val(reader->yaml->documents, root);
        g_hash_table_remove_all(reader->anchors);
    }
    return false;
}

RlYaml *rl_yaml_parse(const char *text, size_t length, const char *source, GError **error)
{
    g_autoptr(RlYaml) yaml = rl_yaml_new();
    /* A client of the library may keep a million short texts. */
    if (length < USUAL_FIRST_BLOCK / BYTES_PER_LETTER)
        yaml->first_size = length * BYTES_PER_LETTER;
    g_autoptr(GArray) pending = g_array_new(FALSE, FALSE, sizeof(RlNode));
    g_autoptr(GHashTable) anchors = g_hash_table_new(g_str_hash, g_str_equal);
    YamlReader reader = {.yaml = yaml,
                         .text = text,
                         .length = length,
                         .source = rl_yaml_keep(yaml, source),
                         .pending = pending,
                         .anchors = anchors,
                         .error = error};
    yaml_event_t event = {0};
    yaml_parser_initialize(&reader.parser);
    yaml_parser_set_input_string(&reader.parser, (const unsigned char *)text, length);
    bool read = read_documents(&reader, &event);
    yaml_event_delete(&event);
    yaml_parser_delete(&reader.parser);
    return read ? g_steal_pointer(&yaml) : NULL;
}

RlYaml *rl_yaml_load(const RlContext *context, const char *path, size_t limit, GError **error)
{
    if (context)
        rl_inputs_add(context, path);
    g_autoptr(GString) text = rl_file_read(path, limit, error);
    return text ? rl_yaml_parse(text->str, text->len, strcmp(path, "-") == 0 ? "standard input" : path, error) : NULL;
}
