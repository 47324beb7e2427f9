/* `roofline profile` on real programs, with no saved probe at the start. Nothing here depends on how fast they run. */
#include "profile/cpu/names.h"
#include "tests/support/support.h"

#define TRIAD "triad 1000000 0 300"

static json_t *step_named(json_t *root, const char *name)
{
    size_t i;
    json_t *step;
    json_array_foreach(test_at(root, "results/0/steps"), i, step)
    {
        if (g_str_equal(test_text(step, "name"), name))
            return step;
    }
    g_error("no step is called %s", name);
}

static bool skips_without_sampling(const TestRun *run)
{
    if (!strstr(run->err, "perf_event_paranoid"))
        return false;
    g_test_skip("this system refuses perf_event_open");
    return true;
}

static void times_a_static_program(void)
{
    g_auto(TestRun) run = test_run("roofline profile -o static.yaml \"$STATIC_SHAPES\" " TRIAD);
    g_assert_cmpint(run.status, ==, 0);
    assert_contains(run.out, "600000000 ");
    if (skips_without_sampling(&run))
        return;
    assert_contains(run.err, "triad ?");
    assert_contains(run.err, "flops and bytes were not counted");
    json_auto_t *root = test_json("roofline analyze static.yaml --format json");
    json_t *triad = step_named(root, "triad");
    g_assert_cmpstr(test_text(triad, "cpu/file"), ==, "shapes.c");
    g_assert_true(json_is_null(test_at(triad, "cpu/roof")));
}

/* The software clock stands in for a hardware counter: a "line" for each nanosecond. */
static void reads_counters(void)
{
    g_auto(TestRun) run = test_run(
        "ROOFLINE_COUNTERS=dram=1:1/500000 roofline profile -o counted.yaml \"$STATIC_SHAPES\" triad 1000000 0 900");
    if (skips_without_sampling(&run))
        return;
    json_auto_t *root = test_json("roofline analyze counted.yaml --format json");
    json_t *triad = step_named(root, "triad");
    assert_near(test_number(triad, "cpu/dram_read"), 64e9 * test_number(triad, "cpu/cpu_seconds"), 0.25);
    g_assert_true(json_is_null(test_at(triad, "cpu/l2")));
    g_assert_null(json_object_get(test_at(triad, "cpu"), "estimated"));
    g_auto(TestRun) wrong = test_run("ROOFLINE_COUNTERS=ram=1 roofline profile true");
    assert_contains(wrong.err, "LEVEL=TYPE:CONFIG");
}

#ifdef __x86_64__
static void says_why_brief_processes_are_not_counted(void)
{
    g_auto(TestRun) run = test_run("roofline profile -o brief.yaml sh -c 'for i in $(seq 400); do /bin/true; done'");
    g_assert_cmpint(run.status, ==, 0);
    g_assert_null(strstr(run.err, "linked statically, is 32-bit"));
}

static void says_that_a_recording_was_cut_short(void)
{
    g_auto(TestRun) run = test_run("roofline profile -o cut.yaml prlimit --sigpending=0 true");
    assert_contains(run.err, "a part of the run may be missing: the system gave it no timer");
}

static void counts_a_program(void)
{
    g_free(test_output("roofline profile -o shapes.yaml \"$SHAPES\" " TRIAD));
    json_auto_t *root = test_json("roofline analyze shapes.yaml --format json");
    json_t *triad = step_named(root, "triad");
    assert_near(test_number(triad, "flops"), 6e8, 0.03);
    assert_near(test_number(triad, "cpu/stored"), 24e8, 0.03);
    g_assert_cmpstr(test_text(triad, "cpu/file"), ==, "shapes.c");
}

static void draws_the_example(void)
{
    g_autofree char *native = test_output("\"$SOLVER\" 6"),
                    *profiled = test_output("OMP_NUM_THREADS=2 roofline profile -o solver.yaml \"$SOLVER\" 6");
    g_assert_cmpstr(profiled, ==, native);
    json_auto_t *root = test_json("roofline analyze solver.yaml --format json");
    assert_near(test_number(step_named(root, "attract"), "cpu/threads"), 2, 0);
    assert_near(test_number(step_named(root, "project"), "flops"), 6 * 4 * 2 * 256.0 * 256 * 256, 0.03);
    g_autofree char *text = test_output("roofline plot solver.yaml -o solver.pdf && pdftotext solver.pdf -");
    assert_contains(text, "diffuse");
    assert_contains(text, "L1");
}
#endif

static void leaves_out_the_host_of_a_gpu_program(void)
{
    test_write("both.sh", "\"$SHAPES\" " TRIAD "; \"$PLAYER\" \"$TRACES/known.events\"\n");
    g_autofree char *gpu = test_output("roofline profile -o gpu.yaml sh both.sh && cat gpu.yaml");
    g_assert_null(strstr(gpu, "shapes.c"));
    g_autofree char *both = test_output("roofline profile --host -o both.yaml sh both.sh && cat both.yaml");
    assert_contains(both, "sh, host");
    assert_contains(both, "shapes.c");
    assert_contains(both, "vector_fft");
}

static void names_functions_as_their_source_does(void)
{
    const struct {
        const char *symbol, *name;
        bool is_fortran;
    } cases[] = {
        {"relax._omp_fn.3", "relax", false},
        {"relax.constprop.0.isra.0", "relax", false},
        {"_ZN4Grid4stepEd._omp_fn.0", "Grid::step", false},
        {"_Z3sumIdET_PKS0_l", "sum<double>", false},
        {"_ZN12_GLOBAL__N_14workEv", "work", false},
        {"_ZZN4Grid4stepEdENKUllE_clEl", "Grid::step", false},
        {"_ZZ4mainENKUlvE_clEv", "main", false},
        {"__grid_MOD_step", "grid::step", false},
        {"relax_", "relax", true},
        {"dgemm_", "dgemm_", false},
    };
    RlDemangler demangler = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *name = rl_cpu_function_name(&demangler, cases[i].symbol, cases[i].is_fortran);
        g_assert_cmpstr(name, ==, cases[i].name);
    }
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_setenv("TRACES", test_source("tests/profile/traces"), true);
    g_unsetenv("SLURM_STEP_ID");
    g_test_add_func("/profile/cpu/static", times_a_static_program);
    g_test_add_func("/profile/cpu/counters", reads_counters);
#ifdef __x86_64__
    g_test_add_func("/profile/cpu/counts", counts_a_program);
    g_test_add_func("/profile/cpu/brief", says_why_brief_processes_are_not_counted);
    g_test_add_func("/profile/cpu/cut-short", says_that_a_recording_was_cut_short);
    g_test_add_func("/profile/cpu/example", draws_the_example);
#endif
    g_test_add_func("/profile/cpu/host", leaves_out_the_host_of_a_gpu_program);
    g_test_add_func("/profile/cpu/names", names_functions_as_their_source_does);
    return g_test_run();
}
