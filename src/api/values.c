#include "api/values.h"
#include "core/formula.h"
#include "core/limits.h"

#include <math.h>
#include <string.h>

enum {
    MOST_BY_ONE = 32
};

bool rl_word_is_yaml(const char *word)
{
    return (*word == '{' && g_str_has_suffix(word, "}")) ||
           (strchr(word, '\n') && !g_file_test(word, G_FILE_TEST_EXISTS));
}

void rl_values_split(const char *text, char separator, GPtrArray *items)
{
    int depth = 0;
    for (const char *start = text, *at = text;; at++) {
        depth += (*at == '(' || *at == '[' || *at == '{') - (*at == ')' || *at == ']' || *at == '}');
        if (*at && (*at != separator || depth > 0))
            continue;
        g_ptr_array_add(items, g_strstrip(g_strndup(start, at - start)));
        if (!*at)
            return;
        start = at + 1;
    }
}

static bool expand_range(const char *low_text, const char *high_text, GPtrArray *values, GError **error)
{
    RlQuantity first, last;
    if (!rl_formula_evaluate(low_text, NULL, 0, &first, error) ||
        !rl_formula_evaluate(high_text, NULL, 0, &last, error))
        return false;
    if (first.dimension != last.dimension)
        return rl_fail(error, RL_ERROR_USAGE, "give both ends of %s..%s the same kind of unit", low_text, high_text);
    double low = first.value, high = last.value;
    if (low < 0 || low > high)
        return rl_fail(error, RL_ERROR_USAGE, "%s..%s must run upwards, from 0 or more", low_text, high_text);
    bool by_one = high - low < MOST_BY_ONE && low + 1 > low && (first.dimension == RL_NUMBER || low >= 1);
    bool is_in_ops = first.dimension == RL_FLOP_RATE && !strpbrk(low_text, "Ff"); /* as in GOP/s */
    RlDimension shown = is_in_ops ? RL_OPERATION_RATE : first.dimension;
    double value = low;
    while (value < high * (1 - 1e-12)) {
        g_ptr_array_add(values, g_strdup(rl_format_exact(value, shown).text));
        value = by_one || value == 0 ? value + 1 : 2 * value;
    }
    g_ptr_array_add(values, g_strdup(rl_format_exact(high, shown).text));
    return true;
}

static bool expand_item(char *item, GPtrArray *values, GError **error)
{
    if (!*item)
        return rl_fail(error, RL_ERROR_USAGE, "a value is empty");
    char *dots = strstr(item, "..");
    if (!dots) {
        g_ptr_array_add(values, g_strdup(item));
        return true;
    }
    *dots = 0;
    return expand_range(item, dots + 2 + (dots[2] == '.'), values, error);
}

GPtrArray *rl_values_expand(const char *text, GError **error)
{
    g_autoptr(GPtrArray) items = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) values = g_ptr_array_new_with_free_func(g_free);
    rl_values_split(text, ',', items);
    for (guint i = 0; i < items->len; i++) {
        if (!expand_item(items->pdata[i], values, error))
            return NULL;
        if (values->len > RL_MAX_SWEEP_POINTS) {
            rl_fail(error, RL_ERROR_USAGE, "more than %d values", RL_MAX_SWEEP_POINTS);
            return NULL;
        }
    }
    return g_steal_pointer(&values);
}
