/* The library comes with the driver, and some toolkits lack its header, so it is looked up at run time. */
#include "backend/nvml.h"

#include <dlfcn.h>

enum {
    CLOCK_SM = 1,
    ERROR_INSUFFICIENT_SIZE = 7,
    SLOWED_BY_HEAT_OR_BRAKE = 0x08 | 0x20 | 0x40 | 0x80,
};

static void *open_library(void *unused)
{
    (void)unused;
    void *library = dlopen("libnvidia-ml.so.1", RTLD_NOW);
    int (*start)(void) = library ? dlsym(library, "nvmlInit_v2") : NULL;
    return start && start() == 0 ? library : NULL;
}

/* 0 where the card or the library does not tell. */
static unsigned read_number(void *library, const char *function, void *card)
{
    int (*get)(void *, unsigned *) = dlsym(library, function);
    unsigned value = 0;
    return get && get(card, &value) == 0 ? value : 0;
}

void rl_nvml_status(const char *address, RlStatus *status)
{
    static GOnce once = G_ONCE_INIT;
    void *library = g_once(&once, open_library, NULL);
    int (*find)(const char *, void **) = library ? dlsym(library, "nvmlDeviceGetHandleByPciBusId_v2") : NULL;
    void *card = NULL;
    if (!find || find(address, &card) != 0)
        return;
    status->watts = 1e-3 * read_number(library, "nvmlDeviceGetPowerUsage", card);
    status->watts_limit = 1e-3 * read_number(library, "nvmlDeviceGetEnforcedPowerLimit", card);
    status->link_generation = (int)read_number(library, "nvmlDeviceGetMaxPcieLinkGeneration", card);
    status->link_lanes = (int)read_number(library, "nvmlDeviceGetCurrPcieLinkWidth", card);

    int (*get_clock)(void *, int, unsigned *) = dlsym(library, "nvmlDeviceGetClockInfo");
    unsigned megahertz = 0;
    if (get_clock && get_clock(card, CLOCK_SM, &megahertz) == 0)
        status->clock = 1e6 * megahertz;

    int (*get_reasons)(void *, unsigned long long *) = dlsym(library, "nvmlDeviceGetCurrentClocksThrottleReasons");
    unsigned long long reasons = 0;
    status->throttled = get_reasons && get_reasons(card, &reasons) == 0 && (reasons & SLOWED_BY_HEAT_OR_BRAKE);

    int (*get_processes)(void *, unsigned *, void *) = dlsym(library, "nvmlDeviceGetComputeRunningProcesses");
    unsigned processes = 0;
    status->shared = get_processes && get_processes(card, &processes, NULL) == ERROR_INSUFFICIENT_SIZE && processes > 1;
}
