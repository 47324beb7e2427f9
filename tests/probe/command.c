/* `roofline probe`, and attached ids after -d. */
#include "tests/support/support.h"

#define NO_GPU "OCL_ICD_VENDORS=/nonexistent CUDA_VISIBLE_DEVICES= "

static void test_probe_saves_and_is_used(void)
{
    g_auto(TestRun) run = test_run(NO_GPU "roofline probe --quick --format json > probe.json");
    g_assert_cmpint(run.status, ==, 0);
    assert_contains(run.err, "cuda: ");
    assert_contains(run.err, "opencl: ");
    assert_contains(run.err, "cpu: saved in ");
    json_auto_t *printed = test_json("cat probe.json");
    g_assert_cmpuint(json_array_size(test_at(printed, "devices")), ==, 1);
    g_assert_cmpstr(test_text(printed, "devices/0/id"), ==, "cpu");
    g_assert_cmpstr(test_text(printed, "devices/0/figures/dram.triad/origin"), ==, "measured");

    json_auto_t *saved = test_json("roofline devices cpu --format json");
    assert_near(test_number(saved, "devices/0/figures/fp32/value"),
                test_number(printed, "devices/0/figures/fp32/value"), 1e-6);
    g_auto(TestRun) what_if = test_run("roofline analyze triad elements=1e6 -d cpu,dram.read=1GB/s");
    g_assert_cmpstr(what_if.err, ==, "");
    g_assert_cmpint(what_if.status, ==, 0);
}

static void test_first_use_probes_once(void)
{
    const char *analyze = "XDG_DATA_HOME=$PWD/first roofline analyze triad elements=1e6 -d cpu";
    g_auto(TestRun) first = test_run("%s", analyze);
    g_assert_cmpint(first.status, ==, 0);
    assert_contains(first.err, "no saved profile yet");
    g_assert_null(strstr(first.err, "not measured"));
    g_auto(TestRun) second = test_run("%s", analyze);
    g_assert_cmpstr(second.err, ==, "");
    g_assert_cmpstr(second.out, ==, first.out);
}

static void test_output_goes_elsewhere(void)
{
    g_free(test_output("XDG_DATA_HOME=$PWD/unused roofline probe cpu cpu --quick -o 'node-{rank}.yaml'"));
    g_assert_false(g_file_test("unused", G_FILE_TEST_EXISTS));
    json_auto_t *file = test_json("roofline devices node-0.yaml --format json");
    g_assert_cmpstr(test_text(file, "devices/0/figures/fp64/origin"), ==, "measured");
}

/* hwloc is told that the first two CPUs differ in kind and in node. */
static void test_parts_are_measured_and_kept(void)
{
    g_auto(TestRun) has_both = test_run("taskset -c 0 true && taskset -c 1 true");
    if (has_both.status != 0) {
        g_test_skip("needs CPUs 0 and 1");
        return;
    }
    g_autofree char *probe =
        g_strdup_printf("XDG_DATA_HOME=$PWD/parts HWLOC_THISSYSTEM=1 HWLOC_XMLFILE='%s' roofline probe cpu",
                        test_source("tests/probe/two-of-each.xml"));
    g_autofree char *text = test_output("%s", probe);
    assert_contains(text, "node 1, from node 0");
    g_free(test_output("%s --quick", probe));
    json_auto_t *saved = test_json("roofline devices parts/roofline/profiles/*.yaml --format json");
    static const char *const figures[] = {"cores of kind 1/fp64",          "cores of kind 2/clock",
                                          "cores of kind 2/dram.read",     "node 0/dram.read",
                                          "node 0, from node 1/dram.read", "node 1, from node 0/dram.latency"};
    for (size_t i = 0; i < G_N_ELEMENTS(figures); i++)
        g_assert_cmpstr(test_text(test_at(test_at(saved, "devices/0/parts"), figures[i]), "origin"), ==, "measured");
    g_assert_cmpfloat(test_number(saved, "devices/0/parts/node 1/units/value"), ==, 1);
}

static void test_refusals(void)
{
    static const struct {
        const char *arguments, *message;
        int status;
    } cases[] = {
        {"gtx-680", "expected cpu, cuda:N or opencl:N", 2},
        {"cpu --format xml", "xml", 2},
        {"cpu -o .", "not a folder", 2},
        {"cpu -o missing/cpu.yaml", "cannot write missing/cpu.yaml", 1},
        {"cuda:0", "cuda:0: ", 1},
        {"opencl", "opencl: ", 1},
        {"opencl:99999999999", "no attached device", 1},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_auto(TestRun) run = test_run(NO_GPU "roofline probe %s", cases[i].arguments);
        assert_contains(run.err, cases[i].message);
        g_assert_cmpint(run.status, ==, cases[i].status);
        g_assert_cmpstr(run.out, ==, "");
    }
}

static void test_catalogue_loads_no_gpu_library(void)
{
    g_auto(TestRun) run = test_run("LD_DEBUG=files roofline compare fft length=4096 -d tegra-k1 -d gtx-680");
    g_assert_cmpint(run.status, ==, 0);
    assert_contains(run.err, "libglib");
    g_assert_null(strstr(run.err, "cuda.so"));
    g_assert_null(strstr(run.err, "OpenCL"));
}

static void test_unusable_profiles_are_kept(void)
{
    static const struct {
        const char *damage, *reason;
    } cases[] = {
        {"echo 'figures: [' >> $FILE", ".yaml:"},
        {"sed -i '/^  dram/d; /^extends/d' $FILE", "DRAM bandwidth was not measured"},
    };
    g_free(test_output("XDG_DATA_HOME=$PWD/damaged roofline probe cpu --quick"));
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_auto(TestRun) run = test_run("export XDG_DATA_HOME=$PWD/damaged; FILE=$(ls damaged/*/profiles/*.yaml); %s &&"
                                       "cp $FILE before && roofline devices >/dev/null && roofline probe cpu --quick &&"
                                       "cmp before $FILE%s.bad && roofline analyze copy elements=1e9 -d cpu",
                                       cases[i].damage, i ? ".2" : "");
        assert_contains(run.err, "the saved profile of cpu cannot be used");
        assert_contains(run.err, cases[i].reason);
        assert_contains(run.err, "is kept as");
        g_assert_cmpint(run.status, ==, 0);
    }
}

/* Under any cap a probe ends, and what it saves serves. */
static void test_memory_caps(void)
{
    if (test_skip_without_memory_caps())
        return;
    for (int kib = 50000; kib <= 800000; kib *= 2) {
        g_auto(TestRun) run = test_run("ulimit -v %d && timeout 300 roofline probe cpu -o capped-%d.yaml", kib, kib);
        g_assert_cmpint(run.status, <=, 1);
        g_free(test_output(
            run.status ? "test ! -e capped-%d.yaml" : "roofline analyze copy elements=1e9 -d capped-%d.yaml", kib));
    }
    g_auto(TestRun) run = test_run("ulimit -v 400000 && timeout 60 roofline run matmul m=512 n=512 k=512 -d cpu");
    assert_contains(run.err, "OpenBLAS needs");
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/probe/saves-and-is-used", test_probe_saves_and_is_used);
    g_test_add_func("/probe/first-use-probes-once", test_first_use_probes_once);
    g_test_add_func("/probe/output-goes-elsewhere", test_output_goes_elsewhere);
    g_test_add_func("/probe/parts-are-measured-and-kept", test_parts_are_measured_and_kept);
    g_test_add_func("/probe/refusals", test_refusals);
    g_test_add_func("/probe/catalogue-loads-no-gpu-library", test_catalogue_loads_no_gpu_library);
    g_test_add_func("/probe/unusable-profiles-are-kept", test_unusable_profiles_are_kept);
    g_test_add_func("/probe/memory-caps", test_memory_caps);
    return g_test_run();
}
