#include "backend/cuda/matrix.h"

bool rl_cuda_has_own_instructions(RlCudaTarget target)
{
    return target.compiled == target.architecture && target.architecture >= 90 && target.toolkit >= 1200;
}

/* From Hopper on, data-centre chips reach their peak only with an instruction of their own, except in fp64. */
static int family_of(RlType type, RlCudaTarget target)
{
    if (type == RL_TYPE_FP64 || target.architecture < 90 || target.architecture >= 120)
        return RL_FAMILY_MMA;
    return target.architecture < 100 ? RL_FAMILY_WGMMA : RL_FAMILY_TCGEN05;
}

static bool has_type(RlType type, RlCudaTarget target)
{
    int compiled = target.compiled;
    if (family_of(type, target) != RL_FAMILY_MMA && !rl_cuda_has_own_instructions(target))
        return false;
    /* Blackwell Ultra has no such int8, and its fp4 peak takes a pair of units. */
    bool is_ultra = compiled == 103;
    switch (type) {
    case RL_TYPE_FP64:
        return compiled == 80 || compiled == 90 || compiled == 100;
    case RL_TYPE_FP16:
        return compiled >= 70;
    case RL_TYPE_INT8:
        return compiled >= 75 && !is_ultra;
    case RL_TYPE_INT4:
        return compiled >= 75 && target.architecture < 90;
    case RL_TYPE_BF16:
    case RL_TYPE_TF32:
        return compiled >= 80;
    case RL_TYPE_FP8:
        return family_of(type, target) != RL_FAMILY_MMA || (compiled >= 89 && target.toolkit >= 1204);
    case RL_TYPE_FP4:
        return compiled >= 100 && !is_ultra && rl_cuda_has_own_instructions(target);
    default:
        return false;
    }
}

static unsigned forms_of(RlType type, RlCudaTarget target)
{
    bool has_half_sums = type == RL_TYPE_FP16 ||
                         (type == RL_TYPE_FP8 && (family_of(type, target) != RL_FAMILY_MMA || target.toolkit >= 1208));
    /* Without `ordered_metadata`, sparse products are far under their peak on Blackwell. */
    bool is_sparse = type != RL_TYPE_FP64 && type != RL_TYPE_INT4 && target.compiled >= 80 &&
                     (target.architecture < 120 || target.toolkit >= 1205) &&
                     (target.architecture != 90 || target.toolkit >= 1202);
    return (unsigned)has_half_sums << RL_FORM_HALF_SUMS | (unsigned)is_sparse << RL_FORM_SPARSE;
}

/* From Ampere on, a row of the left matrix has 32 bytes. */
static RlMatrixInstruction shape_of(RlType type, RlCudaTarget target)
{
    if (type == RL_TYPE_FP64)
        return target.compiled >= 90 ? (RlMatrixInstruction){16, 8, 8, 32, .unit_blocks = 2}
                                     : (RlMatrixInstruction){8, 8, 4, 32, .unit_blocks = 2};
    int k = type == RL_TYPE_TF32                           ? 8
            : type == RL_TYPE_FP16 || type == RL_TYPE_BF16 ? 16
            : type == RL_TYPE_FP4 || type == RL_TYPE_INT4  ? 64
                                                           : 32;
    if (family_of(type, target) == RL_FAMILY_TCGEN05)
        return (RlMatrixInstruction){128, 256, k, RL_TENSOR_BLOCK, .unit_blocks = 1};
    if (family_of(type, target) == RL_FAMILY_WGMMA)
        return (RlMatrixInstruction){64, 256, k, 128, .unit_blocks = 1};
    if (target.compiled >= 80)
        return (RlMatrixInstruction){16, 8, k, 32, .unit_blocks = 2};
    if (target.compiled >= 75)
        return (RlMatrixInstruction){type == RL_TYPE_FP16 ? 16 : 8, 8, k / 2, 32, .unit_blocks = 2};
    /* On Volta, each eight threads of a warp have a product of their own. */
    return (RlMatrixInstruction){8, 8, 4, 8, .unit_blocks = 2};
}

void rl_cuda_describe_matrix(RlBackendInfo *info, RlCudaTarget target)
{
    for (RlType type = 0; type < RL_TYPE_COUNT; type++) {
        if (!has_type(type, target))
            continue;
        info->matrix[type] = shape_of(type, target);
        info->matrix[type].family = family_of(type, target);
        info->matrix[type].forms = forms_of(type, target);
    }
}
