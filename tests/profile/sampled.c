/* `roofline profile` on samples that an H100 gave. */
#include "profile/cuda/module/pace.h"
#include "profile/cuda/tensors.h"
#include "tests/profile/played.h"

/* Profiles a trace, after passing it through a shell command. */
static TestRun play(const char *trace, const char *filter)
{
    return test_run("%s <\"$TRACES/sampled-%s.events\" | roofline profile --after 0 -o played.yaml \"$PLAYER\"", filter,
                    trace);
}

/* Of the steps in played.yaml whose names hold `part`, the one with the most launches. */
static json_t *played_kernel(const char *part)
{
    json_auto_t *root = test_json("roofline analyze played.yaml --format json");
    json_t *step, *found = NULL;
    size_t i;
    json_array_foreach(test_at(root, "results/0/steps"), i, step)
    {
        if (strstr(test_text(step, "name"), part) &&
            json_number_value(json_object_get(step, "count")) > json_number_value(json_object_get(found, "count")))
            found = step;
    }
    g_assert_nonnull(found);
    return json_incref(found);
}

static double each(const char *part, const char *total)
{
    json_auto_t *step = played_kernel(part);
    return test_number(step, total) / test_number(step, "count");
}

static void graphs_get_counts(void)
{
    g_auto(TestRun) run = play("graph", "cat");
    assert_near(each("CUDAFunctor_add", "bytes"), 12 * 0x1p24, 0.05);
    assert_near(each("sin_kernel", "bytes"), 8 * 0x1p24, 0.05);
    assert_near(each("nvjet", "flops"), 2 * 0x1p33, 0.02);
    json_auto_t *matmul = played_kernel("nvjet"), *sine = played_kernel("sin_kernel");
    g_assert_true(json_is_true(test_at(matmul, "sampled")));
    assert_between(test_number(matmul, "flops_error"), 0.01, 0.1);
    assert_between(test_number(sine, "flops_error"), 0.9, 1);
    g_assert_null(strstr(run.err, "another process"));
}

static void every_precision_agrees_with_arithmetic(void)
{
    g_auto(TestRun) run = play("known", "cat");
    static const char *const cases[][2] = {
        {"sm80_xmma", "fp32"},         {"f64f64", "tensor.fp64"},   {"tf32f32", "tensor.tf32"},
        {"hsh_256", "tensor.fp16"},    {"_tst_256", "tensor.bf16"}, {"qqtst", "tensor.fp8"},
        {"i16832gemm", "tensor.int8"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        assert_near(each(cases[i][0], "flops"), 2 * 0x1p36, 0.03);
        g_autofree char *lines = test_output("grep %s played.yaml", cases[i][0]);
        g_assert_cmpint(strstr(lines, "tensor.") != NULL, ==, i > 0);
        assert_contains(lines, i > 0 ? cases[i][1] : "flops");
    }
    assert_near(each("CUDAFunctor_add", "bytes"), 12 * 6 * 0x1p20, 0.02);
    assert_near(each("hsh_128", "flops"), 2 * 0x1p32, 0.03); /* these two ran side by side */
    json_auto_t *sine = played_kernel("sin_kernel");
    assert_near(8 * 0x1p24, each("sin_kernel", "bytes"), 2 * test_number(sine, "bytes_error"));
}

static void another_process_is_noticed_and_left_out(void)
{
    g_auto(TestRun) run = play("shared", "cat");
    assert_contains(run.err, "also worked for another process");
    assert_near(each("CUDAFunctor_add", "bytes"), 12 * 0x1p24, 0.05);
    assert_near(each("sin_kernel", "bytes"), 8 * 0x1p24, 0.05);
}

static void an_unnamed_precision_is_doubted(void)
{
    g_auto(TestRun) run = play("graph", "sed 's/nvjet_sm90_tst.*/my_kernel/'");
    json_auto_t *step = played_kernel("my_kernel");
    assert_near(each("my_kernel", "flops"), 2 * 0x1p33, 0.02);
    g_assert_cmpfloat(test_number(step, "flops_error"), >=, 0.5);
}

static void what_is_missing_is_marked_and_explained(void)
{
    static const char *const cases[][2] = {
        {"sed '/ sample /d; s/ metric .*/ unsampled 0 CUPTI_ERROR_NOT_SUPPORTED/'", "--exact would add"},
        {"sed '/ sample /d; s/ metric .*/ unsampled 0 CUPTI_ERROR_INSUFFICIENT_PRIVILEGES/'", "run as root"},
        {"grep -v dram__", "cannot sample its DRAM bytes"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_auto(TestRun) run = play("graph", cases[i][0]);
        g_assert_cmpint(run.status, ==, 0);
        assert_contains(run.err, cases[i][1]);
        g_autofree char *line = test_output("grep sin_kernel played.yaml");
        assert_contains(line, "uncounted: yes");
    }
}

static void absurd_samples_do_no_harm(void)
{
    g_auto(TestRun) run =
        play("graph",
             "awk '$2 == \"sample\" && ++n % 9 == 0 { $(3 + n / 9 % 13) = n % 2 ? 0 : \"18446744073709551615\" } 1'");
    g_assert_cmpint(run.status, ==, 0);
    assert_near(each("nvjet", "flops"), 2 * 0x1p33, 0.1);
    assert_near(each("CUDAFunctor_add", "bytes"), 12 * 0x1p24, 0.1);
}

/* The matmul is said to have one block, which cannot have done its work. */
static void no_rate_passes_a_roof(void)
{
    g_auto(TestRun) run = play("graph", "awk '$2 == \"kernel\" && $7 == 3 { $8 = $9 = 1 } 1'");
    g_autofree char *line = test_output("grep nvjet played.yaml");
    assert_contains(line, "uncounted: yes");
    g_assert_null(strstr(line, "tensor."));
    g_assert_null(strstr(line, " l2:"));
    assert_near(each("CUDAFunctor_add", "bytes"), 12 * 0x1p24, 0.1);
}

static void a_comparison_claims_only_what_is_known(void)
{
    g_auto(TestRun) run = play("known", "cat");
    g_autofree char *mixed = test_output("roofline compare played.yaml -d h100-sxm -d h200");
    assert_contains(mixed, "recorded");
    g_assert_null(strstr(mixed, "as-expected"));
    g_assert_null(strstr(mixed, "share of the roof reached")); /* seven pipes have no one roof */

    g_auto(TestRun) traced = play("known", "grep -v sample");
    g_autofree char *uncounted = test_output("roofline compare played.yaml -d h100-sxm -d a100");
    g_assert_null(strstr(uncounted, "launch overhead"));
    json_auto_t *root = test_json("roofline analyze played.yaml --format json");
    g_assert_true(json_is_null(test_at(root, "results/0/bound")));

    g_auto(TestRun) late = test_run("roofline analyze played.yaml --after=1");
    assert_contains(late.err, "roofline profile --after");
}

static void the_wait_for_sampling_is_no_part_of_the_run(void)
{
    g_auto(TestRun) plain = play("graph", "cat"), held = play("graph", "sed '1a 1 pause 0 1000000 2000000'");
    g_assert_cmpstr(held.err, ==, plain.err);
}

static void a_chart_says_that_flops_are_estimates(void)
{
    g_auto(TestRun) run = play("graph", "cat");
    g_autofree char *script = test_output("roofline plot played.yaml -o played.svg 2>/dev/null && cat played.svg.gp");
    assert_contains(script, "Flops are estimated");
}

/* Later launches make the earlier samples due, and the wait lets a save follow. */
static void counts_survive_a_kill(void)
{
    g_auto(TestRun) run = test_run(
        "roofline profile --after 0 -o played.yaml sh -c '\"$PLAYER\" \"$TRACES/sampled-graph.events\" 200;"
        "for i in $(seq 300); do grep -qs sampled played.yaml && break; echo 1 lost 0 | \"$PLAYER\"; sleep 0.1; done;"
        "kill -9 $PPID'");
    g_assert_cmpint(run.status, !=, 0);
    assert_near(each("nvjet", "flops"), 2 * 0x1p33, 0.02);
}

static void names_tell_of_the_tensor_cores(void)
{
    static const struct {
        const char *name;
        RlTensorHints hints;
    } cases[] = {
        {"nvjet_sm90_tst_128x64_64x8_1x2_h_bz_NTT", {RL_PIPE_TENSOR_BF16, RL_MMA_OF_GROUPS}},
        {"nvjet_hsh_128x64_64x8_1x2_h_bz_NTT", {RL_PIPE_TENSOR_FP16, RL_MMA_OF_GROUPS}},
        {"sm89_xmma_gemm_e4m3bf16_e4m3f32_f32_tn_n", {RL_PIPE_TENSOR_FP8, RL_MMA_OF_WARPS}},
        {"cutlass_80_tensorop_s1688gemm_128x128_16x5_nn_align4", {RL_PIPE_TENSOR_TF32, RL_MMA_OF_WARPS}},
        {"ampere_h16816gemm_128x128_ldg8_stages_32x5_nn", {RL_PIPE_TENSOR_FP16, RL_MMA_OF_WARPS}},
        {"gemm_fusion_dot_1", {RL_PIPE_COUNT, RL_MMA_UNKNOWN}},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const RlTensorHints hints = rl_cuda_tensor_hints(cases[i].name);
        g_assert_cmpint(hints.pipe, ==, cases[i].hints.pipe);
        g_assert_cmpint(hints.instruction, ==, cases[i].hints.instruction);
    }
}

/* The share of a stretch of milliseconds that is read densely, while `kinds` kernels from `kernel` on take turns. */
static double dense_share(uint64_t from, uint64_t until, uint64_t kernel, uint64_t kinds)
{
    double dense = 0;
    for (uint64_t now = from; now < until; now++) {
        rl_pace_note_kernel(kernel + now % kinds, 500000);
        dense += rl_pace_is_dense((now + 1) * 1000000);
    }
    return dense / (double)(until - from);
}

static void known_kernels_are_sampled_less(void)
{
    rl_pace_reset();
    assert_near(dense_share(0, 4000, 0, 10), 1, 0);
    dense_share(4000, 10000, 0, 10);
    g_assert_cmpfloat(dense_share(10000, 60000, 0, 10), ==, 0);
    g_assert_cmpfloat(dense_share(60000, 62000, 100, 10), >, 0.9);
    assert_between(dense_share(62000, 662000, 200, 30000), 0.05, 0.15);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    test_prepare_player();
    g_test_add_func("/sampled/graph", graphs_get_counts);
    g_test_add_func("/sampled/precisions", every_precision_agrees_with_arithmetic);
    g_test_add_func("/sampled/another-process", another_process_is_noticed_and_left_out);
    g_test_add_func("/sampled/unnamed-precision", an_unnamed_precision_is_doubted);
    g_test_add_func("/sampled/missing", what_is_missing_is_marked_and_explained);
    g_test_add_func("/sampled/absurd", absurd_samples_do_no_harm);
    g_test_add_func("/sampled/impossible", no_rate_passes_a_roof);
    g_test_add_func("/sampled/comparison", a_comparison_claims_only_what_is_known);
    g_test_add_func("/sampled/wait", the_wait_for_sampling_is_no_part_of_the_run);
    g_test_add_func("/sampled/chart", a_chart_says_that_flops_are_estimates);
    g_test_add_func("/sampled/kill", counts_survive_a_kill);
    g_test_add_func("/sampled/names", names_tell_of_the_tensor_cores);
    g_test_add_func("/sampled/pace", known_kernels_are_sampled_less);
    return g_test_run();
}
