/* `roofline rank`, and --vary given more than once. */
#include "tests/explain/answers.h"

#define rank(...) test_json("roofline rank -f json " __VA_ARGS__)
#define FFT "fft length=4096 batch=4096"

static size_t count_at(json_t *root, const char *path)
{
    return json_array_size(test_at(root, path));
}

/* The row of the ranking for that device, or NULL. */
static json_t *row_of(json_t *root, const char *device)
{
    for (size_t i = 0; i < count_at(root, "ranking"); i++) {
        json_t *row = json_array_get(test_at(root, "ranking"), i);
        if (g_str_equal(test_text(row, "device"), device))
            return row;
    }
    return NULL;
}

static void assert_refused(const char *command, const char *reason)
{
    g_auto(TestRun) run = test_run("roofline %s", command);
    g_assert_cmpint(run.status, !=, 0);
    assert_contains(run.err, reason);
}

static void assert_ascending(json_t *root, const char *key)
{
    json_t *rows = test_at(root, "ranking");
    for (size_t i = 1; i < json_array_size(rows); i++)
        if (json_is_true(test_at(json_array_get(rows, i), "meets")))
            g_assert_cmpfloat(test_number(json_array_get(rows, i - 1), key), <=,
                              test_number(json_array_get(rows, i), key));
}

static void test_whole_catalogue(void)
{
    json_auto_t *root = rank(FFT " precision=fp64");
    g_assert_cmpuint(count_at(root, "ranking"), >, 400);
    assert_ascending(root, "seconds");
    assert_text(root, "unable/0/reason", "has no fp64");
    json_auto_t *alone = analyze(FFT " precision=fp64 -d orin-nx,mode=10w");
    json_t *row = row_of(root, "orin-nx,mode=10w");
    assert_near(test_number(row, "seconds"), test_number(alone, "results/0/seconds"), 1e-12);
    assert_near(test_number(row, "joules"), test_number(alone, "results/0/joules"), 1e-12);
    assert_near(test_number(row, "watts") * test_number(row, "seconds"), test_number(row, "joules"), 1e-9);
    json_auto_t *frugal = rank(FFT " --by energy");
    assert_ascending(frugal, "joules");
}

static void test_probed_entries(void)
{
    json_auto_t *alone = analyze(FFT " -d h200-sxm -d h200-sxm,probe=off");
    json_auto_t *of_class = rank(FFT " -d hopper -d hopper,probe=off");
    json_auto_t *by_name = rank(FFT " -d h200-sxm -d h200-sxm,probe=off");
    for (json_t *const *root = (json_t *const[]){of_class, by_name, NULL}; *root; root++) {
        assert_near(test_number(row_of(*root, "h200-sxm"), "seconds"), test_number(alone, "results/0/seconds"), 1e-12);
        assert_near(test_number(row_of(*root, "h200-sxm,probe=off"), "seconds"),
                    test_number(alone, "results/1/seconds"), 1e-12);
    }
}

static void test_one_screen_and_every_record(void)
{
    g_autofree char *lines = test_output("COLUMNS=100 roofline rank " FFT " precision=fp64 --need 100/s | wc -l");
    g_assert_cmpint(g_ascii_strtoll(lines, NULL, 10), <=, 30);
    g_autofree char *text = test_output("roofline rank " FFT " precision=fp64 --need 100/s");
    assert_contains(text, "is the smallest of the");
    assert_contains(text, "no prices");
    assert_contains(text, "has no fp64; likewise");
    json_auto_t *root = rank(FFT " precision=fp64");
    g_autofree char *records = test_output("roofline rank " FFT " precision=fp64 -f csv | wc -l");
    g_assert_cmpuint(g_ascii_strtoull(records, NULL, 10), ==, 1 + count_at(root, "ranking") + count_at(root, "unable"));
}

static void test_patterns(void)
{
    static const struct {
        const char *devices, *in, *out;
    } cases[] = {
        {"jetson", "jetson-nano,mode=5w", "t4"},
        {"geforce", "rtx-4090", "l40"},
        {"cpu", "epyc-9654", "t4"},
        {"hopper", "h200-sxm", "b200"},
        {"'rtx-40*'", "rtx-4060", "rtx-3060"},
        {"rtx-4090", "rtx-4090", "rtx-4090-d"},
        {"t4,l4", "l4", "a10"},
        {"'amd gpu'", "mi300x", "epyc-9654"},
        {"jetson,mode=15w", "orin-nx,mode=15w", "orin-nx,mode=10w"},
        {"geforce,watts=100W", "rtx-3060,watts=100W", "rtx-4090,watts=100W"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        json_auto_t *root = rank(FFT " -d %s", cases[i].devices);
        if (!row_of(root, cases[i].in) || row_of(root, cases[i].out))
            g_test_fail_printf("-d %s", cases[i].devices);
    }
    json_auto_t *twice = rank(FFT " -d t4 -d T4 -d 't4*'");
    g_assert_cmpuint(count_at(twice, "ranking"), ==, 1);
}

static void test_needs(void)
{
    static const char *const paces[] = {"100/s", "100fps", "'100 frames/s'", "'100 tokens/s'", "10ms"};
    for (size_t i = 0; i < G_N_ELEMENTS(paces); i++) {
        json_auto_t *root = rank(FFT " -d jetson --need %s --watts 15W", paces[i]);
        size_t index, meeting = 0;
        json_t *row;
        json_array_foreach(test_at(root, "ranking"), index, row)
        {
            bool meets = json_is_true(test_at(row, "meets"));
            g_assert_cmpint(meets, ==, test_number(row, "seconds") <= 0.01 && test_number(row, "watts") <= 15.000001);
            g_assert_true(!meets || index == meeting++);
        }
        assert_between(meeting, 5, count_at(root, "ranking") - 5.0);
    }
    json_auto_t *root = rank(FFT " -d h100,orin-nx,t4 --need 10/s");
    assert_contains(test_text(root, "ranking/0/device"), "orin-nx");
    assert_text(root, "order", "size");
    g_assert_cmpfloat(test_number(root, "ranking/0/watts_at_need"), <, test_number(root, "ranking/0/watts"));
    g_autofree char *none = test_output("roofline rank " FFT " -d jetson --need 1us");
    assert_contains(none, "should manage 1 us. The nearest is");
}

static void test_rate_counts_items_and_repeats(void)
{
    json_auto_t *once = rank(FFT " -d t4"), *many = rank(FFT " repeat=100 -d t4");
    assert_near(test_number(many, "ranking/0/per_second"), test_number(once, "ranking/0/per_second"), 1e-9);
    test_write("frames.yaml", "items: 8\nrepeat: 5\nsteps: [fft: {length: 4096, batch: 4096}]\n");
    json_auto_t *frames = rank("frames.yaml -d t4");
    assert_near(test_number(frames, "ranking/0/per_second"), 8 * test_number(once, "ranking/0/per_second"), 1e-9);
    json_auto_t *measured = test_json("roofline analyze frames.yaml -d t4 --measured 4000/s -f json");
    assert_near(test_number(measured, "results/0/measured"), 5 * 8 / 4000.0, 1e-9);
    json_auto_t *model = rank("llama-3-8b -d a100"), *repeated = rank("llama-3-8b repeat=3 -d a100");
    assert_near(test_number(repeated, "ranking/0/per_second"), test_number(model, "ranking/0/per_second"), 1e-9);
}

static void test_misfits_and_unknowns(void)
{
    json_auto_t *root = rank("copy elements=3e9 -d t4,a100,orin-nx --need 1min");
    assert_text(root, "ranking/0/device", "a100-sxm-80gb");
    g_assert_true(json_is_false(test_at(row_of(root, "t4"), "fits")));
    g_assert_true(json_is_false(test_at(row_of(root, "t4"), "meets")));
    test_write("bare.yaml", "name: bare\nfigures: {fp32: 1 TFLOP/s, dram.read: 100 GB/s}\n");
    json_auto_t *bare = rank(FFT " -d bare.yaml --watts 15");
    g_assert_true(json_is_null(test_at(bare, "ranking/0/joules")));
    g_assert_true(json_is_null(test_at(bare, "ranking/0/meets")));
    g_assert_true(json_is_null(test_at(bare, "ranking/0/fits")));
}

/* This card has been measured at its limit of 350 W in such work. */
static void test_estimated_power_needs_a_wide_margin(void)
{
    json_auto_t *root = rank("llama-3-8b weights=q4_k_m -d rtx-3090 --watts 280W");
    g_assert_cmpstr(test_text(root, "ranking/0/grade"), !=, "enough");
}

static void test_mistakes(void)
{
    assert_refused("rank " FFT " -d jetsen", "the nearest are");
    assert_refused("rank " FFT " -d jetson,colck=1GHz", "colck");
    assert_refused("rank " FFT " -d t4 --need 30", "a rate or a time");
    assert_refused("rank " FFT " -d t4 --need 0/s", "above 0");
    assert_refused("rank " FFT " -d t4 --watts 3ms", "a power");
    assert_refused("rank " FFT " -d t4 --by price", "price");
    assert_refused("rank copy elements=10 -d t4 --need 1TFLOP/s", "has none");
    assert_refused("rank " FFT " copy elements=10 -d t4", "one workload");
    assert_refused("rank " FFT " -d t4 -f csv -o -", "cannot hold a chart");
}

static void test_chart(void)
{
    g_autofree char *chart = test_output(
        "roofline rank " FFT " -d jetson --need 100/s --watts 15W -o chart.svg >/dev/null && cat chart.svg");
    assert_contains(chart, "Not enough");
    assert_contains(chart, "15 W");
    g_autofree char *text = test_output("roofline plot " FFT " -d t4 -d l4 --chart energy");
    assert_contains(text, "l4");
}

static void test_several_varied_keys(void)
{
    json_auto_t *root =
        analyze("fft --vary length=64,256,1024 --vary clock=600MHz,1GHz --vary precision=fp32,fp64 -d t4");
    g_assert_cmpuint(count_at(root, "results"), ==, 12);
    assert_text(root, "results/4/variant", "length=256 clock=600MHz precision=fp64");
    assert_text(root, "results/4/values/precision", "fp64");
    g_assert_cmpfloat(test_number(root, "results/4/values/clock"), ==, 600e6);
    json_auto_t *alone = analyze("fft length=256 precision=fp64 -d t4,clock=600MHz");
    assert_near(test_number(root, "results/4/seconds"), test_number(alone, "results/0/seconds"), 1e-12);

    json_auto_t *ranked = rank(FFT " -d t4,l4 --vary precision=fp32,fp16 --vary streams=1,2");
    g_assert_cmpuint(count_at(ranked, "ranking"), ==, 8);
    json_auto_t *compared = compare(FFT " -d t4 --vary precision=fp32,fp64 --vary memory.rate=4GHz,8GHz");
    g_assert_cmpuint(count_at(compared, "comparisons"), ==, 2);
    g_assert_cmpfloat(factor(compared, "bandwidth"), >, 1.5);
    g_autofree char *chart =
        test_output("roofline plot fft length=64 --vary batch=1..4096 --vary precision=fp32,fp64 -d t4 -c sweep");
    assert_contains(chart, "precision=fp64");

    assert_refused("analyze " FFT " -d t4 --vary batch=1,2 --vary batch=3", "twice");
    assert_refused("analyze " FFT " -d t4 --vary a=1..30 --vary b=1..30 --vary c=1..30 --vary d=1..30",
                   "the limit is 100000");
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/rank/catalogue", test_whole_catalogue);
    g_test_add_func("/rank/probed-entries", test_probed_entries);
    g_test_add_func("/rank/one-screen", test_one_screen_and_every_record);
    g_test_add_func("/rank/patterns", test_patterns);
    g_test_add_func("/rank/needs", test_needs);
    g_test_add_func("/rank/items", test_rate_counts_items_and_repeats);
    g_test_add_func("/rank/misfits", test_misfits_and_unknowns);
    g_test_add_func("/rank/mistakes", test_mistakes);
    g_test_add_func("/rank/chart", test_chart);
    g_test_add_func("/rank/several-varied-keys", test_several_varied_keys);
    g_test_add_func("/rank/power-margin", test_estimated_power_needs_a_wide_margin);
    return g_test_run();
}
