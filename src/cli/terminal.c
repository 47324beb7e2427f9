#include "cli/terminal.h"

#include "cli/command.h"

#include <stdio.h>

enum {
    NARROWEST = 40,
    WIDEST = 120,
};

static bool takes_escapes(RlStandardStream stream)
{
    return rl_os_is_terminal(stream) && g_strcmp0(g_getenv("TERM"), "dumb") != 0;
}

bool rl_terminal_takes_color(RlStandardStream stream)
{
    const char *no_color = g_getenv("NO_COLOR");
    return takes_escapes(stream) && !(no_color && *no_color);
}

int rl_terminal_width(RlStandardStream stream)
{
    gint64 width = 0;
    if (g_getenv("COLUMNS"))
        width = g_ascii_strtoll(g_getenv("COLUMNS"), NULL, 10);
    if (width <= 0) {
        int columns = rl_os_terminal_columns(stream);
        width = MIN(columns, WIDEST);
    }
    return width > 0 ? (int)CLAMP(width, NARROWEST, G_MAXINT16) : 0;
}

void rl_terminal_show_progress(G_GNUC_UNUSED void *data, const char *subject, const char *step, int done, int total)
{
    if (!takes_escapes(RL_STANDARD_ERROR))
        return;
    fputs("\r\033[K", stderr);
    if (step)
        fprintf(stderr, "%s [%d/%d] %s", subject, done + 1, total, step);
    fflush(stderr);
}

void rl_terminal_show_message(void *data, const char *message)
{
    rl_terminal_show_progress(data, NULL, NULL, 0, 0);
    rl_warn("%s", message);
}
