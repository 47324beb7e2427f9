#include "profile/cuda/tensors.h"

#include <glib.h>

/* The first that matches counts. Narrow types come first, since a name also gives the wider sums and results.
 * cuBLAS's nvjet kernels have a letter for each type: of the inputs, of the sums and of the results. */
static const struct {
    const char *pattern;
    RlPipe pipe;
} marks[] = {
    {"e2m1|[fF][pP]4|nvjet_(sm[0-9]+_)?+o", RL_PIPE_TENSOR_FP4},
    {"e4m3|e5m2|[fF][pP]8|[fF]loat8|nvjet_(sm[0-9]+_)?+[qr]", RL_PIPE_TENSOR_FP8},
    {"tf32|tfloat32|tensorop_s1688[a-z]+_[0-9]|nvjet_(sm[0-9]+_)?+s", RL_PIPE_TENSOR_TF32},
    {"bf16|BF16|[bB][fF]loat16|nvjet_(sm[0-9]+_)?+t", RL_PIPE_TENSOR_BF16},
    {"f16|[fF][pP]16|[hH]alf|hgemm|_h(884|1688|16816)|nvjet_(sm[0-9]+_)?+h", RL_PIPE_TENSOR_FP16},
    {"f64|dgemm|zgemm|_[dz](884|1684)|nvjet_(sm[0-9]+_)?+d", RL_PIPE_TENSOR_FP64},
};

static const char of_warps[] =
    "[sS]m_?[78][0-9]|cutlass_[78][0-9]|wmma|[shi](884|1688|8816|16816|16832)|GemmShape<16, 8,|"
    "Flash_(fwd|bwd)_kernel_traits|[mM]arlin";
static const char of_groups[] = "[sS]m_?(9|1[01])[0-9]|nvjet|gmma|GMMA";

static bool matches(const char *pattern, const char *name)
{
    return g_regex_match_simple(pattern, name, G_REGEX_RAW, 0);
}

RlTensorHints rl_cuda_tensor_hints(const char *name)
{
    RlTensorHints hints = {RL_PIPE_COUNT, RL_MMA_UNKNOWN};
    for (size_t i = 0; i < G_N_ELEMENTS(marks) && hints.pipe == RL_PIPE_COUNT; i++)
        if (matches(marks[i].pattern, name))
            hints.pipe = marks[i].pipe;
    if (matches(of_groups, name))
        hints.instruction = RL_MMA_OF_GROUPS;
    else if (matches(of_warps, name))
        hints.instruction = RL_MMA_OF_WARPS;
    return hints;
}
