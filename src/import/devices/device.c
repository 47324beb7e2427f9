/* From facts to a device: the catalogue entry, with what the files add to it. */
#include "device/figures.h"
#include "device/power_limit.h"
#include "device/settings.h"
#include "import/devices/facts.h"

#include <math.h>
#include <string.h>

/* A power limit over this share of the card's own slows nothing. */
static const double least_full_power = 0.95;

/* Overclocking explains a bandwidth up to this far over the limit. A higher one came from caches or compression. */
static const double most_over_limit = 1.25;

RlEvidence rl_facts_evidence(const RlFacts *facts)
{
    RlEvidence evidence = {.name = facts->naming == RL_NAMING_WHOLE ? facts->name : NULL,
                           .link = *facts->link ? facts->link : NULL,
                           .architecture = facts->architecture,
                           .is_cpu = facts->is_cpu,
                           .integrated = facts->integrated,
                           .driver_units = facts->driver_units && facts->cores == 0};
    memcpy(evidence.figures, facts->figures, sizeof evidence.figures);
    rl_evidence_report(&evidence, RL_KEY_UNITS, facts->cores);
    evidence.figures[RL_KEY_MEMORY].value /= fmax(1, facts->sockets);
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

/* clpeak's latency ends when the kernel starts; the rest of the trip is as the model assumes it. It includes what the
 * driver adds to a wait, which the model adds again. */
static double round_trip(const RlDevice *device, double dispatch)
{
    const double *at = device->machine.at;
    const double trip = dispatch + fmax(0, at[RL_KEY_HOST_WAIT] - at[RL_KEY_HOST_LAUNCH]);
    return fmax(trip - at[RL_KEY_DRIVER_WAIT], fmin(trip, at[RL_KEY_HOST_WAIT]));
}

/* A measured round trip includes what the driver adds to a wait, so the two figures share it. */
static void share_with_driver(RlDevice *device, RlFigure *trip)
{
    const double *at = device->machine.at;
    if (trip->value == 0 || at[RL_KEY_DRIVER_WAIT] == 0)
        return;
    const double drivers = CLAMP(trip->value - at[RL_KEY_HOST_WAIT], 0, at[RL_KEY_DRIVER_WAIT]);
    if (drivers < at[RL_KEY_DRIVER_WAIT])
        rl_device_state(device, RL_KEY_DRIVER_WAIT, (RlFigure){.value = drivers, .origin = RL_ORIGIN_ESTIMATED});
    trip->value -= drivers;
}

/* A benchmark does not say how many sockets it ran on. */
static void note_further_sockets(RlDevice *device, double triad, double read)
{
    const double limit = rl_device_value(device, RL_KEY_MEMORY_BANDWIDTH), best = fmax(triad, read);
    if (!device->is_cpu || rl_device_value(device, RL_KEY_BOARD_CHIPS) == 1 || limit == 0 ||
        best <= most_over_limit * limit)
        return;
    g_autofree char *note =
        g_strdup_printf("the bandwidth of %s is more than the %s of one socket; if it is that of several, import the "
                        "machine's `lscpu` with it, or the peak flops are too low",
                        rl_format(best, RL_BYTE_RATE).text, rl_format(limit, RL_BYTE_RATE).text);
    rl_device_set_note(device, "sockets", note);
}

static void state_figures(RlDevice *device, const RlFacts *facts)
{
    g_autofree RlFigure *figures = g_memdup2(facts->figures, sizeof facts->figures);
    rl_stream_runs_judge(facts->streams, device, figures);
    share_with_driver(device, &figures[RL_KEY_HOST_WAIT]);
    if (facts->dispatch > 0 && figures[RL_KEY_HOST_WAIT].value == 0)
        figures[RL_KEY_HOST_WAIT] =
            (RlFigure){.value = round_trip(device, facts->dispatch), .origin = RL_ORIGIN_ESTIMATED};
    for (RlKey key = RL_KEY_FIRST_FIGURE; key < RL_KEY_COUNT; key++) {
        const RlFigure figure = figures[key];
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
    note_further_sockets(device, figures[RL_KEY_DRAM_TRIAD].value, figures[RL_KEY_DRAM_READ].value);
}

static bool set_if(RlDevice *device, const char *key, const char *text, GError **error)
{
    return !text || rl_device_set(device, key, text, error);
}

/* A limit under the card's own slows it as the what-if `watts` does. */
static void hold_to_power_limit(RlDevice *device, double watts)
{
    const double rated = rl_device_value(device, RL_KEY_WATTS);
    if (watts < 1 || (rated > 0 && watts > least_full_power * rated))
        return;
    if (rated == 0) {
        rl_device_state(device, RL_KEY_WATTS, (RlFigure){.value = watts, .origin = RL_ORIGIN_REPORTED});
        return;
    }
    g_autofree char *what_if = g_strdup_printf("watts=%.0fW", watts);
    double clock;
    const bool is_held =
        rl_power_limit_clock(device, watts, &clock, NULL) && rl_device_apply_what_ifs(device, what_if, NULL);
    g_clear_pointer(&device->what_ifs, g_free);
    g_autofree char *note =
        g_strdup_printf("its power limit is %.0f W where the catalogue has %.0f W, %s", watts, rated,
                        is_held ? "and its clock and bandwidth are those that this limit sustains"
                                : "which is too low to predict its clock; these are the catalogue's figures");
    rl_device_set_note(device, "watts", note);
}

static void add_remarks(RlDevice *device, const RlFacts *facts, const RlIdentity *identity)
{
    for (guint i = 0; i < facts->remarks->len; i++) {
        const RlNote *remark = &g_array_index(facts->remarks, RlNote, i);
        rl_device_set_note(device, remark->name, remark->text);
    }
    const RlFigure *clock = &identity->specifications[RL_KEY_CLOCK];
    if (facts->clock_doubt && clock->value > 0 && facts->figures[RL_KEY_FP32].value == 0) {
        g_autofree char *note = g_strdup_printf("the catalogue lacks this CPU, and the clock of %s is %s",
                                                rl_format(clock->value, RL_HERTZ).text, facts->clock_doubt);
        rl_device_set_note(device, "clock", note);
    }
}

RlDevice *rl_facts_device(const RlContext *context, const RlFacts *facts, const RlDevice *parent, const char *id,
                          GError **error)
{
    if (!parent && facts->naming == RL_NAMING_CUT && !(parent = rl_facts_complete_name(context, facts, error)))
        return NULL;
    const char *name = parent && facts->naming != RL_NAMING_WHOLE ? parent->name : facts->name;
    g_autoptr(RlDevice) device = rl_device_new(context, id, name);
    g_auto(RlIdentity) identity = rl_facts_identify(context, facts, parent);
    if (!rl_identity_apply(&identity, device, error) ||
        (!identity.entry && !rl_device_set(device, "type", facts->is_cpu ? "cpu" : "gpu", error)) ||
        !set_if(device, "ecc", facts->ecc, error) || !set_if(device, "driver", facts->driver, error))
        return NULL;
    device->source = identity.entry
                         ? g_strdup_printf("%s; all that this file does not state is from the catalogue's %s",
                                           facts->tools, identity.entry->id)
                         : g_strdup(facts->tools);
    add_remarks(device, facts, &identity);
    if (facts->sockets > 1) {
        rl_device_multiply_chips(device, facts->sockets);
        /* No verdict may now suppose further sockets. */
        rl_device_state(device, RL_KEY_BOARD_CHIPS, (RlFigure){.value = 1, .origin = RL_ORIGIN_REPORTED});
    }
    rl_device_finish(device);
    hold_to_power_limit(device, facts->power_limit);
    state_figures(device, facts);
    rl_device_finish(device);
    return g_steal_pointer(&device);
}
