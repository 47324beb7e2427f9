/* What a trace records of an operator's inputs. */
#pragma once

#include "workload/step.h"

enum {
    RL_TORCH_MAX_RANK = 8,
    RL_TORCH_MAX_INPUTS = 16, /* no operator that becomes a step needs a later one */
};

typedef struct {
    double at[RL_TORCH_MAX_RANK];
    int count; /* may be more than are kept */
} RlTorchList;

/* A tensor, a number, a list or nothing. */
typedef struct {
    RlTorchList sizes, strides;
    char type[32];  /* "float", "c10::Half", "Scalar"... */
    char value[48]; /* of what is no tensor, as Python prints it; versions before 2.1 record none */
} RlTorchInput;

typedef struct {
    const char *name;
    RlPrecision precision;
    int parts; /* 2 if complex */
} RlTorchType;

/* NULL for anything but a tensor of a known type and rank. */
const RlTorchType *rl_torch_tensor_type(const RlTorchInput *input);

double rl_torch_type_size(const RlTorchType *type);

double rl_torch_list_product(const RlTorchList *list);

/* The bytes of a tensor, of which an expanded one repeats some. 0 for anything else. */
double rl_torch_tensor_bytes(const RlTorchInput *input);

/* The numbers in "3" or "[1, -1]"; True is 1 and False 0. */
RlTorchList rl_torch_value(const RlTorchInput *input);

/* The dimension that `index` means, which may count from the end; or -1. */
int rl_torch_dimension(const RlTorchInput *tensor, double index);

/* Appends "8x512x1024". */
void rl_torch_append_sizes(GString *out, const RlTorchList *sizes);
