/* Saves scripts with a checksum, by which an edit shows. */
#include "core/file.h"
#include "core/limits.h"
#include "plots/script.h"

#include <string.h>

static const char seal_start[] = "# roofline replaces this script only while it is unedited: ";

static char *seal_of(const char *text, size_t length)
{
    g_autofree char *checksum = g_compute_checksum_for_data(G_CHECKSUM_MD5, (const guchar *)text, length);
    return g_strdup_printf("%s%s\n", seal_start, checksum);
}

static bool may_replace(const char *path)
{
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return !g_file_test(path, G_FILE_TEST_EXISTS);
    g_autoptr(GString) text = rl_file_read(path, RL_MAX_FILE_BYTES, NULL);
    const char *seal = text ? g_strrstr_len(text->str, (gssize)text->len, seal_start) : NULL;
    if (!seal)
        return false;
    g_autofree char *expected = seal_of(text->str, seal - text->str);
    return strcmp(seal, expected) == 0;
}

char *rl_script_save(const GString *script, const char *chart, bool *kept, GError **error)
{
    g_autofree char *path = g_strconcat(chart, ".gp", NULL);
    *kept = false;
    for (int number = 2; !may_replace(path); number++) {
        g_free(path);
        path = g_strdup_printf("%s.%d.gp", chart, number);
        *kept = true;
    }
    g_autofree char *seal = seal_of(script->str, script->len);
    g_autofree char *sealed = g_strconcat(script->str, seal, NULL);
    return rl_file_write(path, sealed, strlen(sealed), error) ? g_steal_pointer(&path) : NULL;
}
