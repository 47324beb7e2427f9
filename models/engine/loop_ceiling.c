#include "models/engine/loop_ceiling.h"

#include "device/ceiling.h"
#include "models/engine/instructions.h"

#include <math.h>

double rl_width_bits(RlWidth width)
{
    return width == RL_WIDTH_SCALAR ? RL_VECTOR_SCALAR : RL_VECTOR_SSE2 << (width - RL_WIDTH_128);
}

double rl_cpu_vector_bits(const RlMachine *machine)
{
    return fmax(machine->at[RL_KEY_WARP], 1) * rl_precision_size(RL_PRECISION_FP32) * CHAR_BIT;
}

static double count_cores(const RlMachine *machine)
{
    return fmax(machine->at[RL_KEY_UNITS], 1);
}

double rl_loop_cores(RlLoopOnCpu loop)
{
    const double threads = fmax(rl_step_loop(loop.step)->threads, 1), cores = count_cores(loop.target);
    return threads > 1 && threads >= count_cores(loop.source) ? cores : fmin(threads, cores);
}

static bool has(unsigned handicaps, RlHandicap handicap)
{
    return handicaps >> handicap & 1;
}

static double over(double work, double rate)
{
    return rate > 0 ? work / rate : 0;
}

/* A CPU without a pipe for half precision computes in single. */
static double flop_seconds(const RlMachine *machine, RlPipe pipe, RlCeiling ceiling)
{
    return over(1, rl_cpu_ceiling(machine, machine->at[rl_pipe_key(pipe)] > 0 ? pipe : RL_PIPE_FP32, ceiling));
}

/* The profile does not say which of the flops are fused or are divisions, so all widths take their share. */
static double compute_seconds(RlLoopOnCpu on, unsigned handicaps, double cores)
{
    const RlLoop *loop = rl_step_loop(on.step);
    const double all = rl_loop_flops(loop), core_share = cores / count_cores(on.target);
    const double unfused = has(handicaps, RL_HANDICAP_NO_FMA) ? fdim(1, over(loop->fused, all)) : 0;
    const double divides = has(handicaps, RL_HANDICAP_DIVIDES) ? over(loop->divides, all) : 0;
    double arithmetic = 0, dividing = 0;
    for (RlPipe pipe = 0; pipe < (RlPipe)RL_LOOP_PIPES; pipe++)
        for (RlWidth width = 0; width < RL_WIDTH_COUNT; width++) {
            const bool is_narrow =
                has(handicaps, RL_HANDICAP_WIDTH) && rl_width_bits(width) < rl_cpu_vector_bits(on.source);
            const double flops = loop->flops[pipe][width], bits = is_narrow ? rl_width_bits(width) : 0;
            const double fused = flop_seconds(on.target, pipe, (RlCeiling){bits, cores, false});
            const double slowing = over(fused, flop_seconds(on.target, pipe, (RlCeiling){0, cores, false}));
            arithmetic += flops * ((1 - unfused) * fused +
                                   unfused * flop_seconds(on.target, pipe, (RlCeiling){bits, cores, true}));
            dividing += rl_with_special(on.target, rl_pipe_precision(pipe), 0, flops * divides) * slowing / core_share;
        }
    const double *by_pipe = on.step->kernel.by_pipe, tiles = on.target->at[rl_pipe_key(RL_PIPE_TENSOR_BF16)];
    const double tile_flop =
        tiles > 0 ? 1 / (tiles * core_share) : flop_seconds(on.target, RL_PIPE_BF16, (RlCeiling){.cores = cores});
    return fmax(arithmetic, dividing) + (by_pipe ? by_pipe[RL_PIPE_TENSOR_BF16] * tile_flop : 0);
}

/* At the best of DRAM's figures, as the charts draw it. Where reads and writes take separate ways, an update in place
 * is faster still, and so is whatever writes nearly as much as it reads. */
static double dram_seconds(const double *at, double read, double written)
{
    double best = 0;
    for (RlKey key = RL_KEY_DRAM_READ; key <= RL_KEY_DRAM_TRIAD; key++)
        best = fmax(best, at[key]);
    const double plain = over(read + written, best), overlapped = over(2 * fmax(read, written), at[RL_KEY_DRAM_UPDATE]);
    return overlapped > 0 ? fmin(plain, overlapped) : plain;
}

static double level_seconds(RlLoopOnCpu on, unsigned handicaps, double cores, RlLevel level)
{
    const RlKernel *kernel = &on.step->kernel;
    const double *at = on.target->at, core_share = cores / count_cores(on.target);
    if (level == RL_LEVEL_DRAM) {
        const double reached = core_share < 1 ? over(cores * at[RL_KEY_DRAM_CORE], at[RL_KEY_DRAM_READ]) : 1;
        return dram_seconds(at, kernel->read, kernel->written) / CLAMP(reached, core_share, 1);
    }
    /* A narrow load or store takes the turn of a whole vector. */
    const double vector_bytes = fmin(rl_cpu_vector_bits(on.source), rl_cpu_vector_bits(on.target)) / CHAR_BIT;
    const double turns = has(handicaps, RL_HANDICAP_WIDTH) ? kernel->loop->accesses * vector_bytes : 0;
    const double bytes = level == RL_LEVEL_L1   ? fmax(kernel->l1, turns)
                         : level == RL_LEVEL_L2 ? kernel->l2
                                                : kernel->l3;
    return over(bytes, at[rl_level_key(level)] * core_share);
}

RlLoopCeiling rl_loop_ceiling(RlLoopOnCpu loop, unsigned handicaps)
{
    if (loop.step->kernel.uncounted)
        return (RlLoopCeiling){0, RL_LEVEL_COUNT};
    const double cores = has(handicaps, RL_HANDICAP_THREADS) ? rl_loop_cores(loop) : count_cores(loop.target);
    RlLoopCeiling ceiling = {compute_seconds(loop, handicaps, cores), RL_LEVEL_COUNT};
    for (RlLevel level = RL_LEVEL_L1; level <= RL_LEVEL_DRAM; level++) {
        const double seconds = level_seconds(loop, handicaps, cores, level);
        if (seconds > ceiling.seconds)
            ceiling = (RlLoopCeiling){seconds, level};
    }
    if (has(handicaps, RL_HANDICAP_IMBALANCE))
        ceiling.seconds *= 1 + rl_step_loop(loop.step)->imbalance;
    return ceiling;
}

bool rl_loop_is_numerical(const RlStep *step, const RlMachine *source)
{
    const RlLoopOnCpu at_home = {step, source, source};
    double streaming = 0;
    for (RlLevel level = RL_LEVEL_L2; level <= RL_LEVEL_DRAM; level++)
        streaming = fmax(streaming, level_seconds(at_home, 0, rl_loop_cores(at_home), level));
    return !step->kernel.uncounted &&
           (step->kernel.flops > RL_LOOP_LEAST_FLOPS_EACH * rl_step_loop(step)->instructions ||
            streaming * step->count > source->at[RL_KEY_LOOP_STREAMING_SHARE] * step->profiled);
}

/* The time under the ceiling follows that. The rest is the cores' waiting and other instructions, and follows them. */
double rl_loop_seconds(RlLoopOnCpu loop)
{
    const RlLoopOnCpu at_home = {loop.step, loop.source, loop.source};
    const bool is_numerical = rl_loop_is_numerical(loop.step, loop.source);
    const double before = is_numerical ? rl_loop_ceiling(at_home, RL_ALL_HANDICAPS).seconds : 0;
    const double after = rl_loop_ceiling(loop, RL_ALL_HANDICAPS).seconds;
    const double clocks = over(loop.source->at[RL_KEY_CLOCK], loop.target->at[RL_KEY_CLOCK]);
    const double measured = loop.step->profiled, explained = fmin(before * loop.step->count, measured);
    const double rest_ratio = (clocks > 0 ? clocks : 1) * rl_loop_cores(at_home) / rl_loop_cores(loop);
    return explained * over(after, before) + (measured - explained) * rest_ratio;
}
