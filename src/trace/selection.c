#include "trace/selection.h"

#include "core/quantity.h"

#include <math.h>
#include <string.h>

enum {
    LONGEST_NAME = 100,  /* letters */
    MOST_CHILDREN = 256, /* of one range; further ones are summed together */
    MOST_LISTED = 12,    /* names in a message */
};

/* The names that are the same but for their numbers. */
typedef struct {
    char *pattern;
    GPtrArray *names; /* the first of them, up to one past RL_MAX_NUMBERED_RANGES */
} Series;

struct RlRangeNode {
    const RlRangeNode *outer; /* or NULL */
    char *name;
    const Series *series; /* or NULL */
    guint depth, children;
};

struct RlSelection {
    char *range;
    double after;
    GPtrArray *nodes;    /* RlRangeNode, as they appeared */
    GHashTable *by_name; /* the same */
    GHashTable *series;  /* by pattern */
    guint outermost;     /* nodes without an outer one */
    uint64_t visits;
    double longest_run;
    bool met_range, has_work;
};

static guint hash_node(const void *data)
{
    const RlRangeNode *node = data;
    return g_str_hash(node->name) ^ g_direct_hash(node->outer);
}

static gboolean same_node(const void *a, const void *b)
{
    const RlRangeNode *first = a, *second = b;
    return first->outer == second->outer && strcmp(first->name, second->name) == 0;
}

static void free_node(void *data)
{
    g_free(((RlRangeNode *)data)->name);
    g_free(data);
}

static void free_series(void *data)
{
    Series *series = data;
    g_ptr_array_unref(series->names);
    g_free(series->pattern);
    g_free(series);
}

RlSelection *rl_selection_new(const char *range, double after)
{
    RlSelection *selection = g_new(RlSelection, 1);
    *selection = (RlSelection){
        .range = range ? g_utf8_make_valid(range, -1) : NULL,
        .after = after,
        .nodes = g_ptr_array_new_with_free_func(free_node),
        .by_name = g_hash_table_new(hash_node, same_node),
        .series = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, free_series),
    };
    return selection;
}

void rl_selection_free(RlSelection *selection)
{
    g_hash_table_unref(selection->series);
    g_hash_table_unref(selection->by_name);
    g_ptr_array_unref(selection->nodes);
    g_free(selection->range);
    g_free(selection);
}

const char *rl_selection_range(const RlSelection *selection)
{
    return selection->range;
}

double rl_selection_after(const RlSelection *selection)
{
    return selection->after;
}

/* "step 12" becomes "step #". */
static char *without_numbers(const char *name)
{
    GString *pattern = g_string_new(NULL);
    for (const char *at = name; *at; at++)
        if (!g_ascii_isdigit(*at) || !g_ascii_isdigit(at[1]))
            g_string_append_c(pattern, g_ascii_isdigit(*at) ? '#' : *at);
    return g_string_free(pattern, false);
}

static bool is_endless(const Series *series)
{
    return series && series->names->len > RL_MAX_NUMBERED_RANGES;
}

/* Counts the name in its series. NULL for a name without numbers, and where there is no room. */
static const Series *join_series(RlSelection *selection, const char *name)
{
    if (!strpbrk(name, G_CSET_DIGITS))
        return NULL;
    g_autofree char *pattern = without_numbers(name);
    Series *series = g_hash_table_lookup(selection->series, pattern);
    if (!series && g_hash_table_size(selection->series) < RL_MAX_RANGES) {
        series = g_new(Series, 1);
        *series = (Series){g_steal_pointer(&pattern), g_ptr_array_new_with_free_func(g_free)};
        g_hash_table_insert(selection->series, series->pattern, series);
    }
    if (series && !is_endless(series) && !g_ptr_array_find_with_equal_func(series->names, name, g_str_equal, NULL))
        g_ptr_array_add(series->names, g_strdup(name));
    return series;
}

static const RlRangeNode *find_node(RlSelection *selection, const RlRangeNode *outer, const char *name)
{
    return g_hash_table_lookup(selection->by_name, &(RlRangeNode){.outer = outer, .name = (char *)name});
}

static const RlRangeNode *add_node(RlSelection *selection, const RlRangeNode *outer, const char *name,
                                   const Series *series)
{
    RlRangeNode *node = g_new(RlRangeNode, 1);
    *node = (RlRangeNode){outer, g_strdup(name), series, .depth = outer ? outer->depth + 1 : 1};
    g_ptr_array_add(selection->nodes, node);
    g_hash_table_add(selection->by_name, node);
    ++*(outer ? &((RlRangeNode *)outer)->children : &selection->outermost);
    return node;
}

static const RlRangeNode *node_for(RlSelection *selection, const RlRangeNode *outer, const char *name)
{
    const Series *series = join_series(selection, name);
    name = is_endless(series) ? series->pattern : name;
    const RlRangeNode *node = find_node(selection, outer, name);
    if (node)
        return node;
    const bool has_room = selection->nodes->len < RL_MAX_RANGES;
    if (outer && (outer->depth == RL_MAX_RANGE_DEPTH || !has_room))
        return outer;
    if (has_room && (outer ? outer->children : selection->outermost) < MOST_CHILDREN)
        return add_node(selection, outer, name, series);
    node = find_node(selection, outer, RL_OTHER_RANGES);
    return node ? node : add_node(selection, outer, RL_OTHER_RANGES, NULL);
}

static bool matches(const char *wanted, const char *name)
{
    return strcmp(wanted, name) == 0 || (strpbrk(wanted, "*?") && g_pattern_match_simple(wanted, name));
}

/* By its name, with or without a domain; as the report writes it; or by any end of its path. */
static bool is_wanted(const char *wanted, const RlRangeNode *outer, const char *name)
{
    const char *colon = strchr(name, ':');
    g_autofree char *pattern = strchr(wanted, '#') ? without_numbers(name) : NULL;
    if (matches(wanted, name) || (colon && matches(wanted, colon + 1)) || (pattern && matches(wanted, pattern)))
        return true;
    const char *slash = outer ? strrchr(wanted, '/') : NULL;
    if (!slash || !is_wanted(slash + 1, NULL, name))
        return false;
    g_autofree char *before = g_strndup(wanted, (size_t)(slash - wanted));
    return is_wanted(before, outer->outer, outer->name);
}

/* XLA's names are like "TSL:Thunk:#name=jit(f)/while/tanh,hlo_op=...#". The end of the first value says what runs. */
static char *plain_name(const char *name)
{
    const char *equals = g_str_has_prefix(name, "TSL:") ? strchr(name, '=') : NULL;
    g_autofree char *value = equals ? g_strndup(equals + 1, strcspn(equals + 1, ",#")) : NULL;
    if (value)
        name = strrchr(value, '/') ? strrchr(value, '/') + 1 : value;
    return g_utf8_make_valid(*name ? name : "(unnamed)", -1);
}

RlRange rl_selection_enter(RlSelection *selection, RlRange outer, const char *name)
{
    g_autofree char *valid = plain_name(name);
    RlRange range = outer;
    if (selection->range && !outer.visit && is_wanted(selection->range, outer.node, valid))
        range.visit = ++selection->visits;
    if (g_utf8_strlen(valid, -1) > LONGEST_NAME)
        *g_utf8_offset_to_pointer(valid, LONGEST_NAME) = '\0';
    range.node = node_for(selection, outer.node, valid);
    return range;
}

static const char *shown_name(const RlRangeNode *node)
{
    return is_endless(node->series) ? node->series->pattern : node->name;
}

char *rl_range_path(const RlRangeNode *node)
{
    if (!node->outer)
        return g_strdup(shown_name(node));
    g_autofree char *outer = rl_range_path(node->outer);
    return g_strconcat(outer, "/", shown_name(node), NULL);
}

void rl_selection_note(RlSelection *selection, double seconds, bool met_range, bool has_work)
{
    selection->longest_run = fmax(selection->longest_run, seconds);
    selection->met_range |= met_range;
    selection->has_work |= has_work;
}

static char *list_names(const RlSelection *selection)
{
    g_autoptr(GHashTable) listed = g_hash_table_new(g_str_hash, g_str_equal);
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < selection->nodes->len; i++) {
        const char *name = shown_name(selection->nodes->pdata[i]);
        if (g_hash_table_add(listed, (char *)name) && g_hash_table_size(listed) <= MOST_LISTED)
            g_string_append_printf(text, "%s'%s'", text->len > 0 ? ", " : "", name);
    }
    if (g_hash_table_size(listed) > MOST_LISTED)
        g_string_append_printf(text, " and %u more", g_hash_table_size(listed) - MOST_LISTED);
    return g_string_free(text, false);
}

bool rl_selection_check(const RlSelection *selection, GError **error)
{
    if (selection->has_work || (!selection->range && selection->after <= 0))
        return true;
    if (selection->range && selection->nodes->len == 0)
        return rl_fail(error, RL_ERROR_INPUT,
                       "--range '%s' selects nothing: the program launched no GPU work inside any NVTX range",
                       selection->range);
    g_autofree char *names = list_names(selection);
    if (selection->range && !selection->met_range)
        return rl_fail(error, RL_ERROR_INPUT, "--range '%s' selects nothing: the ranges with GPU work are %s",
                       selection->range, names);
    const RlText after = rl_format(selection->after, RL_SECONDS);
    if (selection->range)
        return rl_fail(error, RL_ERROR_INPUT, "--after %s selects nothing: all the work of the range '%s' came earlier",
                       after.text, selection->range);
    if (selection->longest_run == 0)
        return rl_fail(error, RL_ERROR_INPUT, "--after %s selects nothing: the program did no GPU work", after.text);
    return rl_fail(error, RL_ERROR_INPUT,
                   "--after %s selects nothing: it counts from the GPU's first operation, and the last ended after %s",
                   after.text, rl_format(selection->longest_run, RL_SECONDS).text);
}
