/* Finds why a device stood idle, and which of its work the host was waiting for. Private to this folder.
 *
 * A burst is work that ran back to back, so the host was ahead. If it ran faster, the run would gain only what the host
 * spent waiting for it: otherwise the gap after it would just grow. */
#pragma once

#include "trace/operation.h"

enum {
    RL_QUEUE_DEPTH = 1024 /* launches that a driver takes before it makes the host wait, unseen, in the next */
};

typedef void RlOperationSink(void *data, const RlPlacedOperation *placed);

/* A plain value that starts zeroed. Times are nanoseconds. */
typedef struct {
    RlPlacedOperation held[RL_QUEUE_DEPTH]; /* until their burst ends */
    int count;
    int last_to_end;  /* one more than its index in `held`, or 0 */
    uint64_t start;   /* of the burst */
    uint64_t end;     /* of all work so far, or 0 */
    double elapsed;   /* of the recording at `end` */
    double waited;    /* by the host during the burst's work */
    bool has_untimed; /* work has come, which lies in a pause */
    bool has_wait;    /* the burst overlaps a wait, however short */
    uint64_t wait_start, wait_end;
    double returned; /* the length of the waits before that one, that ended after the work */
    uint64_t allocation_end;
    double allocating; /* after `end` */
} RlBursts;

/* Takes operations in the order of their starts, and passes them on in that order, some time later. */
void rl_bursts_add(RlBursts *bursts, const RlOperation *operation, RlOperationSink *sink, void *data);

/* Passes the rest on. */
void rl_bursts_finish(RlBursts *bursts, RlOperationSink *sink, void *data);
