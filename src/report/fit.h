/* Saying that a workload does not fit, before anything else. `results` are `count` results in a row. */
#pragma once

#include "models/explain/fit.h"
#include "report/document/document.h"

/* Sentences without their full stops: for each result that is too large, or only for the first on each of a few
 * devices. */
GPtrArray *rl_misfit_sentences(const RlResult *results, size_t count, bool for_each);

/* Likewise, one that counts those beyond the `said`; or NULL. */
char *rl_more_misfits_sentence(const RlResult *results, size_t count, size_t said);

/* Says those few, and counts the rest. Returns the worst fit. */
RlFit rl_report_misfits(RlReport *report, const RlResult *results, size_t count);

/* A cell each: the predicted time, marked if the data does not fit, and left out if it cannot run; yes, no or blank. */
void rl_table_predicted(RlTable *table, const RlResult *result);
void rl_table_fits(RlTable *table, const RlResult *result);

/* Its predicted seconds, or NAN if it cannot run: what follows from them then stays blank. */
double rl_runnable_seconds(const RlResult *result);
