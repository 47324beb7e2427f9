#include "models/engine/steps/attention.h"
#include "models/engine/steps/conv.h"
#include "models/engine/steps/fft.h"
#include "models/engine/steps/gather.h"
#include "models/engine/steps/image.h"
#include "models/engine/steps/matmul.h"
#include "models/engine/steps/primitives.h"
#include "models/engine/steps/spmv.h"
#include "models/explain/channels.h"
#include "models/explain/findings.h"
#include "models/explain/fit.h"
#include "models/explain/launches.h"
#include "models/explain/llm.h"
#include "models/explain/loops.h"
#include "models/explain/modes.h"
#include "models/explain/network.h"
#include "models/explain/savings.h"
#include "models/explain/tools.h"
#include "models/explain/trial.h"

#include <math.h>

#define WORTHWHILE 1.02
#define ANY_GAIN 1.001 /* for the standard advice on transfers: users also want to know that it gains little */
enum {
    BATCH = 64,
    MOST_STREAMS = 8,
    MATMUL_SIDES = 3,
    MATMUL_ALIGNMENT = 16, /* elements: enough for the widest loads in every precision */
};

static bool drop_allocation(RlStep *step)
{
    if (!rl_step_is_allocation(step))
        return false;
    step->count = 0;
    return true;
}

static bool drop_all_but_kernels(RlStep *step)
{
    if (!rl_step_is_kernel(step))
        step->count = 0;
    return rl_step_is_transfer(step);
}

static bool pad_fft(RlStep *step)
{
    bool changed = false;
    RlExtents *length = &RL_SHAPE(RlFft, step)->length;
    for (int axis = 0; step->kind == &rl_kind_fft && axis < length->rank; axis++) {
        double padded = rl_fft_next_fast_length(length->sizes[axis]);
        changed |= padded != length->sizes[axis];
        length->sizes[axis] = padded;
    }
    return changed;
}

static bool halve_precision(RlStep *step, RlPrecision from, RlPrecision to)
{
    if (!rl_step_is_kernel(step) || step->precision != from ||
        (rl_step_totals(step) && (step->kernel.by_pipe || step->kernel.flops == 0)))
        return false;
    step->precision = to;
    if (rl_step_totals(step))
        rl_kernel_scale_bytes(&step->kernel, 0.5);
    return true;
}

static bool use_fp32(RlStep *step)
{
    return halve_precision(step, RL_PRECISION_FP64, RL_PRECISION_FP32);
}

static bool use_fp16(RlStep *step)
{
    return halve_precision(step, RL_PRECISION_FP32, RL_PRECISION_FP16);
}

static bool use_library_for(RlStep *step, const RlKind *kind)
{
    if (step->kind != kind || step->implementation == RL_IMPLEMENTATION_LIBRARY)
        return false;
    step->implementation = RL_IMPLEMENTATION_LIBRARY;
    return true;
}

/* A CPU's libraries have no FFT under fp32. */
static bool use_fp16_on_cpu(RlStep *step)
{
    return step->kind != &rl_kind_fft && use_fp16(step);
}

static bool use_library(RlStep *step)
{
    return use_library_for(step, &rl_kind_matmul);
}

static bool use_conv_library(RlStep *step)
{
    return use_library_for(step, &rl_kind_conv);
}

static bool fuse_attention(RlStep *step)
{
    return use_library_for(step, &rl_kind_attention);
}

static bool privatise_bins(RlStep *step)
{
    return use_library_for(step, &rl_kind_histogram);
}

static bool tune_kernel(RlStep *step)
{
    return use_library_for(step, &rl_kind_filter) || use_library_for(step, &rl_kind_resize) ||
           use_library_for(step, &rl_kind_gather) || use_library_for(step, &rl_kind_spmv);
}

static bool use_more_threads(RlStep *step)
{
    if (!rl_step_totals(step) || step->kernel.threads == 0 || step->kernel.per_thread > 0 ||
        step->kernel.threads >= (step->kernel.elements > 0 ? step->kernel.elements : INFINITY))
        return false;
    step->kernel.threads = step->kernel.elements;
    step->kernel.block = 0;
    return true;
}

static bool read_contiguously(RlStep *step)
{
    if (!rl_step_totals(step) || step->kernel.stride <= 1)
        return false;
    step->kernel.stride = 1;
    return true;
}

static bool avoid_conflicts(RlStep *step)
{
    if (!rl_step_totals(step) || step->kernel.conflicts <= 1)
        return false;
    step->kernel.conflicts = 1;
    return true;
}

static bool batch(RlStep *step)
{
    step->kind->batch(step, BATCH);
    return true;
}

static bool cannot_be_batched(const RlStep *step)
{
    return !step->kind->batch || step->profiled > 0 || (rl_step_totals(step) && step->kernel.by_pipe);
}

static void offer(GArray *advice, const RlResult *result, double seconds, double least_gain, const char *name,
                  const char *text)
{
    if (seconds > 0 && result->prediction.seconds / seconds >= least_gain)
        rl_findings_add(advice, name, "%s", text)->gain = result->prediction.seconds / seconds;
}

static void offer_overlap(GArray *advice, const RlResult *result)
{
    RlWorkload trial = *result->subject->workload;
    if (!rl_result_runs_step(result, rl_step_is_transfer) || trial.profiled_on)
        return;
    double pinned = rl_trial_workload(result, &trial, rl_step_pin);
    double best = pinned > 0 ? pinned : result->prediction.seconds;
    int best_streams = 0;
    for (trial.streams *= 2; trial.streams <= MOST_STREAMS; trial.streams *= 2) {
        double seconds = rl_trial_workload(result, &trial, pinned > 0 ? rl_step_pin : NULL);
        if (seconds > 0 && best / seconds >= WORTHWHILE) {
            best = seconds;
            best_streams = trial.streams;
        }
    }
    g_autofree char *text = g_strdup_printf("%soverlap the transfers and kernels on %d streams",
                                            pinned > 0 ? "pin the host memory, and " : "", best_streams);
    if (best_streams > 0)
        offer(advice, result, best, WORTHWHILE, "overlap", text);
}

static void offer_fft_padding(GArray *advice, const RlResult *result)
{
    const RlWorkload *workload = result->subject->workload;
    for (size_t i = 0; i < workload->step_count; i++) {
        RlStep padded = workload->steps[i];
        if (result->steps[i].runs == 0 || !pad_fft(&padded))
            continue;
        g_autoptr(GString) text = g_string_new("pad the FFT to");
        for (int axis = 0; axis < rl_fft_of(&padded)->length.rank; axis++)
            g_string_append_printf(text, "%s %.0f", axis > 0 ? " by" : "", rl_fft_of(&padded)->length.sizes[axis]);
        offer(advice, result, rl_trial_workload(result, workload, pad_fft), WORTHWHILE, "pad", text->str);
        return;
    }
}

/* Pads the sides in a mask (m, n and k from bit 0), and describes the first matmul that changes in `text`. */
static bool pad_matmuls(const RlResult *result, RlStep *steps, unsigned sides, GString *text)
{
    for (size_t i = 0; i < result->subject->workload->step_count; i++) {
        if (steps[i].kind != &rl_kind_matmul || result->steps[i].runs == 0 || steps[i].profiled > 0)
            continue;
        RlMatmul *shape = RL_SHAPE(RlMatmul, &steps[i]);
        double *sizes[MATMUL_SIDES] = {&shape->m, &shape->n, &shape->k};
        bool is_first = text->len == 0;
        for (int side = 0; side < MATMUL_SIDES; side++) {
            double padded = ceil(*sizes[side] / MATMUL_ALIGNMENT) * MATMUL_ALIGNMENT;
            if (!(sides >> side & 1) || padded == *sizes[side])
                continue;
            *sizes[side] = padded;
            if (is_first)
                g_string_append_printf(text, "%s %c to %.0f", text->len > 0 ? "," : "pad", "mnk"[side], padded);
        }
    }
    return text->len > 0;
}

/* Padding adds work, so each further side must pay for itself. */
static void offer_matmul_padding(GArray *advice, const RlResult *result)
{
    RlWorkload trial = *result->subject->workload;
    g_autofree char *best_text = NULL;
    double best = result->prediction.seconds;
    for (unsigned sides = 1; sides < 1U << MATMUL_SIDES; sides++) {
        g_autofree RlStep *steps = g_memdup2(result->subject->workload->steps, trial.step_count * sizeof *steps);
        g_autoptr(GString) text = g_string_new(NULL);
        trial.steps = steps;
        double seconds = pad_matmuls(result, steps, sides, text) ? rl_trial_workload(result, &trial, NULL) : 0;
        if (seconds > 0 && best / seconds >= WORTHWHILE) {
            best = seconds;
            g_free(best_text);
            best_text =
                g_strdup_printf("%s: a matmul's sides are fastest as multiples of %d", text->str, MATMUL_ALIGNMENT);
        }
    }
    if (best_text)
        offer(advice, result, best, WORTHWHILE, "pad", best_text);
}

static void offer_channel_padding(GArray *advice, const RlResult *result)
{
    g_autoptr(GString) text = g_string_new(NULL);
    double seconds = rl_seconds_with_padded_channels(result, text);
    offer(advice, result, seconds, WORTHWHILE, "pad-channels", text->str);
}

static void offer_less_overhead(GArray *advice, const RlResult *result)
{
    const RlPrediction *prediction = &result->prediction;
    RlWorkload trial = *result->subject->workload;
    double overhead = prediction->by_bound[RL_BOUND_LAUNCH] + prediction->by_bound[RL_BOUND_LATENCY];
    bool has_more_threads = rl_trial_workload(result, &trial, use_more_threads) > 0;
    if (trial.timing == RL_TIMING_FIRST) {
        trial.timing = RL_TIMING_WALL;
        offer(advice, result, rl_trial_workload(result, &trial, NULL), WORTHWHILE, "set-up-once",
              "create the context, modules and plans once, and reuse them");
    } else if ((has_more_threads ? prediction->by_bound[RL_BOUND_LAUNCH] : overhead) > prediction->seconds / 3 &&
               !rl_workload_has(&trial, cannot_be_batched)) {
        g_autofree char *text = g_strdup_printf("batch the work: %d problems per call", BATCH);
        offer(advice, result, rl_trial_workload(result, &trial, batch) / BATCH, WORTHWHILE, "batch", text);
    }
}

static void offer_fewer_launches(GArray *advice, const RlResult *result, const RlTools *tools)
{
    size_t fused;
    double seconds = rl_seconds_fused(result, &fused);
    g_autofree char *fuse_text =
        fused == 1 ? g_strdup("fuse an elementwise step into the kernel before it")
                   : g_strdup_printf("fuse %zu elementwise steps into the kernels before them", fused);
    offer(advice, result, seconds, WORTHWHILE, "fuse", fuse_text);
    if (!tools->graph)
        return;
    g_autofree char *graph_text = g_strdup_printf("submit the launches as one graph (%s)", tools->graph);
    offer(advice, result, rl_seconds_in_graph(result), WORTHWHILE, "graph", graph_text);
}

GArray *rl_advice(const RlResult *result)
{
    if (rl_result_has_loops(result))
        return rl_loops_advice(result);
    if (rl_result_has_breakdown(result)) {
        g_auto(RlBreakdown) breakdown = rl_breakdown_new(result);
        return rl_savings(&breakdown);
    }
    GArray *advice = rl_findings_new();
    if (rl_result_llm(result))
        rl_llm_advise(advice, result);
    if (rl_result_llm(result) || rl_network_advise(advice, result)) {
        rl_findings_sort_by_gain(advice);
        return advice;
    }
    if (rl_result_fit(result) == RL_FIT_CANNOT_RUN)
        return advice;
    const RlTools tools = rl_device_tools(result->subject->device);
    g_autofree char *pin_text = tools.prefetch && rl_result_runs_step(result, rl_step_migrates)
                                    ? g_strdup_printf("prefetch the managed memory (%s)", tools.prefetch)
                                    : g_strdup_printf("pin the host memory (%s)", tools.pin);
    g_autofree char *library_text = g_strdup_printf("call a tuned library (%s)", tools.library);
    g_autofree char *conv_text = g_strdup_printf("call a tuned library for the convolutions (%s)", tools.conv);
    const struct {
        RlStepChange *change;
        double least_gain;
        const char *name, *text;
    } changes[] = {
        {drop_all_but_kernels, ANY_GAIN, "keep-on-device", "keep the data on the device between passes"},
        {drop_allocation, ANY_GAIN, "allocate-once", "allocate once, and reuse the buffers"},
        {rl_step_pin, ANY_GAIN, "pin", pin_text},
        {use_library, WORTHWHILE, "library", library_text},
        {use_conv_library, WORTHWHILE, "conv-library", conv_text},
        {fuse_attention, WORTHWHILE, "fuse-attention",
         "fuse the attention (FlashAttention), so that its scores stay on chip"},
        {privatise_bins, WORTHWHILE, "privatise",
         "count in a private copy of the bins for each block or thread, and add the copies up"},
        {tune_kernel, WORTHWHILE, "tune",
         "use a tuned kernel in place of a thread for each result (implementation=library)"},
        {use_more_threads, WORTHWHILE, "threads", "spread the work over more threads"},
        {read_contiguously, WORTHWHILE, "contiguous",
         "coalesce the accesses: neighbouring threads, neighbouring elements"},
        {avoid_conflicts, WORTHWHILE, "bank-conflicts", "pad the shared-memory arrays to avoid bank conflicts"},
        {use_fp32, WORTHWHILE, "precision-fp32", "lower the precision to fp32, if accuracy allows"},
        {rl_step_use_tf32, WORTHWHILE, "precision-tf32", "lower the precision to tf32, if accuracy allows"},
        {result->subject->device->is_cpu ? use_fp16_on_cpu : use_fp16, WORTHWHILE, "precision-fp16",
         "lower the precision to fp16, if accuracy allows"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(changes); i++)
        offer(advice, result, rl_trial_workload(result, result->subject->workload, changes[i].change),
              changes[i].least_gain, changes[i].name, changes[i].text);
    offer_overlap(advice, result);
    offer_fft_padding(advice, result);
    offer_matmul_padding(advice, result);
    offer_channel_padding(advice, result);
    offer_less_overhead(advice, result);
    offer_fewer_launches(advice, result, &tools);
    rl_findings_sort_by_gain(advice);
    return advice;
}
