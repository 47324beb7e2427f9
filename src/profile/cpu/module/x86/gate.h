/* The way from a cache to the module's own code. The thread sends itself the ticks' signal, so that the kernel saves
 * all its state, and blocks other signals meanwhile. If that fails or is blocked, the thread goes on natively. */
#pragma once

#include "profile/cpu/module/threads.h"
#include "profile/cpu/module/x86/cache.h"

/* An empty cache with its gate, or NULL. */
RlCodeCache *rl_gate_new_cache(RlThread *thread);

/* Sends the same signal from C, to the calling thread. */
void rl_gate_request(const RlThread *thread);
