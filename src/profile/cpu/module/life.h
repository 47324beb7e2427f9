/* The start and end of the process and of its threads. */
#pragma once

#include "profile/cpu/module/threads.h"

/* Starts the module, unless it has started: other libraries' constructors run first, and may make threads. */
void rl_life_start(void);

/* The start routine of a thread whose record this is. It goes on to the record's own routine. */
void *rl_life_run_thread(void *record);

/* Gives the calling thread the module's stack for signals, if it has none. */
void rl_life_lend_signal_stack(const RlThread *thread);

/* Sends what is left, as the process is about to end. */
void rl_life_report_last(void);
