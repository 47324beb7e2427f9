/* The operators that have a kind of step: products, convolutions, attention, rows, FFTs, scans and gathers. */
#include "import/pytorch/describe.h"

#include <math.h>
#include <string.h>

void rl_torch_describe_totals(RlTorchStep *step, double flops, bool on_tensor_pipe, double read, double written)
{
    step->kind = "kernel";
    g_string_printf(step->keys, "read: %.0f, written: %.0f, ", read, written);
    if (on_tensor_pipe && (step->precision == RL_PRECISION_FP16 || step->precision == RL_PRECISION_BF16))
        g_string_append_printf(step->keys, "flops: {tensor.%s: %.0f}", rl_precision_names[step->precision], flops);
    else
        g_string_append_printf(step->keys, "flops: %.0f", flops);
}

static bool is_real(const RlTorchInput *input)
{
    const RlTorchType *type = rl_torch_tensor_type(input);
    return type && type->parts == 1;
}

/* PyTorch's matrices are by rows and a step's by columns, so the operands change places, as they do in cuBLAS. */
static bool describe_matmul(const RlTorchRule *rule, const RlTorchInput *inputs, RlTorchStep *step)
{
    const RlTorchList *a = &inputs[rule->first].sizes, *b = &inputs[rule->first + 1].sizes;
    const int batched = a->count == 3;
    if (!is_real(&inputs[rule->first]) || a->count != 2 + batched || (b->count != a->count && b->count != 1))
        return false;
    const bool by_vector = b->count == 1;
    const double batch = batched ? a->at[0] : 1, rows = a->at[batched], k = a->at[batched + 1];
    const double m = by_vector ? rows : b->at[batched + 1], n = by_vector ? 1 : rows;
    step->kind = "matmul";
    g_string_printf(step->keys, "m: %.0f, n: %.0f, k: %.0f, batch: %.0f", m, n, k, batch);
    step->sizes = batched ? (RlTorchList){{batch, m, n, k}, 4} : (RlTorchList){{m, n, k}, 3};
    return b->at[batched] == k;
}

/* A convolution's settings, each for every dimension of the image. */
typedef struct {
    RlTorchList stride, padding, dilation, out_padding;
    bool is_transposed;
    double groups;
} ConvSettings;

static bool read_for_each_dimension(const RlTorchInput *input, int dimensions, RlTorchList *list)
{
    *list = rl_torch_value(input);
    for (; list->count > 0 && list->count < dimensions; list->count++)
        list->at[list->count] = list->at[0];
    return list->count == dimensions;
}

/* `inputs` starts at the stride. */
static bool read_conv_settings(const RlTorchInput *inputs, int dimensions, ConvSettings *settings)
{
    settings->is_transposed = rl_torch_value(&inputs[3]).at[0] != 0;
    settings->groups = rl_torch_value(&inputs[5]).at[0];
    return read_for_each_dimension(&inputs[0], dimensions, &settings->stride) &&
           read_for_each_dimension(&inputs[1], dimensions, &settings->padding) &&
           read_for_each_dimension(&inputs[2], dimensions, &settings->dilation) &&
           read_for_each_dimension(&inputs[4], dimensions, &settings->out_padding) && settings->groups >= 1 &&
           rl_torch_list_product(&settings->stride) >= 1;
}

static RlTorchList conv_result(const RlTorchList *input, const RlTorchList *weights, const ConvSettings *settings)
{
    RlTorchList result = *input;
    result.at[1] = settings->is_transposed ? weights->at[1] * settings->groups : weights->at[0];
    for (int i = 0; i < input->count - 2; i++) {
        const double size = input->at[i + 2], stride = settings->stride.at[i];
        const double lost = settings->dilation.at[i] * (weights->at[i + 2] - 1) - 2 * settings->padding.at[i];
        result.at[i + 2] = settings->is_transposed ? (size - 1) * stride + lost + settings->out_padding.at[i] + 1
                                                   : floor((size - lost - 1) / stride) + 1;
    }
    return result;
}

/* One in a single dimension has a height of 1. */
static void append_pair(GString *keys, const char *key, const double *values, int dimensions, double neutral)
{
    g_string_append_printf(keys, ", %s: [%.0f, %.0f]", key, dimensions == 2 ? values[0] : neutral,
                           values[dimensions - 1]);
}

/* A transposed convolution has the products and the arrays of the one that leads back from its result. So has each of
 * the two gradients. */
static bool describe_conv(const RlTorchRule *rule, const RlTorchInput *inputs, RlTorchStep *step)
{
    const RlTorchInput *own = inputs + rule->first;
    const RlTorchList *weights = &own[1].sizes;
    const int dimensions = own->sizes.count - 2;
    ConvSettings settings;
    if (!is_real(own) || dimensions < 1 || dimensions > 3 || weights->count != own->sizes.count ||
        !read_conv_settings(own + 3, dimensions, &settings))
        return false;
    if (rule->first > 0) {
        const RlTorchList wanted = rl_torch_value(&own[9]);
        step->runs = (wanted.at[0] != 0) + (wanted.at[1] != 0);
    }
    const RlTorchList result = conv_result(&own->sizes, weights, &settings);
    const RlTorchList *image = settings.is_transposed ? &result : &own->sizes,
                      *out = settings.is_transposed ? &own->sizes : &result;
    if (dimensions == 3) {
        const double size = rl_precision_size(step->precision), taps = rl_torch_list_product(weights);
        rl_torch_describe_totals(step, 2 * rl_torch_list_product(out) * taps / weights->at[0], true,
                                 size * (rl_torch_list_product(&own->sizes) + taps),
                                 size * rl_torch_list_product(&result));
        return step->runs > 0;
    }
    step->kind = "conv";
    g_string_printf(step->keys,
                    "batch: %.0f, height: %.0f, width: %.0f, in-channels: %.0f, out-channels: %.0f, groups: %.0f",
                    image->at[0], dimensions == 2 ? image->at[2] : 1, image->at[dimensions + 1], image->at[1],
                    out->at[1], settings.groups);
    append_pair(step->keys, "window", weights->at + 2, dimensions, 1);
    append_pair(step->keys, "stride", settings.stride.at, dimensions, 1);
    append_pair(step->keys, "padding", settings.padding.at, dimensions, 0);
    append_pair(step->keys, "dilation", settings.dilation.at, dimensions, 1);
    return step->runs > 0;
}

/* Queries, keys and values are [batch, heads, tokens, head size]. */
static bool describe_attention(const RlTorchRule *rule, const RlTorchInput *inputs, RlTorchStep *step)
{
    const RlTorchInput *own = inputs + rule->first;
    const double *q = own[0].sizes.at, *k = own[1].sizes.at, *v = own[2].sizes.at;
    const RlTorchList is_causal = rl_torch_value(&inputs[rule->other]);
    if (own[0].sizes.count != 4 || own[1].sizes.count != 4 || own[2].sizes.count != 4 || is_causal.count != 1)
        return false;
    /* PyTorch's mask starts at the first key. */
    const bool causal = is_causal.at[0] != 0;
    const double queries = q[2], keys = causal ? fmin(k[2], queries) : k[2];
    if (rule->first == 0) {
        step->kind = "attention";
        g_string_printf(step->keys,
                        "batch: %.0f, heads: %.0f, kv-heads: %.0f, head-size: %.0f, value-size: %.0f, "
                        "queries: %.0f, keys: %.0f, causal: %s",
                        q[0], q[1], k[1], q[3], v[3], queries, keys, causal ? "yes" : "no");
        return true;
    }
    /* Backwards it makes the scores again, and then four gradients: three products over a key's size, two over a
     * value's. */
    const double pairs = q[0] * q[1] * (queries * keys - (causal ? keys * (keys - 1) / 2 : 0));
    const double operands =
        rl_torch_tensor_bytes(&own[0]) + rl_torch_tensor_bytes(&own[1]) + rl_torch_tensor_bytes(&own[2]);
    const double result = q[0] * q[1] * queries * v[3] * rl_precision_size(step->precision);
    rl_torch_describe_totals(step, 2 * pairs * (3 * q[3] + 2 * v[3]), true, operands + 2 * result, operands);
    return true;
}

static bool describe_rows(const char *kind, const RlTorchInput *matrix, double columns, RlTorchStep *step)
{
    step->kind = kind;
    g_string_printf(step->keys, "rows: %.0f, columns: %.0f", rl_torch_list_product(&matrix->sizes) / columns, columns);
    return columns >= 1;
}

/* Where the dimension is not recorded, the last one gives the same flops and bytes. */
static bool describe_softmax(G_GNUC_UNUSED const RlTorchRule *rule, const RlTorchInput *inputs, RlTorchStep *step)
{
    const RlTorchList stated = rl_torch_value(&inputs[1]);
    const int dimension = rl_torch_dimension(inputs, stated.count == 1 ? stated.at[0] : -1);
    return dimension >= 0 && describe_rows("softmax", inputs, inputs->sizes.at[dimension], step);
}

static bool describe_layernorm(G_GNUC_UNUSED const RlTorchRule *rule, const RlTorchInput *inputs, RlTorchStep *step)
{
    const RlTorchList row = *inputs[1].value ? rl_torch_value(&inputs[1]) : inputs[2].sizes;
    return row.count > 0 && describe_rows("layernorm", inputs, rl_torch_list_product(&row), step);
}

static bool describe_fft(const RlTorchRule *rule, const RlTorchInput *inputs, RlTorchStep *step)
{
    const char *transform = rule->names + strlen("_fft_");
    const RlTorchList dimensions = rl_torch_value(&inputs[1]);
    double batch = rl_torch_list_product(&inputs->sizes);
    step->kind = "fft";
    g_string_assign(step->keys, "length: [");
    for (int i = 0; i < dimensions.count; i++) {
        const int dimension = rl_torch_dimension(inputs, dimensions.at[i]);
        if (dimension < 0)
            return false;
        /* A half spectrum does not tell the signal's length. */
        const bool is_half = i == dimensions.count - 1 && g_str_equal(transform, "c2r");
        batch /= inputs->sizes.at[dimension];
        g_string_append_printf(step->keys, "%s%.0f", i > 0 ? ", " : "",
                               is_half ? rl_torch_value(&inputs[3]).at[0] : inputs->sizes.at[dimension]);
    }
    g_string_append_printf(step->keys, "], batch: %.0f, transform: %s", batch, transform);
    return dimensions.count > 0;
}

/* Integers are summed as a wider type. */
static bool describe_scan(G_GNUC_UNUSED const RlTorchRule *rule, const RlTorchInput *inputs, RlTorchStep *step)
{
    step->kind = "scan";
    g_string_printf(step->keys, "elements: %.0f", rl_torch_list_product(&inputs->sizes));
    return is_real(inputs) && (!rl_precision_is_integer(step->precision) || step->precision == RL_PRECISION_INT64);
}

/* `other` is the place of the indices. Only whole rows are a gather. */
static bool describe_gather(const RlTorchRule *rule, const RlTorchInput *inputs, RlTorchStep *step)
{
    const RlTorchList dimension = rule->other == 1 ? (RlTorchList){.count = 1} : rl_torch_value(&inputs[1]);
    if (!is_real(inputs) || dimension.count != 1 || rl_torch_dimension(inputs, dimension.at[0]) != 0)
        return false;
    const double rows = inputs->sizes.at[0], width = rl_torch_list_product(&inputs->sizes) / rows;
    const double elements = rl_torch_list_product(&inputs[rule->other].sizes);
    step->kind = "gather";
    g_string_printf(step->keys, "elements: %.0f, table: %.0f, width: %.0f", elements, rows, width);
    step->sizes = (RlTorchList){{elements, width}, 2};
    return true;
}

#define RULE(names, describer, family, first, other)                            \
    {                                                                           \
        names, describe_##describer, RL_KERNEL_FAMILY_##family, first, other, 0 \
    }
#define FUSED(name) "_scaled_dot_product_" name

const RlTorchRule rl_torch_step_rules[] = {
    RULE("mm bmm mv _scaled_mm _int_mm", matmul, MATMUL, 0, 0),
    RULE("addmm baddbmm addmv _addmm_activation", matmul, MATMUL, 1, 0),
    RULE("convolution _convolution", conv, CONVOLUTION, 0, 0),
    RULE("convolution_backward", conv, CONVOLUTION, 1, 0),
    RULE(FUSED("flash_attention ") FUSED("flash_attention_for_cpu"), attention, ATTENTION, 0, 4),
    RULE(FUSED("efficient_attention ") FUSED("cudnn_attention"), attention, ATTENTION, 0, 6),
    RULE(FUSED("flash_attention_backward ") FUSED("efficient_attention_backward"), attention, ATTENTION, 1, 11),
    RULE(FUSED("flash_attention_for_cpu_backward"), attention, ATTENTION, 1, 7),
    RULE(FUSED("cudnn_attention_backward"), attention, ATTENTION, 1, 14),
    RULE("_softmax _log_softmax", softmax, SOFTMAX, 0, 0),
    RULE("native_layer_norm _fused_rms_norm", layernorm, NORM, 0, 0),
    RULE("_fft_c2c", fft, FFT, 0, 0),
    RULE("_fft_r2c", fft, FFT, 0, 0),
    RULE("_fft_c2r", fft, FFT, 0, 0),
    RULE("cumsum cumprod", scan, SCAN, 0, 0),
    RULE("embedding", gather, INDEXING, 0, 1),
    RULE("index_select", gather, INDEXING, 0, 2),
    {0},
};
