/* `roofline profile` of a real OpenCL program, on the first device that the loader has. Its argument is program.c,
 * built. */
#include "tests/support/support.h"
#include "workload/workloads.h"

enum {
    SIDE = 128,
    COUNT = SIDE * SIDE,
};

static char *program; /* the command, up to its scenario */
static bool has_device, has_oclgrind;

typedef struct {
    TestRun run;
    RlWorkloads *workloads;
} Profiled;

static void clear_profiled(Profiled *profiled)
{
    test_run_clear(&profiled->run);
    rl_workloads_free(profiled->workloads);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Profiled, clear_profiled)

static bool skips(bool needs_oclgrind)
{
    if (!has_device || (needs_oclgrind && !has_oclgrind))
        g_test_skip(has_device ? "needs oclgrind" : "needs an OpenCL device");
    return g_test_failed();
}

/* `before` goes before roofline, and `between` before the program. The program must print what it does alone. */
static Profiled profile(const char *before, const char *between, const char *scenario)
{
    Profiled profiled = {
        test_run("%s roofline profile --after 0 -o profile.yaml %s %s %s", before, between, program, scenario),
        rl_workloads_new(test_context()),
    };
    g_test_message("%s", profiled.run.err);
    g_assert_cmpint(profiled.run.status, ==, 0);
    g_autofree char *alone = test_output("%s %s", program, scenario);
    g_assert_cmpstr(profiled.run.out, ==, alone);
    g_autoptr(GError) error = NULL;
    rl_workloads_add_words(profiled.workloads, (const char *[]){"profile.yaml", NULL}, &error);
    g_assert_no_error(error);
    g_assert_cmpuint(rl_workloads_count(profiled.workloads), ==, 1);
    return profiled;
}

/* The first of that name. */
static const RlStep *step_named(const Profiled *profiled, const char *name)
{
    const RlWorkload *workload = rl_workloads_get(profiled->workloads, 0);
    for (size_t i = 0; i < workload->step_count; i++)
        if (g_strcmp0(workload->steps[i].name, name) == 0)
            return &workload->steps[i];
    g_error("no step is named %s", name);
}

static double flops_of(const Profiled *profiled, const char *name, RlPipe pipe)
{
    const RlKernel *kernel = &step_named(profiled, name)->kernel;
    g_assert_false(kernel->uncounted);
    return kernel->by_pipe[pipe];
}

/* Both read the same events, so the load of the machine does not matter. */
static void assert_own_time(const Profiled *profiled, const char *name)
{
    g_autofree char *label = g_strdup_printf("own time of %s: ", name);
    assert_contains(profiled->run.err, label);
    const double own = g_ascii_strtod(strstr(profiled->run.err, label) + strlen(label), NULL);
    assert_near(step_named(profiled, name)->measured.items[0].fastest, own, 0.005);
}

/* The data keeps one of the two ways into the program. */
static void test_regular(const void *only_one_way)
{
    static const struct {
        const char *name;
        RlPipe pipe;
        double flops, read, written;
    } kernels[] = {
        {"triad", RL_PIPE_FP32, 2 * (COUNT - 100), 8 * (COUNT - 100), 4 * (COUNT - 100)},
        {"matmul", RL_PIPE_FP32, 2 * COUNT * SIDE, 8 * COUNT, 4 * COUNT},
        {"tiled", RL_PIPE_FP32, 2 * COUNT * SIDE, 8 * COUNT, 4 * COUNT},
        {"stencil", RL_PIPE_FP32, 4 * (SIDE - 2) * (SIDE - 2), 4 * COUNT, 4 * (SIDE - 2) * (SIDE - 2)},
        {"triangle", RL_PIPE_FP32, 2 * SIDE * (4 * SIDE - 1), 16 * SIDE, 16 * SIDE},
        {"halves", RL_PIPE_FP32, 7.0 * COUNT / 8, 4 * COUNT, COUNT / 2.0},
        {"vectors", RL_PIPE_FP64, 9.0 * COUNT / 4, 4 * COUNT, 4 * COUNT},
    };
    if (skips(true))
        return;
    g_auto(Profiled) profiled = profile("", only_one_way, "regular");
    for (size_t i = 0; i < G_N_ELEMENTS(kernels); i++) {
        const RlKernel *kernel = &step_named(&profiled, kernels[i].name)->kernel;
        assert_own_time(&profiled, kernels[i].name);
        assert_near(flops_of(&profiled, kernels[i].name, kernels[i].pipe), kernels[i].flops, 0.02);
        g_assert_false(kernel->estimated);
        assert_near(kernel->read, kernels[i].read, 0.02);
        assert_near(kernel->written, kernels[i].written, 0.02);
    }
    g_assert_cmpfloat(step_named(&profiled, "matmul")->count, ==, 3);
}

static void test_work_that_follows_data(void)
{
    if (skips(true))
        return;
    g_auto(Profiled) profiled = profile("", "", "data");
    assert_near(flops_of(&profiled, "ragged", RL_PIPE_FP32), 2 * 4 * COUNT, 0.02);
    g_assert_true(step_named(&profiled, "ragged")->kernel.estimated);
    g_assert_true(step_named(&profiled, "pivot")->kernel.estimated);
    g_assert_false(step_named(&profiled, "pixels")->kernel.estimated);
    assert_near(flops_of(&profiled, "pixels", RL_PIPE_FP32), COUNT / 4.0, 0.02);
    g_assert_true(step_named(&profiled, "drain")->kernel.uncounted);
    assert_contains(profiled.run.err, "drain are unknown: its work-items share out their work through atomics");
}

static void test_other_builds(void)
{
    if (skips(true))
        return;
    g_auto(Profiled) profiled = profile("", "", "builds");
    assert_near(flops_of(&profiled, "linked", RL_PIPE_FP32), 4 * COUNT, 0.02);
    g_assert_true(step_named(&profiled, "prebuilt")->kernel.uncounted);
    assert_own_time(&profiled, "prebuilt");
    assert_contains(profiled.run.err, "came from a binary");
}

static void test_copies(const void *only_one_way)
{
    if (skips(false))
        return;
    g_auto(Profiled) profiled = profile("", only_one_way, "copies");
    const RlWorkload *workload = rl_workloads_get(profiled.workloads, 0);
    double up = 0, down = 0;
    for (const RlStep *step = workload->steps; step < workload->steps + workload->step_count; step++) {
        up += g_str_equal(step->kind->name, "upload") ? step->count * step->transfer.bytes : 0;
        down += g_str_equal(step->kind->name, "download") ? step->count * step->transfer.bytes : 0;
    }
    g_assert_cmpfloat(up, ==, 5 * 4096);
    g_assert_cmpfloat(down, ==, 5 * 4096 + 4 * COUNT);
    g_assert_cmpfloat(step_named(&profiled, "[copy within the device]")->count, ==, 3);
    g_assert_cmpfloat(step_named(&profiled, "[memset]")->count, ==, 3);
}

/* The program prints its queues' properties too, which the layer changes and must hide. */
static void test_threads_and_unordered_queues(const void *only_one_way)
{
    if (skips(false))
        return;
    g_auto(Profiled) profiled = profile("", only_one_way, "threads");
    g_assert_cmpfloat(step_named(&profiled, "triad")->count, ==, 400);
}

static void test_sudden_end(void)
{
    if (skips(false))
        return;
    g_auto(Profiled) profiled = profile("", "", "dies");
    g_assert_cmpfloat(step_named(&profiled, "triad")->count, ==, 20);
    assert_contains(profiled.run.err, "left through _exit()");
}

static void test_binary_caches_are_off(void)
{
    if (skips(true))
        return;
    g_auto(TestRun) run = test_run("env -u PYOPENCL_NO_CACHE OPENCV_OPENCL_CACHE_ENABLE=1 roofline profile -- printenv "
                                   "PYOPENCL_NO_CACHE OPENCV_OPENCL_CACHE_ENABLE");
    g_assert_cmpstr(run.out, ==, "1\n1\n");
}

static void test_without_oclgrind(void)
{
    if (skips(true))
        return;
    g_free(test_output("mkdir empty && ln -s \"$ROOFLINE\" empty/roofline"));
    g_auto(Profiled) profiled = profile("env PATH=\"$PWD/empty\"", "/usr/bin/env PATH=\"$PATH\"", "copies");
    assert_own_time(&profiled, "triad");
    g_assert_true(step_named(&profiled, "triad")->kernel.uncounted);
    assert_contains(profiled.run.err, "their flops and bytes are unknown: `oclgrind` is not on the PATH");
}

/* Saves a profile of the device, so that none is probed. Its roofs are too high to rule any count out. */
static bool describe_device(void)
{
    g_auto(TestRun) run = test_run("%s identity", program);
    g_autofree char *folder = rl_path_user(&test_context()->paths, "profiles");
    g_autofree char *path = g_build_filename(folder, "opencl-test.yaml", NULL);
    g_autofree char *text = g_strdup_printf(
        "name: Test device\nidentity: \"%s\"\nfigures: {fp32: 100 TFLOP/s, fp64: 100 TFLOP/s, dram.read: 10 TB/s}\n",
        run.out);
    return run.status == 0 && g_mkdir_with_parents(folder, 0700) == 0 && g_file_set_contents(path, text, -1, NULL);
}

int main(int argc, char **argv)
{
    g_assert_cmpint(argc, >, 1);
    g_autofree char *path = g_canonicalize_filename(argv[1], NULL);
    test_init(&argc, &argv);
    program = g_strdup_printf("'%s' '%s'", path, test_source("tests/profile/opencl"));
    g_autofree char *oclgrind = g_find_program_in_path("oclgrind");
    g_autofree char *plugin = rl_path_module(&test_context()->paths, "src/profile/opencl/opencl-plugin.so");
    has_oclgrind = oclgrind && g_file_test(plugin, G_FILE_TEST_EXISTS);
    has_device = describe_device();
    static const char layer[] = "env -u LD_PRELOAD", preload[] = "env -u OPENCL_LAYERS";
    g_test_add_data_func("/profile/opencl/layer/regular", layer, test_regular);
    g_test_add_data_func("/profile/opencl/layer/copies", layer, test_copies);
    g_test_add_data_func("/profile/opencl/layer/threads", layer, test_threads_and_unordered_queues);
    g_test_add_data_func("/profile/opencl/preload/regular", preload, test_regular);
    g_test_add_data_func("/profile/opencl/preload/copies", preload, test_copies);
    g_test_add_data_func("/profile/opencl/preload/threads", preload, test_threads_and_unordered_queues);
    g_test_add_func("/profile/opencl/work-that-follows-data", test_work_that_follows_data);
    g_test_add_func("/profile/opencl/other-builds", test_other_builds);
    g_test_add_func("/profile/opencl/sudden-end", test_sudden_end);
    g_test_add_func("/profile/opencl/binary-caches", test_binary_caches_are_off);
    g_test_add_func("/profile/opencl/without-oclgrind", test_without_oclgrind);
    return g_test_run();
}
