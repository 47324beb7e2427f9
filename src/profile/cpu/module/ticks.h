/* What a thread does at each tick of its timer. */
#pragma once

#include "profile/cpu/module/system.h"

/* For rl_ticks_handle(). */
void rl_on_tick_signal(int signal, siginfo_t *info, void *context);
