/* Finds the runs of elementwise kernels that follow one another on a stream, and what fusing each would save.
 * A fused kernel is taken to last as long as the longest of its run. Private to this folder. */
#pragma once

#include "trace/history.h"
#include "trace/operation.h"

enum {
    RL_LONGEST_RUN = 8,
    RL_FUSION_STREAMS = 16, /* further streams share these, and so break one another's runs */
};

typedef struct {
    const char *names[RL_LONGEST_RUN]; /* NULL past the last */
    uint32_t works[RL_LONGEST_RUN];
    int length;
    double longest;
    RlItemSums saved; /* `exclusive` if the device limits the run; `critical` as far as the host waited */
} RlKernelRun;

/* A plain value that starts zeroed, but for `known`, which its copies share. */
typedef struct {
    RlKernelRun open[RL_FUSION_STREAMS];
    GHashTable *known; /* from rl_known_runs_new() */
} RlFusion;

GHashTable *rl_known_runs_new(void);

/* Takes the device's work in order. A run that ends goes into the history, as an item below RL_FIRST_ITEM. */
void rl_fusion_add(RlFusion *fusion, const RlPlacedOperation *placed, RlHistory *history);
void rl_fusion_end_runs(RlFusion *fusion, RlHistory *history);

/* "mul + add" for the caller to free; NULL for the item that holds the runs for which there was no room. */
char *rl_fusion_describe(const RlFusion *fusion, uint32_t item);
