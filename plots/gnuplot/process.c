#include "plots/gnuplot/process.h"

#include "core/file.h"
#include "core/limits.h"
#include "core/output.h"
#include "os/filter.h"
#include "os/program.h"
#include "os/scratch.h"
#include "plots/gnuplot/chart_files.h"

#include <string.h>

struct RlGnuplot {
    const RlContext *context;
    char *program;
    RlScratch *folder;
    RlFilter *process; /* or NULL if it did not start, or has ended */
    GError *failure;
};

/* The gnuplot that a release bundles, else the installed one. The result is absolute. */
static char *find_gnuplot(const RlPaths *paths, GError **error)
{
    g_autofree char *shipped = rl_path_module(paths, "gnuplot");
    char *found = g_file_test(shipped, G_FILE_TEST_IS_EXECUTABLE) ? g_canonicalize_filename(shipped, NULL)
                                                                  : rl_os_find_program("gnuplot");
    if (!found)
        rl_fail(error, RL_ERROR_UNSUPPORTED, "gnuplot is not installed; %s",
                RL_ON_LINUX_OR_WINDOWS("on Debian or Ubuntu: sudo apt install gnuplot-nox fonts-liberation",
                                       "run its installer, from www.gnuplot.info"));
    return found;
}

static GString *read_from(const RlGnuplot *gnuplot, const char *name, GError **error)
{
    g_autofree char *path = g_build_filename(rl_os_scratch_path(gnuplot->folder), name, NULL);
    return rl_file_read(path, RL_MAX_FILE_BYTES, error);
}

RlGnuplot *rl_gnuplot_start(const RlContext *context)
{
    RlGnuplot *gnuplot = g_new0(RlGnuplot, 1);
    gnuplot->context = context;
    gnuplot->program = find_gnuplot(&context->paths, &gnuplot->failure);
    gnuplot->folder = gnuplot->program ? rl_os_scratch_new(&gnuplot->failure) : NULL;
    if (!gnuplot->folder)
        return gnuplot;
    /* A user's ~/.gnuplot would change the layout. gnuplot stops at an error only in a script that it opens as a file.
     */
    const char *arguments[] = {gnuplot->program, "--default-settings", RL_OS_FILTER_INPUT, NULL};
    gnuplot->process = rl_os_filter_start(
        &(RlFilterParams){arguments, rl_os_scratch_path(gnuplot->folder), "printed", "errors"}, &gnuplot->failure);
    return gnuplot;
}

void rl_gnuplot_send(RlGnuplot *gnuplot, const GString *script)
{
    if (gnuplot->process)
        rl_os_filter_send(gnuplot->process, script->str, script->len);
}

void rl_gnuplot_free(RlGnuplot *gnuplot)
{
    if (gnuplot->process)
        rl_os_filter_finish(gnuplot->process);
    g_clear_pointer(&gnuplot->folder, rl_os_scratch_free);
    g_clear_error(&gnuplot->failure);
    g_free(gnuplot->program);
    g_free(gnuplot);
}

static bool finish(RlGnuplot *gnuplot, GError **error)
{
    if (gnuplot->failure) {
        g_propagate_error(error, g_steal_pointer(&gnuplot->failure));
        return false;
    }
    if (rl_os_filter_finish(g_steal_pointer(&gnuplot->process)))
        return true;
    g_autoptr(GString) errors = read_from(gnuplot, "errors", NULL);
    const char *all = errors ? g_strstrip(errors->str) : "", *last_line = strrchr(all, '\n');
    return rl_fail(error, RL_ERROR_FAILED, "%s failed (5.4 or later is needed, built with cairo)%s%s", gnuplot->program,
                   *all ? ": " : "", last_line ? last_line + 1 : all);
}

bool rl_gnuplot_finish_file(RlGnuplot *gnuplot, RlMedium medium, const char *path, GError **error)
{
    if (!finish(gnuplot, error))
        return false;
    g_auto(GStrv) files = rl_chart_files(medium, path);
    for (char **file = files; *file; file++) {
        g_autofree char *name = g_path_get_basename(*file);
        g_autoptr(GString) bytes = read_from(gnuplot, name, error);
        if (bytes && bytes->len == 0)
            return rl_fail(error, RL_ERROR_FAILED, "gnuplot wrote nothing; is %s full?", g_get_tmp_dir());
        if (!bytes || !rl_output_write(gnuplot->context, *file, bytes, error))
            return false;
    }
    return true;
}

GString *rl_gnuplot_finish_text(RlGnuplot *gnuplot, GError **error)
{
    g_autoptr(GString) printed = finish(gnuplot, error) ? read_from(gnuplot, "printed", error) : NULL;
    if (!printed)
        return NULL;
    /* gnuplot 5 starts with a form feed. */
    g_auto(GStrv) lines = g_strsplit(g_strchomp(printed->str + (printed->str[0] == '\f')), "\n", -1);
    GString *chart = g_string_new(NULL);
    for (char **line = lines; *line; line++)
        g_string_append_printf(chart, "%s\n", g_strchomp(*line));
    return chart;
}
