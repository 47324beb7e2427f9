/* One pass of a workload over the host, the streams and the device's engines. Private to the engine. */
#pragma once

#include "core/limits.h"
#include "models/launch.h"

typedef struct {
    double start, end;
} RlInterval;

typedef struct {
    const RlMachine *machine;
    GArray *timeline;  /* or NULL */
    bool runs_ahead;   /* the host has issued everything already, as in a long loop that never waits */
    bool host_is_idle; /* the host has waited for all that it issued */
    double host;       /* when the host is free */
    double issuing;    /* the host's time in all */
    RlInterval engines[RL_ENGINE_COUNT]; /* from the first start to when each is free */
    RlInterval copies[2];                /* the latest upload and download */
    int copy_streams[2];
    int stream_count;
    RlInterval streams[RL_MAX_STREAMS];
} RlSchedule;

void rl_schedule_start(RlSchedule *schedule, const RlMachine *machine, bool runs_ahead, GArray *timeline);

/* Issues all the runs of step number `index`, which cost `cost` together. */
void rl_schedule_add(RlSchedule *schedule, const RlStep *step, size_t index, int stream, const RlCost *cost);

/* When a host that waits for the pass has its results. */
double rl_schedule_wall(const RlSchedule *schedule);

/* The time of each of many passes issued back to back. */
double rl_schedule_period(const RlSchedule *schedule);
