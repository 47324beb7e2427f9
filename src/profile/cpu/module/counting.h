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

/* Makes the context of a signal what it would be without the copy. */
void rl_counting_leave(siginfo_t *info, ucontext_t *context);

/* The rest need every signal blocked, and `thread` to be the caller. These, the lock free: */

/* Has the thread go back into its copy as soon as it unblocks signals, unless it has a reason to stay out. */
void rl_counting_return_soon(RlThread *thread);

/* Books the time since the thread's clock was last read as its window's, if it is recording one. */
void rl_counting_book_window(RlThread *thread);

/* Moves the thread into its copy, on within it, or out of it, by changing the context of the ticks' signal. */
void rl_counting_steer(RlThread *thread, ucontext_t *context, bool is_tick);

/* These, the lock held: */

/* Ends the window of a thread that runs natively, if it has one. */
void rl_counting_end_window(RlThread *thread);

/* False if the address is neither in the thread's copy nor in the translator's library. A place's address is 0 if the
 * time there is measured instead. */
bool rl_counting_locate(const RlThread *thread, uintptr_t address, RlPlace *place);

/* Tells the translator of a sample that found the thread at this address of the program's code. */
void rl_counting_observe(RlMapping *mapping, uintptr_t address);

/* Queues what any thread has counted since the last call. */
void rl_counting_send(RlThread *thread);

/* Discards all translations of the mapping's code. */
void rl_counting_forget(const RlMapping *mapping);

/* Has every thread leave its copy soon, for good. */
void rl_counting_stop(void);

/* In the child of a fork, for each record: its counts are the parent's. */
void rl_counting_forked(RlThread *thread);
