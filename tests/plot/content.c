/* What each kind of chart says, read from its script and held against `analyze` and `compare`. */
#include "tests/plot/ink.h"

#define FFT "fft length=4096 batch=4096"
#define NESTED "$G_TEST_SRCDIR/explain/nested.yaml"
#define SOLVER "$G_TEST_SRCDIR/plot/solver.yaml"
#define PROBED "$G_TEST_SRCDIR/plot/probed.yaml"

/* The script is written with or without gnuplot. */
static char *script_of(const char *arguments)
{
    return test_output("rm -f chart.svg.gp; roofline plot %s -o chart.svg; cat chart.svg.gp", arguments);
}

/* The number at `index` in the last data block of that name. */
static double number_in(const char *script, const char *block, int index)
{
    g_autofree char *heading = g_strdup_printf("# \"%s", block);
    assert_contains(script, heading);
    char *at = strstr(g_strrstr(script, heading), "<< EOD") + strlen("<< EOD");
    double number = 0;
    for (int i = 0; i <= index; i++) {
        const char *before = at;
        number = g_ascii_strtod(before, &at);
        g_assert_true(at != before);
    }
    return number;
}

static void a_point_lies_where_analyze_puts_it(void)
{
    json_auto_t *result = test_json("roofline analyze " FFT " -d gtx-680 --format json");
    double flops = test_number(result, "results/0/flops");
    g_autofree char *script = script_of(FFT " -d gtx-680 --measured '[4ms,8ms]'");
    assert_near(number_in(script, "Predicted on", 0), flops / test_number(result, "results/0/bytes"), 1e-5);
    assert_near(number_in(script, "Predicted on", 1), flops / test_number(result, "results/0/seconds"), 1e-5);
    assert_near(number_in(script, "Measured on", 1), flops / 4e-3, 1e-5);
    assert_near(number_in(script, "Fastest to slowest", 3), flops / 8e-3, 1e-5);
    assert_contains(script, "\"Measured\"");
}

static void roofs_are_those_that_matter(void)
{
    g_autofree char *used = script_of(FFT " pixel-add elements=2^24 -d " PROBED);
    assert_contains(used, "\"DRAM 160 GB/s\""); /* its triad, which is faster than its read */
    assert_contains(used, "\"fp32 ");
    assert_near(number_in(used, "Roof of", 3) / number_in(used, "Roof of", 2), 160e9, 1e-5);
    assert_near(number_in(used, "Ridge", 0), number_in(used, "Roof of", 2), 1e-5);
    g_assert_false(g_regex_match_simple("\"(fp64|int32|L1|L2) ", used, 0, 0));
    g_autofree char *cached =
        script_of("copy elements=2^26 triad elements=2^20 precision=fp64 timing=loop -d h100-sxm");
    assert_contains(cached, "\"L2 ");
    assert_contains(cached, "Not shown");
    g_autofree char *survey = script_of("-d " PROBED);
    assert_contains(survey, "\"fp64 ");
    assert_contains(survey, "\"L1 2000 GB/s\"");
    g_autofree char *asked = script_of(FFT " -d " PROBED " --roofs fp64,l2,tensor.fp16");
    assert_contains(asked, "\"L2 500 GB/s\"");
    assert_contains(asked, "has no tensor fp16");
    g_assert_false(g_regex_match_simple("\"(fp32|DRAM) ", asked, 0, 0));
}

static void a_kernel_has_a_mark_at_each_level(void)
{
    g_autofree char *script = script_of(SOLVER);
    assert_near(number_in(script, "Measured on Bench CPU, at L1", 0), 4.0 / 50, 1e-5);
    assert_near(number_in(script, "Measured on Bench CPU, at L2", 2), 15.0 / 50, 1e-5);
    assert_near(number_in(script, "Measured on Bench CPU, at L3", 2), 15.0 / 30, 1e-5);
    assert_near(number_in(script, "Measured on Bench CPU, at DRAM", 2), 15.0 / 20, 1e-5);
    assert_near(number_in(script, "Measured on Bench CPU, at DRAM", 3), 30e9, 1e-5);
    assert_near(number_in(script, "Measured on Bench CPU, at L2", 5), 100e9, 1e-5); /* it has no DRAM traffic */
    assert_contains(script, "label \"L1 1600 GB/s\"");
    assert_contains(script, "label \"L3 200 GB/s\"");
    g_assert_false(g_regex_match_simple("Predicted|Not shown|scalar", script, 0, 0));

    g_autofree char *some = script_of(SOLVER " --roofs l2,dram --points both");
    assert_contains(some, "Predicted on Bench CPU, at L2");
    g_assert_null(strstr(some, "L1"));
    g_autofree char *flat = script_of(SOLVER " --roofs dram");
    assert_contains(flat, "Not shown (no flops or no bytes): in_cache");
    g_autofree char *projected = script_of(SOLVER " -d epyc-7742 -d h100-sxm");
    assert_contains(projected, "Predicted on NVIDIA H100 SXM, at L2");
    g_assert_null(strstr(projected, "H100 SXM, at L3"));
}

static void ceilings_come_on_request(void)
{
    g_autofree char *script = script_of(SOLVER " --roofs scalar,avx2,one-core,scalar+one-core --size wide");
    static const char *const roofs[] = {"\"fp64 400 GFLOP/s",
                                        "\"AVX2 200 GFLOP/s",
                                        "\"one core 120 GFLOP/s",
                                        "\"scalar 50 GFLOP/s",
                                        "\"scalar, one core 15 GFLOP/s",
                                        "DRAM one core 20 GB/s",
                                        "L2 600 GB/s"};
    for (size_t i = 0; i < G_N_ELEMENTS(roofs); i++)
        assert_contains(script, roofs[i]);
    g_autofree char *narrow = script_of(SOLVER " --roofs scalar,avx2,one-core");
    assert_contains(narrow, "\"spmv\""); /* not a number: one core's slope gives way to it */
    assert_contains(narrow, "DRAM 60 GB/s");
    assert_contains(narrow, "DRAM one core 20 GB/s");
    g_autofree char *lacking = script_of("-d apple-m1-cpu -d t4 --roofs avx2");
    assert_contains(lacking, "has no such ceiling: AVX2");
    g_assert_null(strstr(lacking, "AVX2 "));
    g_auto(TestRun) twice = test_run("roofline plot -d epyc-7742 --roofs scalar+avx2");
    assert_contains(twice.err, "+ joins a vector width");
    g_auto(TestRun) unmeasured = test_run("roofline plot " FFT " -d t4 --points measured");
    assert_contains(unmeasured.err, "no work with flops was measured");
}

static void latex_gives_one_table_of_kernels_by_devices(void)
{
    g_autofree char *own = test_output("roofline analyze " SOLVER " --format latex");
    assert_contains(own, "jacobi & 0.12 & 0.30 & 0.50 & 0.75 & 500 & 30.0 & 67 \\\\");
    assert_contains(own, "(GFLOP/s)");
    g_autofree char *pair = test_output("roofline compare " SOLVER " -d epyc-7742 -d h100-sxm --format latex");
    assert_contains(pair, "{NVIDIA H100 SXM}");
    assert_contains(pair, "Predicted\\\\(ms)");
    g_assert_true(strstr(pair, "\\toprule") == g_strrstr(pair, "\\toprule"));
}

static void profiles_share_one_table(void)
{
    g_autofree char *runs = test_output("cp " SOLVER " before.yaml && sed 's/0.8 s/0.2 s/g; s/in_cache/jacobi/' " SOLVER
                                        " > after.yaml && roofline compare before.yaml after.yaml -f latex");
    assert_contains(runs, "before.yaml");
    assert_contains(runs, "spmv & 800 & 5.00 & 200 & 20.0 & 4.00 \\\\");
    assert_contains(runs, "jacobi & 500 & 30.0 & 800 & 56.2 & 0.62 \\\\");
    assert_contains(runs, "cache & 300 & 100 &  &  &  \\\\");
    assert_contains(runs, "\\textbf{1600} & \\textbf{} & \\textbf{1000}");
    g_assert_true(strstr(runs, "\\toprule") == g_strrstr(runs, "\\toprule"));
    g_autofree char *devices =
        test_output("sed 's/Bench CPU/Other CPU/; s/units: 4/units: 8/' after.yaml > other.yaml && "
                    "roofline compare before.yaml other.yaml -f latex");
    assert_contains(devices, "{Other CPU}");
    assert_contains(devices, "spmv & 800 & 5.00 & 200 & 20.0 & 4.00 \\\\");
    g_assert_null(strstr(devices, "Predicted"));
    g_autofree char *projected = test_output("roofline compare before.yaml other.yaml -d t4 -f latex");
    assert_contains(projected, "other.yaml");
    g_assert_null(strstr(projected, "Measured"));
}

static void a_profile_keeps_its_times_beside_another_probe(void)
{
    g_autofree char *text = test_output("sed 's/ 60 GB/ 40 GB/; s/ 400 GFLOP/ 300 GFLOP/' " SOLVER " > slower.yaml && "
                                        "roofline analyze " SOLVER " slower.yaml");
    assert_contains(text, "take 3.2 s in all");
}

static void marks_of_several_profiles_name_their_files(void)
{
    g_free(
        test_output("mkdir -p a b && cp " SOLVER " a/run.yaml && cp " SOLVER " b/run.yaml && cp " SOLVER " new.yaml"));
    g_autofree char *script = script_of("a/run.yaml new.yaml --size wide");
    assert_contains(script, "spmv (run)");
    assert_contains(script, "spmv (new)");
    g_autofree char *alike = script_of("a/run.yaml b/run.yaml --chart breakdown");
    assert_contains(alike, "b/run.yaml");
}

static void a_negligible_launch_gets_no_name(void)
{
    g_free(test_output("cat " SOLVER " > tiny.yaml && echo '  - kernel: {name: fill, flops: 9, read: 90, l1: 90, "
                       "counted: yes, profiled: 2 us, measured: {Bench CPU: 2 us}}' >> tiny.yaml"));
    g_autofree char *script = script_of("tiny.yaml");
    assert_contains(script, "\"spmv\"");
    assert_contains(script, "Small marks: 1 more");
    assert_contains(script, "2 points lie outside");
}

static void tables_of_kernels_fit_a_column_after_text(void)
{
    if (test_skip_without("pdflatex pdftotext"))
        return;
    test_write("tables.tex", "\\documentclass[twocolumn]{article}\\usepackage{graphicx,booktabs}\\begin{document}\n"
                             "Some text.\\input{rows}\\end{document}\n");
    g_autofree char *log = test_output("roofline compare " SOLVER " -d epyc-7742 -d h100-sxm -f latex > rows.tex &&"
                                       "roofline analyze " SOLVER " -d t4 -d l4 -d a100 -d 4090 -f latex >> rows.tex &&"
                                       "pdflatex -halt-on-error -interaction=nonstopmode tables.tex");
    g_assert_null(strstr(log, "Overfull"));
    g_autofree char *text = test_output("pdftotext tables.pdf -");
    assert_contains(text, "(GFLOP/s)");
    assert_contains(text, "RTX 4090");
}

static void a_function_too_brief_to_time_is_not_predicted(void)
{
    g_autofree char *table =
        test_output("cp " SOLVER " brief.yaml && chmod u+w brief.yaml && echo '  - kernel: {name: setup, flops: 9, "
                    "l1: 22240, cpu: {threads: 1, instructions: 4868}}' >> brief.yaml && "
                    "roofline analyze brief.yaml -f latex");
    assert_contains(table, "\\textbf{1600}");
    g_assert_null(strstr(table, "Predicted"));
    g_autofree char *script = script_of("brief.yaml");
    g_assert_false(g_regex_match_simple("Predicted|setup", script, 0, 0));
}

static void nothing_is_dropped_silently(void)
{
    g_auto(TestRun) copy = test_run("roofline plot copy elements=2^20 -d gtx-680 -o copy.svg; cat copy.svg.gp");
    assert_contains(copy.out, "Not shown");
    g_autofree char *sweep = script_of("all-reduce gpus=8 --vary bytes=1KiB..4KiB -d h100");
    assert_contains(sweep, "counted): all-reduce.");
    g_autofree char *ranged = script_of(FFT " -d gtx-680 --x-range 10..1000 --y-range ..5TFLOP/s");
    assert_contains(ranged, "1 point lies outside the ranges");
    assert_contains(ranged, "set xrange [10:1000]");
    assert_contains(ranged, ":5e+12]");
}

static void the_longest_running_are_named(void)
{
    g_autoptr(GString) steps = g_string_new("steps:\n");
    for (int i = 1; i <= 200; i++)
        g_string_append_printf(steps, "  - kernel: {name: k%d, count: %d, read: 1e8, flops: 1e8*1.04^%d}\n", i, i, i);
    test_write("many.yaml", steps->str);
    g_autofree char *script = script_of("many.yaml -d gtx-680");
    assert_contains(script, "\"k200\"");
    g_assert_null(strstr(script, "\"k1\""));
    g_auto(GStrv) around_names = g_strsplit(script, "label \"k", -1);
    g_autofree char *count = g_strdup_printf("%u points are not named", 200 - (g_strv_length(around_names) - 1));
    assert_contains(script, count);
}

static void made_up_names_keep_what_differs(void)
{
    g_autofree char *script =
        script_of(FFT " fft length=64 batch=4096 matmul m=512 n=512 k=512 precision=fp64 -d gtx-680 -s wide");
    assert_contains(script, "\"fft length=64\"");
    assert_contains(script, "\"matmul fp64\"");
}

static void the_waterfall_ends_at_the_ratio(void)
{
    json_auto_t *comparison = test_json("roofline compare " FFT " -d tegra-k1 -d gtx-680 --format json");
    double ratio = test_number(comparison, "comparisons/0/ratio");
    g_autofree char *script = script_of(FFT " -d gtx-680 -d tegra-k1 --measured 1ms,40ms --chart ratio");
    assert_near(number_in(script, "Causes that widen", 1), test_number(comparison, "comparisons/0/causes/0/factor"),
                1e-4);
    assert_near(number_in(script, "Totals", 1), ratio, 1e-4);
    assert_near(number_in(script, "Unexplained", 0), ratio, 1e-4);
    assert_near(number_in(script, "Unexplained", 1), 40, 1e-4);
    assert_contains(script, "Tegra K1 relative to");
}

static void without_a_ratio_it_shows_the_memory(void)
{
    g_autofree char *none = script_of("copy elements=2^32 -d a100 -d orin-nano --chart ratio");
    assert_near(number_in(none, "Memory", 0), 32.0 / 80, 1e-3);
    g_autofree char *one = script_of("copy elements=2^32 -d a100 -d orin-nano -d h100 --chart ratio");
    assert_contains(one, "Totals");
    g_assert_null(strstr(one, "Memory needed"));
}

static void phases_add_up_to_the_time(void)
{
    json_auto_t *result = test_json("roofline analyze image-add -d quadro-k600 --format json");
    g_autofree char *breakdown = script_of("image-add -d quadro-k600 --chart breakdown");
    assert_near(number_in(breakdown, "free", 1), test_number(result, "results/0/seconds"), 1e-4);
    assert_near(number_in(breakdown, "upload", 1), number_in(breakdown, "pixel-add", 0), 1e-5);
    g_autofree char *shares = script_of("image-add --vary side=256,8192 -d quadro-k600 --chart breakdown");
    assert_near(number_in(shares, "free", 5), 100, 1e-4);
}

static void a_timeline_shows_the_copy_engines(void)
{
    g_autofree char *one = script_of("streamed-matmul streams=4 -d gtx-480 --chart timeline");
    assert_contains(one, "\"Copies\"");
    g_assert_cmpfloat(number_in(one, "upload", 4), >=, number_in(one, "download", 1));
    g_autofree char *two = script_of("streamed-matmul streams=4 -d m2050 --chart timeline");
    assert_contains(two, "\"Downloads\"");
    g_assert_cmpfloat(number_in(two, "upload", 4), <, number_in(two, "matmul", 1));
}

static void a_sweep_marks_the_crossover(void)
{
    g_autofree char *script =
        script_of("streamed-matmul --vary streams=1..16 -d gtx-480 -d m2050,ecc=off --chart sweep");
    assert_between(number_in(script, "Crossovers", 0), 1, 8);
    assert_contains(script, "leads from");
}

static void probed_charts_hold_the_figures(void)
{
    g_autofree char *memory = script_of("-d " PROBED " --chart memory");
    assert_contains(memory, "\"L2 500 GB/s\"");
    assert_contains(memory, "\"DRAM 400 ns\"");
    assert_near(number_in(memory, "Bench card", 1), 30e-9, 1e-5);
    g_autofree char *patterns = script_of("-d " PROBED " --chart patterns");
    assert_contains(patterns, "\"2-D, 32-bit, group 1x64\"");
    assert_near(number_in(patterns, "Bench card", 2), 12e9, 1e-5);
}

static void accuracy_states_the_error(void)
{
    json_auto_t *result = test_json("roofline analyze " FFT " -d gtx-680 --format json");
    double seconds = test_number(result, "results/0/seconds");
    g_autofree char *arguments = g_strdup_printf(FFT " -d gtx-680 --measured %.9gs --chart accuracy", 2 * seconds);
    g_autofree char *script = script_of(arguments);
    assert_contains(script, "\"Error 50.0%\"");
    assert_near(number_in(script, "GeForce GTX 680", 1), seconds, 1e-5);
}

static void ten_thousand_points_are_drawn(void)
{
    if (skip_without_ink())
        return;
    g_autoptr(GString) workloads = g_string_new(NULL);
    for (int i = 0; i < 10000; i++)
        g_string_append_printf(workloads, "--- {name: k%d, steps: [kernel: {read: 1.1^%d*1e4, flops: 1.1^%d*1e3}]}\n",
                               i, i % 100, i % 100 + i / 100);
    test_write("crowd.yaml", workloads->str);
    g_autofree char *script = test_output("roofline plot crowd.yaml -d gtx-680 -o crowd.pdf && cat crowd.pdf.gp");
    g_assert_cmpfloat(number_in(script, "Predicted on", 19999), >, 0);
    g_autofree char *flaws = ink_flaws("crowd.pdf");
    g_assert_cmpstr(flaws, ==, "");
}

static void a_plan_that_lost_is_not_drawn(void)
{
    static const char *const charts[] = {"roofline", "breakdown", "timeline"};
    for (size_t i = 0; i < G_N_ELEMENTS(charts); i++) {
        g_autofree char *one = g_strconcat(NESTED " -d h100 --chart ", charts[i], NULL);
        g_autofree char *script = script_of(one);
        assert_contains(script, "layer/mix/dense/matmul");
        g_assert_null(strstr(script, "fourier"));
        g_autofree char *two = g_strconcat(one, " -d gtx-1080", NULL);
        g_autofree char *both = script_of(two);
        assert_contains(both, "layer/mix/dense/matmul");
        assert_contains(both, "layer/mix/fourier/fft");
        g_assert_true(!strstr(both, "repeated group") == !g_str_equal(charts[i], "timeline"));
    }
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/chart/point", a_point_lies_where_analyze_puts_it);
    g_test_add_func("/chart/roofs", roofs_are_those_that_matter);
    g_test_add_func("/chart/left-out", nothing_is_dropped_silently);
    g_test_add_func("/chart/longest-named", the_longest_running_are_named);
    g_test_add_func("/chart/names", made_up_names_keep_what_differs);
    g_test_add_func("/chart/ratio", the_waterfall_ends_at_the_ratio);
    g_test_add_func("/chart/breakdown", phases_add_up_to_the_time);
    g_test_add_func("/chart/timeline", a_timeline_shows_the_copy_engines);
    g_test_add_func("/chart/plans", a_plan_that_lost_is_not_drawn);
    g_test_add_func("/chart/sweep", a_sweep_marks_the_crossover);
    g_test_add_func("/chart/probed", probed_charts_hold_the_figures);
    g_test_add_func("/chart/accuracy", accuracy_states_the_error);
    g_test_add_func("/chart/crowd", ten_thousand_points_are_drawn);
    g_test_add_func("/chart/no-ratio", without_a_ratio_it_shows_the_memory);
    g_test_add_func("/content/hierarchy", a_kernel_has_a_mark_at_each_level);
    g_test_add_func("/content/ceilings", ceilings_come_on_request);
    g_test_add_func("/content/untimed", a_function_too_brief_to_time_is_not_predicted);
    g_test_add_func("/content/profiles-table", profiles_share_one_table);
    g_test_add_func("/content/two-probes", a_profile_keeps_its_times_beside_another_probe);
    g_test_add_func("/content/files-named", marks_of_several_profiles_name_their_files);
    g_test_add_func("/content/negligible", a_negligible_launch_gets_no_name);
    g_test_add_func("/content/tables-compile", tables_of_kernels_fit_a_column_after_text);
    g_test_add_func("/content/paper-table", latex_gives_one_table_of_kernels_by_devices);
    return g_test_run();
}
