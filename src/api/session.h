/* The time that a thread spends inside the library for one query: its own view of the context, and its calls back into
 * the host program. */
#pragma once

#include "api/query.h"
#include "core/context.h"
#include "os/thread_state.h"

typedef struct {
    RlContext context; /* shares the caches of the client's, but has its own observer and inputs */
    RlCallbacks callbacks;
    GMutex lock;
    GThread *thread; /* that is inside */
    RlThreadState *host_state;
    gint64 next_poll;
    gint is_stopped;
} RlSession;

/* A session stays where it was initialised. */
void rl_session_init(RlSession *session, const RooflineContext *context, RlCallbacks callbacks);
void rl_session_clear(RlSession *session);

/* Every public function that formats or computes does so between these two. One thread is inside at a time. */
void rl_session_enter(RlSession *session);

/* Takes `failure`, which may be NULL, and hands it to the client; if the call was stopped, that is the error instead.
 * Returns whether there was neither. */
bool rl_session_leave(RlSession *session, GError *failure, RooflineError **error);

/* Runs a call of the host's function in the host's locale and floating-point modes. */
#define RL_CALL_BACK(session, statement)                    \
    do {                                                    \
        rl_os_thread_state_restore((session)->host_state);  \
        statement;                                          \
        (session)->host_state = rl_os_thread_state_reset(); \
    } while (0)
