#include "trace/counts.h"

#include <math.h>

void rl_counts_set(RlCounts *counts, int total, double value)
{
    counts->totals[total] = value;
    counts->known[total] = true;
}

bool rl_counts_have_flops(const RlCounts *counts)
{
    for (RlPipe pipe = 0; pipe < RL_PIPE_COUNT; pipe++)
        if (counts->known[pipe])
            return true;
    return false;
}

bool rl_counts_have_bytes(const RlCounts *counts)
{
    return counts->known[RL_TOTAL_DRAM_READ] || counts->known[RL_TOTAL_DRAM_WRITTEN];
}

bool rl_counts_are_complete(const RlCounts *counts)
{
    return rl_counts_have_flops(counts) && counts->known[RL_TOTAL_DRAM_READ] && counts->known[RL_TOTAL_DRAM_WRITTEN] &&
           !counts->misses_work;
}

double rl_counts_flops(const RlCounts *counts, RlPipe first)
{
    double flops = 0;
    for (RlPipe pipe = first; pipe < RL_PIPE_COUNT; pipe++)
        flops += counts->totals[pipe];
    return flops;
}

RlCounts rl_counts_scale(const RlCounts *counts, double factor)
{
    RlCounts scaled = *counts;
    for (int total = 0; total < RL_TOTAL_COUNT; total++)
        scaled.totals[total] = round(counts->totals[total] * factor);
    scaled.special = round(counts->special * factor);
    scaled.footprint = round(counts->footprint * factor);
    scaled.seconds *= factor;
    return scaled;
}
