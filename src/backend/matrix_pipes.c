#include "backend/matrix_pipes.h"

/* From AMD's instruction set references. A type is left out where the chip has a faster instruction for it that the
 * kernel does not issue, as on CDNA 4. */
static const struct {
    const char *chips; /* the start of their names */
    int family;
    int depths[RL_TYPE_COUNT];
} amd_chips[] = {
    {"gfx908", RL_FAMILY_MFMA, {[RL_TYPE_FP32] = 2, [RL_TYPE_FP16] = 8, [RL_TYPE_BF16] = 4, [RL_TYPE_INT8] = 8}},
    {"gfx90a",
     RL_FAMILY_MFMA,
     {[RL_TYPE_FP64] = 4, [RL_TYPE_FP32] = 2, [RL_TYPE_FP16] = 8, [RL_TYPE_BF16] = 8, [RL_TYPE_INT8] = 8}},
    {"gfx94",
     RL_FAMILY_MFMA,
     {[RL_TYPE_FP64] = 4,
      [RL_TYPE_FP32] = 2,
      [RL_TYPE_TF32] = 4,
      [RL_TYPE_FP16] = 8,
      [RL_TYPE_BF16] = 8,
      [RL_TYPE_FP8] = 16,
      [RL_TYPE_INT8] = 16}},
    {"gfx950", RL_FAMILY_MFMA, {[RL_TYPE_FP64] = 4, [RL_TYPE_FP32] = 2}},
    {"gfx11", RL_FAMILY_WMMA_RDNA3, {[RL_TYPE_FP16] = 16, [RL_TYPE_BF16] = 16, [RL_TYPE_INT8] = 16}},
    {"gfx120",
     RL_FAMILY_WMMA_RDNA4,
     {[RL_TYPE_FP16] = 16, [RL_TYPE_BF16] = 16, [RL_TYPE_FP8] = 16, [RL_TYPE_INT8] = 16}},
};

void rl_amd_describe_matrix(RlBackendInfo *info, int wave)
{
    for (size_t i = 0; i < G_N_ELEMENTS(amd_chips); i++) {
        int family = amd_chips[i].family;
        if (!g_str_has_prefix(info->architecture, amd_chips[i].chips) || wave != (family == RL_FAMILY_MFMA ? 64 : 32))
            continue;
        for (RlType type = 0; type < RL_TYPE_COUNT; type++) {
            int side = family == RL_FAMILY_MFMA && type != RL_TYPE_FP64 ? 32 : 16, depth = amd_chips[i].depths[type];
            if (depth)
                info->matrix[type] = (RlMatrixInstruction){side, side, depth, wave, 2, .family = family};
        }
    }
}

void rl_intel_describe_matrix(RlBackendInfo *info, int sub_group)
{
    if (sub_group != 8 && sub_group != 16)
        return;
    info->matrix[RL_TYPE_FP16] = info->matrix[RL_TYPE_BF16] =
        (RlMatrixInstruction){8, sub_group, 16, sub_group, 1, .family = RL_FAMILY_INTEL};
    info->matrix[RL_TYPE_INT8] = (RlMatrixInstruction){8, sub_group, 32, sub_group, 1, .family = RL_FAMILY_INTEL};
}
