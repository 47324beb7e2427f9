/* Threads that share out a CPU library's batch. They sleep between calls. */
#pragma once

#include "core/error.h"

typedef struct RlCrew RlCrew;

/* `threads` counts the caller's. */
RlCrew *rl_crew_new(int threads, GError **error);
void rl_crew_free(RlCrew *crew);
int rl_crew_size(const RlCrew *crew);

typedef void RlCrewFunction(const void *context, int worker, size_t item);

/* Does each of `items` once, in contiguous parts on up to `workers` threads, and waits. */
void rl_crew_run(RlCrew *crew, int workers, size_t items, RlCrewFunction *function, const void *context);
