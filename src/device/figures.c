#include "device/figures.h"

#include "device/derive.h"
#include "device/parameters.h"

static void rescale(RlFigure *figure, double factor)
{
    if (factor != 1)
        *figure = (RlFigure){.value = figure->value * factor,
                             .origin = figure->origin == RL_ORIGIN_MEASURED ? RL_ORIGIN_ESTIMATED : figure->origin};
}

static void note_scales(const RlDevice *device, double *scales)
{
    for (RlKey key = 0; key < RL_KEY_COUNT; key++)
        scales[key] = device->stated[key].value > 0 && !device->own[key] ? rl_derive_scale(device, key) : 0;
}

/* Inherited figures keep their proportion to the specifications. Keys come in an order in which one pass suffices. */
static void follow_scales(RlDevice *device, const double *before)
{
    for (RlKey key = 0; key < RL_KEY_COUNT; key++) {
        double factor = before[key] > 0 && !device->own[key] ? rl_derive_scale(device, key) / before[key] : 1;
        rescale(&device->stated[key], factor);
    }
}

void rl_device_state(RlDevice *device, RlKey key, RlFigure figure)
{
    RlFigure *stated = device->stated;
    bool had_pins = stated[RL_KEY_MEMORY_BUS].value > 0 && stated[RL_KEY_MEMORY_RATE].value > 0;
    bool was_known = stated[key].value > 0 || (key == RL_KEY_MEMORY_BANDWIDTH && had_pins);
    bool rescales = key < RL_KEY_FIRST_FIGURE && was_known && figure.value > 0;
    double scales[RL_KEY_COUNT];
    if (rescales)
        note_scales(device, scales);
    stated[key] = figure;
    device->own[key] = true;
    if (rescales)
        follow_scales(device, scales);
    bool has_pins = stated[RL_KEY_MEMORY_BUS].value > 0 && stated[RL_KEY_MEMORY_RATE].value > 0;
    if (has_pins && !had_pins && !device->own[RL_KEY_MEMORY_BANDWIDTH])
        stated[RL_KEY_MEMORY_BANDWIDTH] = (RlFigure){0};
}

void rl_device_follow_dram_read(RlDevice *device, double before)
{
    const double now = device->stated[RL_KEY_DRAM_READ].value;
    for (RlKey key = 0; key < RL_KEY_COUNT; key++)
        if (rl_derive_is_dram_rate(key) && !device->own[key] && before > 0 && now > 0)
            rescale(&device->stated[key], now / before);
}

void rl_device_multiply_chips(RlDevice *device, double factor)
{
    /* A key that has followed an earlier one is left as it is. */
    static const RlKey of_each_chip[] = {
        RL_KEY_UNITS,     RL_KEY_MEMORY_BUS, RL_KEY_MEMORY_BANDWIDTH, RL_KEY_DRAM_READ,   RL_KEY_DRAM_WRITE,
        RL_KEY_DRAM_COPY, RL_KEY_DRAM_TRIAD, RL_KEY_DRAM_RANDOM,      RL_KEY_MEMORY,      RL_KEY_L2_SIZE,
        RL_KEY_L3_SIZE,   RL_KEY_WATTS,      RL_KEY_POWER_IDLE,       RL_KEY_POWER_AWAKE,
    };
    double before[G_N_ELEMENTS(of_each_chip)];
    for (size_t i = 0; i < G_N_ELEMENTS(of_each_chip); i++)
        before[i] = device->stated[of_each_chip[i]].value;
    for (size_t i = 0; i < G_N_ELEMENTS(of_each_chip); i++) {
        RlFigure figure = device->stated[of_each_chip[i]];
        if (figure.value == 0 || figure.value != before[i])
            continue;
        figure.value *= factor;
        figure.theory *= factor;
        figure.origin = figure.origin == RL_ORIGIN_MEASURED ? RL_ORIGIN_ESTIMATED : figure.origin;
        rl_device_state(device, of_each_chip[i], figure);
    }
}

void rl_device_set_ecc(RlDevice *device, bool on)
{
    double scales[RL_KEY_COUNT];
    note_scales(device, scales);
    device->ecc = on;
    follow_scales(device, scales);
}

void rl_device_finish(RlDevice *device)
{
    double assumed[RL_KEY_COUNT] = {0};
    rl_parameters_apply(device->context->parameters, device, assumed);
    rl_derive_figures(device);
    rl_derive_machine(device, assumed);
}
