/* What a host program may have set on the calling thread, and would change our text or our numbers. */
#pragma once

typedef struct RlThreadState RlThreadState;

/* Gives the thread the C locale and the default floating-point modes. Returns what it had. */
RlThreadState *rl_os_thread_state_reset(void);

/* Also frees `state`. */
void rl_os_thread_state_restore(RlThreadState *state);
