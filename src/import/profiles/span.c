#include "import/profiles/span.h"

#include "trace/tally.h"

#include <math.h>

enum {
    BATCH = 1 << 12, /* launches; a tally can sort several batches */
    MOST_STREAMS = 1 << 16,
};

struct RlSpan {
    RlTally *tally;
    GHashTable *stream_ends; /* guint64 *, by stream */
    guint count;
    guint64 latest[3]; /* the latest start so far, before this batch, and before the last batch */
};

RlSpan *rl_span_new(void)
{
    RlSpan *span = g_new0(RlSpan, 1);
    span->tally = rl_tally_new();
    span->stream_ends = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    return span;
}

void rl_span_free(RlSpan *span)
{
    rl_tally_free(span->tally);
    g_hash_table_unref(span->stream_ends);
    g_free(span);
}

/* NULL for stream 0. */
static guint64 *end_of_stream(RlSpan *span, guint stream)
{
    guint64 *end = g_hash_table_lookup(span->stream_ends, GUINT_TO_POINTER(stream));
    if (end || !stream)
        return end;
    if (g_hash_table_size(span->stream_ends) == MOST_STREAMS)
        g_hash_table_remove_all(span->stream_ends);
    end = g_new0(guint64, 1);
    g_hash_table_insert(span->stream_ends, GUINT_TO_POINTER(stream), end);
    return end;
}

bool rl_span_add(RlSpan *span, guint64 start, double seconds, guint stream)
{
    if (span->count++ % BATCH == 0) {
        span->latest[2] = span->latest[1];
        span->latest[1] = span->latest[0];
    }
    span->latest[0] = MAX(span->latest[0], start);
    if (start < span->latest[2])
        return false;
    guint64 *stream_end = end_of_stream(span, stream);
    start = stream_end ? MAX(start, *stream_end) : start;
    const guint64 end = start + (guint64)fmin(round(seconds * 1e9), 0x1p62);
    if (stream_end)
        *stream_end = end;
    return rl_tally_add(span->tally, &(RlActivity){.start = start, .end = end});
}

RlRecording rl_span_recording(const RlSpan *span)
{
    g_autoptr(RlTrace) trace = rl_tally_trace(span->tally);
    const RlRecording *all = &trace->recording;
    return (RlRecording){.span = all->span, .idle = all->idle, .gaps = all->gaps, .longest_gap = all->longest_gap};
}
