#include "import/devices/clpeak.h"

#include "import/number.h"
#include "import/regex.h"
#include "import/row.h"

#include <string.h>

#define MATRIX \
    "^(?:wmma|rocwmma|mfma|coop|simdgroup|joint|xmx|amx|sme|cpu.matrix|.*mma\\.s|.*blas|.*gemm|.*mkl|.*matmul)"
#define SPARSE "^(?=.*(?:spars|smfmac|mma\\.sp))"

/* The first that matches "TEST/METRIC" counts. Each roof is the best of its vector widths, back ends and runs. */
static const struct {
    const char *pattern;
    RlKey key; /* RL_KEY_COUNT for a result that is no roof */
} meanings[] = {
    {"^single.precision.compute.*/.* ST$", RL_KEY_FP32_ONE_CORE},
    {"^double.precision.compute.*/.* ST$", RL_KEY_FP64_ONE_CORE},
    {"attention| ST$", RL_KEY_COUNT},
    {SPARSE ".*tf32", RL_KEY_TENSOR_TF32_SPARSE},
    {SPARSE ".*bf16", RL_KEY_TENSOR_BF16_SPARSE},
    {SPARSE ".*fp16", RL_KEY_TENSOR_FP16_SPARSE},
    {SPARSE ".*fp8", RL_KEY_TENSOR_FP8_SPARSE},
    {SPARSE ".*(?:mx|nv)fp?4", RL_KEY_TENSOR_FP4_SPARSE},
    {SPARSE ".*int8", RL_KEY_TENSOR_INT8_SPARSE},
    {SPARSE, RL_KEY_COUNT},
    {"/fp16_f16acc", RL_KEY_TENSOR_FP16_HALF_SUMS},
    {"f16acc|fp16_f16|sync.*\\+fp16", RL_KEY_COUNT},
    {"^single.precision.divide", RL_KEY_FP32_DIVIDE},
    {"^double.precision.divide", RL_KEY_FP64_DIVIDE},
    {"^single.precision.sqrt", RL_KEY_FP32_SQRT},
    {"^double.precision.sqrt", RL_KEY_FP64_SQRT},
    {"^integer.divide", RL_KEY_INT64_DIVIDE},
    {MATRIX ".*/.*tf32", RL_KEY_TENSOR_TF32},
    {MATRIX ".*/.*bf16", RL_KEY_TENSOR_BF16},
    {MATRIX ".*/.*fp16", RL_KEY_TENSOR_FP16},
    {MATRIX ".*/.*fp8", RL_KEY_TENSOR_FP8},
    {MATRIX ".*/.*(?:mx|nv)fp?4", RL_KEY_TENSOR_FP4},
    {MATRIX ".*/.*int8", RL_KEY_TENSOR_INT8},
    {MATRIX ".*/.*int4", RL_KEY_TENSOR_INT4},
    {MATRIX ".*/.*fp64", RL_KEY_TENSOR_FP64},
    {"^single.precision.compute", RL_KEY_FP32},
    {"^double.precision.compute", RL_KEY_FP64},
    {"^half.precision.compute", RL_KEY_FP16},
    {"^(?:bfloat16|bf16).compute", RL_KEY_BF16},
    {"/int8_dp", RL_KEY_INT8},
    {"/int16_dp", RL_KEY_INT16},
    {"^integer.compute(?!.(?:fast|char|short))", RL_KEY_INT32},
    {"^(?:global.memory|dram).bandwidth.*/copy", RL_KEY_DRAM_COPY},
    {"^(?:global.memory|dram).bandwidth.*/triad", RL_KEY_DRAM_TRIAD},
    {"^(?:global.memory|dram).bandwidth.*/(?:float|read)", RL_KEY_DRAM_READ},
    {"^local.memory.bandwidth", RL_KEY_SHARED_READ},
    {"^cache.bandwidth.*/L1", RL_KEY_L1_READ},
    {"^cache.bandwidth.*/L2", RL_KEY_L2_READ},
    {"^cache.bandwidth.*/L3", RL_KEY_L3_READ},
    {"^memory.latency.*/L1$", RL_KEY_L1_LATENCY},
    {"^memory.latency.*/L2$", RL_KEY_L2_LATENCY},
    {"^memory.latency.*/L3$", RL_KEY_L3_LATENCY},
    {"^memory.latency.*/DRAM$", RL_KEY_DRAM_LATENCY},
    {"^transfer.*/h2d_pinned", RL_KEY_LINK_UPLOAD},
    {"^transfer.*/d2h_pinned", RL_KEY_LINK_DOWNLOAD},
    {"^transfer.*/enqueueWriteBuffer$", RL_KEY_HOST_UPLOAD},
    {"^transfer.*/enqueueReadBuffer$", RL_KEY_HOST_DOWNLOAD},
    {"^kernel.launch.*/roundtrip", RL_KEY_HOST_WAIT},
};

/* clpeak's GBPS are bytes. */
static bool read_unit(const char *unit, RlQuantity *unit_value)
{
    if (rl_title_equal(unit, "gbps"))
        return rl_unit_parse("GB/s", unit_value, NULL);
    return rl_unit_parse(rl_title_equal(unit, "giops") ? "GOPS" : unit, unit_value, NULL);
}

RlFacts *rl_clpeak_device(RlImport *import, const char *backend, const char *name, GError **error)
{
    name = name ? name : "";
    const bool is_cpu = (backend && rl_title_equal(backend, "CPU")) || rl_names_a_cpu(import->regexes, name);
    return rl_import_facts(import, "clpeak", name, is_cpu, RL_JOIN_ALWAYS, error);
}

void rl_clpeak_property(RlFacts *facts, const char *name, const char *value)
{
    if (!name || !value)
        return;
    const bool is_driver_units = rl_title_equal(name, "Compute units");
    facts->driver_units |= is_driver_units;
    if (rl_title_equal(name, "Arch"))
        rl_facts_find_architecture(facts, value);
    else if (is_driver_units || rl_title_equal(name, "SMs") || rl_title_equal(name, "GPU cores"))
        rl_facts_offer(facts, RL_KEY_UNITS, rl_number_plain(value), RL_ORIGIN_REPORTED);
    else if (rl_title_equal(name, "Clock frequency") || rl_title_equal(name, "Clock"))
        rl_facts_offer(facts, RL_KEY_CLOCK, rl_number_plain(value) * 1e6, RL_ORIGIN_REPORTED);
    else if (rl_title_equal(name, "VRAM"))
        rl_facts_offer(facts, RL_KEY_MEMORY, rl_number_plain(value) * 0x1p20, RL_ORIGIN_REPORTED);
    else if (rl_title_equal(name, "Driver version") && strstr(value, "(Win") && !facts->is_cpu)
        facts->driver = "wddm";
}

void rl_clpeak_result(RlFacts *facts, const char *test, const char *metric, const char *unit, double value)
{
    RlQuantity unit_value;
    if (!test || !metric || !unit || value <= 0 || !read_unit(unit, &unit_value))
        return;
    g_autofree char *name = g_strdup_printf("%.100s/%.40s", test, metric);
    if (!facts->is_cpu && unit_value.dimension == RL_SECONDS &&
        rl_regex_matches(facts->regexes, "^kernel.launch.*/(?:dispatch)?$", name) && value * unit_value.value < 1 &&
        (facts->dispatch == 0 || value * unit_value.value < facts->dispatch))
        facts->dispatch = value * unit_value.value;
    size_t i = 0;
    while (i < G_N_ELEMENTS(meanings) && !rl_regex_matches(facts->regexes, meanings[i].pattern, name))
        i++;
    const RlKey key = i < G_N_ELEMENTS(meanings) ? meanings[i].key : RL_KEY_COUNT;
    if (key == RL_KEY_COUNT)
        return;
    const RlDimension wanted = rl_keys[key].dimension == RL_OPERATION_RATE ? RL_FLOP_RATE : rl_keys[key].dimension;
    const bool is_only_of_gpus = key == RL_KEY_SHARED_READ || (key >= RL_KEY_LAUNCH_GAP && key <= RL_KEY_HOST_CONTEXT);
    if (unit_value.dimension != wanted || (facts->is_cpu && is_only_of_gpus))
        return;
    /* The libraries sum fp16 in fp16, which a GeForce does at twice the rate of the fp32 sums that the roof is for. */
    const double bf16 = facts->figures[RL_KEY_TENSOR_BF16].value;
    if (key == RL_KEY_TENSOR_FP16 && bf16 > 0 && value * unit_value.value > 1.6 * bf16)
        return;
    rl_facts_offer(facts, key, value * unit_value.value, RL_ORIGIN_MEASURED);
}
