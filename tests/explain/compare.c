/* Properties of comparisons, sweeps, and outliers. */
#include "device/catalogue.h"
#include "device/load.h"
#include "models/explain/comparison.h"
#include "tests/explain/answers.h"
#include "workload/workloads.h"

static RlWorkloads *sample_workloads(void)
{
    g_auto(GStrv) words = g_strsplit("tegra-fft image-add spectrum-sum custom-kernel streamed-matmul streams=4 "
                                     "fft length=100000 batch=40 timing=loop matmul m=3000 n=200 k=1000 "
                                     "matmul m=64 n=64 k=64 timing=first copy elements=2^22 stride=8 timing=device",
                                     " ", -1);
    RlWorkloads *workloads = rl_workloads_new(test_context());
    g_assert_true(rl_workloads_add_words(workloads, (const char *const *)words, NULL));
    return workloads;
}

static void check_pair(const RlResult *a, const RlResult *b)
{
    RlComparison forward = rl_compare(a, b, NULL), backward = rl_compare(b, a, NULL), same = rl_compare(a, a, NULL);
    assert_near(forward.ratio, a->prediction.seconds / b->prediction.seconds, 1e-12);
    assert_near(rl_comparison_factor(&forward, ~0U), forward.ratio, 1e-9);
    assert_near(rl_comparison_factor(&forward, 1U << RL_CAUSE_NONE), 1, 0.05);
    for (RlCause cause = 0; cause <= RL_CAUSE_COUNT; cause++)
        assert_near(rl_comparison_factor(&forward, 1U << cause) * rl_comparison_factor(&backward, 1U << cause), 1,
                    1e-9);
    g_assert_cmpfloat(same.ratio, ==, 1);
    g_assert_cmpuint(same.factor_count, ==, 0);
}

static void test_properties(void)
{
    g_autoptr(GPtrArray) ids = rl_catalogue_ids(test_context());
    g_autoptr(RlWorkloads) workloads = sample_workloads();
    g_autoptr(GRand) random = g_rand_new_with_seed(5);
    int compared = 0;
    for (size_t round = 0; round < 180; round++) {
        g_autoptr(RlDevice) a =
            rl_device_resolve(test_context(), ids->pdata[g_rand_int_range(random, 0, (int)ids->len)], NULL);
        g_autoptr(RlDevice) b =
            rl_device_resolve(test_context(), ids->pdata[g_rand_int_range(random, 0, (int)ids->len)], NULL);
        const RlWorkload *workload = rl_workloads_get(workloads, round % rl_workloads_count(workloads));
        const RlCase cases[] = {{.workload = workload, .device = a, .device_name = a->id},
                                {.workload = workload, .device = b, .device_name = b->id}};
        g_auto(RlResult) on_a = {0}, on_b = {0};
        if (!rl_result_init(&on_a, &cases[0], NULL) || !rl_result_init(&on_b, &cases[1], NULL))
            continue;
        g_test_message("%s on %s and %s", workload->name, a->id, b->id);
        check_pair(&on_a, &on_b);
        compared++;
    }
    g_assert_cmpint(compared, >, 150);
}

/* Over the catalogue. A roof limits a device where the prediction comes near it; a small ratio is left to the rest. */
static void test_a_common_roof_takes_the_ratio(void)
{
    g_auto(GStrv) words = g_strsplit("triad elements=2^26 fft length=4096 batch=16384 reduce elements=2^28 "
                                     "matmul m=4096 n=4096 k=4096 matmul m=8192 n=8192 k=8192 precision=fp16 "
                                     "matmul m=16384 n=1 k=16384 stencil width=16384 height=8192",
                                     " ", -1);
    g_autoptr(RlWorkloads) workloads = rl_workloads_new(test_context());
    g_assert_true(rl_workloads_add_words(workloads, (const char *const *)words, NULL));
    g_autoptr(GPtrArray) ids = rl_catalogue_ids(test_context());
    g_autoptr(GRand) random = g_rand_new_with_seed(11);
    int checked = 0;
    for (size_t round = 0; round < 2 * (size_t)ids->len; round++) {
        g_autoptr(RlDevice) a = rl_device_resolve(test_context(), ids->pdata[round / 2], NULL);
        g_autoptr(RlDevice) b =
            rl_device_resolve(test_context(), ids->pdata[g_rand_int_range(random, 0, (int)ids->len)], NULL);
        const RlWorkload *workload = rl_workloads_get(workloads, round % rl_workloads_count(workloads));
        const RlCase cases[] = {{.workload = workload, .device = a}, {.workload = workload, .device = b}};
        g_auto(RlResult) on_a = {0}, on_b = {0};
        if (!rl_result_init(&on_a, &cases[0], NULL) || !rl_result_init(&on_b, &cases[1], NULL))
            continue;
        const RlComparison comparison = rl_compare(&on_a, &on_b, NULL);
        const RlCommonRoof *roof = &comparison.roof;
        if (roof->bound == RL_BOUND_COUNT)
            continue;
        g_test_message("%s on %s and %s", workload->name, a->id, b->id);
        double of_roof =
            rl_comparison_factor(&comparison, roof->bound == RL_BOUND_DRAM ? 1U << RL_CAUSE_BANDWIDTH : RL_PEAK_CAUSES);
        assert_between(fmax(roof->reached[0], roof->reached[1]), 0, 1.12);
        if (fmin(roof->reached[0], roof->reached[1]) > 0.7 && fabs(log(comparison.ratio)) > log(3)) {
            g_assert_cmpfloat(log(of_roof) / log(comparison.ratio), >=, 0.8);
            checked++;
        }
    }
    g_assert_cmpint(checked, >, 100);
}

static void test_the_roof_leads_and_upgrades_stand_apart(void)
{
    json_auto_t *root = compare("fft length=4096 batch=4096 -d gtx-680 -d tegra-k1");
    assert_text(root, "comparisons/0/causes/0/cause", "bandwidth");
    assert_near(1 / factor(root, "bandwidth"), 13, 0.02);
    assert_text(root, "comparisons/0/roof/keys/0", "dram.read");
    assert_text(root, "comparisons/0/upgrades/0/device", "tegra-k1");
    assert_text(root, "comparisons/0/upgrades/0/cause", "bandwidth");
    assert_text(root, "comparisons/0/upgrades/0/bound", "compute");
    assert_between(test_number(root, "comparisons/0/upgrades/0/gain"), 1.1, 4);
    json_auto_t *copying = compare("upload bytes=1e8 -d quadro-p620 -d i7-12700k");
    g_assert_true(factor(copying, "occupancy") == 1 && factor(copying, "shared") == 1);
    json_auto_t *pinned = compare("download bytes=1e8 host=pinned -d rx-6800-xt -d epyc-7v13");
    assert_text(pinned, "comparisons/0/causes/0/cause", "link");
    json_auto_t *stuck = compare("llm-decode weights=40GB -d orin-nano -d h100-sxm");
    g_assert_true(json_is_null(test_at(stuck, "comparisons/0/ratio")));
    g_assert_cmpuint(json_array_size(test_at(stuck, "comparisons/0/causes")), ==, 0);
}

/* Such gains are estimated from a sample of the steps. */
static void test_gains_of_a_long_workload(void)
{
    g_autoptr(GString) text = g_string_new("steps:\n");
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    for (int i = 0; i < 1000; i++)
        g_string_append_printf(text, "- upload: {bytes: %d}\n- matmul: {m: %d, n: 512, k: 512}\n",
                               g_rand_int_range(random, 1, 1 << 20), 16 * g_rand_int_range(random, 1, 500));
    test_write("long.yaml", text->str);
    json_auto_t *plain = analyze("long.yaml -d a100"), *pinned = analyze("long.yaml host=pinned -d a100");
    assert_near(gain(plain, "pin"), test_number(plain, "results/0/seconds") / test_number(pinned, "results/0/seconds"),
                0.05);
    g_assert_cmpfloat(gain(plain, "pin"), >, 1.1);
}

static void test_measured_moves_nothing(void)
{
    json_auto_t *blind = compare("image-add -d gtx-680 -d t4");
    json_auto_t *told = compare("image-add -d gtx-680 -d t4 -m 1s,1us");
    g_assert_true(json_equal(test_at(blind, "comparisons/0/causes"), test_at(told, "comparisons/0/causes")));
    g_assert_true(json_equal(test_at(blind, "comparisons/0/seconds"), test_at(told, "comparisons/0/seconds")));
    g_assert_true(json_equal(test_at(blind, "results/1/range"), test_at(told, "results/1/range")));
    assert_near(test_number(told, "comparisons/0/measured_ratio"), 1e6, 1e-9);
}

static void test_one_what_if(void)
{
    json_auto_t *root = compare("matmul m=4096 n=4096 k=4096 -d gtx-680 --vary clock=500MHz,1000MHz");
    assert_text(root, "comparisons/0/devices/1", "gtx-680,clock=1000MHz");
    assert_near(factor(root, "clock"), test_number(root, "comparisons/0/ratio"), 1e-9);
    assert_near(factor(root, "clock"), 2, 0.1);
    /* The figure is the base device's alone, so there is no measured ratio. */
    json_auto_t *slowed = compare("tegra-fft -d tegra-k1 -d tegra-k1,clock=72MHz");
    assert_near(test_number(slowed, "results/0/measured"), 0.01, 1e-9);
    g_assert_null(json_object_get(test_at(slowed, "results/1"), "measured"));
    g_assert_null(json_object_get(test_at(slowed, "comparisons/0"), "measured_ratio"));
}

static void test_no_crossover(void)
{
    json_auto_t *root = compare("triad -d t4 -d h100-sxm --vary elements=2^24..2^27");
    g_assert_cmpuint(json_array_size(test_at(root, "comparisons")), ==, 4);
    g_assert_cmpuint(json_array_size(test_at(root, "crossovers")), ==, 0);
    g_autofree char *text = test_output("roofline compare triad -d t4 -d h100-sxm --vary elements=2^24..2^27");
    assert_contains(text, "faster at every value of elements");
}

static void test_fleet(void)
{
    for (int node = 0; node < 6; node++) {
        g_autofree char *name = g_strdup_printf("node%d.yaml", node);
        g_autofree char *text =
            g_strdup_printf("{name: T4, extends: t4, figures: {dram.read: %d GB/s, fp32: 7.%d TFLOP/s}}",
                            node == 4 ? 200 : 280 + node, node % 2);
        test_write(name, text);
    }
    json_auto_t *root = compare("node*.yaml");
    g_assert_cmpuint(json_array_size(test_at(root, "outliers")), ==, 1);
    assert_text(root, "outliers/0/name", "node4.yaml");
    assert_text(root, "outliers/0/in", "dram.read");
    g_autofree char *text = test_output("roofline compare reduce elements=2^28 -d node*.yaml");
    assert_contains(text, "node4.yaml is an outlier");
    g_autofree char *healthy = test_output("roofline compare node[0-3].yaml");
    assert_contains(healthy, "none is an outlier");
}

static void test_ranks(void)
{
    for (int rank = 0; rank < 4; rank++) {
        g_autofree char *name = g_strdup_printf("rank%d.yaml", rank);
        g_autofree char *text = g_strdup_printf("{name: app, timing: device, profiled-on: t4, steps: ["
                                                "kernel: {name: solve, count: 10, read: 100 MB, profiled: %d ms}, "
                                                "kernel: {name: update, read: 100 MB, profiled: 2 ms}]}",
                                                rank == 2 ? 20 : 10);
        test_write(name, text);
    }
    json_auto_t *root = analyze("rank*.yaml");
    assert_near(test_number(named(root, "merged", "solve"), "seconds"), 50e-3, 1e-6);
    assert_near(test_number(named(root, "merged", "solve"), "count"), 40, 0);
    assert_near(test_number(named(root, "merged", "total"), "seconds"), 58e-3, 1e-6);
    assert_text(root, "outliers/0/name", "rank2.yaml");
    assert_text(root, "outliers/0/in", "solve");
    g_autofree char *text = test_output("roofline compare rank*.yaml");
    assert_contains(text, "rank2.yaml is an outlier");
}

static void test_near_peaks_do_not_differ(void)
{
    g_autofree char *near = test_output("roofline compare matmul m=4096 n=4096 k=4096 -d h100 -d h800-sxm");
    g_assert_null(strstr(near, "peak flops differ"));
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/compare/properties", test_properties);
    g_test_add_func("/compare/a-common-roof-takes-the-ratio", test_a_common_roof_takes_the_ratio);
    g_test_add_func("/compare/the-roof-leads-and-upgrades-stand-apart", test_the_roof_leads_and_upgrades_stand_apart);
    g_test_add_func("/compare/gains-of-a-long-workload", test_gains_of_a_long_workload);
    g_test_add_func("/compare/measured-moves-nothing", test_measured_moves_nothing);
    g_test_add_func("/compare/one-what-if", test_one_what_if);
    g_test_add_func("/compare/near-peaks-do-not-differ", test_near_peaks_do_not_differ);
    g_test_add_func("/compare/no-crossover", test_no_crossover);
    g_test_add_func("/compare/fleet", test_fleet);
    g_test_add_func("/compare/ranks", test_ranks);
    return g_test_run();
}
