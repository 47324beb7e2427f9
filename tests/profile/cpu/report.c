/* The report and the projections of loops.yaml, whose figures can be checked by hand. */
#include "tests/support/support.h"

enum {
    STREAM,
    SCALAR,
    UNEVEN,
    INTERPRET,
    COMPILED,
};

static json_t *analyze(const char *options)
{
    return test_json("roofline analyze '%s' %s --format json", test_source("tests/profile/cpu/loops.yaml"), options);
}

static double figure(json_t *root, int step, const char *path)
{
    return test_number(json_array_get(test_at(root, "results/0/steps"), step), path);
}

static void causes_multiply_to_the_distance(void)
{
    json_auto_t *root = analyze("");
    g_assert_cmpstr(test_text(root, "results/0/steps/0/cpu/roof"), ==, "DRAM");
    assert_near(figure(root, STREAM, "cpu/of_roof"), 1 / 1.1, 1e-6);
    g_assert_cmpstr(test_text(root, "results/0/steps/1/cpu/roof"), ==, "fp64");
    assert_near(figure(root, SCALAR, "cpu/causes/threads"), 4, 1e-6);
    assert_near(figure(root, UNEVEN, "cpu/causes/imbalance"), 1.5, 1e-6);
    for (int step = STREAM; step <= UNEVEN; step++) {
        const char *name;
        json_t *factor;
        double product = 1;
        json_object_foreach(test_at(json_array_get(test_at(root, "results/0/steps"), step), "cpu/causes"), name, factor)
            product *= json_number_value(factor);
        assert_near(product * figure(root, step, "cpu/of_roof"), 1, 1e-5);
    }
    g_assert_true(json_is_null(test_at(root, "results/0/steps/3/cpu/roof")));
    g_assert_null(json_object_get(test_at(root, "results/0/steps/4/cpu"), "loaded"));
}

static void says_why_in_words(void)
{
    g_autofree char *text = test_output("roofline analyze '%s'", test_source("tests/profile/cpu/loops.yaml"));
    const char *const parts[] = {"loops.c:20",
                                 "one thread 4.0x",
                                 "scalar code",
                                 "imbalance 1.5x",
                                 "~91%  memory",
                                 "~32 GB",
                                 "compiled ?",
                                 "little arithmetic",
                                 "run scalar on all 4 cores",
                                 "11% of that they were waiting"};
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
        assert_contains(text, parts[i]);
    g_assert_null(strstr(text, "GPU"));
    g_assert_null(strstr(text, "launch"));
}

/* Writes loops.yaml as changed.yaml, through a script of sed's. */
static void change(const char *script)
{
    g_free(test_output("sed '%s' '%s' >changed.yaml", script, test_source("tests/profile/cpu/loops.yaml")));
}

static void knows_the_roof_of_an_update_in_place(void)
{
    const char *update = "s/^    dram.copy:/    dram.update: 48 GB\\/s\\n&/";
    change(update);
    json_auto_t *triad = test_json("roofline analyze changed.yaml --format json");
    assert_near(figure(triad, STREAM, "cpu/of_roof"), 1 / 1.1, 1e-6);
    g_autofree char *plain = test_output("roofline plot changed.yaml -o changed.svg && cat changed.svg");
    g_assert_null(strstr(plain, "in place"));

    g_free(test_output("sed -i 's/read: 24e9, written: 8e9/read: 24e9, written: 24e9/' changed.yaml"));
    json_auto_t *in_place = test_json("roofline analyze changed.yaml --format json");
    assert_near(figure(in_place, STREAM, "cpu/of_roof"), 1 / 1.1, 1e-6);
    g_autofree char *raised = test_output("roofline plot changed.yaml -o changed.svg && cat changed.svg");
    assert_contains(raised, "DRAM, in place 48 GB/s");
}

static void gives_no_share_of_a_disturbed_roof(void)
{
    change("/dram.read:/s/measured/measured, disturbed: true/");
    json_auto_t *root = test_json("roofline analyze changed.yaml --format json");
    g_assert_true(json_is_null(test_at(root, "results/0/steps/0/cpu/of_roof")));
    g_assert_cmpuint(json_object_size(test_at(root, "results/0/steps/0/cpu/causes")), ==, 0);
    assert_near(figure(root, SCALAR, "cpu/causes/threads"), 4, 1e-6);
    g_autofree char *text = test_output("roofline analyze changed.yaml"),
                    *table = test_output("roofline analyze changed.yaml --format latex"),
                    *projected = test_output("roofline compare changed.yaml -d epyc-9654 -d h100-sxm");
    assert_contains(text, "<91%  unknown: the probe was disturbed");
    g_assert_null(strstr(table, "91"));
    assert_contains(projected, "disturbed");
    g_auto(TestRun) plot = test_run("roofline plot changed.yaml -o changed.svg");
    assert_contains(plot.err, "some roofs are too low");
}

static void tells_the_loops_of_a_template_apart(void)
{
    change("s/name: stream/name: \"grid::step<std::complex<double>>:7\"/; s/name: uneven/name: \"step<int>+0x1f\"/");
    g_autofree char *table = test_output("roofline analyze changed.yaml --format latex");
    assert_contains(table, "step:7");
    assert_contains(table, "+0x1f");
}

static void doubts_a_row_over_its_roof(void)
{
    change("s/profiled: 1.1 s/profiled: 0.7 s/");
    g_autofree char *text = test_output("roofline analyze changed.yaml");
    assert_contains(text, "A row over its roof");
}

static void gives_no_advice_without_traffic(void)
{
    change("/name: scalar/s/counted: yes, estimated: yes, //");
    g_autofree char *text = test_output("roofline analyze changed.yaml");
    assert_contains(text, ">0.8%");
    g_assert_null(strstr(text, "run scalar"));
}

/* Neither a function that no sample timed nor one without flops looks like a GPU's kernel. */
static void has_no_launches(void)
{
    change("/name: stream/,+5d; s/^steps:/&\\n  - kernel: {name: brief, flops: 4000, cpu: {threads: 1}}/");
    g_autofree char *text =
        test_output("roofline analyze changed.yaml --details; roofline compare changed.yaml -d epyc-7742 -d epyc-9654");
    assert_contains(text, "too short to judge");
    g_assert_null(strstr(text, "launch"));
    g_assert_null(strstr(text, "GPU"));
}

static void more_cores_help_only_parallel_loops(void)
{
    g_free(test_output("sed -n '/^profiled-on/,/^recording/s/^  //p' '%s' >four.yaml",
                       test_source("tests/profile/cpu/loops.yaml")));
    json_auto_t *same = analyze("-d four.yaml"), *wider = analyze("-d four.yaml,units=8");
    const double times[] = {1.1, 2, 1.5, 0.5, 0.4};
    for (int step = STREAM; step <= COMPILED; step++)
        assert_near(figure(same, step, "busy"), times[step], 1e-6);
    assert_near(figure(wider, STREAM, "busy"), 1.05, 0.01);
    assert_near(figure(wider, SCALAR, "busy"), 2, 0.01);
    assert_near(figure(wider, UNEVEN, "busy"), 0.75, 0.01);
    assert_near(figure(wider, INTERPRET, "busy"), 0.5, 0.01);
}

static void only_numerical_loops_move_to_a_gpu(void)
{
    json_auto_t *root = analyze("-d h100-sxm");
    assert_between(figure(root, STREAM, "busy"), 32e9 / 3.35e12, 1.5 * 32e9 / 3.35e12);
    assert_between(figure(root, SCALAR, "busy"), 4e9 / 34e12, 0.02);
    assert_near(figure(root, INTERPRET, "busy"), 0.5, 1e-6);
    assert_near(figure(root, COMPILED, "busy"), 0.4, 1e-6);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/profile/cpu/causes", causes_multiply_to_the_distance);
    g_test_add_func("/profile/cpu/words", says_why_in_words);
    g_test_add_func("/profile/cpu/disturbed", gives_no_share_of_a_disturbed_roof);
    g_test_add_func("/profile/cpu/labels", tells_the_loops_of_a_template_apart);
    g_test_add_func("/profile/cpu/over-roof", doubts_a_row_over_its_roof);
    g_test_add_func("/profile/cpu/no-traffic", gives_no_advice_without_traffic);
    g_test_add_func("/profile/cpu/no-launches", has_no_launches);
    g_test_add_func("/profile/cpu/other-cpu", more_cores_help_only_parallel_loops);
    g_test_add_func("/profile/cpu/gpu", only_numerical_loops_move_to_a_gpu);
    g_test_add_func("/profile-cpu/report/update-in-place", knows_the_roof_of_an_update_in_place);
    return g_test_run();
}
