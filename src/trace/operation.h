/* One interval of a timeline, on its way from a tally to a history. Private to this folder. */
#pragma once

#include "workload/recording.h"

#include <stdint.h>

typedef enum {
    RL_OPERATION_KERNEL, /* also a fill, or a copy within the device */
    RL_OPERATION_COPY,   /* to or from the device */
    RL_OPERATION_PAUSE,  /* the collector held the program up */
    RL_OPERATION_WAIT,   /* this and the rest are the host's */
    RL_OPERATION_ALLOCATION,
    RL_OPERATION_UNTIMED, /* a launch that ran under the counters at about this time */
} RlOperationKind;

typedef struct {
    uint64_t start, end; /* nanoseconds */
    uint64_t visit;      /* of its RlRange */
    const char *name;    /* of an elementwise kernel; else NULL */
    double size;
    uint32_t item; /* what it is summed under, from RL_FIRST_ITEM */
    uint32_t work; /* from 1, shared by launches of one kernel and shape, or by copies of one size; else 0 */
    int stream;
    RlOperationKind kind;
    bool in_graph, is_download;
    bool blocks_host; /* the call that issues it returns only when it is nearly done */
} RlOperation;

static inline bool rl_operation_is_work(const RlOperation *operation)
{
    return operation->kind == RL_OPERATION_KERNEL || operation->kind == RL_OPERATION_COPY;
}

/* An operation with what its neighbours tell of it. Times are nanoseconds. */
typedef struct {
    RlOperation operation;
    double elapsed;               /* of the recording at its start */
    double gap;                   /* for which the device stood idle before it */
    double idle_by[RL_GAP_COUNT]; /* adds up to `gap` */
    double exclusive;             /* its share of the device's busy time */
    double critical;              /* the most that the run would gain if it took no time */
    double slack;                 /* its share of the most that the run would gain if nothing near it took time */
} RlPlacedOperation;

enum {
    RL_FIRST_ITEM = 1024,    /* the items below stand for runs of elementwise kernels */
    RL_SHORTEST_GAP = 10000, /* nanoseconds. Queued launches follow sooner */
};
