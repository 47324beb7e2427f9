/* The peaks of the matrix pipes. */
#include "kernels/tensor/tensor.h"
#include "probes/roofs.h"
#include "probes/steps.h"

static const struct {
    RlType type;
    int form;
    RlKey key;
} roofs[] = {
    {RL_TYPE_FP64, RL_FORM_DENSE, RL_KEY_TENSOR_FP64},
    {RL_TYPE_FP32, RL_FORM_DENSE, RL_KEY_TENSOR_FP32},
    {RL_TYPE_TF32, RL_FORM_DENSE, RL_KEY_TENSOR_TF32},
    {RL_TYPE_FP16, RL_FORM_DENSE, RL_KEY_TENSOR_FP16},
    {RL_TYPE_BF16, RL_FORM_DENSE, RL_KEY_TENSOR_BF16},
    {RL_TYPE_FP8, RL_FORM_DENSE, RL_KEY_TENSOR_FP8},
    {RL_TYPE_FP4, RL_FORM_DENSE, RL_KEY_TENSOR_FP4},
    {RL_TYPE_INT8, RL_FORM_DENSE, RL_KEY_TENSOR_INT8},
    {RL_TYPE_INT4, RL_FORM_DENSE, RL_KEY_TENSOR_INT4},
    {RL_TYPE_FP16, RL_FORM_HALF_SUMS, RL_KEY_TENSOR_FP16_HALF_SUMS},
    {RL_TYPE_FP8, RL_FORM_HALF_SUMS, RL_KEY_TENSOR_FP8_HALF_SUMS},
    {RL_TYPE_TF32, RL_FORM_SPARSE, RL_KEY_TENSOR_TF32_SPARSE},
    {RL_TYPE_FP16, RL_FORM_SPARSE, RL_KEY_TENSOR_FP16_SPARSE},
    {RL_TYPE_BF16, RL_FORM_SPARSE, RL_KEY_TENSOR_BF16_SPARSE},
    {RL_TYPE_FP8, RL_FORM_SPARSE, RL_KEY_TENSOR_FP8_SPARSE},
    {RL_TYPE_FP4, RL_FORM_SPARSE, RL_KEY_TENSOR_FP4_SPARSE},
    {RL_TYPE_INT8, RL_FORM_SPARSE, RL_KEY_TENSOR_INT8_SPARSE},
};

/* Operands of mixed sign draw more power and lower the clock, so they belong to the sustained rate, not the roof. */
static void add_roofs(RlBench *bench, RlRepeat repeat, bool sparse)
{
    for (size_t i = 0; i < G_N_ELEMENTS(roofs); i++) {
        RlMatrixInstruction matrix = bench->info->matrix[roofs[i].type];
        bool has_form = roofs[i].form == RL_FORM_DENSE || matrix.forms >> roofs[i].form & 1;
        bool needs_rests = roofs[i].type != RL_TYPE_FP64 && !bench->info->is_cpu;
        if (!matrix.threads || !has_form || sparse != (roofs[i].form == RL_FORM_SPARSE) ||
            needs_rests != (repeat == RL_REPEAT_BURSTS))
            continue;
        RlProbeTask task = rl_tensor_task(roofs[i].type, roofs[i].form, matrix, bench->info->units);
        rl_roofs_add(bench, &task, repeat, roofs[i].key, RL_KEY_COUNT);
    }
}

bool rl_probe_tensor_peaks(RlBench *bench, GError **error)
{
    (void)error;
    add_roofs(bench, RL_REPEAT_ROUNDS, false);
    return true;
}

/* Sparse products come last: only after them was an H100 seen to run its matrix pipes 4% slower for seconds. */
bool rl_probe_tensor_bursts(RlBench *bench, GError **error)
{
    (void)error;
    for (int sparse = 0; sparse < 2; sparse++) {
        add_roofs(bench, RL_REPEAT_BURSTS, sparse);
        rl_roofs_settle(bench);
    }
    return true;
}
