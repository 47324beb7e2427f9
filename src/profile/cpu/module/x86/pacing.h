/* When a thread records a window of addresses. Windows start at ticks, so that they sample its time evenly, and take a
 * small share of that. The caller is the thread, which has a copy. */
#pragma once

#include "profile/cpu/module/threads.h"

void rl_pacing_open(void);

/* Starts a window if one is due. The caller holds the lock. */
bool rl_pacing_start_window(RlThread *thread);

/* Books the time since the thread's clock was last read as the window's. */
void rl_pacing_book(RlThread *thread);

/* Whether the window has gone on for too long, as it does in code that seldom touches memory. */
bool rl_pacing_is_overdue(const RlThread *thread);

/* Sends the window, if there is one. The caller holds the lock, and moves the thread out of the recording code. */
void rl_pacing_end_window(RlThread *thread);
