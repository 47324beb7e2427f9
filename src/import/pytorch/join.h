/* Ties what a GPU did to the operators and the ranges that launched it. Events may come in any order: they are sorted,
 * in bounded memory, once all are there. */
#pragma once

#include "import/pytorch/operators.h"
#include "trace/tally.h"

typedef enum {
    RL_HOST_RANGE,
    RL_HOST_OPERATOR,
    RL_HOST_BACKWARD, /* a node of autograd, whose thread works for the one that called it */
    RL_HOST_LAUNCH,
    RL_HOST_GRAPH_LAUNCH,
} RlTorchHostKind;

/* Times are nanoseconds, from 1. Texts outlive the join, and equal ones have the same pointer. */
typedef struct {
    guint64 start, end;
    guint64 id;                /* of a launch, its correlation; else its external id. 0 if unknown */
    const char *name;          /* not of a launch */
    const RlTorchOperator *op; /* or NULL */
    guint thread;              /* from 0 */
    RlTorchHostKind kind;
} RlTorchHostEvent;

typedef struct {
    RlActivity activity;
    guint64 correlation, external_id; /* or 0 */
    guint device;
    bool is_tf32;
} RlTorchGpuEvent;

typedef struct RlTorchJoin RlTorchJoin;

/* `ranges` names the ranges. Each of its few sorts takes `memory` bytes. */
RlTorchJoin *rl_torch_join_new(RlSelection *ranges, size_t memory);
void rl_torch_join_free(RlTorchJoin *join);

void rl_torch_join_add_host(RlTorchJoin *join, const RlTorchHostEvent *event);
void rl_torch_join_add_gpu(RlTorchJoin *join, const RlTorchGpuEvent *event);

/* The host waited for the GPUs. */
void rl_torch_join_add_wait(RlTorchJoin *join, guint64 start, guint64 end);

/* Fills the tallies, by device, which are NULL for one that did nothing. All that the outermost operator with known
 * work launched is one activity, under the name of its step. */
bool rl_torch_join_tally_gpus(RlTorchJoin *join, RlTally *const *tallies, guint count, GError **error);

/* For a trace without a GPU: such an operator has its whole time, and any other what it spent outside further ones. */
bool rl_torch_join_tally_host(RlTorchJoin *join, RlTally *tally, GError **error);
