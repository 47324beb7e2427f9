#include "models/engine/steps/fft.h"
#include "models/explain/breakdown.h"
#include "models/explain/findings.h"
#include "models/explain/fit.h"
#include "models/explain/llm.h"
#include "models/explain/loops.h"
#include "models/explain/network.h"
#include "models/explain/ranking.h"
#include "models/explain/trial.h"
#include "models/explain/words.h"
#include "workload/network.h"

#include <math.h>
#include <string.h>

#define NOTABLE_SHARE 0.05 /* of the time, below which a step is not remarked on */
#define CONTRADICTION 1.25 /* two timings of the same work that differ by this much cannot both be right */
#define NOTABLE_PAGING 1.25
#define FOUR_DIGITS 5e-4
enum {
    MOST_PLANS_NAMED = 6,
};

/* The longest step with the flag, if it takes at least `share` of the time. */
static const RlStepPrediction *flagged(const RlResult *result, RlFlag flag, double share, const char **name)
{
    const RlStepPrediction *longest = NULL;
    for (size_t i = 0; i < result->subject->workload->step_count; i++) {
        const RlStepPrediction *step = &result->steps[i];
        if (step->flags & flag && step->seconds >= share * result->prediction.seconds &&
            (!longest || step->seconds > longest->seconds)) {
            longest = step;
            *name = result->subject->workload->steps[i].name;
        }
    }
    return longest;
}

static void add_warnings(GArray *remarks, const RlResult *result)
{
    const char *name = NULL;
    const RlStepPrediction *step = flagged(result, RL_FLAG_UNTOUCHED, 0, &name);
    if (step)
        rl_findings_add(remarks, "untouched",
                        "%s launches threads for only %.2g%% of its elements, so %s are never touched", name,
                        100 * step->coverage, step->coverage < 0.5 ? "most" : "the rest")
            ->is_warning = true;
    double uncounted = rl_result_uncounted(result);
    const char *unknown = rl_workload_unknown(result->subject->workload);
    if (unknown)
        rl_findings_add(remarks, "unknown", "the share of %s is unknown, so the time is a lower bound", unknown)
            ->is_warning = true;
    else if (uncounted >= NOTABLE_SHARE && !rl_result_is_recorded(result))
        rl_findings_add(
            remarks, "uncounted",
            "%.0f%% of the time is in kernels whose flops and bytes were not all counted, so that part is a guess",
            100 * uncounted)
            ->is_warning = true;
    if (rl_result_is_disturbed(result))
        rl_findings_add(remarks, "disturbed",
                        "other work disturbed the probe, so the roof is too low and the prediction too long; run "
                        "`roofline probe` again when the machine is idle")
            ->is_warning = true;
}

static void add_flags(GArray *remarks, const RlResult *result)
{
    const RlDevice *device = result->subject->device;
    const char *name = NULL;
    const RlStepPrediction *step = flagged(result, RL_FLAG_FEW_UNITS, NOTABLE_SHARE, &name);
    if (step && rl_device_value(device, RL_KEY_UNITS) > 0)
        rl_findings_add(remarks, "few-units", "%s has work for only %.0f of the %.0f compute units", name,
                        ceil(step->units_used), rl_device_value(device, RL_KEY_UNITS));
    if ((step = flagged(result, RL_FLAG_THROTTLED, NOTABLE_SHARE, &name)))
        rl_findings_add(remarks, "throttled", "the power limit throttles the clock to about %s during %s",
                        rl_format(step->clock, RL_HERTZ).text, name);
    if (flagged(result, RL_FLAG_BLUESTEIN, NOTABLE_SHARE, &name))
        rl_findings_add(
            remarks, "bluestein",
            "the length of %s has a large prime factor, so it runs as three longer FFTs (Bluestein's algorithm)", name);
    if (flagged(result, RL_FLAG_WINOGRAD, NOTABLE_SHARE, &name))
        rl_findings_add(remarks, "winograd",
                        "%s runs through Winograd's transforms or FFTs, with fewer multiplies than its flops count, so "
                        "its rate may pass the peak",
                        name);
    if (flagged(result, RL_FLAG_DISPATCH, NOTABLE_SHARE, &name))
        rl_findings_add(remarks, "dispatch",
                        "%s has so many small blocks that starting them takes longer than their work; a tuned kernel "
                        "gives each thread more (implementation=library)",
                        name);
    if (flagged(result, RL_FLAG_STRIDED, NOTABLE_SHARE, &name))
        rl_findings_add(remarks, "strided",
                        "%s has strided accesses: memory is fetched in whole sectors, so most of the bytes go unused",
                        name);
    if ((step = flagged(result, RL_FLAG_EMULATED, NOTABLE_SHARE, &name)) && step->bound == RL_BOUND_COMPUTE)
        rl_findings_add(remarks, "emulated",
                        "the device has no native support for the precision of %s, so it runs at a higher one", name);
}

static void add_data_movement(GArray *remarks, const RlResult *result)
{
    const RlWorkload *workload = result->subject->workload;
    const RlMachine *machine = &result->subject->device->machine;
    if (machine->integrated && !machine->is_cpu && rl_result_runs_step(result, rl_step_is_transfer))
        rl_findings_add(remarks, "integrated",
                        "the GPU shares the host's memory: a copy is DRAM to DRAM, with no PCIe");
    for (size_t i = 0; i < workload->step_count; i++) {
        const RlStepPrediction *step = &result->steps[i];
        double passes = step->bytes > 0 ? step->traffic[RL_LEVEL_DRAM] / step->bytes : 0;
        if (workload->steps[i].kind == &rl_kind_fft && passes > 1.5 && !(step->flags & RL_FLAG_BLUESTEIN)) {
            rl_findings_add(remarks, "passes", "%s does not fit in on-chip memory, so it makes %.0f passes over DRAM",
                            workload->steps[i].name, passes);
            return;
        }
    }
}

/* A plan's name is the start of its steps' names, up to the part in which they differ from another plan's. */
static void append_plan_name(GString *names, const RlWorkload *workload, const RlGroup *plan, const RlGroup *other)
{
    const char *name = workload->steps[plan->first].name, *other_name = workload->steps[other->first].name;
    size_t length = 0;
    while (name[length] && name[length] == other_name[length])
        length++;
    length += strcspn(name + length, "/");
    g_string_append_printf(names, "%s%.*s", names->len > 0 ? ", " : "", (int)length, name);
}

/* Names the plans that won among `groups` and inside them. Returns how many there are. */
static size_t list_chosen_plans(GString *names, const RlResult *result, const RlGroup *groups, size_t count,
                                bool are_plans)
{
    size_t chosen = 0;
    for (size_t i = 0; i < count; i++) {
        const RlGroup *group = &groups[i];
        if (!rl_result_runs_group(result, group))
            continue;
        if (are_plans && count > 1 && groups[i == 0].first < groups[i == 0].end) {
            append_plan_name(names, result->subject->workload, group, &groups[i == 0]);
            chosen++;
        }
        chosen += list_chosen_plans(names, result, group->groups, group->group_count, group->is_choice);
    }
    return chosen;
}

static void add_plans(GArray *remarks, const RlResult *result)
{
    const RlWorkload *workload = result->subject->workload;
    g_autoptr(GString) names = g_string_new(NULL);
    size_t count = list_chosen_plans(names, result, workload->groups, workload->group_count, false);
    if (count > MOST_PLANS_NAMED)
        rl_findings_add(remarks, "plans", "%zu steps each run the fastest of their plans; --details lists what runs",
                        count);
    else if (count > 0)
        rl_findings_add(remarks, "plans", "the chosen %s %s", count > 1 ? "plans are" : "plan is", names->str)
            ->names_choice = true;
}

static void add_measured(GArray *remarks, const RlResult *result)
{
    if (result->slowest > result->measured * 1.005)
        rl_findings_add(remarks, "spread", "the measured times range from %s to %s; the verdict is on the fastest",
                        rl_format(result->measured, RL_SECONDS).text, rl_format(result->slowest, RL_SECONDS).text);
    double rate = result->prediction.bytes / result->measured;
    double dram = result->subject->device->machine.limit[RL_KEY_DRAM_READ];
    if (dram <= 0 || rate <= dram || result->modes || rl_result_llm(result) ||
        !rl_result_runs_step(result, rl_step_is_kernel))
        return;
    bool cached = rl_result_fits_cache(result);
    rl_findings_add(remarks, "above-dram", "the measured %s is above the %s of DRAM, %s",
                    rl_format(rate, RL_BYTE_RATE).text, rl_format(dram, RL_BYTE_RATE).text,
                    cached ? "which is possible only because the data fits in cache"
                           : "and the data does not stay in cache")
        ->is_warning = !cached;
}

/* Steps on one stream run in turn, so their times add; on several, the longest alone is sure. Only a profiler's total
 * has no time between its steps. */
static void add_contradiction(GArray *remarks, const RlResult *result)
{
    const RlWorkload *workload = result->subject->workload;
    double sum = 0, longest = 0;
    bool overlap = workload->streams > 1, all_measured = true;
    for (size_t i = 0; i < workload->step_count; i++) {
        if (workload->profiled_on && rl_step_is_allocation(&workload->steps[i]))
            continue; /* its time is the host's, and the total is the device's */
        sum += result->step_measured[i];
        longest = fmax(longest, result->step_measured[i]);
        overlap |= workload->steps[i].stream > 0;
        all_measured &= result->step_measured[i] > 0 || result->steps[i].runs == 0;
    }
    bool is_sum = workload->timing == RL_TIMING_DEVICE;
    double least = overlap && !is_sum ? longest : sum;
    if (least > CONTRADICTION * result->slowest || (is_sum && all_measured && CONTRADICTION * sum < result->measured))
        rl_findings_add(remarks, "contradiction",
                        "the steps' measured times come to %s%s, but the measured total is %s, so they are not of the "
                        "same run or one is misread",
                        least < sum ? "at least " : "", rl_format(least, RL_SECONDS).text,
                        rl_format(result->measured, RL_SECONDS).text)
            ->is_warning = true;
}

static void add_fresh_pages(GArray *remarks, const RlResult *result)
{
    const RlMachine *machine = &result->subject->device->machine;
    if (!machine->is_cpu || result->prediction.memory < machine->at[RL_KEY_PAGES_LEAST] ||
        rl_result_runs_step(result, rl_step_is_allocation) || !rl_result_runs_step(result, rl_step_is_library_call))
        return;
    double fresh = rl_trial_what_ifs(result, "pages.results=1");
    if (fresh > NOTABLE_PAGING * result->prediction.seconds)
        rl_findings_add(remarks, "fresh-pages",
                        "this is for results that reuse their memory; PyTorch allocates each, and with those page "
                        "faults takes about %s (libraries=pytorch after the device)",
                        rl_format(fresh, RL_SECONDS).text);
}

static void add_projected(GArray *remarks, const RlResult *result)
{
    g_autofree char *words =
        rl_result_has_loops(result)
            ? rl_loops_projection_words(result)
            : g_strdup_printf("a projection: each kernel keeps the efficiency that was measured on %s",
                              result->subject->workload->profiled_on->name);
    rl_findings_add(remarks, "projected", "this is %s", words);
}

GArray *rl_remarks(const RlResult *result)
{
    GArray *remarks = rl_findings_new();
    if (rl_result_is_too_large(result))
        rl_findings_add(remarks, "too-large", "the data (%s) does not fit in the device's %s of memory",
                        rl_format_memory(result->prediction.memory).text,
                        rl_format_memory(result->subject->device->machine.at[RL_KEY_MEMORY]).text)
            ->is_warning = true;
    add_warnings(remarks, result);
    if (result->measured > 0)
        add_measured(remarks, result);
    if (result->measured > 0 && !result->timed_by_run)
        add_contradiction(remarks, result);
    if (result->measured <= 0)
        add_fresh_pages(remarks, result);
    if (result->subject->workload->profiled_on && !rl_result_is_recorded(result))
        add_projected(remarks, result);
    g_autofree char *part = rl_recording_part_words(&result->subject->workload->recording);
    if (part)
        rl_findings_add(remarks, "part-of-run", "%s", part)->names_choice = true;
    if (rl_result_llm(result))
        rl_llm_add_remarks(remarks, result);
    else if (!result->subject->workload->profiled_on)
        add_flags(remarks, result);
    rl_network_add_remarks(remarks, result);
    add_data_movement(remarks, result);
    if (result->subject->workload->has_plans)
        add_plans(remarks, result);
    return remarks;
}

static bool times_coincide(const RlResult *a, const RlResult *b)
{
    return a->measured > 0 && b->measured > 0 && fabs(log(a->measured / b->measured)) < FOUR_DIGITS &&
           a->subject->measured != b->subject->measured &&
           strcmp(a->subject->device->name, b->subject->device->name) != 0;
}

GPtrArray *rl_same_time_warnings(const RlResult *results, size_t count)
{
    GPtrArray *warnings = g_ptr_array_new_with_free_func(g_free);
    for (const RlResult *a = results; a < results + count; a++)
        for (const RlResult *b = a + 1; b < results + count && b->subject->workload == a->subject->workload; b++)
            if (times_coincide(a, b))
                g_ptr_array_add(warnings,
                                g_strdup_printf("the times measured on %s and %s agree to four digits, so probably the "
                                                "same device ran both; print the device's name in the program",
                                                a->subject->label, b->subject->label));
    return warnings;
}
