#include "profile/cuda/loads.h"

#include "core/family.h"
#include "profile/cuda/tensors.h"

#include <math.h>

static const struct {
    const char *name;
    RlChannel channel;
    double weight;
} sampled[] = {
#define RL_SAMPLED(name, channel, weight) {name ".sum", RL_CHANNEL_##channel, weight},
#include "profile/cuda/sampled.def"
#undef RL_SAMPLED
};

/* A figure is known if its error is within this share of it, or within that share of what the roof allows. */
static const double largest_error = 0.25, largest_error_of_roof = 0.1;
/* A load within so many errors of nothing is a neighbour's. */
static const double errors_to_count = 3;
/* The FMA pipe also does integer multiplies, and takes as long for an add as for a multiply-add. So its load gives only
 * the most flops that there can be, unless it is as high as a matmul's inner loop makes it. */
static const double vector_mix_error = 1, matmul_mix_error = 0.02, busy_with_multiply_adds = 0.5;
/* Half-precision vector instructions take turns on the FMA pipe and the tensor pipe, where each takes two cycles. */
static const double most_tensor_load_of_vectors = 2.5; /* over the FMA pipe's */
/* The next precision has half or twice the rate. */
static const double guessed_precision_error = 0.5;
/* On Hopper `mma` keeps the pipe busy for three cycles where `wgmma` takes two. Later chips were not measured. */
static const double hopper_mma_share = 2.0 / 3;
enum {
    HOPPER = 9,
    FIRST_WITHOUT_GROUPS = 12, /* major compute capabilities */
    GROUP_THREADS = 128,
};
/* A card may run this much faster than its catalogue entry, and a block this much faster than its unit's share. */
static const double most_boost = 1.25, most_over_share = 2;
/* A task takes the rates of one of the same kernel whose duration is within this factor. */
static const double lending_ratio = 1.5;

typedef struct {
    RlTensorHints hints;
    RlKernelFamily family;
} Named;

typedef struct {
    const RlCudaChannels *channels;
    const RlDevice *device;
    uint64_t generation;
    GHashTable *named; /* Named, by a kernel's name */
    RlPipe usual_pipe; /* of the kernels whose precision is evident */
} Conversion;

void rl_cuda_channels_add(RlCudaChannels *channels, const char *metric, double peak)
{
    for (size_t i = 0; i < G_N_ELEMENTS(sampled); i++)
        if (strcmp(sampled[i].name, metric) == 0)
            channels->weights[sampled[i].channel] = sampled[i].weight > 0 ? sampled[i].weight : peak > 0 ? 1 / peak : 0;
}

static bool is_read(const Conversion *conversion, RlChannel channel)
{
    return conversion->channels->weights[channel] > 0;
}

static bool is_sharp(double value, double error, double roof)
{
    return error <= fmax(largest_error * value, largest_error_of_roof * roof);
}

static double clear_load(const RlSampledWork *work, RlChannel channel)
{
    return work->values[channel] > errors_to_count * work->errors[channel] ? work->values[channel] : 0;
}

/* The catalogue lowers the lanes of tensor cores where a card's clock sags under their load, but cycles are cycles. */
static double flops_a_cycle(const RlDevice *device, RlPipe pipe)
{
    const double lanes = rl_device_value(device, RL_KEY_LANES_FP64 + pipe);
    return lanes > 0 ? 2 * rl_device_value(device, RL_KEY_UNITS) * exp2(round(log2(lanes))) : 0;
}

static const Named *named(const Conversion *conversion, const RlTask *task)
{
    Named *found = g_hash_table_lookup(conversion->named, task->name);
    if (!found) {
        found = g_new(Named, 1);
        *found = (Named){rl_cuda_tensor_hints(task->name), rl_kernel_family(task->name)};
        g_hash_table_insert(conversion->named, (char *)task->name, found);
    }
    return found;
}

static bool multiplies_matrices(const Conversion *conversion, const RlTask *task)
{
    const double load = clear_load(&task->work, RL_CHANNEL_TENSOR);
    if (load == 0)
        return false;
    const Named *name = named(conversion, task);
    const bool is_likely = name->family == RL_KERNEL_FAMILY_MATMUL || name->family == RL_KERNEL_FAMILY_ATTENTION ||
                           name->family == RL_KERNEL_FAMILY_CONVOLUTION;
    const double least = is_likely ? 1 / most_tensor_load_of_vectors : most_tensor_load_of_vectors;
    return name->family != RL_KERNEL_FAMILY_ELEMENTWISE && load > least * task->work.values[RL_CHANNEL_FP32];
}

/* RL_PIPE_COUNT if neither the counters nor the name tell. */
static RlPipe evident_pipe(const Conversion *conversion, const RlTask *task)
{
    if (task->work.values[RL_CHANNEL_TENSOR_INTEGER] > task->work.values[RL_CHANNEL_TENSOR] / 2)
        return RL_PIPE_TENSOR_INT8;
    const RlPipe pipe = named(conversion, task)->hints.pipe;
    return pipe < RL_PIPE_COUNT && flops_a_cycle(conversion->device, pipe) > 0 ? pipe : RL_PIPE_COUNT;
}

static RlPipe find_usual_pipe(const Conversion *conversion, const GArray *tasks)
{
    double loads[RL_PIPE_COUNT + 1] = {0};
    for (guint i = 0; i < tasks->len; i++) {
        const RlTask *task = &g_array_index(tasks, RlTask, i);
        if (task->name && multiplies_matrices(conversion, task))
            loads[evident_pipe(conversion, task)] += task->count * task->work.values[RL_CHANNEL_TENSOR];
    }
    RlPipe usual = RL_PIPE_TENSOR_FP16;
    for (RlPipe pipe = RL_PIPE_TENSOR_FP64; pipe < RL_PIPE_TENSOR_INT8; pipe++)
        usual = loads[pipe] > loads[usual] ? pipe : usual;
    return usual;
}

/* What a channel's load is taken for. */
typedef struct {
    RlPipe pipe;
    double share; /* of that pipe's peak, when the channel is full */
    double doubt; /* relative */
} Use;

static Use tensor_use(const Conversion *conversion, const RlTask *task)
{
    if (!multiplies_matrices(conversion, task))
        return (Use){RL_PIPE_FP16, 0.5, vector_mix_error};
    Use use = {evident_pipe(conversion, task), 1, 0};
    if (use.pipe == RL_PIPE_COUNT)
        use = (Use){conversion->usual_pipe, 1, guessed_precision_error};
    const RlMma mma = task->block % GROUP_THREADS ? RL_MMA_OF_WARPS : named(conversion, task)->hints.instruction;
    if (mma == RL_MMA_OF_GROUPS || use.pipe == RL_PIPE_TENSOR_FP64 || conversion->generation < HOPPER ||
        conversion->generation >= FIRST_WITHOUT_GROUPS)
        return use;
    if (conversion->generation == HOPPER && mma == RL_MMA_OF_WARPS)
        use.share = hopper_mma_share;
    else
        use.doubt = rl_add_errors(use.doubt, conversion->generation == HOPPER ? 1 - hopper_mma_share : 1);
    return use;
}

static Use vector_use(const Conversion *conversion, const RlTask *task, RlChannel channel, RlPipe pipe)
{
    const bool is_matmul = task->work.values[channel] > busy_with_multiply_adds * task->work.cycles &&
                           named(conversion, task)->family == RL_KERNEL_FAMILY_MATMUL;
    return (Use){pipe, 1, is_matmul ? matmul_mix_error : vector_mix_error};
}

/* Adds a pipe's flops, and their error in flops. */
static void add_pipe(const Conversion *conversion, const RlSampledWork *work, RlChannel channel, Use use,
                     RlCounts *counts)
{
    const double rate = use.share * flops_a_cycle(conversion->device, use.pipe);
    const double load = channel == RL_CHANNEL_FP32 ? work->values[channel] : clear_load(work, channel);
    if (!is_read(conversion, channel) || (rate == 0 && load > 0) ||
        !is_sharp(work->values[channel], work->errors[channel], work->cycles)) {
        counts->misses_work = true;
        return;
    }
    rl_counts_set(counts, use.pipe, round(load * rate));
    if (load > 0)
        counts->flops_error =
            rl_add_errors(counts->flops_error, rate * rl_add_errors(work->errors[channel], use.doubt * load));
}

static void add_flops(const Conversion *conversion, const RlTask *task, RlCounts *counts)
{
    const RlSampledWork *work = &task->work;
    add_pipe(conversion, work, RL_CHANNEL_TENSOR, tensor_use(conversion, task), counts);
    add_pipe(conversion, work, RL_CHANNEL_FP32, vector_use(conversion, task, RL_CHANNEL_FP32, RL_PIPE_FP32), counts);
    /* Chips with few fp64 units cannot sample them. There, only a name can show that flops are missing. */
    if (is_read(conversion, RL_CHANNEL_FP64) || strstr(task->name, "double") ||
        named(conversion, task)->hints.pipe == RL_PIPE_TENSOR_FP64)
        add_pipe(conversion, work, RL_CHANNEL_FP64, vector_use(conversion, task, RL_CHANNEL_FP64, RL_PIPE_FP64),
                 counts);
    counts->flops_error /= fmax(rl_counts_flops(counts, 0), 1);
}

static void add_bytes(const Conversion *conversion, const RlTask *task, RlCounts *counts)
{
    const double *values = task->work.values, *errors = task->work.errors;
    const double bandwidth = conversion->device ? rl_device_value(conversion->device, RL_KEY_MEMORY_BANDWIDTH) : 0;
    const double bytes = values[RL_CHANNEL_DRAM_READ] + values[RL_CHANNEL_DRAM_WRITTEN];
    const double error = rl_add_errors(errors[RL_CHANNEL_DRAM_READ], errors[RL_CHANNEL_DRAM_WRITTEN]);
    if (is_read(conversion, RL_CHANNEL_DRAM_READ) && is_read(conversion, RL_CHANNEL_DRAM_WRITTEN) &&
        is_sharp(bytes, error, bandwidth * task->seconds)) {
        rl_counts_set(counts, RL_TOTAL_DRAM_READ, round(values[RL_CHANNEL_DRAM_READ]));
        rl_counts_set(counts, RL_TOTAL_DRAM_WRITTEN, round(values[RL_CHANNEL_DRAM_WRITTEN]));
        counts->bytes_error = error / fmax(bytes, 1);
    }
    if (is_read(conversion, RL_CHANNEL_L2) &&
        is_sharp(values[RL_CHANNEL_L2], errors[RL_CHANNEL_L2], bandwidth * task->seconds))
        rl_counts_set(counts, RL_TOTAL_L2, round(values[RL_CHANNEL_L2]));
}

/* Upwards to whole thousandths, and to all of the figure at most. */
static double tidy_error(double error)
{
    return fmin(ceil(error * 1000) / 1000, 1);
}

static RlCounts counts_of(const Conversion *conversion, const RlTask *task)
{
    RlCounts counts = {.sampled = task->work.is_seen};
    if (!task->work.is_seen)
        return counts;
    add_bytes(conversion, task, &counts);
    if (conversion->device)
        add_flops(conversion, task, &counts);
    counts.bytes_error = tidy_error(counts.bytes_error);
    counts.flops_error = tidy_error(counts.flops_error);
    return counts;
}

typedef struct {
    const RlTask *task;
    uint32_t index;
    RlCounts counts;
} Counted;

static int by_kernel_and_duration(const void *a, const void *b)
{
    const RlTask *first = ((const Counted *)a)->task, *second = ((const Counted *)b)->task;
    if (first->name != second->name)
        return (uintptr_t)first->name < (uintptr_t)second->name ? -1 : 1;
    return (first->seconds > second->seconds) - (first->seconds < second->seconds);
}

static double duration_ratio(const Counted *a, const Counted *b)
{
    return fmax(a->task->seconds, b->task->seconds) / fmin(a->task->seconds, b->task->seconds);
}

/* Its own counts if they are complete; else those of the nearest task of its kernel that can lend some. */
static RlCounts own_or_borrowed(const Counted *all, int count, int index)
{
    const int reach = 64;
    const Counted *own = &all[index], *lender = NULL;
    if (rl_counts_are_complete(&own->counts))
        return own->counts;
    for (const Counted *other = all + MAX(index - reach, 0); other < all + MIN(index + reach, count); other++)
        if (other->task->name == own->task->name && rl_counts_are_complete(&other->counts) &&
            duration_ratio(own, other) < (lender ? duration_ratio(own, lender) : lending_ratio))
            lender = other;
    if (!lender)
        return own->counts;
    RlCounts counts = rl_counts_scale(&lender->counts, own->task->seconds / lender->task->seconds);
    const double doubt = fmax(duration_ratio(own, lender) - 1, largest_error);
    counts.is_rough = true;
    counts.bytes_error = tidy_error(rl_add_errors(counts.bytes_error, doubt));
    counts.flops_error = tidy_error(rl_add_errors(counts.flops_error, doubt));
    return counts;
}

void rl_cuda_set_sampled_counts(RlTally *tally, const GArray *tasks, const RlCudaChannels *channels,
                                const RlDevice *device, uint64_t generation)
{
    g_autoptr(GHashTable) names = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    Conversion conversion = {channels, device, generation, names, RL_PIPE_TENSOR_FP16};
    if (device)
        conversion.usual_pipe = find_usual_pipe(&conversion, tasks);
    g_autoptr(GArray) all = g_array_new(false, false, sizeof(Counted));
    for (guint i = 0; i < tasks->len; i++) {
        const RlTask *task = &g_array_index(tasks, RlTask, i);
        if (task->name)
            g_array_append_vals(all, &(Counted){task, i, counts_of(&conversion, task)}, 1);
    }
    g_array_sort(all, by_kernel_and_duration);
    for (guint i = 0; i < all->len; i++) {
        const RlCounts counts = own_or_borrowed((const Counted *)all->data, (int)all->len, (int)i);
        rl_tally_set_counts(tally, g_array_index(all, Counted, i).index, &counts, true);
    }
}

static void forget(RlCounts *counts, int total)
{
    counts->totals[total] = 0;
    counts->known[total] = false;
}

static void drop_impossible_counts(RlTraceEntry *entry, const RlDevice *device, double bandwidth)
{
    RlCounts *counts = &entry->counts;
    const double *totals = counts->totals, seconds = entry->seconds / entry->count;
    const double blocks = entry->block > 0 ? entry->threads / entry->block : INFINITY;
    const double share = fmin(most_over_share * blocks / rl_device_value(device, RL_KEY_UNITS), 1);
    if (totals[RL_TOTAL_DRAM_READ] + totals[RL_TOTAL_DRAM_WRITTEN] > bandwidth * seconds) {
        forget(counts, RL_TOTAL_DRAM_READ);
        forget(counts, RL_TOTAL_DRAM_WRITTEN);
        counts->bytes_error = 0;
    }
    if (totals[RL_TOTAL_L2] > share * device->machine.limit[RL_KEY_L2_READ] * seconds)
        forget(counts, RL_TOTAL_L2);
    const double cycles = most_boost * rl_device_value(device, RL_KEY_CLOCK) * seconds;
    for (RlPipe pipe = 0; pipe < RL_PIPE_COUNT; pipe++)
        if (totals[pipe] > share * cycles * flops_a_cycle(device, pipe)) {
            forget(counts, pipe);
            counts->misses_work = true;
        }
}

void rl_cuda_drop_impossible(RlTrace *trace, const RlDevice *device, double bandwidth)
{
    for (guint i = 0; i < trace->entries->len; i++) {
        RlTraceEntry *entry = &g_array_index(trace->entries, RlTraceEntry, i);
        if (entry->counts.sampled)
            drop_impossible_counts(entry, device, fmax(bandwidth, rl_device_value(device, RL_KEY_MEMORY_BANDWIDTH)));
    }
}
