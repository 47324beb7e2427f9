/* Telling the program's threads from those of the driver, of CUPTI and of this module. */
#pragma once

#include <stdbool.h>

/* Starts a detached thread of this module, which takes none of the program's signals. */
bool rl_threads_spawn(void *(*work)(void *), void *argument);

/* Threads that are started between the calls with true and with false are not the program's. */
void rl_threads_start_own(bool own);

/* Whether the calling thread is not the program's. */
bool rl_threads_is_helper(void);

/* Whether the program has a thread besides the caller. True also where that cannot be told. */
bool rl_threads_has_others(void);
