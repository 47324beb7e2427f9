/* Records one run of a program with every collector. The caller starts the program, and serves the listener. */
#pragma once

#include "profile/collector.h"

typedef struct RlProfiler RlProfiler;

/* Unless `events` is NULL, every event is also written there. */
RlProfiler *rl_profiler_new(const RlProfileOptions *options, FILE *events, GError **error);
void rl_profiler_free(RlProfiler *profiler);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RlProfiler, rl_profiler_free)

RlListener *rl_profiler_listener(RlProfiler *profiler);

/* Ours, with what loads the modules into the program. */
GStrv rl_profiler_environment(RlProfiler *profiler);

typedef enum {
    RL_STAGE_HOST,            /* no device has done anything */
    RL_STAGE_AWAITING_DEVICE, /* likewise, but the program has loaded a GPU's library, and computed little */
    RL_STAGE_DEVICE,
} RlProfileStage;

RlProfileStage rl_profiler_stage(const RlProfiler *profiler);

/* These do for all collectors what profile/collector.h describes. The notes are `char *`. */
char *rl_profiler_poll(RlProfiler *profiler);
void rl_profiler_finish(RlProfiler *profiler);
bool rl_profiler_has_work(const RlProfiler *profiler);
bool rl_profiler_append_workloads(const RlProfiler *profiler, const char *name, const char *description, GString *out,
                                  GError **error);
GPtrArray *rl_profiler_notes(const RlProfiler *profiler);
