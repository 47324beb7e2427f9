/* From facts to a device: the catalogue entry, with what the files add to it. */
#include "device/figures.h"
#include "device/settings.h"
#include "import/devices/facts.h"

#include <string.h>

/* Overclocking explains a bandwidth up to this far over the limit. A higher one came from caches or compression. */
static const double most_over_limit = 1.25;

RlEvidence rl_facts_evidence(const RlFacts *facts)
{
    RlEvidence evidence = {.name = facts->name,
                           .architecture = facts->architecture,
                           .is_cpu = facts->is_cpu,
                           .integrated = facts->integrated,
                           .driver_units = facts->driver_units};
    memcpy(evidence.figures, facts->figures, sizeof evidence.figures);
    return evidence;
}

RlIdentity rl_facts_identify(const RlContext *context, const RlFacts *facts, const RlDevice *claimed)
{
    /* A deviceQuery older than the card guesses its lanes, and shared memory is reported without what a kernel can opt
     * in to. */
    static const RlKey unreliable[] = {RL_KEY_LANES_FP32, RL_KEY_BLOCK_SHARED, RL_KEY_WARP};
    RlEvidence evidence = rl_facts_evidence(facts);
    evidence.claimed = claimed;
    RlIdentity identity = rl_identify(context, &evidence);
    for (size_t i = 0; identity.entry && i < G_N_ELEMENTS(unreliable); i++)
        if (identity.entry->stated[unreliable[i]].value > 0)
            identity.specifications[unreliable[i]] = (RlFigure){0};
    return identity;
}

/* The highest believable bandwidth, or 0 for no limit. */
static double find_limit(const RlDevice *device, RlKey key)
{
    /* The memory of a processor or an integrated GPU is the machine's, whatever the catalogue assumes. */
    if (device->machine.integrated)
        return 0;
    if (key >= RL_KEY_DRAM_READ && key <= RL_KEY_DRAM_TRIAD)
        return most_over_limit * rl_device_value(device, RL_KEY_MEMORY_BANDWIDTH);
    /* Some drivers keep the buffer of this test on the host. */
    if (key == RL_KEY_HOST_UPLOAD || key == RL_KEY_HOST_DOWNLOAD)
        return device->own[RL_KEY_LINK_DOWNLOAD] ? device->stated[RL_KEY_LINK_DOWNLOAD].value
                                                 : rl_device_value(device, RL_KEY_LINK_BANDWIDTH);
    return 0;
}

static void state_figures(RlDevice *device, const RlFacts *facts)
{
    for (RlKey key = RL_KEY_FIRST_FIGURE; key < RL_KEY_COUNT; key++) {
        const RlFigure figure = facts->figures[key];
        const double limit = find_limit(device, key);
        if (limit > 0 && figure.value > limit) {
            g_autofree char *note =
                g_strdup_printf("the measured `%s` of %s is more than the hardware can carry, and is left out",
                                rl_key_names[key], rl_format(figure.value, RL_BYTE_RATE).text);
            rl_device_set_note(device, rl_key_names[key], note);
        } else if (figure.origin != RL_ORIGIN_UNKNOWN) {
            rl_device_state(device, key, figure);
        }
    }
}

static bool set_if(RlDevice *device, const char *key, const char *text, GError **error)
{
    return !text || rl_device_set(device, key, text, error);
}

RlDevice *rl_facts_device(const RlContext *context, const RlFacts *facts, const RlDevice *parent, const char *id,
                          GError **error)
{
    g_autoptr(RlDevice) device = rl_device_new(context, id, facts->name);
    g_auto(RlIdentity) identity = rl_facts_identify(context, facts, parent);
    if (!rl_identity_apply(&identity, device, error) ||
        (!identity.entry && !rl_device_set(device, "type", facts->is_cpu ? "cpu" : "gpu", error)) ||
        !set_if(device, "ecc", facts->ecc, error) || !set_if(device, "driver", facts->driver, error))
        return NULL;
    device->source = identity.entry
                         ? g_strdup_printf("%s; all that this file does not state is from the catalogue's %s",
                                           facts->tools, identity.entry->id)
                         : g_strdup(facts->tools);
    if (facts->remark)
        rl_device_set_note(device, "import", facts->remark);
    rl_device_finish(device);
    state_figures(device, facts);
    rl_device_finish(device);
    return g_steal_pointer(&device);
}
