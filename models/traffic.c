#include "models/traffic.h"

#include "models/memory.h"

/* A cache's time for a stored byte over that for a loaded one. A CPU writes lines back partly beside its loads. */
static const double store_cost = 2.59;
static const double cpu_store_cost = 0.6;
static const double least_speedup = 1.25;

RlTraffic rl_traffic_route(const RlLaunch *launch, const RlPlace *place, double footprint)
{
    const RlMachine *machine = place->machine;
    const double *at = machine->at;
    double cycle = fmax(place->working_set, footprint) + launch->scratch;
    bool reads_fresh_data = launch->follows || (place->produced > 0 && place->produced == launch->read);
    double fresh = launch->follows ? footprint + launch->scratch : launch->read + launch->written;
    double reads = 1, writes = 1; /* the shares that reach the level */
    RlTraffic traffic = {.read[RL_LEVEL_SHARED] = launch->shared};
    for (RlLevel level = RL_LEVEL_L1; level <= RL_LEVEL_DRAM; level++) {
        if (level != RL_LEVEL_L3 || at[RL_KEY_L3_SIZE] > 0) {
            traffic.read[level] = reads * launch->read + (level > RL_LEVEL_L1 ? writes * launch->allocated : 0);
            traffic.written[level] = writes * launch->written;
        }
        double reaching = reads;
        writes = level == RL_LEVEL_DRAM ? 0 : rl_memory_miss_share(machine, level, cycle);
        reads = reads_fresh_data ? fmin(writes, rl_memory_miss_share(machine, level, fresh)) : writes;
        traffic.latency += (reaching - reads) * fmin(at[rl_level_latency_key(level)], at[RL_KEY_DRAM_LATENCY]);
        if (level == RL_LEVEL_DRAM)
            traffic.read[level] += reaching * launch->overfetched;
    }
    traffic.read[RL_LEVEL_L1] = fmax(traffic.read[RL_LEVEL_L1], launch->l1 - launch->written);
    traffic.read[RL_LEVEL_L2] = fmax(traffic.read[RL_LEVEL_L2], launch->l2 - launch->written);
    return traffic;
}

static double over(double bytes, double rate)
{
    return rate > 0 ? bytes / rate : 0;
}

RlLimit rl_traffic_on_chip(const RlTraffic *traffic, const RlMachine *machine)
{
    const double *at = machine->at;
    RlLimit limit = {over(traffic->read[RL_LEVEL_SHARED], at[RL_KEY_SHARED_READ]), RL_BOUND_SHARED};
    rl_limit_consider(&limit, over(traffic->read[RL_LEVEL_L1] + traffic->written[RL_LEVEL_L1], at[RL_KEY_L1_READ]),
                      RL_BOUND_CACHE);
    return limit;
}

/* A cache is built to outrun its DRAM by `least_speedup`, so a what-if that widens the DRAM is not held back by it. */
static double cache_seconds(const RlTraffic *traffic, const RlMachine *machine, RlLevel level)
{
    double read = traffic->read[level], written = traffic->written[level], dram = machine->at[RL_KEY_DRAM_READ];
    double seconds =
        over(read + written * (machine->is_cpu ? cpu_store_cost : store_cost), machine->at[rl_level_key(level)]);
    return dram > 0 ? fmin(seconds, (read + written) / (least_speedup * dram)) : seconds;
}

RlLimit rl_traffic_off_chip(const RlTraffic *traffic, const RlMachine *machine, double units, double *path_seconds)
{
    const double *at = machine->at;
    double read = traffic->read[RL_LEVEL_DRAM], written = traffic->written[RL_LEVEL_DRAM];
    RlLimit limit = {rl_memory_dram_seconds(machine, read, written), RL_BOUND_DRAM};
    /* A CPU's figures for copies and writes are for streaming stores; ordinary ones wait for their lines like loads. */
    if (machine->is_cpu)
        limit.seconds = fmax(limit.seconds, over(read + written, at[RL_KEY_DRAM_READ]));
    double caches = fmax(cache_seconds(traffic, machine, RL_LEVEL_L2), cache_seconds(traffic, machine, RL_LEVEL_L3));
    rl_limit_consider(&limit, caches, RL_BOUND_CACHE);
    if (machine->is_cpu)
        *path_seconds = fmax(caches * at[RL_KEY_UNITS] / units, over(read + written, units * at[RL_KEY_DRAM_CORE]));
    else
        *path_seconds = over(traffic->read[RL_LEVEL_L2] + traffic->written[RL_LEVEL_L2],
                             units * at[RL_KEY_UNIT_PORT] * at[RL_KEY_CLOCK]);
    return limit;
}
