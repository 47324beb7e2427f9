#include "os/terminal.h"

#include "os/interrupt.h"
#include "os/windows/wide.h"

#include <fcntl.h>
#include <io.h>

enum {
    CONSOLE_BUFFER = 1 << 20
};

/* The console belongs to the shell, which gets it back as it was. */
static struct {
    UINT code_page;
    DWORD modes[RL_STANDARD_ERROR + 1];
} before;

static HANDLE handle_of(RlStandardStream stream)
{
    return GetStdHandle(stream == RL_STANDARD_OUTPUT ? STD_OUTPUT_HANDLE : STD_ERROR_HANDLE);
}

static void restore_console(G_GNUC_UNUSED const void *unused)
{
    SetConsoleOutputCP(before.code_page);
    for (RlStandardStream stream = RL_STANDARD_ERROR; stream >= RL_STANDARD_OUTPUT; stream--)
        SetConsoleMode(handle_of(stream), before.modes[stream]);
}

static void flush_and_restore(void)
{
    fflush(NULL);
    restore_console(NULL);
}

void rl_os_prepare_streams(FILE *output, FILE *errors)
{
    static RlCleanup cleanup = {.clean = restore_console};
    bool has_console = false;
    _setmode(_fileno(stdin), _O_BINARY);
    for (RlStandardStream stream = RL_STANDARD_OUTPUT; stream <= RL_STANDARD_ERROR; stream++) {
        _setmode((int)stream, _O_BINARY);
        if (!GetConsoleMode(handle_of(stream), &before.modes[stream]))
            continue;
        SetConsoleMode(handle_of(stream), before.modes[stream] | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
        /* Without a buffer the console would get a letter's bytes one by one, and show each as an error. */
        setvbuf(stream == RL_STANDARD_OUTPUT ? output : errors, NULL, _IOFBF, CONSOLE_BUFFER);
        has_console = true;
    }
    if (!has_console)
        return;
    before.code_page = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    rl_os_cleanup_add(&cleanup);
    atexit(flush_and_restore);
}

/* A console that takes no escape sequences gets what a file would. */
bool rl_os_is_terminal(RlStandardStream stream)
{
    DWORD mode;
    return GetConsoleMode(handle_of(stream), &mode) && (mode & ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

int rl_os_terminal_columns(RlStandardStream stream)
{
    CONSOLE_SCREEN_BUFFER_INFO screen;
    return GetConsoleScreenBufferInfo(handle_of(stream), &screen) ? screen.srWindow.Right - screen.srWindow.Left + 1
                                                                  : 0;
}
