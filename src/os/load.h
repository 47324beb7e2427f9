/* How busy the machine is. Times are in seconds, and 0 where the system does not count them. */
#pragma once

#include <hwloc.h>

typedef struct {
    double all, chosen; /* CPUs */
} RlBusyTime;

/* The time that processes have run on all CPUs, and on the `chosen` ones, since boot. `root` is "/" outside tests. */
RlBusyTime rl_os_busy_time(const char *root, hwloc_const_cpuset_t chosen);

/* The time that this process's threads have spent runnable but waiting for a CPU, added up. */
double rl_os_run_queue_time(void);

/* The number of the machine's CPUs that the system has turned off. */
int rl_os_offline_cpus(const char *root);
