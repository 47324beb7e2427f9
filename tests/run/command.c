/* `roofline run` as a user meets it, on the CPU. */
#include "tests/support/support.h"

static void test_json_fields(void)
{
    json_auto_t *root = test_json("roofline run triad elements=1e5 -d cpu --vary precision=fp32,int32 --format json");
    g_assert_cmpfloat(test_number(root, "results/0/measured"), >, 0);
    g_assert_cmpfloat(test_number(root, "results/0/seconds"), >, 0);
    g_assert_cmpfloat(test_number(root, "results/0/checked"), >=, 100);
    assert_between(test_number(root, "results/0/ulps"), 0.01, 1.5);
    g_assert_cmpfloat(test_number(root, "results/1/ulps"), ==, 0);
    g_assert_cmpfloat(test_number(root, "accuracy/count"), ==, 2);
}

static void test_text_report(void)
{
    g_autofree char *one = test_output("roofline run image-add side=256 -d cpu");
    assert_contains(one, "measured");
    assert_contains(one, "largest error 0 ulps");
    g_autofree char *many = test_output("roofline run copy -d cpu --vary elements=1000..64000");
    assert_contains(many, "90th percentile");
}

/* Each variant opens the device anew, in a process of its own, whose failure reaches the user. */
static void test_first(void)
{
    json_auto_t *root =
        test_json("roofline run copy elements=1000 timing=first -d cpu --vary stride=1,2 --format json");
    g_assert_cmpfloat(test_number(root, "results/1/measured"), >, 0);
    g_assert_cmpfloat(test_number(root, "results/1/checked"), >, 0);
    g_auto(TestRun) run = test_run("roofline run copy elements=1e4 stride=1e10 timing=first -d cpu");
    assert_contains(run.err, "on cpu: too little memory");
    g_assert_cmpint(run.status, ==, 1);
}

/* The plan that is not chosen could not run: its arrays would not fit. */
static void test_plans(void)
{
    test_write("plans.yaml", "steps:\n"
                             "- fastest:\n"
                             "    plans:\n"
                             "      huge: [copy: {elements: 1e13}]\n"
                             "      small: [group: {count: 2, steps: [copy: {elements: 1000}]}]\n");
    json_auto_t *root = test_json("roofline run plans.yaml -d cpu --vary timing=wall,first --format json");
    g_assert_cmpfloat(test_number(root, "results/0/measured"), >, 0);
    g_assert_cmpfloat(test_number(root, "results/1/measured"), >, 0);
    g_assert_cmpfloat(test_number(root, "results/1/checked"), >, 0);
}

static void test_saving(void)
{
    test_write("in.yaml", "params: {n: 4096}\nsteps: [copy: {elements: 2*n}]\nmeasured: {gtx-680: 3 ms}\n"
                          "---\nname: huge\nsteps: [copy: {elements: 9, count: 2*1e6}]\n");
    g_auto(TestRun) run = test_run("roofline run in.yaml -d cpu -o out.yaml --format json");
    g_assert_cmpint(run.status, ==, 1);
    assert_contains(run.err, "cannot run workload 2, huge on cpu");
    json_auto_t *printed = json_loads(run.out, 0, NULL);
    assert_contains(test_text(printed, "results/1/failure"), "repeat");

    g_autofree char *saved = test_output("cat out.yaml");
    assert_contains(saved, "2*n");
    assert_contains(saved, "2*1e6");
    json_auto_t *again = test_json("roofline analyze out.yaml -d cpu -d gtx-680 --format json");
    assert_near(test_number(again, "results/0/measured"), test_number(printed, "results/0/measured"), 1e-9);
    assert_near(test_number(again, "results/1/measured"), 3e-3, 1e-9);
    g_assert_null(json_object_get(test_at(again, "results/2"), "measured"));
}

static void test_failed_saving(void)
{
    g_auto(TestRun) run = test_run("roofline run copy elements=1000 -d cpu -o /dev/full");
    g_assert_cmpint(run.status, ==, 1);
    assert_contains(run.err, "/dev/full");
    assert_contains(run.out, "ulps");
}

static void test_refusals(void)
{
    static const struct {
        const char *arguments, *message;
        int status;
    } cases[] = {
        {"copy elements=9 -d gtx-680", "needs an attached one", 2},
        {"copy elements=9 -d cpu,units=1", "changes no setting", 2},
        {"copy elements=9 -d cpu --vary units=1,2", "changes no setting", 2},
        {"kernel flops=1e25 -d cpu", "one pass would take", 1},
        {"copy elements=1e4 stride=1e10 -d cpu", "too little memory", 1},
        {"matmul m=8 n=8 k=8 precision=int32 -d cpu", "OpenBLAS", 1},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_auto(TestRun) run = test_run("roofline run %s", cases[i].arguments);
        assert_contains(run.err, cases[i].message);
        g_assert_cmpint(run.status, ==, cases[i].status);
        g_assert_cmpstr(run.out, ==, "");
    }
}

/* Prescott's are the kernels that OpenBLAS falls back on, on a processor that it does not know. */
static void test_openblas_kernels(void)
{
#ifdef __x86_64__
    g_auto(TestRun) run =
        test_run("export OPENBLAS_CORETYPE=Prescott OPENBLAS_VERBOSE=2; roofline run matmul m=8 n=8 k=8 -d cpu");
    if (__builtin_cpu_supports("avx2") && !strstr(run.err, "this build has no")) {
        assert_contains(run.err, __builtin_cpu_supports("avx512vl") ? "Core: SkylakeX" : "Core: Haswell");
        return;
    }
#endif
    g_test_skip("needs OpenBLAS and AVX2");
}

/* A copy of the program has no modules beside it. */
static void test_missing_library(void)
{
    g_auto(TestRun) run = test_run("mkdir bare && cp \"$ROOFLINE\" bare && ln -s '%s' bare/source-models && "
                                   "bare/roofline run fft length=64 -d cpu",
                                   test_source("models"));
    assert_contains(run.err, "this build has no roofline-fft; install the program with its modules");
    g_assert_cmpint(run.status, ==, 1);
}

static void test_drawn_workloads(void)
{
    if (test_skip_without("python3"))
        return;
    json_auto_t *root = test_json("'%s' --count 300 | roofline analyze - -d h100-sxm --format json",
                                  test_source("scripts/draw-workloads"));
    g_assert_cmpuint(json_array_size(test_at(root, "results")), ==, 300);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_free(test_output("roofline probe cpu --quick"));
    g_test_add_func("/run/json", test_json_fields);
    g_test_add_func("/run/text", test_text_report);
    g_test_add_func("/run/first", test_first);
    g_test_add_func("/run/plans", test_plans);
    g_test_add_func("/run/saving", test_saving);
    g_test_add_func("/run/failed-saving", test_failed_saving);
    g_test_add_func("/run/refusals", test_refusals);
    g_test_add_func("/run/missing-library", test_missing_library);
    g_test_add_func("/run/drawn-workloads", test_drawn_workloads);
    g_test_add_func("/run/command/openblas-kernels", test_openblas_kernels);
    return g_test_run();
}
