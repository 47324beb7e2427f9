/* The hardware events that count the lines which each level of memory delivers. */
#pragma once

#include "core/error.h"
#include "profile/cpu/cache_model.h"

/* The environment variable that replaces the processor's own: "dram=4:0x4844,l2=...", each LEVEL=TYPE:CONFIG as in
 * perf_event_attr, and perhaps /PERIOD. */
#define RL_CPU_COUNTERS "ROOFLINE_COUNTERS"

/* A level's lines are the sum of its events. */
typedef struct {
    RlServer server;
    uint32_t type;
    uint64_t config;
    uint64_t period; /* events for each sample */
} RlCpuCounter;

/* RlCpuCounter for the processor that the text of /proc/cpuinfo describes; none for one that is not known. */
GArray *rl_cpu_counters_for(const char *cpuinfo);

/* Those of this machine. NULL, with an error, if the environment variable is malformed. */
GArray *rl_cpu_counters(GError **error);
