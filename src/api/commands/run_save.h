/* The file that `run` saves. */
#pragma once

#include "report/run.h"

/* There is a result and an outcome for each case of the study. Writes a document for each workload and variant, those
 * that did not run included. */
bool rl_run_save(const RlContext *context, const RlStudy *study, const RlResult *results, const RlOutcome *outcomes,
                 const char *path, GError **error);
