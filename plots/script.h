/* A chart as a gnuplot script that holds its own data. The same chart gives the same bytes. */
#pragma once

#include "plots/layout.h"
#include "plots/terminal.h"

/* The script writes the file `name` in the working directory; a text chart, with no name, goes to standard output. */
GString *rl_script_new(const RlLayout *layout, const char *name);

/* The names of the files that such a script writes, `name` last. */
GStrv rl_script_outputs(RlMedium medium, const char *name);

/* The parts of a script. */

/* A data block for each series of a frame; the blocks of a chart are numbered from `first`. */
void rl_script_data(const RlTerminal *terminal, const RlFrame *frame, guint first);

/* The `plot` command that draws those blocks. */
void rl_script_plot(const RlTerminal *terminal, const RlFrame *frame, guint first);
