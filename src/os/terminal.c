#include "os/terminal.h"

#include <sys/ioctl.h>
#include <unistd.h>

void rl_os_prepare_streams(FILE *output, FILE *errors)
{
    (void)output, (void)errors;
}

bool rl_os_is_terminal(RlStandardStream stream)
{
    return isatty((int)stream);
}

int rl_os_terminal_columns(RlStandardStream stream)
{
    struct winsize window = {0};
    return ioctl((int)stream, TIOCGWINSZ, &window) == 0 ? window.ws_col : 0;
}
