/* What suits the terminal, and the library's messages on it. */
#pragma once

#include "os/terminal.h"

/* For a terminal without NO_COLOR. */
bool rl_terminal_takes_color(RlStandardStream stream);

/* Where text wraps: at COLUMNS, else at a terminal's width. 0 for nowhere. */
int rl_terminal_width(RlStandardStream stream);

/* Both are on standard error; progress only where that is a terminal. */
void rl_terminal_show_message(void *data, const char *message);
void rl_terminal_show_progress(void *data, const char *subject, const char *step, int done, int total);
