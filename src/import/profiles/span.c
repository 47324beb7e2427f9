#include "import/profiles/span.h"

#include "trace/tally.h"

#include <math.h>

enum {
    BATCH = 1 << 12 /* launches; a tally can sort several batches */
};

struct RlSpan {
    RlTally *tally;
    guint count;
    guint64 latest[3]; /* the latest start so far, before this batch, and before the last batch */
};

RlSpan *rl_span_new(void)
{
    RlSpan *span = g_new0(RlSpan, 1);
    span->tally = rl_tally_new();
    return span;
}

void rl_span_free(RlSpan *span)
{
    rl_tally_free(span->tally);
    g_free(span);
}

bool rl_span_add(RlSpan *span, guint64 start, double seconds)
{
    if (span->count++ % BATCH == 0) {
        span->latest[2] = span->latest[1];
        span->latest[1] = span->latest[0];
    }
    span->latest[0] = MAX(span->latest[0], start);
    const guint64 end = start + (guint64)fmin(round(seconds * 1e9), 0x1p62);
    return start >= span->latest[2] && rl_tally_add(span->tally, &(RlActivity){.start = start, .end = end});
}

RlRecording rl_span_recording(const RlSpan *span)
{
    g_autoptr(RlTrace) trace = rl_tally_trace(span->tally);
    const RlRecording *all = &trace->recording;
    return (RlRecording){.span = all->span, .idle = all->idle, .gaps = all->gaps, .longest_gap = all->longest_gap};
}
