/* From a trace to a workload. */
#include "trace/trace.h"

#include "core/limits.h"
#include "device/catalogue.h"
#include "workload/kinds.h"
#include "workload/workload_save.h"

#include <math.h>

/* The step that stands for each kind of activity. */
static const struct {
    const char *kind, *usual_name;
} steps_by_activity[RL_ACTIVITY_KIND_COUNT] = {
    [RL_ACTIVITY_KERNEL] = {"kernel", NULL},
    [RL_ACTIVITY_UPLOAD] = {"upload", NULL},
    [RL_ACTIVITY_DOWNLOAD] = {"download", NULL},
    [RL_ACTIVITY_DEVICE_COPY] = {"kernel", "[copy within the device]"},
    [RL_ACTIVITY_PEER_COPY] = {"upload", "[copy between devices]"},
    [RL_ACTIVITY_FILL] = {"kernel", "[memset]"},
    [RL_ACTIVITY_ALLOC] = {"alloc", NULL},
    [RL_ACTIVITY_FREE] = {"free", NULL},
};

const char *rl_activity_name(RlActivityKind kind)
{
    return steps_by_activity[kind].usual_name ? steps_by_activity[kind].usual_name : steps_by_activity[kind].kind;
}

static bool is_within_limits(const RlTraceEntry *entry)
{
    double sum = entry->shared;
    for (int total = 0; total < RL_TOTAL_COUNT; total++)
        sum += entry->counts.totals[total];
    return sum < RL_MAX_TOTAL && fmax(entry->threads, entry->block) <= RL_MAX_COUNT;
}

/* The step takes the precision of its busiest pipe, and points into `entry`. */
static void fill_kernel(const RlTraceEntry *entry, RlStep *step)
{
    const double *totals = entry->counts.totals;
    RlPipe busiest = RL_PIPE_FP32;
    for (RlPipe pipe = 0; pipe < RL_PIPE_COUNT; pipe++)
        if (totals[pipe] > totals[busiest])
            busiest = pipe;
    step->precision = rl_pipe_precision(busiest);
    step->family = entry->family;
    RlKernel *kernel = &step->kernel;
    kernel->by_pipe = totals[busiest] > 0 ? totals : NULL;
    kernel->read = totals[RL_TOTAL_DRAM_READ];
    kernel->written = totals[RL_TOTAL_DRAM_WRITTEN];
    kernel->l2 = totals[RL_TOTAL_L2];
    kernel->l3 = totals[RL_TOTAL_L3];
    kernel->l1 = totals[RL_TOTAL_L1];
    kernel->shared_traffic = totals[RL_TOTAL_SHARED];
    kernel->threads = entry->threads;
    kernel->block = entry->block;
    kernel->registers = entry->registers;
    kernel->shared = entry->shared;
    kernel->special = entry->counts.special;
    kernel->footprint = entry->counts.footprint;
    kernel->counted = rl_counts_have_bytes(&entry->counts) && !entry->counts.is_simulated;
    kernel->uncounted = entry->loop ? !rl_counts_have_flops(&entry->counts) || entry->counts.misses_work
                                    : !rl_counts_are_complete(&entry->counts);
    kernel->loop = entry->loop;
    kernel->sampled = entry->counts.sampled;
    kernel->flops_error = entry->counts.flops_error;
    kernel->bytes_error = entry->counts.bytes_error;
    kernel->estimated = entry->estimated || entry->counts.is_rough;
    kernel->replayed = entry->replayed;
}

static RlStep make_step(const RlContext *context, const RlTraceEntry *entry)
{
    RlStep step =
        entry->step ? *entry->step : rl_step_new(rl_kind_find(context, steps_by_activity[entry->kind].kind, NULL));
    step.name = entry->name ? entry->name : steps_by_activity[entry->kind].usual_name;
    step.count = entry->count;
    step.stream = entry->stream;
    step.range = entry->range;
    step.critical = entry->critical;
    if (entry->step)
        return step;
    if (entry->kind == RL_ACTIVITY_KERNEL) {
        fill_kernel(entry, &step);
    } else if (rl_step_is_kernel(&step)) {
        step.kernel.read = entry->kind == RL_ACTIVITY_FILL ? 0 : entry->bytes;
        step.kernel.written = entry->bytes;
    } else {
        const bool is_direct = entry->pinned || entry->kind == RL_ACTIVITY_PEER_COPY;
        step.transfer = (RlTransfer){entry->bytes, is_direct ? RL_HOST_PINNED : RL_HOST_PAGEABLE};
    }
    return step;
}

/* What `measured` calls the device: its id if it is a catalogue entry as shipped, else its name. */
static const char *measured_key(const RlDevice *device)
{
    if (!device)
        return NULL;
    const bool is_listed =
        !device->what_ifs && g_strcmp0(rl_catalogue_id(device->context, device->id), device->id) == 0;
    return is_listed ? device->id : device->name;
}

/* A list that points to `figure`, or an empty one where `seconds` is no time that a file can state. */
static RlMeasuredList measure(RlMeasured *figure, const char *device, double seconds)
{
    *figure =
        (RlMeasured){.device = device, .dimension = RL_SECONDS, .fastest = seconds, .slowest = seconds, .repeats = 1};
    return (RlMeasuredList){figure, seconds > 1e-15 && seconds < RL_MAX_COUNT};
}

bool rl_trace_append_workload(const RlContext *context, const RlTrace *trace, GString *out, GError **error)
{
    const guint count = trace->entries->len;
    if (count == 0)
        return true;
    const char *device = measured_key(trace->device);
    g_autofree RlStep *steps = g_new(RlStep, count);
    g_autofree RlMeasured *figures = g_new(RlMeasured, count + 1);
    double busy_seconds = 0;
    for (guint i = 0; i < count; i++) {
        const RlTraceEntry *entry = &g_array_index(trace->entries, RlTraceEntry, i);
        if (!is_within_limits(entry))
            return rl_fail(error, RL_ERROR_INPUT,
                           "the threads, flops or bytes of %.80s are more than any launch can have",
                           entry->name ? entry->name : "a kernel");
        steps[i] = make_step(context, entry);
        steps[i].measured = measure(&figures[i], device, entry->seconds);
        steps[i].profiled = device && steps[i].measured.count > 0 ? entry->seconds : 0;
        busy_seconds += rl_activity_runs_on_device(entry->kind) ? entry->seconds : 0;
    }
    const RlWorkload workload = {
        .name = trace->name,
        .description = trace->description,
        .timing = RL_TIMING_DEVICE,
        .steps = steps,
        .step_count = count,
        .measured = measure(&figures[count], device, trace->is_whole_run ? busy_seconds : 0),
        .profiled_on = trace->device,
        .recording = trace->recording,
    };
    rl_workload_append_yaml(&workload, out);
    return true;
}
