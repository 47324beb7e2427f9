#include "trace/trace.h"

#include <stdio.h>

bool rl_activity_runs_on_device(RlActivityKind kind)
{
    return kind != RL_ACTIVITY_ALLOC && kind != RL_ACTIVITY_FREE;
}

RlTrace *rl_trace_new(void)
{
    RlTrace *trace = g_new0(RlTrace, 1);
    trace->entries = g_array_new(FALSE, FALSE, sizeof(RlTraceEntry));
    trace->texts = g_string_chunk_new(BUFSIZ);
    return trace;
}

void rl_trace_free(RlTrace *trace)
{
    g_array_unref(trace->entries);
    g_string_chunk_free(trace->texts);
    g_free(trace);
}

void rl_trace_add(RlTrace *trace, const RlTraceEntry *entry)
{
    g_array_append_vals(trace->entries, entry, 1);
}
