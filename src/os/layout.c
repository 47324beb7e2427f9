#include "os/layout.h"

/* Without the flag, hwloc visits every CPU to ask it: slow, and outside the mask. */
bool rl_os_layout_load(hwloc_topology_t machine)
{
    return hwloc_topology_set_flags(machine, HWLOC_TOPOLOGY_FLAG_DONT_CHANGE_BINDING) == 0 &&
           hwloc_topology_load(machine) == 0;
}
