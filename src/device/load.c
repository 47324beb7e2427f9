#include "device/load.h"

#include "core/file.h"
#include "device/catalogue.h"
#include "device/figures.h"
#include "device/read.h"
#include "device/settings.h"

#include <string.h>

static RlDeviceReader users_reader(const RlContext *context)
{
    return (RlDeviceReader){context, rl_catalogue_parent, RL_ORIGIN_REPORTED, 0};
}

static RlDevice *finished(RlDevice *device)
{
    if (device)
        rl_device_finish(device);
    return device;
}

RlDevice *rl_device_from_node(const RlContext *context, const RlNode *map, const char *id, GError **error)
{
    return finished(rl_device_read_node(users_reader(context), map, id, error));
}

RlDevice *rl_device_load(const RlContext *context, const char *path, GError **error)
{
    return finished(rl_device_read_file(users_reader(context), path, path, error));
}

char *rl_device_spec_split(const char *spec, const char **what_ifs)
{
    /* A file's name may hold commas too: the longest beginning that is a file wins. */
    const char *end = spec + strcspn(spec, ",");
    for (const char *at = end; *at;) {
        at += 1 + strcspn(at + 1, ",");
        g_autofree char *path = g_strndup(spec, (size_t)(at - spec));
        if (g_file_test(path, G_FILE_TEST_EXISTS))
            end = at;
    }
    *what_ifs = *end && end[1] ? end + 1 : NULL;
    return g_strstrip(g_strndup(spec, (size_t)(end - spec)));
}

/* By its form alone, so that a file may hold measurements from a back end that this build lacks. */
bool rl_device_is_attached_id(const char *name)
{
    const char *colon = name + strspn(name, G_CSET_a_2_z G_CSET_A_2_Z);
    if (colon == name || *colon != ':')
        return g_ascii_strcasecmp(name, "cpu") == 0;
    return colon[1] && strspn(colon + 1, G_CSET_DIGITS) == strlen(colon + 1);
}

RlDevice *rl_device_find_listed(const RlContext *context, const char *name, const char *what_ifs, GError **error)
{
    return (rl_what_ifs_drop_probe(what_ifs) ? rl_catalogue_find_datasheet : rl_catalogue_find)(context, name, error);
}

RlDevice *rl_device_resolve(const RlContext *context, const char *spec, GError **error)
{
    const char *what_ifs;
    g_autofree char *name = rl_device_spec_split(spec, &what_ifs);
    g_autoptr(RlDevice) device = rl_device_is_attached_id(name) ? context->find_attached(context, name, error)
                                 : rl_file_is_named(name)       ? rl_device_load(context, name, error)
                                                                : rl_device_find_listed(context, name, what_ifs, error);
    if (!device || (what_ifs && !rl_device_apply_what_ifs(device, what_ifs, error)))
        return NULL;
    if (!device->is_architecture || rl_device_value(device, RL_KEY_FP32) > 0)
        return g_steal_pointer(&device);
    rl_fail(
        error, RL_ERROR_INPUT,
        "'%s' is an architecture; name a device, or add its size: %s,units=16,clock=1500MHz,memory.bandwidth=200GB/s",
        name, device->id);
    return NULL;
}
