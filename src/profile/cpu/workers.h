/* Threads that follow each other count as one worker, so that only those that run side by side share a loop's work. */
#pragma once

#include "profile/cpu/program.h"

/* For each worker, a GPtrArray of its RlCpuThread in the order of time. Only threads that count are in any. */
GPtrArray *rl_cpu_workers(const RlCpuProgram *program);
