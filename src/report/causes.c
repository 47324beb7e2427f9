#include "report/causes.h"
#include "models/explain/words.h"

#include <math.h>

#define VISIBLE 0.015 /* in log time: a smaller factor joins "all else" */

static const unsigned arithmetic =
    1U << RL_CAUSE_CLOCK | 1U << RL_CAUSE_UNITS | 1U << RL_CAUSE_LANES | 1U << RL_CAUSE_PRECISION;

const RlFactor *rl_main_factor(const RlComparison *comparison)
{
    for (size_t i = 0; i < comparison->factor_count; i++) {
        const RlFactor *factor = &comparison->factors[i];
        if ((factor->factor > 1) == (comparison->ratio > 1))
            return fabs(log(factor->factor)) >= VISIBLE ? factor : NULL;
    }
    return NULL;
}

static double weight(const RlComparison *comparisons, size_t count, unsigned causes)
{
    double most = 0;
    for (size_t i = 0; i < count; i++)
        most = fmax(most, fabs(log(rl_comparison_factor(&comparisons[i], causes))));
    return most;
}

unsigned rl_causes_that_matter(const RlComparison *comparisons, size_t count)
{
    unsigned causes = 0;
    for (RlCause cause = 0; cause < RL_CAUSE_COUNT; cause++)
        causes |= weight(comparisons, count, 1U << cause) >= VISIBLE ? 1U << cause : 0;
    return causes;
}

static void add_row(RlTable *table, const char *name, const RlComparison *comparisons, size_t count, unsigned causes)
{
    rl_table_text(table, "%s", name);
    for (size_t i = 0; i < count; i++)
        rl_table_factor(table, rl_comparison_factor(&comparisons[i], causes));
}

void rl_report_causes(RlReport *report, const char *title, const RlComparison *comparisons, const char *const *headings,
                      size_t count)
{
    RlTable *table = rl_report_table(report, title);
    rl_table_column(table, "");
    for (size_t i = 0; i < count; i++)
        rl_table_column(table, headings[i]);
    unsigned shown = rl_causes_that_matter(comparisons, count);
    for (unsigned left = shown; left;) {
        RlCause next = (RlCause)__builtin_ctz(left);
        for (RlCause cause = next; cause < RL_CAUSE_COUNT; cause++)
            if (left & 1U << cause && weight(comparisons, count, 1U << cause) > weight(comparisons, count, 1U << next))
                next = cause;
        add_row(table, rl_cause_words(next), comparisons, count, 1U << next);
        left &= ~(1U << next);
    }
    /* People expect the flops to decide, so say it when they do not. */
    if (!(shown & arithmetic)) {
        add_row(table, "peak flops (no effect here)", comparisons, count, arithmetic);
        shown |= arithmetic;
    }
    if (weight(comparisons, count, ~shown) >= 0.005)
        add_row(table, "all else", comparisons, count, ~shown);
    add_row(table, "together", comparisons, count, ~0U);
    rl_table_tone(table, RL_TONE_STRONG);
}
