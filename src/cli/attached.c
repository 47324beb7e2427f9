#include "cli/attached.h"

#include "cli/command.h"
#include "data/catalogue.h"
#include "probes/attached.h"
#include "probes/run/calibrate.h"

#include <stdio.h>
#include <unistd.h>

static bool shows_progress(void)
{
    return isatty(STDERR_FILENO) && g_strcmp0(g_getenv("TERM"), "dumb") != 0;
}

static void erase_progress(void)
{
    if (shows_progress())
        fputs("\r\033[K", stderr);
}

static void show_progress(void *id, const char *step, int done, int total)
{
    erase_progress();
    if (shows_progress())
        fprintf(stderr, "probing %s [%d/%d] %s", (const char *)id, done + 1, total, step);
}

static void show_warning(void *id, const char *message)
{
    erase_progress();
    rl_warn("%s: %s", (const char *)id, message);
}

RlDevice *rl_cli_probe(RlBackend *backend, RlProbeOptions options, GError **error)
{
    options.calibrate = rl_calibrate_libraries;
    options.progress = show_progress;
    options.warn = show_warning;
    options.context = backend->info.id;
    RlDevice *device = rl_probe(backend, &options, error);
    erase_progress();
    if (!device)
        g_prefix_error(error, "cannot probe %s: ", backend->info.id);
    return device;
}

RlDevice *rl_cli_profile(RlBackend *backend, GError **error)
{
    const RlBackendInfo *info = &backend->info;
    RlDevice *device = rl_saved_load(info);
    if (device)
        return device;
    rl_warn("%s (%s) has no saved profile yet; probing it once", info->id, info->name);
    device = rl_cli_probe(backend, (RlProbeOptions){0}, error);
    g_autoptr(GError) failure = NULL;
    if (device && !rl_saved_store(info, device, NULL, &failure))
        rl_warn("the profile of %s is not saved: %s", info->id, failure->message);
    return device;
}

static RlDevice *attached_profile(const char *id, GError **error)
{
    RlBackendInfo info;
    if (!rl_backend_describe(id, &info, error)) {
        g_prefix_error(error, "%s: ", id);
        return NULL;
    }
    RlDevice *saved = rl_saved_load(&info);
    if (saved)
        return saved;
    g_autoptr(RlBackend) backend = rl_backend_open(id, error);
    return backend ? rl_cli_profile(backend, error) : NULL;
}

RlDevice *rl_cli_device(const char *spec, GError **error)
{
    const char *what_ifs = NULL;
    g_autofree char *name = rl_device_spec_split(spec, &what_ifs);
    if (!rl_device_is_attached_id(name))
        return rl_device_resolve(spec, error);
    g_autoptr(RlDevice) device = attached_profile(name, error);
    if (!device || (what_ifs && !rl_device_apply_what_ifs(device, what_ifs, error)))
        return NULL;
    return g_steal_pointer(&device);
}
