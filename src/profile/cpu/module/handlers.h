/* The program's signal handlers. Each is installed behind a wrapper, which shows it the context that it would have had
 * without the copy. Any thread may call these at any time. */
#pragma once

#include "profile/cpu/module/system.h"

/* What to install in place of one of the program's handlers, and the reverse. */
RlHandler rl_handlers_wrap(RlHandler handler);
RlHandler rl_handlers_unwrap(RlHandler handler);

/* Wraps those that were installed unseen. */
void rl_handlers_check(void);

/* After an rt_sigaction that did not come through the C library. `old` is its result, or NULL. */
void rl_handlers_follow_raw_call(int signal, RlSignalAction *old);

/* Whether the program has had more handlers than there are wrappers. */
bool rl_handlers_are_too_many(void);
