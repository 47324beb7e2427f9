/* Copies between host and device, and allocation. */
#include "models/launch.h"
#include "models/memory.h"

/* The share of its lines that the C library's copy fetches before it overwrites them. */
static const double thread_copy_allocation = 0.64;

/* The driver stages a pageable copy through pinned buffers, at another rate once it outgrows the host's caches. */
static double staging_seconds(const double *at, double bytes, bool is_upload)
{
    double large = at[is_upload ? RL_KEY_HOST_UPLOAD : RL_KEY_HOST_DOWNLOAD];
    double small = at[is_upload ? RL_KEY_HOST_SMALL_UPLOAD : RL_KEY_HOST_SMALL_DOWNLOAD];
    double knee = at[is_upload ? RL_KEY_HOST_UPLOAD_KNEE : RL_KEY_HOST_DOWNLOAD_KNEE];
    if (large == 0 || small == 0)
        return 0;
    double beyond = knee > 0 ? CLAMP(bytes / knee - 1, 0, 1) : 1;
    return bytes * ((1 - beyond) / small + beyond / large);
}

/* On a CPU one thread copies, through the caches. */
static double thread_copy_seconds(double bytes, const RlPlace *place)
{
    RlCost copy = {.footprint = 2 * bytes};
    rl_launch_add(
        &(RlLaunch){
            .read = bytes, .written = bytes, .allocated = bytes * thread_copy_allocation, .blocks = 1, .resident = 1},
        place, &copy);
    return copy.step.seconds;
}

static void cost_copy(const RlStep *step, const RlPlace *place, RlCost *cost)
{
    const RlMachine *machine = place->machine;
    const double *at = machine->at;
    bool is_upload = step->type == RL_STEP_UPLOAD;
    double bytes = step->transfer.bytes;
    RlKey key = machine->integrated ? RL_KEY_DRAM_COPY : is_upload ? RL_KEY_LINK_UPLOAD : RL_KEY_LINK_DOWNLOAD;
    double moved = machine->integrated ? 2 * bytes : bytes, moving = moved / at[key];
    if (machine->is_cpu)
        moving = thread_copy_seconds(bytes, place);
    else if (!step->transfer.pinned)
        moving = staging_seconds(at, bytes, is_upload) + (machine->integrated ? 0 : moving);
    RlStepPrediction *result = &cost->step;
    result->floor =
        machine->is_cpu ? rl_memory_floor(machine, moved, moved, &result->level) : moved / machine->limit[key];
    moving = fmax(moving, machine->is_cpu ? result->floor : moved / at[key]);
    /* What a copy's round trip takes beyond an empty kernel's is the copy engine's own start. */
    double start = fmax(at[RL_KEY_LAUNCH_GAP] + at[RL_KEY_HOST_COPY] - at[RL_KEY_HOST_WAIT], 0);
    if (!step->transfer.pinned)
        start += at[RL_KEY_DRIVER_WAIT]; /* the host has to take its turn with the staging buffer */
    result->bytes = bytes;
    result->by_bound[RL_BOUND_TRANSFER] = result->seconds = result->busy = start + moving;
    result->traffic[RL_LEVEL_DRAM] = moved;
    cost->exclusive = moving;
    cost->issue = at[RL_KEY_HOST_LAUNCH] + at[RL_KEY_DRIVER_LAUNCH];
    cost->blocks_host = !step->transfer.pinned;
    cost->uncertainty = step->transfer.pinned ? 0.8 : 1.6;
}

static void cost_allocation(const RlStep *step, const double *at, RlCost *cost)
{
    bool is_alloc = step->type == RL_STEP_ALLOC;
    double rate = at[is_alloc ? RL_KEY_HOST_ALLOC_RATE : RL_KEY_HOST_FREE_RATE];
    cost->issue = at[is_alloc ? RL_KEY_HOST_ALLOC : RL_KEY_HOST_FREE] + at[RL_KEY_DRIVER_ALLOC] +
                  (rate > 0 ? step->transfer.bytes / rate : 0);
    cost->blocks_host = true;
    cost->uncertainty = 2;
    if (at[RL_KEY_MEMORY] > 0 && step->transfer.bytes > at[RL_KEY_MEMORY] && is_alloc)
        cost->step.flags |= RL_FLAG_TOO_LARGE;
}

void rl_cost_transfer(const RlStep *step, const RlPlace *place, RlCost *cost)
{
    cost->step.level = RL_LEVEL_DRAM;
    if (step->type == RL_STEP_UPLOAD || step->type == RL_STEP_DOWNLOAD)
        cost_copy(step, place, cost);
    else
        cost_allocation(step, place->machine->at, cost);
}
