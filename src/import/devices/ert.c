/* The Empirical Roofline Toolkit's roofline.json. */
#include "import/devices/facts.h"
#include "import/devices/foreign_json.h"
#include "import/regex.h"

typedef struct {
    const char *pattern;
    RlKey key;
} Label;

/* A bare "GFLOPs" is in double precision, which was all that the first versions measured. */
static const Label peaks[] = {
    {"FP16|\\bHP\\b|half", RL_KEY_FP16},
    {"FP32|\\bSP\\b|single", RL_KEY_FP32},
    {"", RL_KEY_FP64},
    {0},
};

static const Label levels[] = {
    {"^L1", RL_KEY_L1_READ},
    {"^L2", RL_KEY_L2_READ},
    {"^L3", RL_KEY_L3_READ},
    {"RAM|HBM|DDR|mem", RL_KEY_DRAM_READ},
    {0},
};

static void read_roofs(RlFacts *facts, const json_t *group, const Label *labels, RlOrigin origin)
{
    size_t i;
    json_t *roof;
    json_array_foreach(json_object_get(group, "data"), i, roof)
    {
        const char *name = json_string_value(json_array_get(roof, 0));
        const Label *label = labels;
        while (name && label->pattern && !rl_regex_matches(facts->regexes, label->pattern, name))
            label++;
        if (name && label->pattern)
            rl_facts_offer(facts, label->key, 1e9 * rl_foreign_json_number(json_array_get(roof, 1)), origin);
    }
}

static void read_part(RlFacts *facts, const json_t *part, RlOrigin origin)
{
    read_roofs(facts, json_object_get(part, "gflops"), peaks, origin);
    read_roofs(facts, json_object_get(part, "gbytes"), levels, origin);
}

static bool is_on(RlRegexes *regexes, const json_t *configuration, const char *key)
{
    const char *text = rl_foreign_json_text(configuration, key);
    return json_is_true(json_array_get(json_object_get(configuration, key), 0)) ||
           (text && rl_regex_matches(regexes, "^true", text));
}

static char *make_name(RlRegexes *regexes, const json_t *metadata, bool is_gpu)
{
    const char *results = rl_foreign_json_text(json_object_get(metadata, "CONFIG"), "ERT_RESULTS");
    const char *host = rl_foreign_json_text(metadata, "HOSTNAME");
    g_autofree char *machine = rl_regex_find(regexes, "^(?:Results[._])?([^./]+)",
                                             host      ? host
                                             : results ? results
                                                       : "");
    return g_strdup_printf("%s %s", machine ? machine : "ERT", is_gpu ? "GPU" : "CPU");
}

static bool read_text(RlImport *import, const char *text, GError **error)
{
    json_auto_t *root = rl_foreign_json_load(import->regexes, text, error);
    const json_t *empirical = json_object_get(root, "empirical"), *metadata = json_object_get(empirical, "metadata");
    const json_t *configuration = json_object_get(metadata, "CONFIG");
    if (!empirical)
        return root != NULL;
    const bool is_gpu =
        is_on(import->regexes, configuration, "ERT_GPU") || is_on(import->regexes, configuration, "ERT_HIP") ||
        is_on(import->regexes, configuration, "ERT_OCL") || is_on(import->regexes, configuration, "ERT_SYCL");
    g_autofree char *name = make_name(import->regexes, metadata, is_gpu);
    RlFacts *facts = rl_import_facts(import, "ERT", name, !is_gpu, RL_JOIN_NEVER, error);
    if (!facts)
        return false;
    read_part(facts, empirical, RL_ORIGIN_MEASURED);
    g_autoptr(RlFacts) stated = rl_facts_new(import->regexes, "ERT", name);
    read_part(stated, json_object_get(root, "spec"), RL_ORIGIN_DATASHEET);
    for (RlKey key = 0; key < RL_KEY_COUNT; key++)
        facts->figures[key].theory = stated->figures[key].value;
    /* ERT numbers the plateaus that it finds from 1, and its kernel's stores pass a GPU's L1. */
    if (is_gpu && facts->figures[RL_KEY_L1_READ].value > 0 && facts->figures[RL_KEY_L2_READ].value == 0) {
        facts->figures[RL_KEY_L2_READ] = facts->figures[RL_KEY_L1_READ];
        facts->figures[RL_KEY_L1_READ] = (RlFigure){0};
        rl_facts_remark(facts, "import", "the one cache that ERT finds on a GPU, and calls L1, is the L2");
    }
    return true;
}

const RlDeviceFormat rl_format_ert = {"ERT", "\"empirical\"\\s*:", read_text};
