/* What Linux says of the processor that the program will run on. */
#pragma once

#include "device/device.h"
#include "profile/cpu/window.h"

typedef struct {
    GArray *cpus;          /* the numbers (int) of those that this process may use */
    RlWindowCaches caches; /* for a thread among as many as there are cores; all 0 if unknown */
    double l3_size;        /* of the one L3 that a core reaches; its L2's, if it has no L3 */
    double l3_allowed;     /* of all that this program may fill */
} RlCpuHost;

RlCpuHost rl_cpu_host_read(void);
void rl_cpu_host_clear(RlCpuHost *host);

/* Watches the whole machine for a moment. */
bool rl_cpu_host_is_idle(void);

/* Shrinks L3 where a probe found far less than the system reports, as on a shared server. `caches` stay. */
void rl_cpu_host_take_probe(RlCpuHost *host, const RlDevice *probed);
