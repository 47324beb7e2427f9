/* What the file behind a mapping says about whether its code can run at another address. */
#pragma once

#include "profile/cpu/events.h"

/* RL_CPU_COUNTED if it can, and otherwise why not. */
RlCpuState rl_object_file_inspect(const char *path);
