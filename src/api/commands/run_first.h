/* `timing: first`, which only a new process can show: drivers and libraries stay warm in one that has used them. */
#pragma once

#include "workload/workload.h"

/* Measures the workload on an attached device in a child process. The caller has chosen among its plans, by setting
 * the `count` of the other steps to 0. */
bool rl_run_first(const RlContext *context, const RlWorkload *workload, const char *id, double *seconds,
                  GError **error);

/* The child is `roofline run --OPTION ID FILE [CHOSEN]`. Returns what it prints: the seconds, or why it failed. */
#define RL_RUN_FIRST_OPTION "as-first-child"
GString *rl_run_first_serve(const RlContext *context, const char *const *words, GError **error);
