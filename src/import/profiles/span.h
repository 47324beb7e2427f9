/* How long a run lasted, from the launches of a trace that may overlap or leave the GPU idle. Memory is bounded. */
#pragma once

#include "workload/recording.h"

#include <glib.h>

typedef struct RlSpan RlSpan;

RlSpan *rl_span_new(void);
void rl_span_free(RlSpan *span);

/* Takes launches roughly in the order of their starts, in nanoseconds. False where this one comes too late to be
 * placed, as in a table that was sorted by another column; the span then means nothing. A launch with a `stream`
 * other than 0 starts no earlier than that stream's last one ends. */
bool rl_span_add(RlSpan *span, guint64 start, double seconds, guint stream);

/* Has the span, the idle time and its gaps, but not their causes, which lie with the host. */
RlRecording rl_span_recording(const RlSpan *span);
