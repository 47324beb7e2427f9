/* One run of a step, whatever its kind. */
#include "models/launch.h"
#include "models/memory.h"

double rl_step_footprint(const RlStep *step, const RlMachine *machine, double *written)
{
    *written = 0;
    if (step->type == RL_STEP_FFT)
        return rl_fft_footprint(step, written);
    if (step->type == RL_STEP_MATMUL)
        return rl_matmul_footprint(step, written);
    if (step->type == RL_STEP_KERNEL)
        return rl_kernel_footprint(step, machine, written);
    /* The host's side of a copy competes for a CPU's caches. */
    return machine->is_cpu && step->type < RL_STEP_ALLOC ? step->transfer.bytes : 0;
}

void rl_cost_multiply(RlCost *cost, double runs)
{
    RlStepPrediction *step = &cost->step;
    double *totals[] = {&step->seconds, &step->busy,    &step->floor, &step->flops,
                        &step->bytes,   &step->kernels, &cost->issue, &cost->exclusive};
    for (size_t i = 0; i < G_N_ELEMENTS(totals); i++)
        *totals[i] *= runs;
    for (RlBound bound = 0; bound < RL_BOUND_COUNT; bound++)
        step->by_bound[bound] *= runs;
    for (RlLevel level = 0; level < RL_LEVEL_COUNT; level++)
        step->traffic[level] *= runs;
}

static void add_seconds(RlCost *cost, double seconds, RlBound bound)
{
    cost->step.seconds += seconds;
    cost->step.by_bound[bound] += seconds;
    cost->exclusive += seconds;
}

/* What device memory cannot hold comes over the link in each run, and its results go back. */
static void add_spill(const RlMachine *machine, RlCost *cost)
{
    const double *at = machine->at;
    if (at[RL_KEY_MEMORY] == 0 || cost->footprint <= at[RL_KEY_MEMORY])
        return;
    cost->step.flags |= RL_FLAG_TOO_LARGE;
    if (machine->integrated)
        return;
    double excess = 1 - at[RL_KEY_MEMORY] / cost->footprint;
    double read = fmax(cost->step.bytes - cost->written, 0);
    add_seconds(cost, excess * (read / at[RL_KEY_LINK_UPLOAD] + cost->written / at[RL_KEY_LINK_DOWNLOAD]),
                RL_BOUND_TRANSFER);
}

static bool check_figures(const RlStep *step, const RlMachine *machine, double footprint, GError **error)
{
    const double *at = machine->at;
    bool copies = step->type == RL_STEP_UPLOAD || step->type == RL_STEP_DOWNLOAD;
    bool moves_bytes = step->type == RL_STEP_KERNEL ? step->kernel.read + step->kernel.written > 0 : footprint > 0;
    if ((moves_bytes || (copies && machine->integrated)) && at[RL_KEY_DRAM_READ] == 0)
        return rl_fail(error, RL_ERROR_UNSUPPORTED,
                       "has no memory bandwidth; add one to its file or its name, as in ,memory.bandwidth=200GB/s");
    bool needs_link = copies || (at[RL_KEY_MEMORY] > 0 && footprint > at[RL_KEY_MEMORY]);
    if (needs_link && !machine->integrated && at[RL_KEY_LINK_UPLOAD] * at[RL_KEY_LINK_DOWNLOAD] == 0)
        return rl_fail(error, RL_ERROR_UNSUPPORTED, "has no link to the host; add one, as in ,link=pcie3x16");
    return true;
}

bool rl_cost_step(const RlStep *step, const RlPlace *place, RlCost *cost, GError **error)
{
    const RlMachine *machine = place->machine;
    const double *at = machine->at;
    *cost = (RlCost){.step = {.coverage = 1, .clock = at[RL_KEY_CLOCK], .pipe = RL_PIPE_FP32}};
    cost->footprint = rl_step_footprint(step, machine, &cost->written);
    if (!check_figures(step, machine, cost->footprint, error))
        return false;
    if (step->type > RL_STEP_KERNEL) {
        rl_cost_transfer(step, place, cost);
        return true;
    }
    if (!(step->type == RL_STEP_FFT      ? rl_cost_fft
          : step->type == RL_STEP_MATMUL ? rl_cost_matmul
                                         : rl_cost_kernel)(step, place, cost, error))
        return false;

    RlStepPrediction *result = &cost->step;
    double memory_floor = rl_memory_floor(machine, result->bytes, cost->footprint, &result->level);
    RlBound floor_bound = memory_floor <= result->floor    ? RL_BOUND_COMPUTE
                          : result->level == RL_LEVEL_DRAM ? RL_BOUND_DRAM
                                                           : RL_BOUND_CACHE;
    result->floor = fmax(result->floor, memory_floor);
    /* A profiler's duration holds a kernel's own start, a third of the gap, but not the wait before it. */
    double waiting = result->kernels * at[RL_KEY_LAUNCH_GAP] * 2 / 3;
    add_seconds(cost, fmax(result->floor - (result->seconds - waiting), 0), floor_bound);
    add_spill(machine, cost);
    result->busy = result->seconds - waiting;
    result->flags |= result->units_used < at[RL_KEY_UNITS] ? RL_FLAG_FEW_UNITS : 0;
    cost->issue += result->kernels * at[RL_KEY_DRIVER_LAUNCH];
    return true;
}
