/* The signal handlers and the environment, which some drivers change as they start. PoCL's LLVM takes over Ctrl-C and a
 * dozen other signals. */
#pragma once

typedef struct RlProcessState RlProcessState;

/* Another thread that saves waits until this one has restored, so the two calls do not nest. */
RlProcessState *rl_os_process_state_save(void);

/* Puts back what has changed since, and frees `state`. */
void rl_os_process_state_restore(RlProcessState *state);
