/* The machine's layout, as far as hwloc reads it differently on each system. */
#pragma once

#include <hwloc.h>
#include <stdbool.h>

/* hwloc_topology_load(). On failure, errno says why. */
bool rl_os_layout_load(hwloc_topology_t machine);
