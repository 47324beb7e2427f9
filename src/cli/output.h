/* For `profile`, the one command that is no client of the library: it shares the terminal, the signals and the exit
 * status with the program that it runs, and a library must touch none of them. */
#pragma once

#include "cli/command.h"
#include "core/context.h"
#include "os/terminal.h"
#include "report/formats/formats.h"

/* `format` is an option's text, or NULL. `stream` is where the report will go. */
bool rl_style_choose(const char *format, RlStandardStream stream, RlStyle *style, GError **error);
