/* A chart as a gnuplot script that holds its own data. The same chart gives the same bytes. */
#pragma once

#include "plots/layout/page.h"

/* The script writes the file `name` in the working directory; with no name, the chart goes to standard output. */
GString *rl_script_new(const RlLayout *layout, const char *name);
