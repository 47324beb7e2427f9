/* Keeping a script, and having gnuplot run it. */
#pragma once

#include "plots/canvas.h"

/* Writes the script as CHART.gp, with a checksum. A file there that someone has edited stays, and the script becomes
 * CHART.2.gp, and so on: `kept` then says so. Returns the script's path. */
char *rl_gnuplot_save_script(const GString *script, const char *chart, bool *kept, GError **error);

/* Runs the script of the chart at `path` in a scratch folder, then moves what it wrote into place, so a failure leaves
 * earlier files whole. Without gnuplot the error is RL_ERROR_UNSUPPORTED. */
bool rl_gnuplot_draw_file(const GString *script, RlMedium medium, const char *path, GError **error);

/* Runs the script of a text chart, and returns the chart. */
GString *rl_gnuplot_draw_text(const GString *script, GError **error);
