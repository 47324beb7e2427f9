/* Turns the program's code into traces, and links them. The stack only ever holds the program's own return addresses,
 * and nothing below it is touched. The caller holds the lock. The cache must be neither stale nor full, and
 * rl_plan_can_start() must hold for the target. */
#pragma once

#include "profile/cpu/module/mappings.h"
#include "profile/cpu/module/x86/cache.h"

/* The offset of the trace for that address, which is translated if it is new. */
uint32_t rl_translate(RlCodeCache *cache, const RlMapping *mapping, uintptr_t address);

/* The same for the target of an exit, which from now on leads there without the gate. */
uint32_t rl_translate_exit(RlCodeCache *cache, const RlMapping *mapping, uint32_t exit);
