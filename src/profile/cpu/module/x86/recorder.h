/* Records a thread's loads and stores for the windows of profile/cpu/window.h. The code that does so fills a buffer,
 * and lies in a cache of its own. */
#pragma once

#include "profile/cpu/module/threads.h"
#include "profile/cpu/module/x86/emit.h"
#include "profile/cpu/window.h"

/* Gives the cache a recorder. False if there is no memory. */
bool rl_recorder_attach(RlCodeCache *cache);

/* Starts each trace: it leaves through an RL_EXIT_FULL once the buffer might overflow. */
void rl_recorder_emit_check(RlEmitter *emitter, uintptr_t head);

/* Goes before each instruction. A repeated one leaves through an RL_EXIT_REPEAT instead. */
void rl_recorder_emit(RlEmitter *emitter, const RlX86Instruction *instruction);

void rl_recorder_begin(RlCodeCache *cache, const RlWindowCaches *caches);

/* Both empty the buffer into the window, and return false once that is whole. The second then adds the accesses of the
 * repeated instruction that the registers are at. */
bool rl_recorder_drain(RlCodeCache *cache);
bool rl_recorder_add_repeat(RlCodeCache *cache, const greg_t *registers);

/* Queues the window's lines. The caller holds the lock. */
void rl_recorder_end(RlCodeCache *cache, RlThread *thread, uint64_t began_at);
