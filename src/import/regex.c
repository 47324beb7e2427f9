#include "import/regex.h"

#include <string.h>

enum {
    LONG_TEXT = 1 << 17 /* over which machine code saves more than it costs to make */
};

struct RlRegexes {
    GHashTable *compiled, *optimised; /* GRegex, by the pattern's address */
};

RlRegexes *rl_regexes_new(void)
{
    RlRegexes *regexes = g_new(RlRegexes, 1);
    regexes->compiled = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_regex_unref);
    regexes->optimised = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_regex_unref);
    return regexes;
}

void rl_regexes_free(RlRegexes *regexes)
{
    g_hash_table_unref(regexes->compiled);
    g_hash_table_unref(regexes->optimised);
    g_free(regexes);
}

static const GRegex *compile(GHashTable *kept, const char *pattern, GRegexCompileFlags flags)
{
    GRegex *regex = g_hash_table_lookup(kept, pattern);
    if (!regex) {
        regex = g_regex_new(pattern, G_REGEX_CASELESS | G_REGEX_MULTILINE | G_REGEX_RAW | flags, 0, NULL);
        g_assert(regex);
        g_hash_table_insert(kept, (char *)pattern, regex);
    }
    return regex;
}

const GRegex *rl_regex(RlRegexes *regexes, const char *pattern)
{
    return compile(regexes->compiled, pattern, 0);
}

bool rl_regex_matches(RlRegexes *regexes, const char *pattern, const char *text)
{
    const GRegex *regex = strnlen(text, LONG_TEXT) < LONG_TEXT ? rl_regex(regexes, pattern)
                                                               : compile(regexes->optimised, pattern, G_REGEX_OPTIMIZE);
    return g_regex_match(regex, text, 0, NULL);
}

char *rl_regex_find(RlRegexes *regexes, const char *pattern, const char *text)
{
    g_autoptr(GMatchInfo) match = NULL;
    char *found = g_regex_match(rl_regex(regexes, pattern), text, 0, &match) ? g_match_info_fetch(match, 1) : NULL;
    return found ? g_strstrip(found) : NULL;
}
