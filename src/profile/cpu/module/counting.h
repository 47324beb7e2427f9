/* The translator, as the rest of the module sees it. x86/ has the real one; no_counting.c stands in elsewhere. */
#pragma once

#include "profile/cpu/module/mappings.h"
#include "profile/cpu/module/threads.h"

#include <ucontext.h>

/* Returns NULL, or why nothing can be counted. */
const char *rl_counting_open(void);

/* Brackets the module's work in a function that the program calls. Between the two the thread runs natively, with every
 * signal blocked. The first returns the mask for the second. */
uint64_t rl_counting_pause(void);
void rl_counting_resume(uint64_t mask);

/* What to install in place of one of the program's handlers, and the reverse. Any thread may call them at any time. */
RlHandler rl_counting_wrap_handler(RlHandler handler);
RlHandler rl_counting_unwrap_handler(RlHandler handler);

/* The same for a whole action. */
void rl_counting_wrap_action(RlSignalAction *action);
void rl_counting_unwrap_action(RlSignalAction *action);

/* The rest need every signal blocked, and `thread` to be the caller. These, the lock free: */

/* Wraps the handlers that were installed unseen. */
void rl_counting_check_handlers(void);

/* Ends the thread's window of addresses, if it has one. */
void rl_counting_end_window(RlThread *thread);

/* Moves the thread into its copy or out of it, as is due, by changing the context of a tick. */
void rl_counting_steer(RlThread *thread, ucontext_t *context);

/* Makes the context of a signal what it would be without the copy. */
void rl_counting_leave(RlThread *thread, ucontext_t *context);

/* The number of the system call that ends at this address of the copy, or -1. */
long rl_counting_syscall_before(const RlThread *thread, uintptr_t address);

/* These, the lock held: */

/* False if the address is not in the thread's copy. A place's address is 0 if the time there is measured instead. */
bool rl_counting_locate(const RlThread *thread, uintptr_t address, RlPlace *place);

/* Tells the translator of a sample that found the thread at this address of the program's code. */
void rl_counting_observe(RlThread *thread, RlMapping *mapping, uintptr_t address);

/* Queues what any thread has counted since the last call. */
void rl_counting_send(RlThread *thread);

/* Discards all translations of the mapping's code. */
void rl_counting_forget(const RlMapping *mapping);

/* Has every thread leave its copy soon, for good. */
void rl_counting_stop(void);

/* In the child of a fork, for each record: its counts are the parent's. */
void rl_counting_forked(RlThread *thread, bool is_survivor);
