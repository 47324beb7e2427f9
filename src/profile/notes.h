/* What a user should know about a trace, and how to mend it. */
#pragma once

#include "profile/trace.h"

/* Sentences (char *) without a final full stop. `module` is the path of the injected module. */
GPtrArray *rl_trace_notes(const RlTrace *trace, const char *module);

/* Why counters are missing, or NULL. The caller frees it. */
char *rl_trace_refusal(const RlTrace *trace);
