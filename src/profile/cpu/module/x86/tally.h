/* Turns a cache's counters into the lines of profile/cpu/events.h. The caller holds the lock. */
#pragma once

#include "profile/cpu/module/threads.h"
#include "profile/cpu/module/x86/cache.h"

/* Queues what has been counted since the last call. */
void rl_tally_send(RlCodeCache *cache, RlThread *thread);
