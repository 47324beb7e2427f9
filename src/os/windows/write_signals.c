/* On Windows a write only ever fails. */
#include "os/write_signals.h"

#include <stdlib.h>
#include <winerror.h>

void rl_os_catch_write_signals(void)
{
}

bool rl_os_pipe_was_closed(void)
{
    return _doserrno == ERROR_NO_DATA || _doserrno == ERROR_BROKEN_PIPE;
}
