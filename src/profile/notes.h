/* What a user should know about a trace, and how to mend it. */
#pragma once

#include "profile/trace.h"

/* Sentences (char *) without a final full stop. `module` is the path of the injected module. */
GPtrArray *rl_trace_notes(const RlTrace *trace, const char *module, bool counting);
