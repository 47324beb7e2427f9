/* The Windows build is no library, so its threads have nobody's settings but its own. */
#include "os/thread_state.h"

#include <stddef.h>

RlThreadState *rl_os_thread_state_reset(void)
{
    return NULL;
}

void rl_os_thread_state_restore(RlThreadState *state)
{
    (void)state;
}
