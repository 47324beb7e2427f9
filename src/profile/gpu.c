#include "profile/gpu.h"

#include "device/catalogue.h"
#include "device/figures.h"

RlDevice *rl_profiled_gpu(const RlContext *context, const RlEvidence *evidence)
{
    g_auto(RlIdentity) identity = rl_identify(context, evidence);
    if (!identity.entry)
        return NULL;
    const double units = identity.specifications[RL_KEY_UNITS].value;
    if (!identity.entry->is_architecture && (units == 0 || units == rl_device_value(identity.entry, RL_KEY_UNITS)))
        return rl_catalogue_find(context, identity.entry->id, NULL);
    g_autoptr(RlDevice) device = rl_device_new(context, "profiled", evidence->name);
    if (!rl_identity_apply(&identity, device, NULL))
        return NULL;
    rl_device_finish(device);
    return g_steal_pointer(&device);
}
