#include "plots/gnuplot/draw.h"

#include "plots/gnuplot/glyphs.h"
#include "plots/gnuplot/script.h"
#include "plots/gnuplot/script_file.h"
#include "plots/layout/layout.h"

static GString *make_script(RlChart *chart, const char *name, GError **error)
{
    g_autoptr(RlLayout) layout = rl_layout_new(chart, error);
    return layout ? rl_script_new(layout, name) : NULL;
}

GString *rl_draw_text(RlGnuplot *gnuplot, RlChart *chart, GError **error)
{
    g_autoptr(GString) script = make_script(chart, NULL, error);
    if (!script)
        return NULL;
    rl_gnuplot_send(gnuplot, script);
    return rl_gnuplot_finish_text(gnuplot, error);
}

void rl_drawn_file_clear(RlDrawnFile *drawn)
{
    g_clear_pointer(&drawn->script_path, g_free);
    g_clear_pointer(&drawn->missing_glyphs, g_free);
}

bool rl_draw_file(RlGnuplot *gnuplot, RlChart *chart, const char *path, RlDrawnFile *drawn, GError **error)
{
    g_autofree char *name = g_path_get_basename(path);
    g_autoptr(GString) script = make_script(chart, name, error);
    if (!script)
        return false;
    drawn->missing_glyphs = rl_glyphs_mask_missing(script, chart->canvas.medium);
    rl_gnuplot_send(gnuplot, script);
    drawn->script_path = rl_script_save(script, path, &drawn->kept_edited_script, error);
    return drawn->script_path && rl_gnuplot_finish_file(gnuplot, chart->canvas.medium, path, error);
}
