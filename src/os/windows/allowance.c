/* The limits of a job object, Windows' control group, are not read. */
#include "os/allowance.h"

#include "os/windows/wide.h"

#include <math.h>

double rl_os_allowed_cpus(G_GNUC_UNUSED const char *root)
{
    return 0;
}

double rl_os_allowed_address_space(G_GNUC_UNUSED const char *root)
{
    return INFINITY;
}

/* An allocation is refused once it exceeds what the system can still commit. */
size_t rl_os_allowed_memory(G_GNUC_UNUSED const char *root)
{
    MEMORYSTATUSEX status = {.dwLength = sizeof status};
    return GlobalMemoryStatusEx(&status) ? MIN(status.ullAvailPhys, status.ullAvailPageFile) : 0;
}
