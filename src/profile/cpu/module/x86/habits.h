/* Which way branches usually go, as the counters show. Branchy code runs much faster once it is translated again along
 * those ways. The caller holds the lock. */
#pragma once

#include "profile/cpu/module/x86/cache.h"

/* For the branch that ends at the address: above 0 if it is mostly taken, and 0 if nothing is known. It is a guess. */
int64_t rl_habit_of(uintptr_t end);

/* How many exits the cache has taken that better traces might have avoided. */
uint64_t rl_habits_avoidable(const RlCodeCache *cache);

void rl_habits_learn(const RlCodeCache *cache);
