/* The recording of one process: its settings, when it reports, and how it ends. */
#pragma once

#include "profile/cpu/module/mappings.h"

enum {
    /* A process that the launcher did not start itself is left alone for this much CPU time. */
    RL_SHORT_LIFE = 20 * RL_MILLISECOND
};

typedef struct {
    pid_t pid;
    bool is_launchers_child;
    bool counts_with_gpu, has_gpu, sends_copies, is_unlimited;
    bool is_sanitized;
    atomic_bool is_recording; /* from the module's start to rl_session_end() */
    atomic_bool is_counting;
    atomic_bool has_arithmetic; /* a sample has found it at floating-point work */
    atomic_bool is_computing;   /* since it loaded a GPU's library */
    atomic_bool is_established; /* it is the launcher's child, computes, or has outlived RL_SHORT_LIFE */
} RlSession;

extern RlSession rl_session;

/* False also in a child that shares the module's memory, or got a copy of it unannounced: that must touch nothing. */
bool rl_session_is_ours(void);

/* Whether it has loaded a GPU's library and seems only to be starting up, so that counting would be a waste. */
bool rl_session_awaits_gpu(void);

/* Whether it is a Python that is only starting, on a machine with a GPU: its script may be about to load that library.
 */
bool rl_session_may_import_gpu(void);

/* For the rest, the caller holds the lock. */

/* Sends all that is counted and queued. */
void rl_session_report(void);

/* The same, if the last report is long enough ago. */
void rl_session_report_when_due(void);

/* For rl_mappings_open(). */
void rl_session_forget_mapping(const RlMapping *mapping);

/* From now on only times are recorded. `why` must last. */
void rl_session_stop_counting(const char *why);

/* Reports, with that note as the last line. After it the module records nothing, and every thread goes native. */
void rl_session_end(const char *word, const char *text);

/* Ends the session if this system call, which the program is about to make, would restrict the module's own. */
void rl_session_end_if_sandboxed(long number, long first_argument);
