/* The operators that stream through their tensors. Each tensor counts once, which is the least that can move. */
#include "import/pytorch/describe.h"

#include <math.h>

enum {
    INDEX_BYTES = 8
};

/* What broadcasting makes of the inputs that an operator reads. */
typedef struct {
    RlTorchList sizes;
    const RlTorchType *type;
    double read; /* bytes */
    int arrays;  /* inputs that are more than a number */
} Operands;

/* As PyTorch promotes: floating point over integers, then the wider. */
static bool outranks(const RlTorchType *a, const RlTorchType *b)
{
    const bool is_integer = rl_precision_is_integer(a->precision);
    return is_integer != rl_precision_is_integer(b->precision) ? !is_integer
                                                               : rl_torch_type_size(a) > rl_torch_type_size(b);
}

static RlTorchList broadcast(const RlTorchList *a, const RlTorchList *b)
{
    RlTorchList result = a->count > b->count ? *a : *b;
    for (int i = 1; i <= MIN(a->count, b->count); i++)
        result.at[result.count - i] = a->at[a->count - i] == 1 ? b->at[b->count - i] : a->at[a->count - i];
    return result;
}

static Operands read_operands(const RlTorchInput *inputs, int count)
{
    Operands operands = {.type = rl_torch_tensor_type(inputs)};
    for (const RlTorchInput *input = inputs; input < inputs + count; input++) {
        const RlTorchType *type = rl_torch_tensor_type(input);
        if (!type || input->sizes.count == 0)
            continue;
        if (operands.arrays++ == 0 || outranks(type, operands.type))
            operands.type = type;
        operands.sizes = broadcast(&operands.sizes, &input->sizes);
        operands.read += rl_torch_tensor_bytes(input);
    }
    return operands;
}

/* It writes `size` bytes for each element. */
static bool describe_each(const RlTorchRule *rule, const Operands *operands, double size, RlTorchStep *step)
{
    const double elements = rl_torch_list_product(&operands->sizes), written = elements * size;
    step->sizes = operands->sizes;
    step->precision = operands->type->precision;
    if (rule->family == RL_KERNEL_FAMILY_ELEMENTWISE && size == rl_precision_size(step->precision) &&
        operands->arrays > 0 && operands->read == operands->arrays * written) {
        step->kind = "elementwise";
        g_string_printf(step->keys, "elements: %.0f, reads: %d, flops: %.0f, implementation: library", elements,
                        operands->arrays, rule->flops);
    } else {
        rl_torch_describe_totals(step, rule->flops * elements * operands->type->parts, false, operands->read, written);
    }
    return elements > 0;
}

static bool describe_map(const RlTorchRule *rule, const RlTorchInput *inputs, RlTorchStep *step)
{
    const Operands operands = read_operands(inputs, rule->other);
    return describe_each(rule, &operands, rl_torch_type_size(operands.type), step);
}

static bool describe_test(const RlTorchRule *rule, const RlTorchInput *inputs, RlTorchStep *step)
{
    const Operands operands = read_operands(inputs, rule->other);
    return describe_each(rule, &operands, 1, step);
}

/* It writes a mask of bytes too. */
static bool describe_dropout(const RlTorchRule *rule, const RlTorchInput *inputs, RlTorchStep *step)
{
    const Operands operands = read_operands(inputs, rule->other);
    return describe_each(rule, &operands, rl_torch_type_size(operands.type) + 1, step);
}

/* The first input is only written. */
static bool describe_overwrite(const RlTorchRule *rule, const RlTorchInput *inputs, RlTorchStep *step)
{
    Operands operands = read_operands(inputs, 1);
    operands.read = rule->other > 0 ? rl_torch_tensor_bytes(&inputs[1]) : 0;
    operands.arrays = operands.read > 0;
    return describe_each(rule, &operands, rl_torch_type_size(operands.type), step);
}

/* `other` is the place of the dimensions. Without any, all is reduced. */
static bool describe_reduction(const RlTorchRule *rule, const RlTorchInput *inputs, RlTorchStep *step)
{
    const RlTorchList dimensions = rl_torch_value(&inputs[rule->other]);
    RlTorchList result = inputs->sizes;
    for (int i = 0; i < dimensions.count; i++) {
        const int dimension = rl_torch_dimension(inputs, dimensions.at[i]);
        if (dimension >= 0)
            result.at[dimension] = 1;
    }
    const double elements = rl_torch_list_product(&inputs->sizes),
                 results = dimensions.count > 0 ? rl_torch_list_product(&result) : 1;
    rl_torch_describe_totals(step, rule->flops * elements, false, rl_torch_tensor_bytes(inputs),
                             results * rl_torch_type_size(rl_torch_tensor_type(inputs)));
    return elements > 0;
}

/* The inputs are the image, the window, the stride and the padding. `other` is the bytes of an index that it keeps. */
static bool describe_pool(const RlTorchRule *rule, const RlTorchInput *inputs, RlTorchStep *step)
{
    const RlTorchList window = rl_torch_value(&inputs[1]), stated = rl_torch_value(&inputs[2]),
                      padding = rl_torch_value(&inputs[3]);
    const RlTorchList *stride = stated.count > 0 ? &stated : &window;
    RlTorchList result = inputs->sizes;
    if (window.count == 0 || padding.count == 0 || result.count < 3)
        return false;
    double taps = 1;
    for (int i = 0; i < 2; i++) {
        double *size = &result.at[result.count - 2 + i];
        const double width = window.at[i % window.count];
        *size = floor((*size + 2 * padding.at[i % padding.count] - width) / fmax(stride->at[i % stride->count], 1)) + 1;
        taps *= width;
    }
    const double results = rl_torch_list_product(&result);
    rl_torch_describe_totals(step, results * taps, false, rl_torch_tensor_bytes(inputs),
                             results * (rl_precision_size(step->precision) + rule->other));
    return results > 0;
}

/* From the result's gradient, and any indices, to that of the image, which is the second input. */
static bool describe_pool_gradient(const RlTorchRule *rule, const RlTorchInput *inputs, RlTorchStep *step)
{
    const double results = rl_torch_list_product(&inputs->sizes);
    rl_torch_describe_totals(step, results, false, rl_torch_tensor_bytes(inputs) + rule->other * results,
                             rl_torch_list_product(&inputs[1].sizes) * rl_precision_size(step->precision));
    return results > 0;
}

#define RULE(names, describer, family, other, flops)                            \
    {                                                                           \
        names, describe_##describer, RL_KERNEL_FAMILY_##family, 0, other, flops \
    }

/* The flops are the operations in each one's formula, a function counting as one. */
const RlTorchRule rl_torch_streaming_rules[] = {
    RULE(
        "relu threshold clamp clamp_min clamp_max hardtanh leaky_relu neg abs sign floor ceil round exp exp2 expm1 log "
        "log2 log1p sqrt rsqrt reciprocal sin cos tanh erf bitwise_not",
        map, ELEMENTWISE, 1, 1),
    RULE("sigmoid silu hardsigmoid hardswish elu softplus gelu", map, ELEMENTWISE, 1, 4),
    RULE("add sub rsub mul div pow maximum minimum remainder bitwise_and bitwise_or bitwise_xor masked_fill "
         "threshold_backward hardtanh_backward leaky_relu_backward native_dropout_backward",
         map, ELEMENTWISE, 2, 1),
    RULE("sigmoid_backward tanh_backward", map, ELEMENTWISE, 2, 3),
    RULE("gelu_backward silu_backward hardswish_backward", map, ELEMENTWISE, 2, 8),
    RULE("where", map, ELEMENTWISE, 3, 1),
    RULE("addcmul addcdiv lerp", map, ELEMENTWISE, 3, 3),
    RULE("eq ne lt le gt ge logical_and logical_or", test, ELEMENTWISE, 2, 1),
    RULE("native_dropout", dropout, RANDOM, 1, 2),
    RULE("copy", overwrite, COPY, 1, 0),
    RULE("fill zero", overwrite, ELEMENTWISE, 0, 0),
    RULE("sum mean amax amin all any", reduction, REDUCTION, 1, 1),
    RULE("linalg_vector_norm", reduction, REDUCTION, 2, 2),
    RULE("_softmax_backward_data _log_softmax_backward_data", map, SOFTMAX, 2, 4),
    RULE("native_batch_norm cudnn_batch_norm miopen_batch_norm _native_batch_norm_legit native_group_norm", map, NORM,
         1, 5),
    RULE("native_batch_norm_backward cudnn_batch_norm_backward miopen_batch_norm_backward native_group_norm_backward "
         "native_layer_norm_backward _fused_rms_norm_backward",
         map, NORM, 2, 10),
    RULE("max_pool2d_with_indices", pool, POOLING, INDEX_BYTES, 0),
    RULE("avg_pool2d", pool, POOLING, 0, 0),
    RULE("max_pool2d_with_indices_backward", pool_gradient, POOLING, INDEX_BYTES, 0),
    RULE("avg_pool2d_backward _adaptive_avg_pool2d_backward", pool_gradient, POOLING, 0, 0),
    {0},
};
