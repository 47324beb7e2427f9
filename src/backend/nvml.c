/* The library comes with the driver, and some toolkits lack its header, so it is looked up at run time. */
#include "backend/nvml.h"

enum {
    CLOCK_SM = 1,
    ERROR_INSUFFICIENT_SIZE = 7,
    SLOWED_BY_HEAT_OR_BRAKE = 0x08 | 0x20 | 0x40 | 0x80,
};

static void find_card(RlNvml *nvml, const char *address)
{
    nvml->was_sought = true;
    nvml->library = rl_os_module_load(RL_ON_LINUX_OR_WINDOWS("libnvidia-ml.so.1", "nvml.dll"), 0, NULL);
    if (!nvml->library)
        return;
    int (*start)(void) = rl_os_module_symbol(nvml->library, "nvmlInit_v2");
    int (*find)(const char *, void **) = rl_os_module_symbol(nvml->library, "nvmlDeviceGetHandleByPciBusId_v2");
    if (!start || !find || start() != 0 || find(address, &nvml->card) != 0)
        nvml->card = NULL;
}

/* 0 where the card or the library does not tell. */
static unsigned read_number(GModule *library, const char *function, void *card)
{
    int (*get)(void *, unsigned *) = rl_os_module_symbol(library, function);
    unsigned value = 0;
    return get && get(card, &value) == 0 ? value : 0;
}

void rl_nvml_status(RlNvml *nvml, const char *address, RlStatus *status)
{
    if (!nvml->was_sought)
        find_card(nvml, address);
    GModule *library = nvml->library;
    void *card = nvml->card;
    if (!card)
        return;
    status->watts = 1e-3 * read_number(library, "nvmlDeviceGetPowerUsage", card);
    status->watts_limit = 1e-3 * read_number(library, "nvmlDeviceGetEnforcedPowerLimit", card);
    status->link_generation = (int)read_number(library, "nvmlDeviceGetMaxPcieLinkGeneration", card);
    status->link_lanes = (int)read_number(library, "nvmlDeviceGetCurrPcieLinkWidth", card);

    int (*get_clock)(void *, int, unsigned *) = rl_os_module_symbol(library, "nvmlDeviceGetClockInfo");
    unsigned megahertz = 0;
    if (get_clock && get_clock(card, CLOCK_SM, &megahertz) == 0)
        status->clock = 1e6 * megahertz;

    int (*get_reasons)(void *, unsigned long long *) =
        rl_os_module_symbol(library, "nvmlDeviceGetCurrentClocksThrottleReasons");
    unsigned long long reasons = 0;
    status->throttled = get_reasons && get_reasons(card, &reasons) == 0 && (reasons & SLOWED_BY_HEAT_OR_BRAKE);

    /* Ordinary processes take turns. Clients of the Multi-Process Service, of which this may be one, run at once. */
    int (*get_clients)(void *, unsigned *, void *) =
        rl_os_module_symbol(library, "nvmlDeviceGetMPSComputeRunningProcesses_v3");
    unsigned clients = 0;
    status->shared = get_clients && get_clients(card, &clients, NULL) == ERROR_INSUFFICIENT_SIZE && clients > 1;
}

double rl_nvml_joules(RlNvml *nvml, const char *address)
{
    if (!nvml->was_sought)
        find_card(nvml, address);
    int (*get)(void *, unsigned long long *) =
        nvml->card ? rl_os_module_symbol(nvml->library, "nvmlDeviceGetTotalEnergyConsumption") : NULL;
    unsigned long long millijoules = 0;
    return get && get(nvml->card, &millijoules) == 0 ? 1e-3 * (double)millijoules : 0;
}
