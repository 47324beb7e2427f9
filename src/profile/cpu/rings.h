/* perf_event_open for the processes that this one starts: a clock and some counters on each CPU, and their records. */
#pragma once

#include "profile/cpu/counters.h"

enum {
    RL_RINGS_CLOCK = -1
};

typedef enum {
    RL_RECORD_SAMPLE,
    RL_RECORD_MAPPING, /* of code */
    RL_RECORD_FORK,    /* of a process */
    RL_RECORD_EXEC,
} RlRecordType;

typedef struct {
    RlRecordType type;
    uint64_t time; /* nanoseconds of the monotonic clock */
    uint32_t pid, tid, parent;
    int counter;      /* of a sample: an index, or RL_RINGS_CLOCK */
    uint64_t period;  /* the events or nanoseconds that it stands for */
    uint64_t address; /* of a sample's instruction, or a mapping's start */
    uint64_t size, offset;
    char *path; /* of a mapping, or NULL */
} RlPerfRecord;

typedef struct RlRings RlRings;

/* Each child is recorded from its exec on, with all that it starts. `cpus` holds int, and `counters` RlCpuCounter.
 * Fails, with errno, if not even the clock can be sampled. */
RlRings *rl_rings_open(const GArray *cpus, const GArray *counters);
void rl_rings_close(RlRings *rings);

/* The RlPerfRecord that have come since the last call, in the order of time. */
GArray *rl_rings_drain(RlRings *rings);

/* The share of the time in which a counter has had a place in the hardware: 0 if it could not be opened. */
double rl_rings_coverage(const RlRings *rings, guint counter);

/* Whether any counter could be opened. */
bool rl_rings_have_counters(const RlRings *rings);
