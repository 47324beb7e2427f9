#include "api/query.h"

#include "core/names.h"

#include <string.h>

static GPtrArray *list_new(void)
{
    GPtrArray *list = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(list, NULL);
    return list;
}

static void list_add(GPtrArray *list, const char *text)
{
    list->pdata[list->len - 1] = g_strdup(text);
    g_ptr_array_add(list, NULL);
}

static void clear_option(void *data)
{
    RlQueryOption *option = data;
    g_free(option->name);
    g_clear_pointer(&option->values, g_ptr_array_unref);
}

RooflineQuery *roofline_query_new(void)
{
    RooflineQuery *query = g_new(RooflineQuery, 1);
    *query = (RooflineQuery){.words = list_new(), .options = g_array_new(FALSE, FALSE, sizeof(RlQueryOption))};
    g_array_set_clear_func(query->options, clear_option);
    return query;
}

void roofline_query_free(RooflineQuery *query)
{
    if (!query)
        return;
    g_ptr_array_unref(query->words);
    g_array_unref(query->options);
    g_free(query);
}

void roofline_query_add(RooflineQuery *query, const char *word)
{
    list_add(query->words, word);
}

static RlQueryOption *find_option(const RooflineQuery *query, const char *name)
{
    for (guint i = 0; i < query->options->len; i++)
        if (rl_name_equal(g_array_index(query->options, RlQueryOption, i).name, name))
            return &g_array_index(query->options, RlQueryOption, i);
    return NULL;
}

void roofline_query_enable(RooflineQuery *query, const char *option)
{
    if (!find_option(query, option))
        g_array_append_vals(query->options, &(RlQueryOption){.name = g_strdup(option)}, 1);
}

void roofline_query_set(RooflineQuery *query, const char *option, const char *value)
{
    roofline_query_enable(query, option);
    RlQueryOption *found = find_option(query, option);
    if (!found->values)
        found->values = list_new();
    list_add(found->values, value);
}

void roofline_query_on_warning(RooflineQuery *query, RooflineMessageFunction *function, void *data)
{
    query->callbacks.warn = function;
    query->callbacks.warn_data = data;
}

void roofline_query_on_note(RooflineQuery *query, RooflineMessageFunction *function, void *data)
{
    query->callbacks.note = function;
    query->callbacks.note_data = data;
}

void roofline_query_on_progress(RooflineQuery *query, RooflineProgressFunction *function, void *data)
{
    query->callbacks.progress = function;
    query->callbacks.progress_data = data;
}

void roofline_query_stop_when(RooflineQuery *query, RooflineStopFunction *function, void *data)
{
    query->callbacks.should_stop = function;
    query->callbacks.stop_data = data;
}

RooflineQuery *rl_query_copy_options(const RooflineQuery *query)
{
    RooflineQuery *copy = roofline_query_new();
    copy->callbacks = query->callbacks;
    for (guint i = 0; i < query->options->len; i++) {
        const RlQueryOption *option = &g_array_index(query->options, RlQueryOption, i);
        roofline_query_enable(copy, option->name);
        for (guint value = 0; option->values && value + 1 < option->values->len; value++)
            roofline_query_set(copy, option->name, option->values->pdata[value]);
    }
    return copy;
}

/* `names` and `takes_value` are in the same order. */
static bool check_option(const RlQueryOption *option, const char *const *names, const bool *takes_value, GError **error)
{
    int index = rl_name_choose("option", option->name, names, RL_ERROR_USAGE, error);
    return index >= 0 && (takes_value[index] == (option->values != NULL) ||
                          rl_fail(error, RL_ERROR_USAGE, "the option '%s' %s", option->name,
                                  takes_value[index] ? "needs a value" : "takes no value"));
}

bool rl_query_check(const RooflineQuery *query, const char *names, GError **error)
{
    g_auto(GStrv) known = g_strsplit(names, " ", -1);
    g_autofree bool *takes_value = g_new(bool, g_strv_length(known));
    for (size_t i = 0; known[i]; i++) {
        takes_value[i] = g_str_has_suffix(known[i], "=");
        g_strdelimit(known[i], "=", '\0');
    }
    for (guint i = 0; i < query->options->len; i++)
        if (!check_option(&g_array_index(query->options, RlQueryOption, i), (const char *const *)known, takes_value,
                          error))
            return false;
    return true;
}

const char *const *rl_query_values(const RooflineQuery *query, const char *name)
{
    const RlQueryOption *option = find_option(query, name);
    return option && option->values ? (const char *const *)option->values->pdata : NULL;
}

const char *rl_query_value(const RooflineQuery *query, const char *name)
{
    const char *const *values = rl_query_values(query, name);
    return values ? values[g_strv_length((char **)values) - 1] : NULL;
}

bool rl_query_has(const RooflineQuery *query, const char *name)
{
    return find_option(query, name) != NULL;
}
