#include "os/load.h"

#include "os/windows/wide.h"

#include <winternl.h>

/* Windows tells of one group of processors, the caller's, and counts idle time as the kernel's. */
RlBusyTime rl_os_busy_time(G_GNUC_UNUSED const char *root, hwloc_const_cpuset_t chosen)
{
    SYSTEM_PROCESSOR_PERFORMANCE_INFORMATION cpus[MAXIMUM_PROC_PER_GROUP];
    ULONG bytes = 0;
    PROCESSOR_NUMBER here;
    RlBusyTime busy = {0};
    GetCurrentProcessorNumberEx(&here);
    if (!NT_SUCCESS(NtQuerySystemInformation(SystemProcessorPerformanceInformation, cpus, sizeof cpus, &bytes)))
        return busy;
    for (unsigned i = 0; i < bytes / sizeof *cpus; i++) {
        const double seconds =
            1e-7 * (double)(cpus[i].KernelTime.QuadPart - cpus[i].IdleTime.QuadPart + cpus[i].UserTime.QuadPart);
        busy.all += seconds;
        if (hwloc_bitmap_isset(chosen, here.Group * MAXIMUM_PROC_PER_GROUP + i))
            busy.chosen += seconds;
    }
    return busy;
}

double rl_os_run_queue_time(void)
{
    return 0;
}

int rl_os_offline_cpus(const char *root G_GNUC_UNUSED)
{
    return 0;
}
