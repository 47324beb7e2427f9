#include "models/explain/loops.h"

#include "device/ceiling.h"
#include "models/explain/intensity.h"

#include <math.h>
#include <string.h>

enum {
    MOST_ADVICE = 20,
    LABEL_WIDTH = 36, /* letters */
};

/* A core that retires so many instructions a cycle is busy, not waiting. Current cores reach 4 to 8. */
static const double busy_instructions_a_cycle = 2.5;
/* A change that saves less of the whole time is not offered. */
static const double least_saving = 0.02;

static const char *const handicap_names[RL_HANDICAP_COUNT] = {"threads", "width", "fma", "divides", "imbalance"};

bool rl_result_has_loops(const RlResult *result)
{
    const RlWorkload *workload = result->subject->workload;
    bool has_loops = workload->profiled_on && workload->profiled_on->is_cpu && workload->step_count > 0;
    for (size_t i = 0; has_loops && i < workload->step_count; i++)
        has_loops = rl_step_loop(&workload->steps[i]) != NULL;
    return has_loops;
}

char *rl_loop_label(const RlStep *step)
{
    if (g_utf8_strlen(step->name, -1) <= LABEL_WIDTH)
        return g_strdup(step->name);
    g_autoptr(GString) bare = g_string_new(NULL);
    int depth = 0;
    for (const char *at = step->name; *at; at++) {
        depth -= *at == '>' && depth > 0;
        if (depth == 0)
            g_string_append_c(bare, *at);
        depth += *at == '<' && !g_str_has_suffix(bare->str, "operator<") && !g_str_has_suffix(bare->str, "operator<<");
    }
    for (const char *inner; g_utf8_strlen(bare->str, -1) > LABEL_WIDTH && (inner = strstr(bare->str, "::"));)
        g_string_erase(bare, 0, inner + 2 - bare->str);
    const glong length = g_utf8_strlen(bare->str, -1), head = LABEL_WIDTH / 3;
    if (length <= LABEL_WIDTH)
        return g_strdup(bare->str);
    /* The end holds a loop's line. */
    return g_strdup_printf("%.*s..%s", (int)(g_utf8_offset_to_pointer(bare->str, head) - bare->str), bare->str,
                           g_utf8_offset_to_pointer(bare->str, length - (LABEL_WIDTH - head - 2)));
}

const char *rl_width_words(RlWidth width)
{
    static const char *const words[RL_WIDTH_COUNT] = {"scalar", "128-bit", "256-bit", "512-bit"};
    return words[width];
}

static RlLoopOnCpu place(const RlResult *result, const RlStep *step)
{
    return (RlLoopOnCpu){step, &result->subject->workload->profiled_on->machine, &result->subject->device->machine};
}

/* The width that has the most instructions, of those under the CPU's; RL_WIDTH_COUNT if most have the full width. */
static RlWidth narrow_width(RlLoopOnCpu on)
{
    RlWidth commonest = RL_WIDTH_COUNT;
    double most = 0;
    for (RlWidth width = 0; width < RL_WIDTH_COUNT; width++) {
        const double count = rl_loop_flops_at(rl_step_loop(on.step), width) / (1 << width);
        if (count > most) {
            most = count;
            commonest = rl_width_bits(width) < rl_cpu_vector_bits(on.source) ? width : RL_WIDTH_COUNT;
        }
    }
    return commonest;
}

static RlText describe_handicap(RlLoopOnCpu on, RlHandicap handicap)
{
    RlText words;
    const RlWidth width = narrow_width(on);
    const double cores = rl_loop_cores(on);
    const char *const plain[RL_HANDICAP_COUNT] = {
        "one thread", width == RL_WIDTH_SCALAR ? "scalar code" : "narrow loads", "no FMA", "divisions", "imbalance"};
    if (handicap == RL_HANDICAP_THREADS && cores > 1)
        g_snprintf(words.text, sizeof words.text, "%.0f of %.0f cores", cores, on.target->at[RL_KEY_UNITS]);
    else if (handicap == RL_HANDICAP_WIDTH && width != RL_WIDTH_SCALAR && width != RL_WIDTH_COUNT)
        g_snprintf(words.text, sizeof words.text, "%s vectors", rl_width_words(width));
    else
        g_strlcpy(words.text, plain[handicap], sizeof words.text);
    return words;
}

/* What no ceiling explains. */
static RlLoopCause describe_rest(RlLoopOnCpu on, bool knows_clock, double factor)
{
    const RlLoop *loop = rl_step_loop(on.step);
    const double cycles = loop->cpu_seconds * on.source->at[RL_KEY_CLOCK];
    if (isnan(rl_loop_traffic(on.step, RL_LEVEL_DRAM)))
        return (RlLoopCause){"unknown", {"memory or stalls"}, factor};
    if (!knows_clock)
        return (RlLoopCause){"unknown", {"instructions or stalls"}, factor};
    if (cycles > 0 && loop->instructions >= busy_instructions_a_cycle * cycles)
        return (RlLoopCause){"instructions", {"other instructions"}, factor};
    return (RlLoopCause){"stalls", {"stalls"}, factor};
}

static int by_factor(const void *left, const void *right)
{
    const RlLoopCause *a = left, *b = right;
    return (b->factor > a->factor) - (b->factor < a->factor);
}

/* Each handicap in turn lowers the ceiling, though never under what was measured. */
static void find_causes(RlLoopOnCpu on, bool knows_clock, RlLoopJudgement *judgement)
{
    const double imbalance = 1 + rl_step_loop(on.step)->imbalance;
    double before = judgement->floor;
    for (RlHandicap handicap = 0; handicap < RL_HANDICAP_COUNT; handicap++) {
        const double most = judgement->seconds / (handicap < RL_HANDICAP_IMBALANCE ? imbalance : 1);
        const double after = fmin(rl_loop_ceiling(on, (2U << handicap) - 1).seconds, most);
        if (after <= before * (1 + 1e-9))
            continue;
        judgement->causes[judgement->cause_count++] =
            (RlLoopCause){handicap_names[handicap], describe_handicap(on, handicap), after / before};
        before = after;
    }
    if (judgement->seconds > before * (1 + 1e-9))
        judgement->causes[judgement->cause_count++] = describe_rest(on, knows_clock, judgement->seconds / before);
    qsort(judgement->causes, judgement->cause_count, sizeof *judgement->causes, by_factor);
}

RlLoopJudgement rl_loop_judge(const RlResult *result, size_t index)
{
    const RlStep *step = &result->subject->workload->steps[index];
    const RlStepPrediction *predicted = &result->steps[index];
    const RlLoopOnCpu on = place(result, step);
    RlLoopJudgement judgement = {.step = step,
                                 .seconds = predicted->runs > 0 ? predicted->busy / predicted->runs : 0,
                                 .is_numerical = rl_loop_is_numerical(step, on.source),
                                 .cores = on.target->is_cpu ? rl_loop_cores(on) : 0};
    judgement.is_too_short = rl_loop_is_too_short(step);
    if (!judgement.is_numerical || judgement.is_too_short || judgement.seconds <= 0)
        return judgement;
    if (!on.target->is_cpu) {
        judgement.floor = predicted->floor / predicted->runs;
        judgement.is_by_memory = predicted->bound != RL_BOUND_COMPUTE;
        judgement.roof = predicted->bound == RL_BOUND_DRAM ? rl_level_title(RL_LEVEL_DRAM)
                         : judgement.is_by_memory          ? rl_bound_names[predicted->bound]
                                                           : rl_pipe_names[predicted->pipe];
        return judgement;
    }
    const RlLoopCeiling roof = rl_loop_ceiling(on, 0);
    judgement.floor = roof.seconds;
    judgement.is_by_memory = roof.level != RL_LEVEL_COUNT;
    judgement.is_estimated = judgement.is_by_memory && roof.level > RL_LEVEL_L1 && step->kernel.estimated;
    judgement.roof = judgement.is_by_memory ? rl_level_title(roof.level) : rl_pipe_names[predicted->pipe];
    const RlDevice *device = result->subject->device;
    judgement.lacks_traffic = isnan(rl_loop_traffic(step, RL_LEVEL_DRAM));
    judgement.is_disturbed = rl_cpu_roof_is_disturbed(device, roof.level, predicted->pipe, false);
    judgement.lacks_causes =
        judgement.is_disturbed ||
        rl_cpu_roof_is_disturbed(device, rl_loop_ceiling(on, RL_ALL_HANDICAPS).level, predicted->pipe, true);
    if (judgement.floor > 0 && !judgement.lacks_causes)
        find_causes(on, !result->subject->workload->profiled_on->figures[RL_KEY_CLOCK].disturbed, &judgement);
    return judgement;
}

double rl_loop_share_of_roof(const RlLoopJudgement *judgement)
{
    return judgement->floor > 0 && !judgement->is_disturbed ? judgement->floor / judgement->seconds : NAN;
}

char *rl_loops_projection_words(const RlResult *result)
{
    const RlDevice *source = result->subject->workload->profiled_on;
    return g_strdup_printf(
        "a rough projection from %s%s%s", source->name,
        result->subject->device->is_cpu
            ? ". A loop that used all cores there, or the widest vectors, does so here; the others keep their threads "
              "and widths. Each keeps its traffic at every level"
            : ", as if each numerical loop were ported, ran fully in parallel and kept its efficiency. The other "
              "functions keep their time, and launches and copies would come on top",
        rl_cpu_roofs_are_disturbed(source) ? ". Other work disturbed the probe there, so these times may be far too "
                                             "short; profile again when that machine is idle"
                                           : "");
}

static char *describe_change(RlLoopOnCpu on, RlHandicap handicap)
{
    g_autofree char *name = rl_loop_label(on.step);
    const RlWidth width = narrow_width(on);
    switch (handicap) {
    case RL_HANDICAP_THREADS:
        return g_strdup_printf("run %s on all %.0f cores", name, on.target->at[RL_KEY_UNITS]);
    case RL_HANDICAP_WIDTH:
        if (width == RL_WIDTH_SCALAR)
            return g_strdup_printf("vectorise %s", name);
        return g_strdup_printf("%s %s with %.0f-bit vectors", width == RL_WIDTH_COUNT ? "load the data of" : "compile",
                               name, rl_cpu_vector_bits(on.target));
    case RL_HANDICAP_NO_FMA:
        return g_strdup_printf("fuse the multiplies and adds of %s", name);
    case RL_HANDICAP_DIVIDES:
        return g_strdup_printf("take the divisions and roots out of %s", name);
    default:
        return g_strdup_printf("share the work of %s evenly among its threads", name);
    }
}

/* A loop is taken to stay as far under the higher ceiling as it is under its own. */
static void advise_on(const RlResult *result, size_t index, GArray *advice)
{
    const RlLoopJudgement judgement = rl_loop_judge(result, index);
    if (judgement.floor <= 0 || judgement.lacks_traffic || judgement.lacks_causes)
        return;
    const RlLoopOnCpu on = place(result, judgement.step);
    const double all = result->prediction.seconds, busy = result->steps[index].busy;
    const double now = fmin(rl_loop_ceiling(on, RL_ALL_HANDICAPS).seconds, judgement.seconds);
    for (RlHandicap handicap = 0; handicap < RL_HANDICAP_COUNT; handicap++) {
        const double saved = busy * (1 - rl_loop_ceiling(on, RL_ALL_HANDICAPS & ~(1U << handicap)).seconds / now);
        if (saved < least_saving * all || saved >= all)
            continue;
        g_autofree char *text = describe_change(on, handicap);
        RlFinding *change = rl_findings_add(advice, handicap_names[handicap], "%s", text);
        change->step = judgement.step->name;
        change->saved = saved / result->subject->workload->repeat;
        change->gain = all / (all - saved);
        change->is_upper_bound = true;
    }
}

GArray *rl_loops_advice(const RlResult *result)
{
    GArray *advice = rl_findings_new();
    for (size_t i = 0; result->subject->device->is_cpu && i < result->subject->workload->step_count; i++)
        advise_on(result, i, advice);
    rl_findings_sort_by_gain(advice);
    return g_array_set_size(advice, MIN(advice->len, MOST_ADVICE));
}
