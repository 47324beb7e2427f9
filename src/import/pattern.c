#include "import/pattern.h"

const GRegex *rl_pattern(const char *pattern)
{
    static GMutex lock;
    static GHashTable *compiled;
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&lock);
    if (!compiled)
        compiled = g_hash_table_new(NULL, NULL);
    GRegex *regex = g_hash_table_lookup(compiled, pattern);
    if (!regex) {
        regex = g_regex_new(pattern, G_REGEX_CASELESS | G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
        g_assert(regex);
        g_hash_table_insert(compiled, (char *)pattern, regex);
    }
    return regex;
}

bool rl_pattern_matches(const char *pattern, const char *text)
{
    return g_regex_match(rl_pattern(pattern), text, 0, NULL);
}

char *rl_pattern_find(const char *pattern, const char *text)
{
    g_autoptr(GMatchInfo) match = NULL;
    char *found = g_regex_match(rl_pattern(pattern), text, 0, &match) ? g_match_info_fetch(match, 1) : NULL;
    return found ? g_strstrip(found) : NULL;
}
