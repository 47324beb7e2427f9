#include "tests/support/support.h"

static void test_one_device(void)
{
    json_auto_t *json = test_json("roofline devices GeForce GTX 680 --format json");
    g_assert_cmpstr(test_text(json, "devices/0/id"), ==, "gtx-680");
    assert_near(test_number(json, "devices/0/figures/fp32/value"), 3250e9, 0.001);
    g_assert_cmpstr(test_text(json, "devices/0/figures/fp32/origin"), ==, "datasheet");
    g_autofree char *text = test_output("roofline devices gtx680");
    assert_contains(text, "GeForce GTX 680 (gtx-680): 3.25 TFLOP/s in fp32 and 192 GB/s");
    assert_contains(text, "TechPowerUp");
}

static void test_what_ifs_and_several(void)
{
    json_auto_t *json = test_json("roofline devices tk1,clock=72MHz hd-4000 --format json");
    assert_near(test_number(json, "devices/0/figures/fp32/value"), 2 * 192 * 72e6, 1e-9);
    g_assert_null(json_object_get(test_at(json, "devices/1/figures"), "fp64"));
}

static void test_patterns(void)
{
    g_autofree char *jetsons = test_output("roofline devices jetson");
    assert_contains(jetsons, "agx-orin-64gb");
    assert_contains(jetsons, "tegra-k1");
    g_assert_null(strstr(jetsons, "gtx-680"));
    g_autofree char *generation = test_output("roofline devices hopper");
    assert_contains(generation, "h200-sxm");
    g_autofree char *probed = test_output("roofline devices hopper | grep h200-sxm");
    assert_contains(probed, "4814 GB/s"); /* the datasheet's, as in the rows beside it */
    g_autofree char *both = test_output("roofline devices amd cpus");
    assert_contains(both, "epyc-7763");
    g_assert_null(strstr(both, "mi100"));
    g_autofree char *all = test_output("roofline devices --all h100");
    assert_contains(all, "h100-pcie");
}

static void test_unknown(void)
{
    g_auto(TestRun) misspelt = test_run("roofline devices tegar-k1");
    g_assert_cmpint(misspelt.status, ==, 1);
    assert_contains(misspelt.err, "tegra-k1");
    g_auto(TestRun) what_if = test_run("roofline devices h100,clok=1GHz");
    g_assert_cmpint(what_if.status, !=, 0);
    assert_contains(what_if.err, "clock");
}

static void test_listing(void)
{
    json_auto_t *json = test_json("roofline devices --format json");
    g_assert_cmpstr(test_text(json, "attached/0/id"), ==, "cpu");
    g_assert_cmpuint(json_array_size(test_at(json, "devices")), >=, 350);
    json_t *missing = test_at(json, "missing");
    for (size_t i = 0; i < json_array_size(missing); i++)
        g_assert_cmpuint(strlen(test_text(json_array_get(missing, i), "reason")), >, 10);
    g_autofree char *csv = test_output("roofline devices --format csv");
    g_assert_null(strstr(csv, "\n\n"));
    assert_contains(csv, "\ngtx-680,GeForce GTX 680,3250176000000,");
}

static void test_measured_figures(void)
{
    test_write("card.yaml", "name: 50% card\n"
                            "extends: gtx-680\n"
                            "figures:\n"
                            "  fp32: {value: 1625.088 GFLOP/s, origin: measured, spread: 0.02, disturbed: true}\n"
                            "  registers: {value: 65536, origin: measured, reported: 32768}\n"
                            "patterns: {split: 8.7 GB/s}\n");
    g_autofree char *text = test_output("roofline devices card.yaml | tr -s ' '");
    assert_contains(text, "fp32 1.63 TFLOP/s 3.25 TFLOP/s 50.0% 2.0% measured, disturbed");
    assert_contains(text, "32768 measured");
    assert_contains(text, "split 8.7 GB/s");
    g_autofree char *csv = test_output("roofline devices card.yaml --format csv");
    assert_contains(csv, "card.yaml,50% card,fp32,1625088000000,FLOP/s,measured,0.02,3250176000000,,yes\n");
    g_autofree char *latex = test_output("roofline devices card.yaml --format latex");
    assert_contains(latex, "50.0\\%");
    json_auto_t *json = test_json("roofline devices card.yaml --format json");
    assert_near(test_number(json, "devices/0/figures/fp32/theory"), 3250.176e9, 1e-9);
    assert_near(test_number(json, "devices/0/patterns/0/bandwidth"), 8.7e9, 1e-9);
}

static void test_no_gpu_library(void)
{
    g_autofree char *loaded = test_output("for name in h100 rtx; do LD_DEBUG=libs roofline devices $name; done 2>&1");
    assert_contains(loaded, "libglib");
    g_assert_null(strstr(loaded, "libOpenCL"));
    g_assert_null(strstr(loaded, "libcuda"));
}

static void test_a_family_is_no_device(void)
{
    g_auto(TestRun) orin = test_run("roofline analyze copy elements=1e6 -d orin");
    g_assert_cmpint(orin.status, ==, 1);
    assert_contains(orin.err, "agx-orin-32gb");
    assert_contains(orin.err, "orin-nano");
    g_auto(TestRun) xavier = test_run("roofline analyze copy elements=1e6 -d Xavier");
    assert_contains(xavier.err, "xavier-nx");
    g_autofree char *numbered = test_output("roofline analyze copy elements=1e6 -d 750");
    assert_contains(numbered, "GTX 750 should");
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/devices/one-device", test_one_device);
    g_test_add_func("/devices/what-ifs-and-several", test_what_ifs_and_several);
    g_test_add_func("/devices/patterns", test_patterns);
    g_test_add_func("/devices/unknown", test_unknown);
    g_test_add_func("/devices/listing", test_listing);
    g_test_add_func("/devices/measured-figures", test_measured_figures);
    g_test_add_func("/devices/no-gpu-library", test_no_gpu_library);
    g_test_add_func("/devices/a-family-is-no-device", test_a_family_is_no_device);
    return g_test_run();
}
