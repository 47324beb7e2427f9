#include "kernels/tensor/tensor.h"

#include "builtin.cl.h"
#include "mma.cl.h"
#include "pipes.cl.h"
#include "tcgen05.cl.h"
#include "wgmma.cl.h"

static const char *source_of(int family)
{
    const char *kernel = family == RL_FAMILY_MMA       ? mma_cl
                         : family == RL_FAMILY_WGMMA   ? wgmma_cl
                         : family == RL_FAMILY_TCGEN05 ? tcgen05_cl
                                                       : builtin_cl;
    g_autofree char *whole = g_strconcat(pipes_cl, kernel, NULL);
    return g_intern_string(whole);
}

RlProbeTask rl_tensor_task(RlType type, int form, RlMatrixInstruction dense, int units)
{
    RlMatrixInstruction matrix = dense;
    matrix.k *= form == RL_FORM_SPARSE ? 2 : 1;
    return (RlProbeTask){
        .spec = {"tensor",
                 source_of(matrix.family),
                 {{"TYPE", type},
                  {"TEAM", matrix.threads},
                  {"FAMILY", matrix.family},
                  {"FORM", form},
                  {"DEPTH", matrix.k}}},
        .grid = {matrix.unit_blocks * units},
        .block = {matrix.family == RL_FAMILY_AMX ? 1 : RL_TENSOR_BLOCK},
        .parameter = rl_tensor_mask(type, false),
        .matrix = matrix,
    };
}

uint32_t rl_tensor_mask(RlType type, bool with_signs)
{
    static const struct {
        uint32_t mantissas, signs;
    } masks[RL_TYPE_COUNT] = {
        [RL_TYPE_FP64] = {0x000FFFFF, 0x80000000}, [RL_TYPE_TF32] = {0x007FFFFF, 0x80000000},
        [RL_TYPE_FP32] = {0x007FFFFF, 0x80000000}, [RL_TYPE_FP16] = {0x03FF03FF, 0x80008000},
        [RL_TYPE_BF16] = {0x007F007F, 0x80008000}, [RL_TYPE_FP8] = {0x07070707, 0x80808080},
        [RL_TYPE_FP4] = {0x11111111, 0x88888888},  [RL_TYPE_INT8] = {0x7F7F7F7F, 0x80808080},
        [RL_TYPE_INT4] = {0x77777777, 0x88888888},
    };
    return masks[type].mantissas | (with_signs ? masks[type].signs : 0);
}
