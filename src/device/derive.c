#include "device/derive.h"

#include "device/energy.h"
#include "device/power.h"

#include <math.h>

static bool is_between(RlKey key, RlKey first, RlKey last)
{
    return key >= first && key <= last;
}

/* The specification that gives a figure for one unit and one cycle, or RL_KEY_COUNT. */
static RlKey per_cycle_key(RlKey key)
{
    if (is_between(key, RL_KEY_FP64, RL_KEY_TENSOR_INT8))
        return RL_KEY_LANES_FP64 + (key - RL_KEY_FP64);
    if (is_between(key, RL_KEY_SHARED_READ, RL_KEY_L3_READ))
        return RL_KEY_SHARED_WIDTH + (key - RL_KEY_SHARED_READ);
    if (is_between(key, RL_KEY_SHARED_LATENCY, RL_KEY_L3_LATENCY))
        return RL_KEY_SHARED_CYCLES + (key - RL_KEY_SHARED_LATENCY);
    if (is_between(key, RL_KEY_SPECIAL, RL_KEY_ATOMICS_GLOBAL_CONTENDED))
        return RL_KEY_LANES_SPECIAL + (key - RL_KEY_SPECIAL);
    if (key == RL_KEY_FP64_LATENCY)
        return RL_KEY_FP64_CYCLES;
    return key == RL_KEY_FP32_LATENCY ? RL_KEY_FP32_CYCLES : RL_KEY_COUNT;
}

static double from_per_cycle(RlKey key, double per_cycle, double units, double clock)
{
    if (rl_keys[key].scaling == RL_SCALING_CYCLES)
        return clock > 0 ? per_cycle / clock : 0;
    return per_cycle * units * clock * (rl_keys[key].dimension == RL_FLOP_RATE ? 2 : 1);
}

static double or_one(double value)
{
    return value > 0 ? value : 1;
}

static double pin_bandwidth(const RlFigure *stated)
{
    double given = stated[RL_KEY_MEMORY_BANDWIDTH].value;
    return given > 0 ? given : stated[RL_KEY_MEMORY_BUS].value / 8 * stated[RL_KEY_MEMORY_RATE].value;
}

static double ecc_share(const RlDevice *device)
{
    return device->ecc ? 1 - fmin(device->stated[RL_KEY_ECC_COST].value, 0.99) : 1;
}

bool rl_derive_is_dram_rate(RlKey key)
{
    return is_between(key, RL_KEY_DRAM_READ, RL_KEY_DRAM_TRIAD) || key == RL_KEY_DRAM_RANDOM ||
           key == RL_KEY_DRAM_UPDATE;
}

double rl_derive_scale(const RlDevice *device, RlKey key)
{
    const RlFigure *stated = device->stated;
    if (key == RL_KEY_MEMORY_BANDWIDTH)
        return or_one(stated[RL_KEY_MEMORY_BUS].value) * or_one(stated[RL_KEY_MEMORY_RATE].value);
    if (rl_derive_is_dram_rate(key))
        return or_one(pin_bandwidth(stated)) * ecc_share(device);
    if (is_between(key, RL_KEY_LINK_UPLOAD, RL_KEY_LINK_DUPLEX))
        return or_one(stated[RL_KEY_LINK_BANDWIDTH].value);
    if (rl_keys[key].scaling == RL_SCALING_FIXED)
        return 1;
    RlKey source = per_cycle_key(key);
    return from_per_cycle(key, source == RL_KEY_COUNT ? 1 : or_one(stated[source].value),
                          or_one(stated[RL_KEY_UNITS].value), or_one(stated[RL_KEY_CLOCK].value));
}

/* A stated figure keeps its value; an absent one takes `value`. Only a true limit becomes its theory. */
static void offer(RlDevice *device, RlKey key, double value, RlOrigin origin, bool is_limit)
{
    RlFigure *figure = &device->figures[key];
    if (value <= 0)
        return;
    if (device->stated[key].origin == RL_ORIGIN_UNKNOWN)
        *figure = (RlFigure){.value = value, .origin = origin};
    if (is_limit && figure->origin != RL_ORIGIN_UNKNOWN && figure->theory == 0)
        figure->theory = value;
}

void rl_derive_figures(RlDevice *device)
{
    const RlFigure *stated = device->stated;
    for (RlKey key = 0; key < RL_KEY_COUNT; key++) {
        device->figures[key] = stated[key].value > 0 ? stated[key] : (RlFigure){0};
        RlKey source = per_cycle_key(key);
        if (source == RL_KEY_COUNT)
            continue;
        bool is_limit = key <= RL_KEY_TENSOR_INT8 || key == RL_KEY_SHARED_READ || key == RL_KEY_L1_READ;
        double value =
            from_per_cycle(key, stated[source].value, stated[RL_KEY_UNITS].value, stated[RL_KEY_CLOCK].value);
        offer(device, key, value, is_limit ? MIN(stated[source].origin, RL_ORIGIN_REPORTED) : RL_ORIGIN_ESTIMATED,
              is_limit);
    }
    RlOrigin origin = stated[RL_KEY_MEMORY_BANDWIDTH].value > 0 ? stated[RL_KEY_MEMORY_BANDWIDTH].origin
                                                                : stated[RL_KEY_MEMORY_RATE].origin;
    offer(device, RL_KEY_MEMORY_BANDWIDTH, pin_bandwidth(stated), origin, false);
    for (RlKey key = RL_KEY_DRAM_READ; key <= RL_KEY_DRAM_TRIAD; key++)
        if (key == RL_KEY_DRAM_READ || stated[key].value > 0)
            offer(device, key, pin_bandwidth(stated), MIN(origin, RL_ORIGIN_REPORTED), true);
    for (RlKey key = RL_KEY_LINK_UPLOAD; key <= RL_KEY_LINK_DOWNLOAD; key++)
        if (stated[key].value > 0)
            offer(device, key, stated[RL_KEY_LINK_BANDWIDTH].value, RL_ORIGIN_DATASHEET, true);
}

/* Whether the figure is one that code reached, as against a datasheet's limit. */
static bool is_reached(const RlDevice *device, RlKey key)
{
    return device->stated[key].value > 0 && device->stated[key].origin != RL_ORIGIN_DATASHEET;
}

/* A device given by its figures alone gets as many generic units as its peak needs. */
static void assume_shape(RlDevice *device)
{
    double *at = device->machine.at;
    double peak = at[RL_KEY_FP32] > 0 ? at[RL_KEY_FP32] : 2 * at[RL_KEY_FP64];
    if (device->stated[RL_KEY_CLOCK].value == 0 &&
        device->stated[RL_KEY_LANES_FP32].value * at[RL_KEY_UNITS] * at[RL_KEY_FP32] > 0)
        at[RL_KEY_CLOCK] = peak / (2 * at[RL_KEY_LANES_FP32] * at[RL_KEY_UNITS]);
    if (at[RL_KEY_UNITS] == 0)
        at[RL_KEY_UNITS] = ceil(peak / (2 * or_one(at[RL_KEY_LANES_FP32]) * or_one(at[RL_KEY_CLOCK])));
    at[RL_KEY_UNITS] = fmax(1, round(at[RL_KEY_UNITS]));
    if (at[RL_KEY_INT32] == 0)
        at[RL_KEY_INT32] = peak / 2;
}

static void assume_fast_core(RlDevice *device)
{
    double *at = device->machine.at;
    if (at[RL_KEY_CORE_SPEEDUP] == 0 && at[RL_KEY_FP32] > 0)
        at[RL_KEY_CORE_SPEEDUP] = at[RL_KEY_FP32_ONE_CORE] * at[RL_KEY_UNITS] / at[RL_KEY_FP32];
    at[RL_KEY_CORE_SPEEDUP] = fmax(at[RL_KEY_CORE_SPEEDUP], 1);
}

/* A probe finds the tensor pipes a little under their limit because the clock sags, which the engine models apart. */
static void assume_tensor_clock(RlDevice *device)
{
    for (RlKey key = RL_KEY_TENSOR_FP64; key <= RL_KEY_TENSOR_INT8; key++) {
        const RlFigure *figure = &device->figures[key];
        if (figure->origin == RL_ORIGIN_MEASURED &&
            figure->value > device->machine.at[RL_KEY_TENSOR_LEAST_SHARE] * figure->theory)
            device->machine.at[key] = fmax(figure->value, figure->theory);
    }
}

/* A chip holds fp32 sums to exactly half the rate, or not at all. */
static void assume_half_sums(RlDevice *device)
{
    const RlFigure *half = &device->figures[RL_KEY_TENSOR_FP16_HALF_SUMS], *full = &device->figures[RL_KEY_TENSOR_FP16];
    if (half->origin == RL_ORIGIN_MEASURED && full->origin == RL_ORIGIN_MEASURED && !half->disturbed &&
        !full->disturbed && device->stated[RL_KEY_HALF_SUMS_GAIN].value == 0)
        device->machine.at[RL_KEY_HALF_SUMS_GAIN] = CLAMP(round(half->value / full->value), 1, 2);
}

static void assume_dram(RlDevice *device)
{
    double *at = device->machine.at, *limit = device->machine.limit;
    const double *shares = &at[RL_KEY_DRAM_READ_SHARE];
    double datasheet = fmax(at[RL_KEY_MEMORY_BANDWIDTH], device->figures[RL_KEY_DRAM_READ].theory);
    if (!is_reached(device, RL_KEY_DRAM_READ))
        datasheet = fmax(datasheet, at[RL_KEY_DRAM_READ]);
    if (at[RL_KEY_DRAM_READ_ONE_CORE] > 0 && device->stated[RL_KEY_DRAM_CORE].value == 0)
        at[RL_KEY_DRAM_CORE] = at[RL_KEY_DRAM_READ_ONE_CORE];
    double pins = datasheet * ecc_share(device), highest = fmax(datasheet, at[RL_KEY_DRAM_UPDATE]);
    for (int i = RL_KEY_DRAM_TRIAD - RL_KEY_DRAM_READ; i >= 0; i--)
        if (is_reached(device, RL_KEY_DRAM_READ + i))
            pins = at[RL_KEY_DRAM_READ + i] / or_one(shares[i]);
    for (RlKey key = RL_KEY_DRAM_READ; key <= RL_KEY_DRAM_TRIAD; key++) {
        if (!is_reached(device, key))
            at[key] = pins * or_one(shares[key - RL_KEY_DRAM_READ]);
        highest = fmax(highest, at[key]);
    }
    for (RlKey key = RL_KEY_DRAM_READ; key <= RL_KEY_DRAM_TRIAD; key++)
        limit[key] = highest;
}

static void assume_caches(RlDevice *device)
{
    double *at = device->machine.at, *limit = device->machine.limit;
    for (RlKey key = RL_KEY_FP64_LATENCY; key <= RL_KEY_L3_LATENCY; key++)
        if (at[key] == 0 && per_cycle_key(key) != RL_KEY_COUNT)
            at[key] = from_per_cycle(key, at[per_cycle_key(key)], at[RL_KEY_UNITS], at[RL_KEY_CLOCK]);
    if (at[RL_KEY_L2_READ] == 0)
        at[RL_KEY_L2_READ] = at[RL_KEY_DRAM_READ] * at[RL_KEY_L2_SPEEDUP];
    if (at[RL_KEY_L3_READ] == 0)
        at[RL_KEY_L3_READ] = at[RL_KEY_DRAM_READ] * at[RL_KEY_L3_SPEEDUP];
    limit[RL_KEY_L2_READ] = limit[RL_KEY_L3_READ] = at[RL_KEY_UNIT_PORT] * at[RL_KEY_UNITS] * at[RL_KEY_CLOCK];
}

static void assume_instructions(RlDevice *device)
{
    double *at = device->machine.at;
    for (RlKey key = RL_KEY_SPECIAL; key <= RL_KEY_ATOMICS_GLOBAL_CONTENDED; key++)
        if (at[key] == 0)
            at[key] = from_per_cycle(key, at[per_cycle_key(key)], at[RL_KEY_UNITS], at[RL_KEY_CLOCK]);
    if (at[RL_KEY_SPECIAL] == 0)
        at[RL_KEY_SPECIAL] = fmax(at[RL_KEY_FP32] / 2, at[RL_KEY_FP64]) * at[RL_KEY_SPECIAL_SHARE];
}

/* A random read takes a level as long as streaming so many bytes. A CPU's core also waits for only so many at once. */
static void assume_random_reads(RlDevice *device)
{
    double *at = device->machine.at;
    for (RlLevel level = RL_LEVEL_L2; level <= RL_LEVEL_DRAM; level++) {
        double bytes = at[level == RL_LEVEL_DRAM ? RL_KEY_RANDOM_DRAM_BYTES : RL_KEY_RANDOM_CACHE_BYTES];
        double reads = at[rl_level_key(level)] / or_one(bytes), latency = at[rl_level_latency_key(level)];
        if (level == RL_LEVEL_L2 && at[RL_KEY_RANDOM_L2_BUS] * at[RL_KEY_MEMORY_BUS] > 0)
            reads = at[RL_KEY_MEMORY_BUS] / at[RL_KEY_RANDOM_L2_BUS] * at[RL_KEY_CLOCK];
        if (at[RL_KEY_RANDOM_IN_FLIGHT] * latency > 0)
            reads = fmin(reads, at[RL_KEY_UNITS] * at[RL_KEY_RANDOM_IN_FLIGHT] / latency);
        if (at[rl_level_random_key(level)] == 0)
            at[rl_level_random_key(level)] = reads;
    }
}

static void assume_link(RlDevice *device)
{
    double *at = device->machine.at, *limit = device->machine.limit;
    const bool is_coherent = rl_device_is_coherent(device);
    if (is_coherent && at[RL_KEY_LINK_UPLOAD] == 0)
        at[RL_KEY_RANGE_PINNED] = at[RL_KEY_RANGE_PAGEABLE] = at[RL_KEY_COHERENT_RANGE];
    for (RlKey key = RL_KEY_LINK_UPLOAD; key <= RL_KEY_LINK_DOWNLOAD; key++) {
        if (at[key] == 0)
            at[key] = at[RL_KEY_LINK_BANDWIDTH] * at[is_coherent ? RL_KEY_COHERENT_SHARE : RL_KEY_LINK_SHARE];
        limit[key] = at[RL_KEY_LINK_BANDWIDTH];
    }
    if (at[RL_KEY_LINK_DUPLEX] == 0)
        at[RL_KEY_LINK_DUPLEX] = (at[RL_KEY_LINK_UPLOAD] + at[RL_KEY_LINK_DOWNLOAD]) * at[RL_KEY_LINK_DUPLEX_SHARE];
}

/* Cards without links of their own talk over PCIe. What has no slot either is alone in its machine. */
static void assume_peers(RlDevice *device)
{
    double *at = device->machine.at;
    if (at[RL_KEY_PEER_BANDWIDTH] > 0)
        return;
    device->machine.limit[RL_KEY_PEER_BANDWIDTH] = fmax(at[RL_KEY_LINK_BANDWIDTH], at[RL_KEY_LINK_UPLOAD]);
    at[RL_KEY_PEER_BANDWIDTH] = device->machine.limit[RL_KEY_PEER_BANDWIDTH] * at[RL_KEY_COLLECTIVE_PCIE_SHARE];
    at[RL_KEY_PEER_NEIGHBOURS] = at[RL_KEY_COLLECTIVE_SWITCH_SHARE] = 0;
    if (device->machine.integrated && device->stated[RL_KEY_PEER_GPUS].value == 0)
        at[RL_KEY_PEER_GPUS] = 1;
}

/* Finds the rate of small copies in a probe's curve, and the size up to which the curve stays nearer to it. */
static void read_copy_curve(const RlCurve *curve, double overhead, double large, double *small, double *knee)
{
    enum {
        SMALL_COPY = 2 << 20
    };
    for (guint i = 0; i < curve->points->len; i++) {
        RlPoint point = g_array_index(curve->points, RlPoint, i);
        if (point.x <= 0 || point.y <= 0 || point.x / point.y <= 2 * overhead)
            continue;
        double rate = point.x / (point.x / point.y - overhead);
        if (point.x <= SMALL_COPY)
            *small = rate;
        else if (fabs(rate - *small) >= fabs(rate - large))
            break;
        *knee = point.x;
    }
}

/* A pageable copy is staged and then sent. Figures are for both together; the engine wants the staging alone. */
static void assume_staging(RlDevice *device, int direction)
{
    double *at = device->machine.at;
    double *large = &at[RL_KEY_HOST_UPLOAD + direction], *small = &at[RL_KEY_HOST_SMALL_UPLOAD + direction];
    if (device->stated[RL_KEY_HOST_UPLOAD + direction].value == 0) {
        if (rl_device_is_coherent(device))
            *large = *small = at[RL_KEY_LINK_UPLOAD + direction] / at[RL_KEY_COHERENT_PAGEABLE_COST];
        return;
    }
    const RlCurve *curve = rl_device_curve(device, direction ? "download.pageable" : "upload.pageable");
    if (device->stated[RL_KEY_HOST_SMALL_UPLOAD + direction].value == 0)
        *small = *large;
    if (curve)
        read_copy_curve(curve, at[RL_KEY_HOST_COPY], *large, small, &at[RL_KEY_HOST_UPLOAD_KNEE + direction]);
    double link = at[RL_KEY_LINK_UPLOAD + direction];
    if (link == 0 || device->machine.integrated)
        return;
    *large = 1 / fmax(1 / *large - 1 / link, 0.01 / link);
    *small = 1 / fmax(1 / *small - 1 / link, 0.01 / link);
}

/* The system clears each fresh page, so the cores together cannot outrun DRAM. */
static void assume_page_faults(RlDevice *device)
{
    double *at = device->machine.at;
    if (device->stated[RL_KEY_PAGES_TOUCH].origin == RL_ORIGIN_UNKNOWN)
        at[RL_KEY_PAGES_TOUCH] = fmin(at[RL_KEY_UNITS] * at[RL_KEY_PAGES_CORE_TOUCH], at[RL_KEY_DRAM_WRITE]);
}

/* Headroom of 0 means no limit, and any above 1 is as good. */
static void assume_headroom(RlDevice *device, RlKey headroom, RlKey energy, RlKey peak)
{
    double *at = device->machine.at;
    double available = rl_power_available(&device->machine, at[RL_KEY_WATTS]);
    double knee = rl_power_knee(&device->machine);
    double needed = at[peak] * at[energy] / (knee * knee);
    if (at[headroom] == 0 && needed > available && available > 0) {
        at[headroom] = available / needed;
        at[RL_KEY_HEADROOM_KNEE] = knee;
    }
}

/* A share that a probe fitted to a library without kernels for this processor says nothing of the processor. */
static void ignore_untuned_shares(RlDevice *device, RlKey first, RlKey last, const double *tuned)
{
    double *at = device->machine.at;
    for (RlKey key = first; key <= last; key++)
        if (device->figures[key].origin == RL_ORIGIN_ESTIMATED &&
            at[key] < at[RL_KEY_CALIBRATION_LEAST_SHARE] * tuned[key]) {
            device->figures[key] = (RlFigure){0};
            at[key] = tuned[key];
        }
}

void rl_derive_machine(RlDevice *device, const double *assumed)
{
    RlMachine *machine = &device->machine;
    *machine = (RlMachine){.is_cpu = device->is_cpu};
    machine->integrated = device->link ? g_str_equal(device->link, "integrated") : device->is_cpu;
    machine->probed = device->figures[RL_KEY_FP32].origin == RL_ORIGIN_MEASURED &&
                      device->figures[RL_KEY_DRAM_COPY].origin == RL_ORIGIN_MEASURED;
    for (RlKey key = 0; key < RL_KEY_COUNT; key++) {
        bool known = device->figures[key].origin != RL_ORIGIN_UNKNOWN;
        bool lacked = device->stated[key].origin != RL_ORIGIN_UNKNOWN && device->stated[key].value == 0;
        machine->at[key] = known || lacked ? device->figures[key].value : assumed[key];
        machine->limit[key] = device->figures[key].theory;
    }
    assume_shape(device);
    ignore_untuned_shares(device, RL_KEY_MATMUL_FP64_SHARE, RL_KEY_MATMUL_INT8_SHARE, assumed);
    ignore_untuned_shares(device, RL_KEY_FFT_FP64_SHARE, RL_KEY_FFT_FP32_SHARE, assumed);
    assume_fast_core(device);
    assume_tensor_clock(device);
    assume_half_sums(device);
    assume_dram(device);
    assume_caches(device);
    assume_instructions(device);
    assume_random_reads(device);
    assume_link(device);
    assume_page_faults(device);
    assume_peers(device);
    assume_staging(device, 0);
    assume_staging(device, 1);
    assume_headroom(device, RL_KEY_HEADROOM_VECTOR, RL_KEY_ENERGY_VECTOR, RL_KEY_FP32);
    assume_headroom(device, RL_KEY_HEADROOM_TENSOR, RL_KEY_ENERGY_TENSOR, RL_KEY_TENSOR_FP16);
    rl_derive_energy(device, assumed);
    for (RlKey key = 0; key < RL_KEY_COUNT; key++)
        machine->limit[key] = fmax(machine->limit[key], machine->at[key]);
}
