/* What a program did on one device, from any vendor's collector or any profiler's file. A reader whose file has
 * totals for each kernel adds entries itself. One that sees launches one by one sums them in a trace/tally.h. */
#pragma once

#include "trace/counts.h"
#include "workload/workload.h"

typedef enum {
    RL_ACTIVITY_KERNEL,
    RL_ACTIVITY_UPLOAD,
    RL_ACTIVITY_DOWNLOAD,
    RL_ACTIVITY_DEVICE_COPY, /* within the device */
    RL_ACTIVITY_PEER_COPY,   /* between devices */
    RL_ACTIVITY_FILL,
    RL_ACTIVITY_ALLOC,
    RL_ACTIVITY_FREE,
    RL_ACTIVITY_KIND_COUNT,
} RlActivityKind;

/* False for an allocation or a free, whose time is the host's. */
bool rl_activity_runs_on_device(RlActivityKind kind);

/* What a step of that kind is called, unless it has a name of its own. */
const char *rl_activity_name(RlActivityKind kind);

/* Launches, copies, fills or allocations that each did the same work. It becomes one step. */
typedef struct {
    RlActivityKind kind;
    const char *name; /* UTF-8, or NULL for the kind's usual one */
    double count;
    double seconds;    /* of all `count`, or 0 if they were not timed */
    int stream;        /* from 0, or -1 if unknown */
    const char *range; /* UTF-8: the named ranges that they were launched in, as "outer/inner"; or NULL */
    double critical;   /* the part of `seconds` for which the host was waiting, if the trace has a recording */

    /* Of one copy, fill or allocation. */
    double bytes;
    bool pinned;

    /* Of one kernel launch. A size is 0 where it is unknown. */
    const RlStep *step;    /* that does its work, where that is known; the members below are then unused. Else NULL */
    RlKernelFamily family; /* only where more is known than the name says */
    double threads, block;
    double registers; /* a thread */
    double shared;    /* bytes a block */
    RlCounts counts;
    bool estimated; /* `counts` come from another launch of the kernel */
    bool replayed;  /* `seconds` were measured under the counters */

    const RlLoop *loop; /* of a CPU program's loop or function, else NULL. Its `estimated` is of the caches' traffic */
} RlTraceEntry;

/* It owns its entries, and the texts in `texts`, but no others, nor the device. */
typedef struct {
    const char *name;
    const char *description; /* or NULL */
    const RlDevice *device;  /* that it ran on, or NULL if unknown */
    GArray *entries;         /* RlTraceEntry, in the order in which they first appeared */
    RlRecording recording;   /* zeros without a timeline */
    bool is_whole_run;       /* the entries are all that the device did, so the sum of their times is a measurement */
    GStringChunk *texts;
} RlTrace;

RlTrace *rl_trace_new(void);
void rl_trace_free(RlTrace *trace);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RlTrace, rl_trace_free)

void rl_trace_add(RlTrace *trace, const RlTraceEntry *entry);

/* Appends the trace as one document of a workload file, unless it has no entries.
 * Fails if a kernel's sizes are past the limits of a step. */
bool rl_trace_append_workload(const RlContext *context, const RlTrace *trace, GString *out, GError **error);
