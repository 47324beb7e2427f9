#include "import/pytorch/operators.h"

#include "import/pytorch/describe.h"

#include <string.h>

enum {
    MOST_CALLS = 1 << 15 /* that are remembered by their inputs */
};

struct RlTorchOperators {
    RlWorkloads *memory;
    GHashTable *rules;   /* RlTorchRule by an operator's name */
    GHashTable *by_call; /* GBytes of a name and inputs, to an operator or NULL; it only saves time */
    GHashTable *by_text; /* a step as YAML, to an operator or NULL */
    GHashTable *by_name; /* owns both */
    GString *call;
};

static void add_rules(GHashTable *by_name, const RlTorchRule *rules)
{
    for (const RlTorchRule *rule = rules; rule->names; rule++) {
        g_auto(GStrv) names = g_strsplit(rule->names, " ", -1);
        for (char **name = names; *name; name++) {
            g_hash_table_insert(by_name, g_strconcat("aten::", *name, NULL), (void *)rule);
            g_hash_table_insert(by_name, g_strconcat("aten::", *name, "_", NULL), (void *)rule);
        }
    }
}

RlTorchOperators *rl_torch_operators_new(RlWorkloads *memory)
{
    RlTorchOperators *operators = g_new(RlTorchOperators, 1);
    *operators = (RlTorchOperators){
        .memory = memory,
        .rules = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .by_call = g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL),
        .by_text = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .by_name = g_hash_table_new_full(NULL, NULL, g_free, g_free),
        .call = g_string_new(NULL),
    };
    add_rules(operators->rules, rl_torch_step_rules);
    add_rules(operators->rules, rl_torch_streaming_rules);
    return operators;
}

void rl_torch_operators_free(RlTorchOperators *operators)
{
    g_hash_table_unref(operators->rules);
    g_hash_table_unref(operators->by_call);
    g_hash_table_unref(operators->by_text);
    g_hash_table_unref(operators->by_name);
    g_string_free(operators->call, TRUE);
    g_free(operators);
}

static const RlTorchOperator *keep(RlTorchOperators *operators, RlTorchOperator op)
{
    char *name = g_strdup(op.step.name);
    op.step.name = name;
    RlTorchOperator *kept = g_memdup2(&op, sizeof op);
    g_hash_table_insert(operators->by_name, name, kept);
    return kept;
}

/* Reads the step as a user's would be read, which refuses what no device could run. */
static const RlTorchOperator *load(RlTorchOperators *operators, const char *text, RlKernelFamily family, double runs)
{
    g_autoptr(GError) refusal = NULL;
    if (!rl_workloads_add_text(operators->memory, text, strlen(text), "an operator", NULL, &refusal))
        return NULL;
    const RlWorkload *workload = rl_workloads_get(operators->memory, rl_workloads_count(operators->memory) - 1);
    /* A user's own kind may have taken the name. */
    if (workload->step_count != 1 || workload->steps->kind->is_users)
        return NULL;
    RlTorchOperator op = {.step = *workload->steps, .runs = runs};
    op.step.family = family;
    op.copied = family == RL_KERNEL_FAMILY_COPY ? op.step.kernel.written : 0;
    if (op.step.precision == RL_PRECISION_FP32 && !op.step.kind->has_totals &&
        (family == RL_KERNEL_FAMILY_MATMUL || family == RL_KERNEL_FAMILY_CONVOLUTION)) {
        RlTorchOperator in_tf32 = op;
        in_tf32.step.precision = RL_PRECISION_TF32;
        op.in_tf32 = keep(operators, in_tf32);
    }
    return keep(operators, op);
}

/* "mm", "flash_attention_backward": without what all have in common. */
static const char *short_name(const char *name)
{
    static const char *const clutter[] = {"aten::", "_", "scaled_dot_product_", "native_"};
    for (size_t i = 0; i < G_N_ELEMENTS(clutter); i++)
        name += g_str_has_prefix(name, clutter[i]) ? strlen(clutter[i]) : 0;
    return name;
}

static const RlTorchOperator *describe(RlTorchOperators *operators, const RlTorchRule *rule, const RlTorchEvent *call)
{
    const RlTorchType *type = rl_torch_tensor_type(&call->inputs[rule->first]);
    if (!type)
        return NULL;
    g_autoptr(GString) keys = g_string_new(NULL);
    RlTorchStep step = {
        .keys = keys, .sizes = call->inputs[rule->first].sizes, .precision = type->precision, .runs = 1};
    if (!rule->describe(rule, call->inputs, &step))
        return NULL;
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "steps: [%s: {name: %s ", step.kind, short_name(call->name->str));
    rl_torch_append_sizes(text, &step.sizes);
    g_string_append_printf(text, ", %s, precision: %s, count: %.0f}]", keys->str, rl_precision_names[step.precision],
                           step.runs);
    const void *op = NULL;
    if (!g_hash_table_lookup_extended(operators->by_text, text->str, NULL, (void **)&op) &&
        g_hash_table_size(operators->by_text) < RL_TORCH_MAX_OPERATORS) {
        op = load(operators, text->str, rule->family, step.runs);
        g_hash_table_insert(operators->by_text, g_strdup(text->str), (void *)op);
    }
    return op;
}

static void append_list(GString *out, const RlTorchList *list)
{
    g_string_append_c(out, (char)list->count);
    g_string_append_len(out, (const char *)list->at, MIN(list->count, RL_TORCH_MAX_RANK) * (gssize)sizeof *list->at);
}

/* It points into `out`. */
static GBytes *call_as_bytes(const RlTorchEvent *call, GString *out)
{
    g_string_assign(out, call->name->str);
    for (const RlTorchInput *input = call->inputs; input < call->inputs + call->input_count; input++) {
        g_string_append_c(out, '\0');
        append_list(out, &input->sizes);
        append_list(out, &input->strides);
        g_string_append(g_string_append_c(g_string_append(out, input->type), '\0'), input->value);
    }
    return g_bytes_new_static(out->str, out->len);
}

const RlTorchOperator *rl_torch_operator_of(RlTorchOperators *operators, const RlTorchEvent *call)
{
    const RlTorchRule *rule = call->input_count > 0 ? g_hash_table_lookup(operators->rules, call->name->str) : NULL;
    if (!rule)
        return NULL;
    g_autoptr(GBytes) key = call_as_bytes(call, operators->call);
    const void *op = NULL;
    if (g_hash_table_lookup_extended(operators->by_call, key, NULL, (void **)&op))
        return op;
    if (g_hash_table_size(operators->by_call) == MOST_CALLS)
        g_hash_table_remove_all(operators->by_call);
    op = describe(operators, rule, call);
    g_hash_table_insert(operators->by_call, g_bytes_new(operators->call->str, operators->call->len), (void *)op);
    return op;
}

const RlTorchOperator *rl_torch_operator_named(const RlTorchOperators *operators, const char *name)
{
    return g_hash_table_lookup(operators->by_name, name);
}
