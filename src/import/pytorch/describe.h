/* From an operator's recorded inputs to the step that does its work. Private to this folder. */
#pragma once

#include "import/pytorch/tensor.h"

typedef struct {
    const char *kind;
    GString *keys;     /* of the step, as in a workload file */
    RlTorchList sizes; /* that its name shows */
    RlPrecision precision;
    double runs; /* of the step that one call amounts to */
} RlTorchStep;

typedef struct RlTorchRule RlTorchRule;

/* `inputs` has RL_TORCH_MAX_INPUTS, and the rule's `first` is a tensor. False where they do not tell the work. */
typedef bool RlTorchDescriber(const RlTorchRule *rule, const RlTorchInput *inputs, RlTorchStep *step);

struct RlTorchRule {
    const char *names; /* with spaces between them, and without "aten::" or the final _ of one that works in place */
    RlTorchDescriber *describe;
    RlKernelFamily family;
    int first;    /* the place of its main input */
    int other;    /* of attention, the place of `is_causal`; of one that streams, the number of inputs that it reads */
    double flops; /* for each element */
};

/* Each ends in one without names. The first has the operators with a kind of step of their own, and the second those
 * that stream through their tensors once. */
extern const RlTorchRule rl_torch_step_rules[], rl_torch_streaming_rules[];

/* Makes `step` a `kernel` with those totals. */
void rl_torch_describe_totals(RlTorchStep *step, double flops, bool on_tensor_pipe, double read, double written);
