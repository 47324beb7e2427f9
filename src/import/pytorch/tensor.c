#include "import/pytorch/tensor.h"

#include "core/limits.h"

#include <math.h>
#include <string.h>

const RlTorchType *rl_torch_tensor_type(const RlTorchInput *input)
{
    static const RlTorchType types[] = {
        {"float", RL_PRECISION_FP32, 1},
        {"c10::BFloat16", RL_PRECISION_BF16, 1},
        {"c10::Half", RL_PRECISION_FP16, 1},
        {"double", RL_PRECISION_FP64, 1},
        {"long int", RL_PRECISION_INT64, 1},
        {"long", RL_PRECISION_INT64, 1},
        {"long long", RL_PRECISION_INT64, 1},
        {"__int64", RL_PRECISION_INT64, 1},
        {"int", RL_PRECISION_INT32, 1},
        {"short int", RL_PRECISION_INT16, 1},
        {"short", RL_PRECISION_INT16, 1},
        {"signed char", RL_PRECISION_INT8, 1},
        {"unsigned char", RL_PRECISION_UINT8, 1},
        {"bool", RL_PRECISION_UINT8, 1},
        {"c10::Float8_e4m3fn", RL_PRECISION_FP8, 1},
        {"c10::Float8_e4m3fnuz", RL_PRECISION_FP8, 1},
        {"c10::Float8_e5m2", RL_PRECISION_FP8, 1},
        {"c10::Float8_e5m2fnuz", RL_PRECISION_FP8, 1},
        {"c10::complex<float>", RL_PRECISION_FP32, 2},
        {"c10::complex<double>", RL_PRECISION_FP64, 2},
        {"c10::complex<c10::Half>", RL_PRECISION_FP16, 2},
    };
    /* Microsoft's compiler names the keyword too. */
    const char *name = input->type + (g_str_has_prefix(input->type, "struct ") ? strlen("struct ") : 0);
    for (size_t i = 0; input->sizes.count <= RL_TORCH_MAX_RANK && i < G_N_ELEMENTS(types); i++)
        if (*name == *types[i].name && strcmp(name, types[i].name) == 0)
            return &types[i];
    return NULL;
}

double rl_torch_type_size(const RlTorchType *type)
{
    return type->parts * rl_precision_size(type->precision);
}

double rl_torch_list_product(const RlTorchList *list)
{
    double product = 1;
    for (int i = 0; i < MIN(list->count, RL_TORCH_MAX_RANK); i++)
        product *= list->at[i];
    return product;
}

double rl_torch_tensor_bytes(const RlTorchInput *input)
{
    const RlTorchType *type = rl_torch_tensor_type(input);
    double bytes = type ? rl_torch_type_size(type) : 0;
    for (int i = 0; type && i < input->sizes.count; i++)
        if (input->strides.count != input->sizes.count || input->strides.at[i] != 0)
            bytes *= input->sizes.at[i];
    return bytes;
}

RlTorchList rl_torch_value(const RlTorchInput *input)
{
    RlTorchList list = {0};
    for (const char *at = input->value + strspn(input->value, "[ ");
         *at && *at != ']' && list.count < RL_TORCH_MAX_RANK; at += strspn(at, ", ")) {
        const double number = *at == 'T' ? 1 : g_ascii_strtod(at, NULL);
        list.at[list.count++] = fabs(number) <= RL_MAX_COUNT ? number : 0;
        at += strcspn(at, ",]");
    }
    return list;
}

int rl_torch_dimension(const RlTorchInput *tensor, double index)
{
    const int rank = tensor->sizes.count;
    return index >= -rank && index < rank ? ((int)index + rank) % rank : -1;
}

void rl_torch_append_sizes(GString *out, const RlTorchList *sizes)
{
    for (int i = 0; i < MIN(sizes->count, RL_TORCH_MAX_RANK); i++)
        g_string_append_printf(out, "%s%.0f", i > 0 ? "x" : "", sizes->at[i]);
    if (sizes->count == 0)
        g_string_append_c(out, '1');
}
