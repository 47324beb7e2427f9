/* Shares out a thread's CPU time among the addresses that it was found at. The caller is that thread, and holds the
 * lock. */
#pragma once

#include "profile/cpu/module/threads.h"

#include <ucontext.h>

/* Queues the time since the last call. `context` is that of a tick, or NULL at the thread's end. */
void rl_samples_take(RlThread *thread, const ucontext_t *context);

/* Books the time since the thread's clock was last read as the module's own. */
void rl_samples_book_overhead(RlThread *thread);
