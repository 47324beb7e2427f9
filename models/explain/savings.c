#include "models/explain/savings.h"

#include "models/explain/tools.h"
#include "models/explain/trial.h"

#include <math.h>
#include <string.h>

/* Of the run: a smaller gain is lost in the noise between runs. */
static const double least_share = 0.01;
/* A tuned kernel reaches about this share of its roof, and one under the second is worth tuning. */
static const double tuned_share = 0.8, poor_share = 0.5;
/* Seconds under which a matmul without counts may be bound by anything but its arithmetic. */
static const double shortest_dense = 100e-6;

enum {
    FEWEST_REPEATS = 3, /* of something that the program does in a loop */
    MOST_TUNED = 10,    /* kernels named */
};

typedef struct {
    const RlBreakdown *breakdown;
    const RlRecording *run;
    const RlMachine *machine;
    RlTools tools;
    GPtrArray *steps; /* RlProfiledStep */
    GArray *savings;
} Adviser;

/* Takes `text`. NULL if the gain is too small to name. */
static RlFinding *offer(const Adviser *adviser, double saved, const char *name, char *text)
{
    g_autofree char *owned = text;
    const double span = adviser->run->span;
    saved = fmin(saved, span * (1 - least_share));
    if (!(saved >= least_share * span) || span <= 0)
        return NULL;
    RlFinding *finding = rl_findings_add(adviser->savings, name, "%s", owned);
    finding->saved = saved;
    finding->is_upper_bound = !adviser->breakdown->has_gap_causes;
    finding->gain = span / (span - saved);
    return finding;
}

/* For a change whose gain depends on what the profile cannot show. */
static RlFinding *offer_at_most(const Adviser *adviser, double saved, const char *name, char *text)
{
    RlFinding *finding = offer(adviser, saved, name, text);
    if (finding)
        finding->is_upper_bound = true;
    return finding;
}

/* What the run gains from that much less critical time on the device: the host must still issue every launch. */
static double limit_by_host(const Adviser *adviser, double seconds)
{
    const RlRecording *run = adviser->run;
    const double issuing = run->launches * adviser->machine->at[RL_KEY_HOST_LAUNCH];
    return fmin(seconds, fmin(run->slack, fdim(run->span, issuing)));
}

/* A graph pays only if it is launched many times. */
static bool repeats_launches(const Adviser *adviser)
{
    double kernels = 0, calls = 0;
    for (guint i = 0; i < adviser->steps->len; i++) {
        const RlProfiledStep *part = adviser->steps->pdata[i];
        kernels += rl_step_is_kernel(part->step);
        calls += rl_step_is_kernel(part->step) ? part->calls : 0;
    }
    return calls >= FEWEST_REPEATS * kernels;
}

static void offer_fewer_launches(const Adviser *adviser)
{
    const RlRecording *run = adviser->run;
    const double *at = adviser->machine->at;
    const double gap_in_graph = at[RL_KEY_LAUNCH_GAP] * (1 - at[RL_KEY_LAUNCH_GRAPH_SAVING]);
    if (adviser->tools.graph && repeats_launches(adviser))
        offer(adviser, run->idle_by[RL_GAP_LAUNCH] - run->launches * gap_in_graph, "graph",
              g_strdup_printf("replay the launches as %s", adviser->tools.graph));
    const double gaps = run->idle_by[RL_GAP_LAUNCH] + run->idle_by[RL_GAP_GRAPH];
    offer(adviser, fmin(run->fusable, run->slack + 2 * gaps), "fuse",
          run->fusable_run
              ? g_strdup_printf("fuse elementwise kernels that feed each other, such as %s", run->fusable_run)
              : g_strdup("fuse elementwise kernels that feed each other"));
}

/* The share of the host's time in allocations that goes to sizes that it frees again and again. */
static double share_of_repeated_allocations(const RlWorkload *workload)
{
    double all = 0, repeated = 0, frees = 0;
    for (const RlStep *step = workload->steps; step < workload->steps + workload->step_count; step++) {
        if (!rl_step_is_allocation(step))
            continue;
        all += step->profiled;
        repeated += step->count >= FEWEST_REPEATS ? step->profiled * (1 - 1 / step->count) : 0;
        frees = fmax(frees, step->kind->role == RL_ROLE_FREE ? step->count : 0);
    }
    return frees >= FEWEST_REPEATS && all > 0 ? repeated / all : 0;
}

static void offer_less_host_time(const Adviser *adviser)
{
    const double *idle_by = adviser->run->idle_by;
    const RlWorkload *workload = adviser->breakdown->result->subject->workload;
    offer_at_most(adviser, idle_by[RL_GAP_SYNC], "wait-less",
                  g_strdup("synchronise less often, so that the host can work ahead"));
    offer(adviser, idle_by[RL_GAP_ALLOC] * share_of_repeated_allocations(workload), "allocate-once",
          g_strdup("allocate once, and reuse the buffers"));
    offer_at_most(adviser, idle_by[RL_GAP_HOST], "host-work",
                  g_strdup("shorten the host's own work, or move it to another thread"));
}

/* Seconds of copies. */
typedef struct {
    double all;
    double pageable, pageable_critical;
    double repeated_pinned, repeated_uploads, repeated_downloads; /* critical ones */
} Copies;

static Copies sum_copies(const Adviser *adviser)
{
    Copies copies = {0};
    for (guint i = 0; i < adviser->steps->len; i++) {
        const RlProfiledStep *part = adviser->steps->pdata[i];
        if (!rl_step_is_transfer(part->step))
            continue;
        const double critical = part->seconds * part->critical_share;
        const double repeated = part->calls >= FEWEST_REPEATS ? critical : 0;
        const bool is_pinned = part->step->transfer.host == RL_HOST_PINNED;
        copies.all += part->seconds;
        copies.pageable += is_pinned ? 0 : part->seconds;
        copies.pageable_critical += is_pinned ? 0 : critical;
        copies.repeated_pinned += is_pinned ? repeated : 0;
        *(part->step->kind->role == RL_ROLE_UPLOAD ? &copies.repeated_uploads : &copies.repeated_downloads) += repeated;
    }
    return copies;
}

static void offer_cheaper_copies(const Adviser *adviser)
{
    const RlResult *result = adviser->breakdown->result;
    const RlWorkload *workload = result->subject->workload;
    const Copies copies = sum_copies(adviser);
    const bool may_gain = copies.pageable_critical >= least_share * adviser->run->span;
    const double pinned = may_gain ? rl_trial_workload(result, workload, rl_step_pin) : 0;
    if (pinned > 0) {
        const double faster = fmin((result->prediction.seconds - pinned) / workload->repeat, copies.pageable);
        offer(adviser, limit_by_host(adviser, faster * copies.pageable_critical / copies.pageable), "pin",
              g_strdup_printf("pin the host memory (%s)", adviser->tools.pin));
    }
    offer_at_most(adviser, limit_by_host(adviser, 2 * fmin(copies.repeated_uploads, copies.repeated_downloads)),
                  "keep-on-device", g_strdup("keep the data on the device between passes"));
    const double kernels_alone = adviser->run->kernels - fdim(copies.all, adviser->run->copies);
    const double hidden = fmin(fmin(copies.repeated_pinned, adviser->run->copies), kernels_alone);
    if (adviser->breakdown->has_timeline)
        offer_at_most(adviser, limit_by_host(adviser, hidden), "overlap",
                      g_strdup("overlap the copies with kernels, on another stream"));
}

/* What starting and ending its launches takes, however little they do. */
static double launch_time(const Adviser *adviser, const RlProfiledStep *part)
{
    return part->calls * adviser->machine->at[RL_KEY_HOST_LAUNCH];
}

/* A collective's time is spent waiting for other devices. */
static double tuning_gain(const Adviser *adviser, const RlProfiledStep *part)
{
    const double working = part->seconds - launch_time(adviser, part);
    const bool is_poor = part->floor > 0 && part->floor < poor_share * working;
    return is_poor && part->family != RL_KERNEL_FAMILY_COLLECTIVE ? working - part->floor / tuned_share : 0;
}

static const char *likely_cure(const RlProfiledStep *part)
{
    const double few_threads = 0.25;
    if (part->predicted->flags & RL_FLAG_FEW_UNITS)
        return "; its grid leaves units idle";
    const bool has_few =
        part->step->kernel.block > 0 && part->predicted->occupancy > 0 && part->predicted->occupancy < few_threads;
    return has_few && part->predicted->pipe < RL_PIPE_TENSOR_FP64 ? "; its occupancy is low" : "";
}

static void offer_tuning_of(const Adviser *adviser, const RlStepSet *kernel)
{
    double saved = 0, seconds = 0, floor = 0;
    const RlProfiledStep *worst = NULL;
    for (guint i = 0; i < kernel->members->len; i++) {
        const RlProfiledStep *part = kernel->members->pdata[i];
        const double gain = tuning_gain(adviser, part);
        if (gain <= 0)
            continue;
        saved += gain * part->critical_share;
        seconds += part->seconds;
        floor += part->floor;
        worst = !worst || gain > tuning_gain(adviser, worst) ? part : worst;
    }
    if (!worst)
        return;
    const RlStepPrediction *predicted = worst->predicted;
    const char *roof = predicted->bound == RL_BOUND_COMPUTE ? rl_pipe_names[predicted->pipe] : NULL;
    RlFinding *finding =
        offer_at_most(adviser, limit_by_host(adviser, saved), "tune",
                      g_strdup_printf("tune %s, which reaches %.2g%% of its %s%sroof%s", kernel->name,
                                      100 * floor / seconds, roof ? roof : "", roof ? " " : "", likely_cure(worst)));
    if (finding)
        finding->step = worst->step->name;
}

static void offer_tuning(const Adviser *adviser)
{
    g_autoptr(GPtrArray) kernels = rl_steps_by_label(adviser->steps);
    const guint before = adviser->savings->len;
    for (guint i = 0; i < kernels->len && adviser->savings->len < before + MOST_TUNED; i++)
        offer_tuning_of(adviser, kernels->pdata[i]);
}

/* Whether a kernel of dense products is seen to do them on that vector pipe: by its counts, or else by its name. */
static bool multiplies_on(const RlProfiledStep *part, RlPipe pipe)
{
    if (!rl_step_is_kernel(part->step) ||
        (part->family != RL_KERNEL_FAMILY_MATMUL && part->family != RL_KERNEL_FAMILY_CONVOLUTION))
        return false;
    if (part->floor > 0)
        return part->predicted->flops > 0 && part->predicted->pipe == pipe;
    const char *name = part->step->name;
    const bool is_named = strstr(name, "sgemm") || strstr(name, "_ffma") || strstr(name, "scudnn");
    return pipe == RL_PIPE_FP32 && is_named && part->seconds >= shortest_dense * part->calls;
}

/* Each kernel is taken to reach the share of the tensor cores' peak that it reaches of its own, if its bytes allow. */
static double tensor_gain(const Adviser *adviser, RlPipe from, RlPipe to)
{
    const double *limit = adviser->machine->limit;
    const double repeat = adviser->breakdown->result->subject->workload->repeat;
    double saved = 0;
    for (guint i = 0; i < adviser->steps->len && limit[rl_pipe_key(to)] > limit[rl_pipe_key(from)]; i++) {
        const RlProfiledStep *part = adviser->steps->pdata[i];
        const double moving = part->predicted->bytes / repeat / limit[RL_KEY_DRAM_READ] / tuned_share;
        const double computing = part->seconds * limit[rl_pipe_key(from)] / limit[rl_pipe_key(to)];
        if (multiplies_on(part, from))
            saved += part->critical_share * fdim(part->seconds, fmax(moving, computing) + launch_time(adviser, part));
    }
    return limit_by_host(adviser, saved);
}

static void offer_tensor_cores(const Adviser *adviser)
{
    const bool has_tf32 = adviser->machine->limit[rl_pipe_key(RL_PIPE_TENSOR_TF32)] > 0;
    const struct {
        RlPipe from, to;
        const char *name, *how;
    } moves[] = {
        {RL_PIPE_FP32, has_tf32 ? RL_PIPE_TENSOR_TF32 : RL_PIPE_TENSOR_FP16,
         has_tf32 ? "precision-tf32" : "precision-fp16",
         has_tf32 ? ", as tf32, if accuracy allows" : ", as fp16, if accuracy allows"},
        {RL_PIPE_FP16, RL_PIPE_TENSOR_FP16, "tensor-fp16", ""},
        {RL_PIPE_FP64, RL_PIPE_TENSOR_FP64, "tensor-fp64", ""},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(moves); i++)
        offer(adviser, tensor_gain(adviser, moves[i].from, moves[i].to), moves[i].name,
              g_strdup_printf("run the %s matmuls on the tensor cores%s", rl_pipe_names[moves[i].from], moves[i].how));
}

GArray *rl_savings(const RlBreakdown *breakdown)
{
    const RlDevice *device = breakdown->result->subject->device;
    g_autoptr(GPtrArray) steps = rl_breakdown_steps(breakdown);
    const Adviser adviser = {
        breakdown, &breakdown->run, &device->machine, rl_device_tools(device), steps, rl_findings_new(),
    };
    offer_fewer_launches(&adviser);
    offer_less_host_time(&adviser);
    offer_cheaper_copies(&adviser);
    offer_tuning(&adviser);
    offer_tensor_cores(&adviser);
    rl_findings_sort_by_gain(adviser.savings);
    return adviser.savings;
}
