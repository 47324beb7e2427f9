/* The operators of a trace whose work their recorded inputs tell. Calls with the same work share one. */
#pragma once

#include "import/pytorch/events.h"
#include "workload/workloads.h"

enum {
    RL_TORCH_MAX_OPERATORS = 10000 /* the work of further ones is unknown */
};

typedef struct RlTorchOperator RlTorchOperator;
struct RlTorchOperator {
    RlStep step;
    double runs;                    /* of the step in one call */
    double copied;                  /* bytes, if it is a copy; else 0 */
    const RlTorchOperator *in_tf32; /* the same on the tensor cores, of a product in fp32; else NULL */
};

typedef struct RlTorchOperators RlTorchOperators;

/* `memory` keeps what the steps point to, but for their names. */
RlTorchOperators *rl_torch_operators_new(RlWorkloads *memory);
void rl_torch_operators_free(RlTorchOperators *operators);

/* NULL where the work is unknown. */
const RlTorchOperator *rl_torch_operator_of(RlTorchOperators *operators, const RlTorchEvent *call);

/* The one whose step has this very pointer for its name, or NULL. */
const RlTorchOperator *rl_torch_operator_named(const RlTorchOperators *operators, const char *name);
