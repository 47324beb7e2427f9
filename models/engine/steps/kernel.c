/* Any kernel, by its totals. The kinds that are files of formulas for one have these operations too. */
#include "models/engine/steps/kernel.h"

#include "models/engine/instructions.h"

/* How an ordinary kernel is written, where its step does not say. */
enum {
    DEFAULT_BLOCK = 256,
    DEFAULT_CHAINS = 4,
    TUNED_BYTES = 64, /* that a thread of a tuned kernel has in flight from each array */
    VECTOR_BYTES = 16,
};

#define KEY(name, member, type, unit)                                             \
    {                                                                             \
        name, RL_VALUE_##type, offsetof(RlKernel, member), .dimension = RL_##unit \
    }

/* The first RL_LAUNCH_KEYS shape the launch of a kind that is a file, too. */
static const RlStepKey keys[] = {
    KEY("threads", threads, COUNT, NUMBER),
    KEY("block", block, COUNT, NUMBER),
    KEY("per-thread", per_thread, COUNT, NUMBER),
    KEY("flops", flops, FLOPS, FLOPS),
    KEY("read", read, TRAFFIC, BYTES),
    KEY("written", written, TRAFFIC, BYTES),
    KEY("footprint", footprint, AMOUNT, BYTES),
    KEY("l1", l1, AMOUNT, BYTES),
    KEY("l2", l2, AMOUNT, BYTES),
    KEY("l3", l3, AMOUNT, BYTES),
    KEY("special", special, AMOUNT, NUMBER),
    KEY("atomics", atomics, AMOUNT, NUMBER),
    KEY("counters", counters, COUNT, NUMBER),
    KEY("reloaded", reloaded, AMOUNT, BYTES),
    KEY("scattered", scattered, AMOUNT, NUMBER),
    KEY("shared-traffic", shared_traffic, AMOUNT, BYTES),
    KEY("conflicts", conflicts, AMOUNT, NUMBER),
    KEY("elements", elements, COUNT, NUMBER),
    KEY("registers", registers, AMOUNT, NUMBER),
    KEY("shared", shared, AMOUNT, BYTES),
    KEY("chains", chains, COUNT, NUMBER),
    KEY("stride", stride, COUNT, NUMBER),
    KEY("launches", launches, COUNT, NUMBER),
    KEY("barriers", barriers, AMOUNT, NUMBER),
    KEY("extra-launches", extra_launches, AMOUNT, NUMBER),
    KEY("counted", counted, SWITCH, NUMBER),
    KEY("sampled", sampled, SWITCH, NUMBER),
    KEY("flops-error", flops_error, AMOUNT, NUMBER),
    KEY("bytes-error", bytes_error, AMOUNT, NUMBER),
    KEY("uncounted", uncounted, SWITCH, NUMBER),
    KEY("estimated", estimated, SWITCH, NUMBER),
    KEY("replayed", replayed, SWITCH, NUMBER),
    KEY("cpu", loop, LOOP, NUMBER),
    {0},
};

static bool check(RlStep *step, const char **key, GError **error)
{
    *key = "counters";
    return step->kernel.counters == 0 || step->kernel.atomics > 0 ||
           rl_fail(error, RL_ERROR_INPUT, "counters are what `atomics` add to, and this kernel states none");
}

/* Bytes moved for each byte read, where a level moves `granule` bytes at least. */
static double stride_waste(const RlStep *step, double granule)
{
    double size = rl_precision_size(step->precision);
    return step->kernel.stride > 1 ? fmax(fmin(step->kernel.stride * size, granule) / size, 1) : 1;
}

/* Accesses far apart find fewer neighbours in an open row of DRAM. */
static double row_misses(const RlStep *step, const double *at)
{
    double apart = step->kernel.stride * rl_precision_size(step->precision);
    return 1 + CLAMP((apart - RL_LINE / 2.0) / fmax(at[RL_KEY_DRAM_ROW_SPAN], 1), 0, 1) * at[RL_KEY_DRAM_ROW_COST];
}

static double coverage(const RlKernel *kernel)
{
    bool limited = kernel->per_thread > 0 && kernel->threads > 0 && kernel->elements > 0;
    return limited ? fmin(1, kernel->threads * kernel->per_thread / kernel->elements) : 1;
}

static void add_operands(const RlStep *step, RlSide side, double bytes, RlFootprint *footprint)
{
    int count = step->bindings ? step->bindings->counts[side] : 0;
    footprint->counts[side] = MAX(count, bytes > 0);
    for (int i = 0; i < footprint->counts[side]; i++)
        footprint->operands[side][i] = (RlOperand){bytes * (count ? step->bindings->operands[side][i].share : 1),
                                                   rl_step_operand_type(step, side, i, step->precision)};
}

static bool works_in_place(const RlKernel *kernel)
{
    return kernel->footprint > 0 && kernel->footprint < kernel->read + kernel->written;
}

static void list_operands(const RlStep *step, double line, RlFootprint *footprint)
{
    const RlKernel *kernel = &step->kernel;
    double read = kernel->read * stride_waste(step, line), written = kernel->written;
    if (kernel->footprint > 0) {
        written = kernel->read > 0 ? fmin(written, kernel->footprint) : kernel->footprint;
        read = kernel->read == 0 ? 0 : works_in_place(kernel) ? kernel->footprint : kernel->footprint - written;
    }
    add_operands(step, RL_INPUT, read * coverage(kernel), footprint);
    add_operands(step, RL_OUTPUT, written * coverage(kernel), footprint);
    footprint->in_place = works_in_place(kernel) && read > 0 && written > 0;
}

static void scale(RlStep *step, double factor)
{
    RlKernel *kernel = &step->kernel;
    rl_kernel_scale_bytes(kernel, factor);
    kernel->flops *= factor;
    kernel->special *= factor;
    kernel->atomics *= factor;
    kernel->scattered *= factor;
    kernel->elements = round(kernel->elements * factor);
    kernel->threads = ceil(kernel->threads * factor - 1e-9);
}

static double split(RlStep *step, int parts, int part)
{
    double elements = step->kernel.elements;
    double share = elements > 0 ? rl_split_size(&elements, parts, part) : 1.0 / parts;
    scale(step, share);
    return share;
}

/* A profile's library would run a tensor kernel's work on whatever this machine has for that precision. */
static bool find_pipe(const RlStep *step, const RlMachine *machine, RlPipe wanted, RlCost *cost, GError **error)
{
    cost->step.pipe = wanted;
    if (machine->at[rl_pipe_key(wanted)] > 0)
        return true;
    cost->step.flags |= RL_FLAG_EMULATED;
    return rl_cost_choose_pipe(cost, machine, rl_pipe_precision(wanted),
                               wanted >= RL_PIPE_TENSOR_FP64 || step->profiled > 0, error);
}

/* Vector pipes share a unit's issue slots, so their times add; the tensor pipes run beside them. */
static bool add_arithmetic(const RlStep *step, const RlMachine *machine, double flops, RlKernelWork *launch,
                           RlCost *cost, GError **error)
{
    const double *by_pipe = step->kernel.by_pipe;
    bool needs_pipe = flops > 0 || step->kernel.special > 0 || step->arguments;
    if (!by_pipe) {
        if (!rl_cost_choose_pipe(cost, machine, step->precision, rl_is_tensor_only(step->precision),
                                 needs_pipe ? error : NULL)) {
            cost->step.pipe = RL_PIPE_FP32;
            return !needs_pipe;
        }
        /* One element at a time gains nothing from pipes that pack two. */
        double rate = machine->at[rl_pipe_key(cost->step.pipe)], unpacked = machine->at[RL_KEY_FP32];
        launch->compute = flops * rl_operations_each(step->precision) /
                          (step->arguments && unpacked > 0 ? fmin(rate, unpacked) : rate);
        cost->step.floor = flops / machine->limit[rl_pipe_key(cost->step.pipe)];
        return true;
    }
    double stated = 0, seconds[2] = {0}, longest = 0;
    RlPipe busiest = RL_PIPE_FP32;
    for (RlPipe pipe = 0; pipe < RL_PIPE_COUNT; pipe++)
        stated += by_pipe[pipe];
    for (RlPipe pipe = 0; pipe < RL_PIPE_COUNT; pipe++) {
        if (by_pipe[pipe] == 0)
            continue;
        if (!find_pipe(step, machine, pipe, cost, error))
            return false;
        RlKey key = rl_pipe_key(cost->step.pipe);
        double work = by_pipe[pipe] * (flops / stated);
        seconds[cost->step.pipe >= RL_PIPE_TENSOR_FP64] += work / machine->at[key];
        cost->step.floor = fmax(cost->step.floor, work / machine->limit[key]);
        if (work / machine->at[key] > longest) {
            longest = work / machine->at[key];
            busiest = cost->step.pipe;
        }
    }
    cost->step.pipe = busiest;
    launch->compute = fmax(seconds[0], seconds[1]);
    return true;
}

static bool check_shape(const RlKernel *kernel, const RlMachine *machine, double block, double resident, GError **error)
{
    const double *at = machine->at;
    if (block > at[RL_KEY_BLOCK_THREADS])
        return rl_fail(error, RL_ERROR_UNSUPPORTED, "has blocks of at most %.0f threads, not %.0f",
                       at[RL_KEY_BLOCK_THREADS], block);
    double shared = rl_block_shared(machine);
    if (kernel->shared > shared)
        return rl_fail(error, RL_ERROR_UNSUPPORTED, "gives a block at most %s of shared memory, not %s",
                       rl_format(shared, RL_BYTES).text, rl_format(kernel->shared, RL_BYTES).text);
    double registers = at[RL_KEY_BLOCK_REGISTERS] > 0 ? at[RL_KEY_BLOCK_REGISTERS] : at[RL_KEY_REGISTERS];
    if (resident < 1 || block * kernel->registers > registers)
        return rl_fail(error, RL_ERROR_UNSUPPORTED, "cannot hold a block of %.0f threads with %.0f registers each",
                       block, kernel->registers);
    return true;
}

static bool is_tuned(const RlStep *step)
{
    return step->arguments && step->implementation != RL_IMPLEMENTATION_NAIVE;
}

/* The threads of the launch, or 0 for as many as fill the device. One of a tuned kernel takes `width` bytes. */
static double count_threads(const RlStep *step, double width)
{
    const RlKernel *kernel = &step->kernel;
    if (kernel->threads > 0)
        return kernel->threads;
    if (kernel->per_thread > 0)
        return ceil(kernel->elements / kernel->per_thread);
    if (!is_tuned(step))
        return kernel->elements;
    return kernel->elements > 0 ? fmax(kernel->elements * rl_precision_size(step->precision) / width, 1) : 0;
}

/* Round trips that one thread waits for: one for each element, or for each batch of wide loads. */
static double count_trips(const RlStep *step, double threads, double share)
{
    const RlKernel *kernel = &step->kernel;
    double chains = fmax(kernel->chains, 1);
    if (kernel->read == 0)
        return 0;
    if (kernel->elements == 0) {
        double in_flight = kernel->chains > 0 ? chains * rl_precision_size(step->precision) : TUNED_BYTES;
        return fmax(1, kernel->read * share / threads / in_flight);
    }
    if (is_tuned(step))
        chains = TUNED_BYTES / rl_precision_size(step->precision);
    return fmax(1, kernel->elements * share / threads / chains);
}

/* A kind's threads also work out addresses and pass barriers, in the issue slots of the fp32 pipe. Each load that
 * its formulas add to the unavoidable ones waits for L1. */
static void add_overheads(const RlStep *step, const double *at, double threads, double share, RlKernelWork *launch)
{
    const RlKernel *kernel = &step->kernel;
    double size = rl_precision_size(step->precision), peak = at[RL_KEY_FP32];
    if (!step->arguments || peak <= 0)
        return;
    double items = kernel->elements * share * (is_tuned(step) ? size / VECTOR_BYTES : 1);
    double slots = items * at[RL_KEY_ISSUE_ITEM_SLOTS] + threads * kernel->barriers * at[RL_KEY_ISSUE_BARRIER_SLOTS];
    double arithmetic = fmin(launch->compute, kernel->flops * share / peak);
    launch->useful = launch->compute;
    launch->compute = fmax(launch->compute, arithmetic + 2 * slots / peak);
    double reloads = fmax(launch->l1 - launch->read - launch->written, 0) / fmax(size, 4) / threads;
    launch->stall = reloads * at[RL_KEY_L1_RELOAD_WAIT] * at[RL_KEY_L1_LATENCY];
}

static bool shape_for_gpu(const RlStep *step, const RlMachine *machine, double share, double width,
                          RlKernelWork *launch, RlCost *cost, GError **error)
{
    const RlKernel *kernel = &step->kernel;
    const double *at = machine->at;
    double threads = count_threads(step, width);
    double block = kernel->block > 0 ? kernel->block : fmin(DEFAULT_BLOCK, at[RL_KEY_BLOCK_THREADS]);
    block = fmax(1, threads > 0 && kernel->block == 0 ? fmin(block, threads) : block);
    launch->resident = rl_resident_blocks(machine, block, kernel->registers, kernel->shared);
    if (step->profiled == 0 && !check_shape(kernel, machine, block, launch->resident, error))
        return false;
    launch->resident = fmax(launch->resident, 1);
    launch->fills_device = threads == 0;
    if (launch->fills_device)
        threads = block * launch->resident * at[RL_KEY_UNITS];
    launch->blocks = fmax(threads / block, 1);
    launch->trips = kernel->threads > 0 || kernel->elements > 0 ? count_trips(step, threads, share) : 0;

    add_overheads(step, at, threads, share, launch);

    /* A warp takes its whole slot, however few of its lanes work. */
    double warp = fmax(at[RL_KEY_WARP], 1), active = fmin(block, threads);
    launch->compute *= ceil(active / warp) * warp / active;
    cost->step.occupancy = fmin(1, fmin(launch->resident, ceil(launch->blocks / at[RL_KEY_UNITS])) * active /
                                       fmax(at[RL_KEY_UNIT_THREADS], 1));
    return true;
}

/* The time of one thread's dependent multiply-adds. A CPU's threads are vector lanes. */
static void add_chain(const RlStep *step, const RlMachine *machine, double flops, RlKernelWork *launch,
                      const RlCost *cost)
{
    const RlKernel *kernel = &step->kernel;
    const double *at = machine->at;
    if (kernel->threads == 0 || cost->step.pipe >= RL_PIPE_TENSOR_FP64)
        return;
    double latency = at[cost->step.pipe == RL_PIPE_FP64 ? RL_KEY_FP64_LATENCY : RL_KEY_FP32_LATENCY];
    double chains = kernel->chains > 0 ? kernel->chains : DEFAULT_CHAINS;
    launch->chain = flops / 2 / kernel->threads / chains * latency / fmax(at[RL_KEY_ISSUE_SHARE], 0.01);
    if (machine->is_cpu)
        launch->blocks = fmax(kernel->threads / rl_vector_lanes(machine, step->precision), 1);
}

/* Each is too small for anything but its launch and its trips to memory to count. */
static void add_extra_launches(double count, const double *at, RlCost *cost)
{
    double seconds = count * (at[RL_KEY_LAUNCH_GAP] + at[RL_KEY_LAUNCH_TINY_TRIPS] * at[RL_KEY_DRAM_LATENCY]);
    cost->step.kernels += count;
    cost->step.seconds += seconds;
    cost->step.by_bound[RL_BOUND_LAUNCH] += seconds;
}

double rl_kernel_with_special(const RlStep *step, const RlMachine *machine, double seconds, double runs)
{
    return rl_with_special(machine, step->precision, seconds, step->kernel.special * runs);
}

/* Where there is only one counter, a GPU's compiler sees that, and adds up each warp's atomics first. */
static RlAtomics atomics_of(const RlKernel *kernel, const RlMachine *machine, double share)
{
    double together = kernel->counters == 1 && !machine->is_cpu ? fmax(machine->at[RL_KEY_WARP], 1) : 1;
    return (RlAtomics){.count = kernel->atomics * share / together, .counters = kernel->counters};
}

static bool lower_at_width(const RlStep *step, const RlSite *site, double width, RlCost *cost, GError **error)
{
    const RlKernel *kernel = &step->kernel;
    const RlMachine *machine = site->machine;
    const double *at = machine->at;
    double launches = fmax(kernel->launches, 1), covered = coverage(kernel), share = covered / launches;
    double read = kernel->read * share, written = kernel->written * share;
    double sectors = read * stride_waste(step, at[RL_KEY_SECTOR]);
    double l2 = kernel->l2 + kernel->reloaded * at[RL_KEY_L1_RELOAD_MISS], scattered = kernel->scattered * share;
    RlKernelWork launch = {
        .shared = kernel->shared_traffic * share * fmax(kernel->conflicts, 1),
        .l1 = kernel->l1 * share,
        .l2 = l2 * share,
        .l3 = kernel->l3 * share,
        .read = sectors,
        .overfetched = fmax(read * stride_waste(step, at[RL_KEY_DRAM_ATOM]) * row_misses(step, at) - sectors, 0),
        .allocated = works_in_place(kernel) ? 0 : written * at[RL_KEY_WRITE_ALLOCATE],
        .written = written,
        .scattered = scattered,
        .merged = fmin(scattered / 2, written / fmax(at[RL_KEY_SECTOR], 1)),
        .blocks = at[RL_KEY_UNITS],
        .resident = 1,
        .barriers = kernel->barriers,
        .overlap = at[RL_KEY_KERNEL_OVERLAP],
        .cache_overlap = at[RL_KEY_KERNEL_CACHE_OVERLAP],
    };
    if (!add_arithmetic(step, machine, kernel->flops * share, &launch, cost, error) ||
        (!machine->is_cpu && !shape_for_gpu(step, machine, share, width, &launch, cost, error)))
        return false;
    launch.compute = rl_kernel_with_special(step, machine, launch.compute, share);
    launch.useful = launch.useful > 0 ? rl_kernel_with_special(step, machine, launch.useful, share) : 0;
    launch.compute /= fmax(at[RL_KEY_ISSUE_SHARE], 0.01);
    rl_add_global_atomics(machine, atomics_of(kernel, machine, share), &launch);
    if (machine->is_cpu && kernel->stride > 1) /* its loads are not vectors */
        launch.compute += read / rl_precision_size(step->precision) * at[RL_KEY_GATHER_CYCLES] /
                          (at[RL_KEY_UNITS] * at[RL_KEY_CLOCK]);
    add_chain(step, machine, (kernel->flops + 2 * kernel->special * at[RL_KEY_SPECIAL_SLOTS]) * share, &launch, cost);
    rl_cost_add_launch(cost, site, &launch);
    rl_cost_multiply(cost, launches);
    cost->step.kernels = launches;
    if (!machine->is_cpu)
        add_extra_launches(kernel->extra_launches, at, cost);

    cost->step.flops = kernel->flops * covered;
    cost->step.bytes = (kernel->read + kernel->written) * covered;
    cost->step.coverage = covered;
    cost->step.flags |= (covered < 1 ? RL_FLAG_UNTOUCHED : 0) | (kernel->uncounted ? RL_FLAG_UNCOUNTED : 0) |
                        (stride_waste(step, at[RL_KEY_DRAM_ATOM]) >= 2 ? RL_FLAG_STRIDED : 0);
    cost->issue = cost->step.kernels * at[RL_KEY_HOST_LAUNCH];
    bool only_streams = step->arguments && l2 + scattered + kernel->shared_traffic + kernel->threads == 0;
    cost->uncertainty = only_streams ? at[RL_KEY_RANGE_STREAMING] : 1;
    if (machine->is_cpu && kernel->read > 0) /* prefetchers and shared caches are beyond the model */
        cost->uncertainty =
            at[l2 + scattered > 0 || kernel->stride > 1 ? RL_KEY_RANGE_STRIDED : RL_KEY_RANGE_STREAMING];
    if (kernel->special + kernel->atomics > 0)
        cost->uncertainty = fmax(cost->uncertainty, at[RL_KEY_RANGE_INSTRUCTIONS]);
    if (kernel->counted)
        cost->uncertainty = fmax(cost->uncertainty, at[RL_KEY_RANGE_COUNTED]);
    return true;
}

static double ratio(double now, double before)
{
    return before > 0 ? now / before : 1;
}

/* The naive kernel for the same part of the work, on the same types. */
static RlStep naive_form(const RlStep *step)
{
    const RlKernel *kernel = &step->kernel, *tuned = &kernel->forms->tuned;
    double part = ratio(kernel->elements, tuned->elements);
    RlStep naive = *step;
    naive.implementation = RL_IMPLEMENTATION_NAIVE;
    naive.kernel = kernel->forms->naive;
    scale(&naive, part);
    rl_kernel_scale_bytes(&naive.kernel,
                          ratio(ratio(kernel->read + kernel->written, tuned->read + tuned->written), part));
    naive.kernel.threads = kernel->threads;
    naive.kernel.block = kernel->block;
    naive.kernel.per_thread = kernel->per_thread;
    return naive;
}

/* A library takes the fastest of its kernels: one vector a thread, several, or the naive one. */
static bool lower(const RlStep *step, const RlSite *site, RlCost *cost, GError **error)
{
    const RlCost before = *cost;
    if (!lower_at_width(step, site, VECTOR_BYTES, cost, error))
        return false;
    if (!is_tuned(step))
        return true;
    RlCost other = before;
    if (lower_at_width(step, site, TUNED_BYTES, &other, NULL))
        rl_cost_keep_faster(site, cost, &other);
    if (!step->kernel.forms || step->kernel.elements == 0)
        return true;
    RlStep naive = naive_form(step);
    other = before;
    if (lower_at_width(&naive, site, 0, &other, NULL))
        rl_cost_keep_faster(site, cost, &other);
    return true;
}

const RlKind rl_kind_kernel = {
    .name = "kernel",
    .precision = RL_PRECISION_FP32,
    .keys = keys,
    .has_totals = true,
    .check = check,
    .footprint = list_operands,
    .split = split,
    .batch = scale,
    .lower = lower,
};
