/* Notices other processes on the CPUs that share cores, caches or memory with ours. One that takes a CPU of ours shows
 * in the pool's stolen time instead. */
#pragma once

#include "backend/cpu/topology.h"

/* Seconds, each counted from a start of its own. */
typedef struct {
    double wall;
    double own;             /* CPU time of this process */
    double all, neighbours; /* busy time of all CPUs, and of the neighbours */
} RlLoadReading;

typedef struct {
    RlLoadReading last;
    bool is_busy;
} RlLoad;

/* `stat_path` is "/proc/stat" outside tests. */
RlLoadReading rl_load_read(const char *stat_path, hwloc_const_cpuset_t neighbours);

/* Seconds that this process's threads have spent waiting for a CPU, in all; 0 where the system does not count them. */
double rl_load_waited(void);

/* Whether others kept a neighbour busy since the last verdict. One too recent for the system's tick stands. */
bool rl_load_update(RlLoad *load, RlLoadReading now);
