#include "os/layout.h"

#include "os/windows/wide.h"

/* Here hwloc learns a processor's name only by visiting it, and gives the memory that is free for all that there is. */
bool rl_os_layout_load(hwloc_topology_t machine)
{
    if (hwloc_topology_load(machine) != 0)
        return false;
    MEMORYSTATUSEX status = {.dwLength = sizeof status};
    if (GlobalMemoryStatusEx(&status))
        hwloc_get_root_obj(machine)->total_memory = status.ullTotalPhys;
    return true;
}
