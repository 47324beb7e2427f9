#include "models/launch.h"

#include "models/memory.h"

/* A GPU's L2 takes stores at under half the rate of loads. */
static const double store_cost = 3.14;
/* A barrier, with the exchange that it guards, takes as long as this many dependent loads from shared memory. */
static const double barrier_loads = 5;
/* Beyond an empty kernel's time, a real one waits for its first instructions and its last stores: trips to DRAM. */
static const double start_trips = 1.4;
/* A unit's warps interleave almost perfectly. */
static const double issue_knee = 12;

double rl_launch_resident(const RlMachine *machine, double threads, double registers, double shared)
{
    enum {
        REGISTER_GRANULE = 8
    };
    const double *at = machine->at;
    if (machine->is_cpu)
        return 1;
    double warp = fmax(at[RL_KEY_WARP], 1), slots = ceil(threads / warp) * warp;
    double resident = fmin(at[RL_KEY_UNIT_BLOCKS], floor(at[RL_KEY_UNIT_THREADS] / slots));
    if (registers > 0)
        resident = fmin(resident,
                        floor(at[RL_KEY_REGISTERS] / (slots * ceil(registers / REGISTER_GRANULE) * REGISTER_GRANULE)));
    if (shared > 0)
        resident = fmin(resident, floor(at[RL_KEY_SHARED_SIZE] / shared));
    return resident;
}

/* The longest of several limits, and which it is. */
typedef struct {
    double seconds;
    RlBound bound;
} Limit;

static void consider(Limit *limit, double seconds, RlBound bound)
{
    if (seconds > limit->seconds)
        *limit = (Limit){seconds, bound};
}

static double over(double bytes, double rate)
{
    return rate > 0 ? bytes / rate : 0;
}

/* A cache is built to keep up with its DRAM, so a what-if that widens the DRAM is not held back by it. */
static double cache_seconds(const RlMachine *machine, RlLevel level, double bytes, double extra_for_stores)
{
    double seconds = over(bytes + extra_for_stores, machine->at[rl_level_key(level)]);
    return machine->at[RL_KEY_DRAM_READ] > 0 ? fmin(seconds, bytes / machine->at[RL_KEY_DRAM_READ]) : seconds;
}

/* Fills in the bytes that move through each level, and returns the mean latency of a load. */
static double route(const RlLaunch *launch, const RlPlace *place, const RlCost *cost, double *traffic,
                    double *dram_written)
{
    const RlMachine *machine = place->machine;
    const double *at = machine->at;
    double own = cost->footprint + launch->scratch, cycle = fmax(place->working_set, cost->footprint) + launch->scratch;
    bool reads_fresh_data = launch->follows || (place->produced > 0 && place->produced == launch->read);
    double fresh = launch->follows ? own : launch->read + launch->written;
    double read = launch->read, written = launch->written, latency = 0, above = 1;
    traffic[RL_LEVEL_SHARED] = launch->shared;
    for (RlLevel level = RL_LEVEL_L1; level <= RL_LEVEL_DRAM; level++) {
        bool exists = level != RL_LEVEL_L3 || at[RL_KEY_L3_SIZE] > 0;
        traffic[level] = exists ? read + written : 0;
        *dram_written = written;
        double missing = level == RL_LEVEL_DRAM ? 0 : rl_memory_miss_share(machine, level, cycle);
        double reads_missing = reads_fresh_data ? fmin(missing, rl_memory_miss_share(machine, level, fresh)) : missing;
        latency += (above - reads_missing) * fmin(at[rl_level_latency_key(level)], at[RL_KEY_DRAM_LATENCY]);
        above = reads_missing;
        read = launch->read * reads_missing;
        written = launch->written * missing;
    }
    traffic[RL_LEVEL_L1] = fmax(traffic[RL_LEVEL_L1], launch->l1);
    traffic[RL_LEVEL_L2] = fmax(traffic[RL_LEVEL_L2], launch->l2);
    return latency;
}

/* The busiest unit runs its blocks in waves; each wave takes its blocks' work or one block's chain. */
static double run_waves(const RlLaunch *launch, double blocks_a_unit, double seconds_a_block)
{
    double full = floor(blocks_a_unit / launch->resident), rest = blocks_a_unit - full * launch->resident;
    double seconds = full > 0 ? full * rl_soft_max(launch->resident * seconds_a_block, launch->chain, issue_knee) : 0;
    return seconds + (rest > 0 ? rl_soft_max(rest * seconds_a_block, launch->chain, issue_knee) : 0);
}

void rl_launch_add(const RlLaunch *launch, const RlPlace *place, RlCost *cost)
{
    const RlMachine *machine = place->machine;
    const double *at = machine->at;
    double units = at[RL_KEY_UNITS], blocks_a_unit = ceil(launch->blocks / units), used = fmin(launch->blocks, units);
    double traffic[RL_LEVEL_COUNT], dram_written;
    double latency = route(launch, place, cost, traffic, &dram_written);

    Limit on_chip = {launch->compute, RL_BOUND_COMPUTE};
    consider(&on_chip, over(traffic[RL_LEVEL_SHARED], at[RL_KEY_SHARED_READ]), RL_BOUND_SHARED);
    consider(&on_chip, over(traffic[RL_LEVEL_L1], at[RL_KEY_L1_READ]), RL_BOUND_CACHE);
    double chip_seconds = run_waves(launch, blocks_a_unit, on_chip.seconds * units / launch->blocks);

    Limit memory = {rl_memory_dram_seconds(machine, traffic[RL_LEVEL_DRAM] - dram_written, dram_written),
                    RL_BOUND_DRAM};
    double stores = machine->is_cpu ? 0 : (store_cost - 1) * launch->written;
    consider(&memory, cache_seconds(machine, RL_LEVEL_L2, traffic[RL_LEVEL_L2], stores), RL_BOUND_CACHE);
    consider(&memory, cache_seconds(machine, RL_LEVEL_L3, traffic[RL_LEVEL_L3], 0), RL_BOUND_CACHE);
    double ports = over(traffic[RL_LEVEL_L2], used * at[RL_KEY_UNIT_PORT] * at[RL_KEY_CLOCK]);
    double waves = fmax(1, launch->blocks / (units * launch->resident));
    double waiting = launch->trips > 0
                         ? waves * launch->trips * latency + (waves - 1) * at[RL_KEY_BLOCK_CYCLES] / at[RL_KEY_CLOCK]
                         : 0;
    waiting += waves * launch->barriers * barrier_loads * at[RL_KEY_SHARED_LATENCY];
    double memory_seconds = rl_soft_max(fmax(memory.seconds, ports), waiting, rl_memory_knee);

    double running = rl_soft_max(chip_seconds, memory_seconds, launch->overlap) + launch->serial;
    double dispatching = launch->blocks * at[RL_KEY_LAUNCH_BLOCK];
    double starting = machine->is_cpu ? 0 : start_trips * at[RL_KEY_DRAM_LATENCY];
    double seconds = fmax(running, dispatching) + starting;

    /* The busiest resource accounts for its own time; the rest is waiting. */
    Limit busiest = on_chip;
    if (launch->useful > 0 && launch->useful < memory.seconds)
        busiest.seconds = 0; /* padding and staging are no reason to call it bound by arithmetic */

    consider(&busiest, memory.seconds, memory.bound);
    RlStepPrediction *step = &cost->step;
    step->by_bound[busiest.bound] += busiest.seconds;
    step->by_bound[RL_BOUND_LATENCY] += fmax(running - busiest.seconds, 0);
    step->by_bound[RL_BOUND_LAUNCH] += seconds - running + at[RL_KEY_LAUNCH_GAP];
    step->seconds += seconds + at[RL_KEY_LAUNCH_GAP];
    step->kernels++;
    step->units_used = fmax(step->units_used, used);
    for (RlLevel level = 0; level < RL_LEVEL_COUNT; level++)
        step->traffic[level] += traffic[level];
    cost->exclusive +=
        fmax(fmax(on_chip.seconds, memory.seconds), seconds * fmin(1, launch->blocks / (units * launch->resident)));
}
