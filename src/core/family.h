/* What sort of work a kernel does, as far as its name tells. */
#pragma once

typedef enum {
    RL_KERNEL_FAMILY_UNSTATED, /* in a step or an entry: its name decides */
    RL_KERNEL_FAMILY_MATMUL,
    RL_KERNEL_FAMILY_ATTENTION,
    RL_KERNEL_FAMILY_CONVOLUTION,
    RL_KERNEL_FAMILY_NORM,
    RL_KERNEL_FAMILY_SOFTMAX,
    RL_KERNEL_FAMILY_ELEMENTWISE,
    RL_KERNEL_FAMILY_REDUCTION,
    RL_KERNEL_FAMILY_POOLING,
    RL_KERNEL_FAMILY_INDEXING,
    RL_KERNEL_FAMILY_COPY,
    RL_KERNEL_FAMILY_OPTIMIZER,
    RL_KERNEL_FAMILY_RANDOM,
    RL_KERNEL_FAMILY_SORT,
    RL_KERNEL_FAMILY_SCAN,
    RL_KERNEL_FAMILY_FFT,
    RL_KERNEL_FAMILY_SPARSE,
    RL_KERNEL_FAMILY_SOLVER,
    RL_KERNEL_FAMILY_STENCIL,
    RL_KERNEL_FAMILY_COLLECTIVE,
    RL_KERNEL_FAMILY_OTHER,
    RL_KERNEL_FAMILY_COUNT,
} RlKernelFamily;

/* By RlKernelFamily, ending in NULL. */
extern const char *const rl_family_names[];

/* Of a name that is demangled or not. Never RL_KERNEL_FAMILY_UNSTATED. */
RlKernelFamily rl_kernel_family(const char *name);
