#include "report/causes.h"
#include "models/explain/words.h"
#include "report/factors.h"

#include <math.h>

#define RATES (1U << RL_CAUSE_LANES | 1U << RL_CAUSE_PRECISION)

/* In log time. */
#define NOTABLE 0.03      /* from here a specification matters a little */
#define STRONG 0.1        /* and from here it matters, */
#define STRONG_SHARE 0.15 /* if it is also this share of the ratio */

enum {
    MOST_UPGRADES = 3
};

const RlFactor *rl_main_factor(const RlComparison *comparison)
{
    for (size_t i = 0; i < comparison->factor_count; i++) {
        const RlFactor *factor = &comparison->factors[i];
        if ((factor->factor > 1) == (comparison->ratio > 1))
            return fabs(log(factor->factor)) >= RL_VISIBLE_FACTOR ? factor : NULL;
    }
    return NULL;
}

static double largest_effect(const RlComparison *comparisons, size_t count, unsigned causes)
{
    double most = 0;
    for (size_t i = 0; i < count; i++)
        most = fmax(most, fabs(log(rl_comparison_factor(&comparisons[i], causes))));
    return most;
}

static unsigned causes_above(const RlComparison *comparisons, size_t count, double least)
{
    unsigned causes = 0;
    for (RlCause cause = 0; cause < RL_CAUSE_COUNT; cause++)
        causes |= largest_effect(comparisons, count, 1U << cause) >= least ? 1U << cause : 0;
    return causes;
}

RlRelevantCauses rl_relevant_causes(const RlComparison *comparisons, size_t count)
{
    RlRelevantCauses matter = {0};
    for (const RlComparison *comparison = comparisons; comparison < comparisons + count; comparison++) {
        unsigned at_all = causes_above(comparison, 1, NOTABLE);
        unsigned much = causes_above(comparison, 1, fmax(STRONG, STRONG_SHARE * fabs(log(comparison->ratio))));
        bool by_flops = at_all & RATES || (at_all & RL_PEAK_CAUSES && rl_comparison_flops_matter(comparison));
        matter.at_all |= at_all | (by_flops ? RL_FLOPS_MATTER : 0);
        matter.much |= much | (by_flops && much & RL_PEAK_CAUSES ? RL_FLOPS_MATTER : 0);
    }
    return matter;
}

/* By enough to matter where they are the limit. Two probes of one chip never agree exactly. */
static bool peaks_differ(const RlComparison *comparisons, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (fabs(log(rl_device_value(comparisons[i].a->subject->device, RL_KEY_FP32) /
                     rl_device_value(comparisons[i].b->subject->device, RL_KEY_FP32))) >= NOTABLE)
            return true;
    return false;
}

static void say_if_cached(RlReport *report, const RlResult *result)
{
    double cached = 1 - rl_result_dram_share(result);
    if (cached > 1 - RL_MOSTLY_UNCACHED)
        rl_report_say(report, RL_TONE_PLAIN, "The caches of %s serve %s of the bytes, so DRAM alone is not its roof.",
                      result->subject->label, rl_format_percent(cached).text);
}

void rl_report_causes(RlReport *report, const char *title, const RlComparison *comparisons, const char *const *headings,
                      size_t count)
{
    unsigned shown = causes_above(comparisons, count, RL_VISIBLE_FACTOR);
    if (shown)
        rl_report_factors(report, title, comparisons, headings, count);
    if (count == 1 && comparisons->a->prediction.bound == RL_BOUND_DRAM &&
        comparisons->b->prediction.bound == RL_BOUND_DRAM) {
        say_if_cached(report, comparisons->a);
        say_if_cached(report, comparisons->b);
    }
    /* Readers expect the peak flops to decide, so say when they do not. */
    if (!(shown & RATES) && peaks_differ(comparisons, count) &&
        !(rl_relevant_causes(comparisons, count).at_all & RL_FLOPS_MATTER))
        rl_report_say(report, RL_TONE_PLAIN, "The peak flops differ, but they do not limit this work.");
}

void rl_report_upgrades(RlReport *report, const RlComparison *comparison)
{
    RlUpgrade upgrades[RL_CAUSE_COUNT];
    size_t count = MIN(rl_comparison_upgrades(comparison, upgrades), MOST_UPGRADES);
    /* With one difference, the upgrade is the other device. */
    if (count == 0 || (count == 1 && fabs(log(upgrades->gain / comparison->ratio)) < RL_VISIBLE_FACTOR))
        return;
    g_autofree char *title = g_strdup_printf("What %s would gain from a single upgrade to the level of %s",
                                             comparison->a->subject->label, comparison->b->subject->label);
    RlTable *table = rl_report_table(report, title);
    rl_table_columns(table, "", "gain", "then limited by", NULL);
    for (const RlUpgrade *upgrade = upgrades; upgrade < upgrades + count; upgrade++) {
        rl_table_text(table, "%s", rl_cause_words(upgrade->cause));
        rl_table_factor(table, upgrade->gain);
        rl_table_text(table, "%s",
                      rl_result_bound_name(comparison->a, upgrade->bound) ? rl_bound_label(upgrade->bound) : "");
    }
}
