#include "workload/llm/config.h"

#include "core/inputs.h"
#include "core/limits.h"
#include "core/source.h"
#include "workload/llm/family.h"
#include "workload/llm/named_file.h"
#include "workload/llm/quantisation.h"

#include <math.h>
#include <string.h>

#define NUMBER(...) RL_LLM_SETTING(config, __VA_ARGS__)

/* Python writes Infinity and NaN, which JSON lacks. */
static json_t *parse(const GString *text, GError **error)
{
    g_autoptr(GRegex) not_finite = NULL;
    g_autofree char *mended = NULL;
    if (strstr(text->str, "Infinity") || strstr(text->str, "NaN")) {
        not_finite = g_regex_new("(?<=[:,\\[\\s])-?(?:Infinity|NaN)(?=\\s*[,}\\]])", G_REGEX_RAW, 0, NULL);
        mended = g_regex_replace_literal(not_finite, text->str, -1, 0, "null", 0, NULL);
    }
    json_error_t failure;
    json_t *root = json_loads(mended ? mended : text->str, JSON_DECODE_INT_AS_REAL, &failure);
    if (!root)
        rl_fail(error, RL_ERROR_INPUT, "line %d is not valid JSON, so it is cut short or is no config.json: %s",
                failure.line, failure.text);
    return root;
}

static json_t *load(const char *path, GError **error)
{
    g_autoptr(RlSource) source = rl_source_open(NULL, path, error);
    g_autoptr(GString) text = source ? rl_source_rest(source, RL_MAX_DEVICE_BYTES, error) : NULL;
    return text ? parse(text, error) : NULL;
}

bool rl_llm_is_config(const char *path)
{
    json_auto_t *root = load(path, NULL);
    return json_object_get(root, "model_type") || json_object_get(root, "architectures");
}

static double count_layers_of_type(const json_t *config, const char *type)
{
    const json_t *types = json_object_get(config, "layer_types");
    double count = 0;
    for (size_t i = 0; i < json_array_size(types); i++)
        count += g_strcmp0(json_string_value(json_array_get(types, i)), type) == 0;
    return count;
}

static bool has_layer_types(const json_t *config)
{
    return json_array_size(json_object_get(config, "layer_types")) > 0;
}

/* Qwen's first `max_window_layers` have none. Llama 4's chunks are taken as a window. */
static void read_window(const json_t *config, RlLlmModel *model)
{
    double window = NUMBER("sliding_window", "attention_chunk_size");
    double layers = rl_llm_layers_between(model->layers, NUMBER("sliding_window_pattern"));
    if (has_layer_types(config))
        layers = count_layers_of_type(config, "sliding_attention") + count_layers_of_type(config, "chunked_attention");
    else if (json_is_false(json_object_get(config, "use_sliding_window")))
        layers = 0;
    else
        layers -= NUMBER("max_window_layers");
    if (window > 0 && layers > 0) {
        model->window = window;
        model->window_layers = layers;
    }
}

static void read_attention(const json_t *config, RlLlmModel *model)
{
    bool has_one_head = NUMBER("multi_query") > 0 && NUMBER("new_decoder_architecture") == 0;
    model->heads = NUMBER("num_attention_heads", "n_head", "n_heads");
    model->kv_heads = has_one_head ? 1 : NUMBER("num_key_value_heads", "num_kv_heads", "multi_query_group_num");
    model->head_size = NUMBER("head_dim", "kv_channels");
    model->attention_gate = NUMBER("attn_output_gate") > 0;
    model->latent = NUMBER("kv_lora_rank");
    if (model->latent > 0) {
        model->kv_heads = model->heads;
        model->query_latent = NUMBER("q_lora_rank");
        model->head_size = NUMBER("qk_nope_head_dim");
        model->rope_size = NUMBER("qk_rope_head_dim");
        model->value_size = NUMBER("v_head_dim");
    }
    read_window(config, model);
}

static void read_recurrence(const json_t *config, RlLlmModel *model)
{
    if (NUMBER("recurrent") == 0)
        return;
    model->recurrent_layers = has_layer_types(config)
                                  ? count_layers_of_type(config, "linear_attention")
                                  : rl_llm_layers_between(model->layers, NUMBER("full_attention_interval"));
    model->recurrent_head_size = NUMBER("linear_key_head_dim");
    model->recurrent_keys = NUMBER("linear_num_key_heads") * model->recurrent_head_size;
    model->recurrent_values = NUMBER("linear_num_value_heads") * NUMBER("linear_value_head_dim");
}

static void read_ffn(const json_t *config, RlLlmModel *model)
{
    double inner = NUMBER("intermediate_size", "n_inner", "ffn_dim", "ffn_hidden_size");
    model->plain_ffn = NUMBER("plain-ffn") > 0;
    model->ffn = inner > 0 ? inner : NUMBER("ffn-ratio") * model->hidden;
    model->experts = NUMBER("num_local_experts", "n_routed_experts", "num_experts");
    if (model->experts <= 1)
        return;
    model->active_experts = NUMBER("num_experts_per_tok", "experts_per_token");
    model->expert_ffn = NUMBER("moe_intermediate_size", "intermediate_size");
    model->ffn = NUMBER("intermediate_size_mlp", "intermediate_size", "moe_intermediate_size");
    model->shared_ffn = NUMBER("shared_expert_intermediate_size", "shared_intermediate_size") +
                        NUMBER("n_shared_experts") * model->expert_ffn;
    double period = fmax(NUMBER("decoder_sparse_step", "interleave_moe_layer_step", "moe_layer_freq"), 1);
    double sparse = floor((model->layers - NUMBER("first_k_dense_replace")) / period);
    model->dense_layers = model->layers - sparse + (double)json_array_size(json_object_get(config, "mlp_only_layers"));
}

static void read_shape(const json_t *config, RlLlmModel *model)
{
    model->layers = NUMBER("num_hidden_layers", "n_layer", "n_layers", "num_layers");
    model->hidden = NUMBER("hidden_size", "n_embd", "n_embed", "d_model");
    model->vocabulary = NUMBER("padded_vocab_size", "vocab_size");
    model->longest = NUMBER("max_position_embeddings", "n_positions", "seq_length");
    model->positions = NUMBER("learned-positions") > 0 ? model->longest : 0;
    model->tied = NUMBER("tie_word_embeddings") > 0;
    read_attention(config, model);
    read_recurrence(config, model);
    read_ffn(config, model);
}

/* The part that describes the language model, with what only the whole says of it. */
static json_t *language_part(json_t *root)
{
    static const char *const parts[] = {"text_config", "llm_config", "language_config"};
    static const char *const inherited[] = {"tie_word_embeddings", "quantization_config", "quantization", "model_type"};
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
        json_t *part = json_object_get(root, parts[i]);
        if (!json_is_object(part))
            continue;
        for (size_t k = 0; k < G_N_ELEMENTS(inherited); k++)
            if (!json_object_get(part, inherited[k]))
                json_object_set(part, inherited[k], json_object_get(root, inherited[k]));
        return part;
    }
    return root;
}

static bool apply_family(const RlScope *scope, json_t *config, GError **error)
{
    const char *type = rl_llm_setting_text(config, "model_type");
    bool is_known;
    if (!type)
        return rl_fail(error, RL_ERROR_INPUT, "it has no 'model_type', so it is not a model's config.json");
    if (!rl_llm_family_apply(scope, "types", type, config, &is_known, error))
        return false;
    if (!is_known)
        return rl_fail(
            error, RL_ERROR_UNSUPPORTED,
            "the architecture '%.80s' is not a decoder that roofline knows. If it is built like Llama, state "
            "its shape: llm layers=... hidden=... heads=... kv-heads=... ffn=... vocabulary=...",
            type);
    double projected = NUMBER("word_embed_proj_dim");
    return projected == 0 || projected == NUMBER("hidden_size") ||
           rl_fail(error, RL_ERROR_UNSUPPORTED, "its embeddings are narrower than its layers, which is not modelled");
}

/* That of its folder, or of the model in Hugging Face's cache; or the file's own, if it was renamed. */
static const char *find_name(const RlScope *scope, const char *path)
{
    const char *stem = rl_llm_file_stem(scope, path);
    if (!g_str_equal(stem, "config"))
        return stem;
    g_autofree char *whole = g_canonicalize_filename(path, NULL), *folder = g_path_get_dirname(whole);
    char *snapshots = g_strrstr(folder, G_DIR_SEPARATOR_S "snapshots" G_DIR_SEPARATOR_S);
    if (snapshots)
        *snapshots = '\0';
    g_autofree char *name = g_path_get_basename(folder);
    return rl_yaml_keep(scope->memory, g_str_has_prefix(name, "models--") ? g_strrstr(name, "--") + 2 : name);
}

/* NVIDIA's Model Optimizer may write its settings in a file of their own. */
static bool add_quantisation_beside(const RlScope *scope, const char *path, json_t *config, GError **error)
{
    if (!g_str_has_suffix(path, "config.json") || json_is_object(json_object_get(config, "quantization_config")))
        return true;
    g_autofree char *start = g_strndup(path, strlen(path) - strlen("config.json"));
    g_autofree char *beside = g_strconcat(start, "hf_quant_config.json", NULL);
    if (!g_file_test(beside, G_FILE_TEST_IS_REGULAR))
        return true;
    rl_inputs_add(scope->context, beside);
    json_auto_t *root = load(beside, error);
    g_prefix_error(error, "%s: ", beside);
    json_object_set(config, "quantization_config", json_object_get(root, "quantization"));
    return root != NULL;
}

bool rl_llm_config_read(const RlScope *scope, const char *path, RlLlmModel *model, GError **error)
{
    json_auto_t *root = load(path, error);
    json_t *config = language_part(root);
    if (!root || !apply_family(scope, config, error) || !add_quantisation_beside(scope, path, config, error))
        return false;
    model->name = find_name(scope, path);
    model->has_encoders = config != root || json_is_object(json_object_get(root, "vision_config"));
    read_shape(config, model);
    rl_llm_read_quantisation(scope->memory, config, model);
    return true;
}
