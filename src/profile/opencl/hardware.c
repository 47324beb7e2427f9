#include "profile/opencl/hardware.h"

#include "core/file.h"
#include "device/load.h"
#include "profile/gpu.h"

static const char *product_name(const RlOpenclDevice *reported)
{
    return reported->board ? reported->board : reported->name;
}

/* By the `identity` that the OpenCL back end gives. Its drivers are not loaded here: the program's may be others. */
static RlDevice *find_saved(const RlContext *context, const RlOpenclDevice *reported)
{
    g_autofree char *start =
        g_strdup_printf("opencl, %.80s, %" G_GUINT64_FORMAT " units,", product_name(reported), reported->units);
    g_autofree char *host = g_strdup_printf(", on %.64s,", g_get_host_name());
    g_autofree char *folder = rl_path_user(&context->paths, "profiles");
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    rl_file_add_yaml_names(folder, names);
    for (guint i = 0; i < names->len; i++) {
        g_autofree char *path = g_strdup_printf("%s/%s.yaml", folder, (const char *)names->pdata[i]);
        g_autoptr(RlDevice) saved =
            g_str_has_prefix(names->pdata[i], "opencl-") ? rl_device_load(context, path, NULL) : NULL;
        if (!saved || !saved->identity || !g_str_has_prefix(saved->identity, start) || !strstr(saved->identity, host))
            continue;
        g_free(saved->id);
        saved->id = g_strdup("profiled");
        return g_steal_pointer(&saved);
    }
    return NULL;
}

/* AMD names the chip, as in "gfx908:sramecc+:xnack-". */
static char *architecture_of(const RlOpenclDevice *reported)
{
    if (reported->major)
        return g_strdup_printf("sm_%d", (int)MIN(reported->major * 10 + reported->minor, 999));
    return g_str_has_prefix(reported->name, "gfx") ? g_strndup(reported->name, strcspn(reported->name, ":")) : NULL;
}

static RlDevice *identify_gpu(const RlContext *context, const RlOpenclDevice *reported)
{
    g_autofree char *architecture = architecture_of(reported);
    RlEvidence evidence = {.name = product_name(reported),
                           .architecture = architecture,
                           .integrated = reported->is_integrated,
                           .driver_units = true};
    rl_evidence_report(&evidence, RL_KEY_UNITS, reported->units);
    rl_evidence_report(&evidence, RL_KEY_CLOCK, reported->megahertz * 1e6);
    rl_evidence_report(&evidence, RL_KEY_MEMORY, reported->memory);
    return rl_profiled_gpu(context, &evidence);
}

RlDevice *rl_opencl_hardware(const RlContext *context, const RlOpenclDevice *reported, bool may_probe)
{
    g_autoptr(RlDevice) device = find_saved(context, reported);
    if (!device && !reported->is_cpu)
        device = identify_gpu(context, reported);
    else if (!device && may_probe)
        device = context->find_attached(context, "cpu", NULL);
    const bool has_roofs =
        device && rl_device_value(device, RL_KEY_FP32) > 0 && rl_device_value(device, RL_KEY_DRAM_READ) > 0;
    return has_roofs ? g_steal_pointer(&device) : NULL;
}
