/* The kinds of core and the NUMA nodes among the cores that this process may use. */
#pragma once

#include "backend/backend.h"
#include "backend/cpu/topology.h"

typedef struct {
    RlCorePart part;
    int *cpus; /* one of each core */
} RlCpuPart;

/* Gives RlCpuPart, as RlBackendInfo's `parts` lists them. `topology` is of `machine`. */
GArray *rl_cpu_parts(hwloc_topology_t machine, const RlTopology *topology);
