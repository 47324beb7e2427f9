#include "plots/gnuplot.h"

#include "core/file.h"
#include "core/limits.h"
#include "core/paths.h"
#include "plots/script.h"

#include <glib/gstdio.h>
#include <string.h>

static const char seal_start[] = "# roofline replaces this script only while it is unedited: ";
static const char scratch_script[] = "script";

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

char *rl_gnuplot_save_script(const GString *script, const char *chart, bool *kept, GError **error)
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

/* A temporary folder, removed with its files. */
typedef char Scratch;

static void remove_scratch(Scratch *folder)
{
    g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
    for (const char *name; dir && (name = g_dir_read_name(dir));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        g_unlink(path);
    }
    g_rmdir(folder);
    g_free(folder);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Scratch, remove_scratch)

/* A release brings its own. The result is absolute. */
static char *find_gnuplot(GError **error)
{
    g_autofree char *shipped = rl_path_module("gnuplot");
    g_autofree char *found =
        g_find_program_in_path(g_file_test(shipped, G_FILE_TEST_IS_EXECUTABLE) ? shipped : "gnuplot");
    if (!found)
        rl_fail(error, RL_ERROR_UNSUPPORTED,
                "gnuplot is not installed; on Debian or Ubuntu: sudo apt install gnuplot-nox fonts-liberation");
    return found ? g_canonicalize_filename(found, NULL) : NULL;
}

/* Returns the folder in which the script ran. `printed` may be NULL. */
static Scratch *run(const GString *script, char **printed, GError **error)
{
    g_autofree char *gnuplot = find_gnuplot(error);
    g_autoptr(Scratch) folder = gnuplot ? g_dir_make_tmp("roofline-XXXXXX", error) : NULL;
    if (!folder)
        return NULL;
    g_autofree char *path = g_build_filename(folder, scratch_script, NULL);
    /* The settings in a user's ~/.gnuplot would move things. */
    const char *arguments[] = {gnuplot, "--default-settings", scratch_script, NULL};
    g_autofree char *complaints = NULL;
    int status = 0;
    if (!rl_file_write(path, script->str, script->len, error) ||
        !g_spawn_sync(folder, (char **)arguments, NULL, printed ? G_SPAWN_DEFAULT : G_SPAWN_STDOUT_TO_DEV_NULL, NULL,
                      NULL, printed, &complaints, &status, error))
        return NULL;
    if (status != 0) {
        const char *last_line = strrchr(g_strstrip(complaints), '\n');
        rl_fail(error, RL_ERROR_FAILED, "%s failed (5.4 or later is needed, built with cairo): %s", gnuplot,
                last_line     ? last_line + 1
                : *complaints ? complaints
                              : "it gave no reason");
        return NULL;
    }
    return g_steal_pointer(&folder);
}

bool rl_gnuplot_draw_file(const GString *script, RlMedium medium, const char *path, GError **error)
{
    g_autoptr(Scratch) scratch = run(script, NULL, error);
    if (!scratch)
        return false;
    g_autofree char *name = g_path_get_basename(path);
    g_auto(GStrv) outputs = rl_script_outputs(medium, name);
    for (char **output = outputs; *output; output++) {
        g_autofree char *from = g_build_filename(scratch, *output, NULL);
        g_autofree char *to = g_strdup_printf("%.*s%s", (int)(strlen(path) - strlen(name)), path, *output);
        g_autoptr(GString) bytes = rl_file_read(from, RL_MAX_FILE_BYTES, error);
        if (bytes && bytes->len == 0)
            return rl_fail(error, RL_ERROR_FAILED, "gnuplot wrote nothing; is %s full?", g_get_tmp_dir());
        if (!bytes || !rl_file_write(to, bytes->str, bytes->len, error))
            return false;
    }
    return true;
}

GString *rl_gnuplot_draw_text(const GString *script, GError **error)
{
    g_autofree char *printed = NULL;
    g_autoptr(Scratch) scratch = run(script, &printed, error);
    if (!scratch)
        return NULL;
    /* gnuplot 5 starts with a form feed. */
    g_auto(GStrv) lines = g_strsplit(g_strchomp(printed + (printed[0] == '\f')), "\n", -1);
    GString *chart = g_string_new(NULL);
    for (char **line = lines; *line; line++)
        g_string_append_printf(chart, "%s\n", g_strchomp(*line));
    return chart;
}
