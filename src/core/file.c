#include "core/file.h"

#include "core/names.h"
#include "os/file.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

GString *rl_file_read(const char *path, size_t limit, GError **error)
{
    bool is_stdin = strcmp(path, "-") == 0;
    FILE *file = is_stdin ? stdin : rl_os_file_open(path, false);
    if (!file) {
        rl_fail(error, RL_ERROR_INPUT, "cannot read %s: %s", path, g_strerror(errno));
        return NULL;
    }
    bool too_large = rl_os_file_size(file) > limit;
    g_autoptr(GString) text = g_string_new(NULL);
    char chunk[1 << 16];
    for (size_t length; !too_large && (length = fread(chunk, 1, sizeof chunk, file)) > 0;) {
        too_large = text->len + length >= limit;
        if (!too_large)
            g_string_append_len(text, chunk, (gssize)length);
    }
    int failure = ferror(file) ? errno : 0;
    if (!is_stdin)
        fclose(file);
    if (too_large)
        rl_fail(error, RL_ERROR_INPUT, "%s is larger than the limit of %zu MiB", path, limit >> 20);
    else if (failure)
        rl_fail(error, RL_ERROR_INPUT, "cannot read %s: %s", path, g_strerror(failure));
    return too_large || failure ? NULL : g_steal_pointer(&text);
}

static int by_name(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

void rl_file_add_yaml_names(const char *folder, GPtrArray *names)
{
    g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
    for (const char *file; dir && (file = g_dir_read_name(dir));) {
        if (!g_str_has_suffix(file, ".yaml") || file[0] == '.')
            continue;
        g_ptr_array_add(names, g_strndup(file, strlen(file) - strlen(".yaml")));
    }
    g_ptr_array_sort(names, by_name);
    for (guint i = names->len; i-- > 1;)
        if (by_name(&names->pdata[i], &names->pdata[i - 1]) == 0)
            g_ptr_array_remove_index(names, i);
}

bool rl_file_looks_like_path(const char *word)
{
    static const char *const extensions[] = {".yaml", ".yml", ".json", ".csv", ".txt", ".log", ".xml", NULL};
    const char *dot = strrchr(word, '.');
    return rl_os_last_part(word) != word || (dot && rl_name_find(dot, extensions) >= 0);
}

bool rl_file_is_named(const char *word)
{
    return rl_file_looks_like_path(word) || g_file_test(word, G_FILE_TEST_IS_REGULAR);
}
