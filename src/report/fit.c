#include "report/fit.h"

#include <math.h>

enum {
    MOST_SENTENCES = 4
};

GPtrArray *rl_misfit_sentences(const RlResult *results, size_t count, bool for_each)
{
    g_autoptr(GHashTable) devices = g_hash_table_new(g_str_hash, g_str_equal);
    GPtrArray *sentences = g_ptr_array_new_with_free_func(g_free);
    for (const RlResult *result = results; result < results + count; result++)
        if (rl_result_is_too_large(result) &&
            (for_each ||
             (sentences->len < MOST_SENTENCES && g_hash_table_add(devices, (char *)result->subject->device_name))))
            g_ptr_array_add(sentences, rl_misfit_sentence(result));
    return sentences;
}

char *rl_more_misfits_sentence(const RlResult *results, size_t count, size_t said)
{
    size_t misfits = 0;
    for (size_t i = 0; i < count; i++)
        misfits += rl_result_is_too_large(&results[i]);
    return misfits > said ? g_strdup_printf("It does not fit in %zu more of the %zu cases", misfits - said, count)
                          : NULL;
}

RlFit rl_report_misfits(RlReport *report, const RlResult *results, size_t count)
{
    g_autoptr(GPtrArray) sentences = rl_misfit_sentences(results, count, false);
    for (guint i = 0; i < sentences->len; i++)
        rl_report_say(report, RL_TONE_STRONG, "%s.", (const char *)sentences->pdata[i]);
    g_autofree char *more = rl_more_misfits_sentence(results, count, sentences->len);
    if (more)
        rl_report_say(report, RL_TONE_PLAIN, "%s.", more);
    RlFit worst = RL_FIT_UNKNOWN;
    for (size_t i = 0; i < count; i++)
        worst = MAX(worst, rl_result_fit(&results[i]));
    return worst;
}

double rl_runnable_seconds(const RlResult *result)
{
    return rl_result_fit(result) == RL_FIT_CANNOT_RUN ? NAN : result->prediction.seconds;
}

void rl_table_predicted(RlTable *table, const RlResult *result)
{
    double seconds = result->prediction.seconds;
    if (rl_result_fit(result) == RL_FIT_CANNOT_RUN)
        rl_table_number(table, seconds, RL_SECONDS, "does not fit");
    else if (rl_result_fit(result) == RL_FIT_SPILLS)
        rl_table_number(table, seconds, RL_SECONDS, "does not fit: %s", rl_format(seconds, RL_SECONDS).text);
    else
        rl_table_quantity(table, seconds, RL_SECONDS);
}

void rl_table_fits(RlTable *table, const RlResult *result)
{
    RlFit fit = rl_result_fit(result);
    rl_table_text(table, "%s", fit == RL_FIT_UNKNOWN ? "" : fit == RL_FIT_FITS ? "yes" : "no");
}
