#include "import/import.h"

#include "data/catalogue.h"

GPtrArray *rl_import_resolve_devices(const char *spec, GError **error)
{
    RlDevice *device = rl_device_resolve(spec, error);
    if (!device)
        return NULL;
    GPtrArray *devices = g_ptr_array_new_with_free_func((GDestroyNotify)rl_device_free);
    g_ptr_array_add(devices, device);
    return devices;
}

bool rl_import_add_workloads(RlWorkloads *workloads, const char *const *words, GError **error)
{
    return rl_workloads_add_words(workloads, words, error);
}
