#include "import/devices/foreign_json.h"

#include "import/number.h"

#include <string.h>

json_t *rl_foreign_json_load(RlRegexes *regexes, const char *text, GError **error)
{
    const char *start = text + strcspn(text, "{");
    /* C++ and Python print a failed measurement as a word that JSON lacks. */
    g_autofree char *mended = g_regex_replace_literal(
        rl_regex(regexes, "(?<=[:, ])-?(?:inf|infinity|nan)(?= ?[,}\\]\\n])"), start, -1, 0, "null", 0, NULL);
    json_error_t failure;
    json_t *root = json_loads(mended ? mended : start,
                              JSON_DISABLE_EOF_CHECK | JSON_DECODE_INT_AS_REAL | JSON_REJECT_DUPLICATES, &failure);
    if (root)
        return root;
    for (; text < start; text++)
        failure.line += *text == '\n';
    rl_fail(error, RL_ERROR_INPUT, "line %d is not valid JSON: %s", failure.line, failure.text);
    return NULL;
}

const char *rl_foreign_json_text(const json_t *object, const char *key)
{
    const json_t *value = json_object_get(object, key);
    return json_string_value(json_is_array(value) ? json_array_get(value, 0) : value);
}

double rl_foreign_json_number(const json_t *value)
{
    return json_is_string(value) ? rl_number_plain(json_string_value(value)) : json_number_value(value);
}
