/* A chart as a gnuplot script that holds its own data. The same chart gives the same bytes. */
#pragma once

#include "plots/layout.h"
#include "plots/terminal.h"

/* The script writes the file `name` in the working directory; a text chart, with no name, goes to standard output. */
GString *rl_script_new(const RlLayout *layout, const char *name);

/* The names of the files that such a script writes, `name` last. */
GStrv rl_script_outputs(RlMedium medium, const char *name);

/* Writes the script as CHART.gp, with a checksum. A file there that someone has edited stays, and the script becomes
 * CHART.2.gp, and so on: `kept` then says so. Returns the script's path. */
char *rl_script_save(const GString *script, const char *chart, bool *kept, GError **error);

/* The parts of a script. */

/* A data block for each series of a frame; the blocks of a chart are numbered from `first`. */
void rl_script_data(const RlTerminal *terminal, const RlFrame *frame, guint first);

/* The `plot` command that draws those blocks. */
void rl_script_plot(const RlTerminal *terminal, const RlFrame *frame, guint first);
