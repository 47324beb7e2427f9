/* The system calls that cannot simply run in the copy: those that change code or handlers, and those that start or end
 * a thread or a signal's handler. */
#pragma once

#include "profile/cpu/module/x86/emit.h"

void rl_syscalls_open(void);

/* Makes rcx, which is spilled, 0 if rax is the number of such a call. */
void rl_syscalls_emit_filter(RlEmitter *emitter);

/* Deals with such a call, which the program's registers are about to make. Returns true if it has made the call, and
 * moved them past it; otherwise the call must run natively. The caller does not hold the lock. */
bool rl_syscalls_serve(greg_t *registers);
