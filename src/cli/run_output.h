/* What `run` prints and saves. There is a result and an outcome for each case of the study. */
#pragma once

#include "cli/request.h"
#include "models/explain/result.h"
#include "probes/run/run.h"

typedef struct {
    RlRun run;
    GError *failure; /* why it did not run, or NULL */
} RlOutcome;

bool rl_run_print(const RlRequest *request, const RlResult *results, const RlOutcome *outcomes, GError **error);

/* A document for each workload and variant, those that did not run included. */
bool rl_run_save(const RlStudy *study, const RlResult *results, const RlOutcome *outcomes, const char *path,
                 GError **error);
