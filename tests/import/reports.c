/* Nsight Systems, rocprof, and the text of Nsight Compute and nvprof. */
#include "imported.h"

static void test_nsys_summaries(void)
{
    static const char *const samples[] = {"nsys-stats.txt", "nsys-stats.csv", "nsys-2019.txt"};
    for (size_t i = 0; i < G_N_ELEMENTS(samples); i++) {
        g_autoptr(RlWorkloads) workloads = import(samples[i]);
        const size_t count = g_str_has_suffix(samples[i], "2019.txt") ? 2 : 3;
        const RlStep *steps = steps_of(workloads, count), *upload = &steps[count - 1];
        g_assert_true(steps[0].kernel.uncounted);
        g_assert_cmpfloat(steps[0].count, ==, 2);
        assert_near(seconds_of(&steps[0]), 2.45e-3, 1e-9);
        g_assert_cmpstr(upload->kind->name, ==, "upload");
        g_assert_cmpfloat(upload->transfer.bytes, ==, 40e6);
        g_assert_cmpfloat(upload->count, ==, 2);
        assert_near(seconds_of(upload), 8e-3, 1e-9);
    }
    assert_same_import("nsys-stats.txt", "sed 's/^/> /'");
    assert_same_import("nsys-stats.txt", "sed 's/^ *//'");
    assert_same_import("nsys-stats.txt",
                       "sed -E '/^ *[0-9]/ {s/([0-9]),([0-9])/\\1_\\2/g; s/([0-9])\\./\\1,/g; s/_/./g}'");
    assert_same_import("nsys-stats.txt", "cat nsys-stats.csv");
    assert_same_import("nsys-stats.csv", "gzip");
}

static void test_nsys_trace(void)
{
    g_autoptr(RlWorkloads) workloads = import("nsys-trace.txt");
    const RlStep *steps = steps_of(workloads, 4);
    g_assert_cmpint(steps[0].transfer.host, ==, RL_HOST_PINNED);
    g_assert_cmpfloat(steps[1].kernel.threads, ==, 19532 * 2 * 256);
    assert_near(steps[1].profiled, 2.45e-3, 1e-9);
    g_assert_cmpfloat(steps[3].transfer.bytes, ==, 4);
    assert_same_import("nsys-trace.txt", "cat nsys-trace.csv");
}

static void test_nsys_counts_nothing_twice(void)
{
    assert_same_import("nsys-trace.txt", "cat nsys-stats.txt -");
    assert_same_import("nsys-trace.csv", "cat - nsys-stats.csv");
    g_autoptr(RlWorkloads) two_runs = import("nsys-stats.txt nsys-stats.csv");
    g_assert_cmpuint(rl_workloads_count(two_runs), ==, 2);
    g_free(
        test_output("for run in a b; do sed -n '/kern_sum/,/^$/p' nsys-stats.csv > ${run}_cuda_gpu_kern_sum.csv; done;"
                    "for part in time size; do sed -n \"/mem_$part/,/^$/p\" nsys-stats.csv > "
                    "a_cuda_gpu_mem_${part}_sum.csv; done"));
    g_autoptr(RlWorkloads) by_stem = import("*_kern_sum.csv *_mem_*_sum.csv");
    g_assert_cmpuint(rl_workloads_get(by_stem, 0)->step_count, ==, 3);
    g_assert_cmpuint(rl_workloads_get(by_stem, 1)->step_count, ==, 2);
}

static void test_unknown_work_is_not_predicted(void)
{
    json_auto_t *root = test_json("roofline analyze nsys-stats.csv -d a100 -f json");
    assert_near(test_number(root, "results/0/seconds"), 10.5e-3, 1e-6);
    assert_refused("does not name the device", "roofline compare nsys-stats.csv -d a100 -d h100");
}

static void test_nsight(void)
{
    g_autoptr(RlWorkloads) raw = import("nsight-raw-h100.txt");
    const RlStep *fill = steps_of(raw, 1);
    g_assert_cmpstr(rl_workloads_get(raw, 0)->profiled_on->name, ==, "NVIDIA H100 80GB HBM3");
    assert_near(fill->kernel.flops, 0x1p28, 0.01);
    assert_near(fill->kernel.read, 812.65e9 * 633.06e-6, 1e-6);
    g_autoptr(RlWorkloads) summary = import("nsight-summary-h100.txt");
    g_assert_cmpfloat(steps_of(summary, 1)->count, ==, 3);
    assert_near(seconds_of(steps_of(summary, 1)), 3 * 1.26e-3, 0.01);
    g_autoptr(RlWorkloads) old = import("nsight-details-2020.txt");
    const RlStep *blur = steps_of(old, 1);
    g_assert_cmpstr(blur->name, ==, "blur_rows(float const *,float*)");
    assert_near(seconds_of(blur), 2e-3, 1e-9);
    assert_near(blur->kernel.read, 400e6, 1e-9);
    g_assert_cmpfloat(blur->kernel.threads, ==, 1024 * 256);
    assert_same_import("nsight-details-2020.txt", "tr -s ' '");
    assert_same_import("nsight-summary-h100.txt", "tr -s ' '");
    assert_same_import("nsight-summary-h100.txt", "sed 's/ (2097152/\\n(2097152/'");
}

static void test_nvprof(void)
{
    g_autoptr(RlWorkloads) joined = import("nvprof-text.txt");
    const RlStep *steps = steps_of(joined, 2);
    assert_near(steps[0].profiled, 2.45e-3, 1e-9);
    g_assert_cmpfloat(steps[0].kernel.flops, ==, 20e6);
    g_assert_cmpfloat(steps[0].kernel.read, ==, 80e6);
    g_assert_false(steps[0].kernel.uncounted);
    g_assert_true(steps[1].kernel.uncounted);
    assert_same_import("nvprof-text.txt", "tr -s ' '");
    g_autoptr(RlWorkloads) traced = import("nvprof-trace.txt");
    steps = steps_of(traced, 2);
    g_assert_cmpfloat(steps[0].transfer.bytes, ==, 32 << 20);
    g_assert_cmpfloat(steps[1].kernel.shared, ==, 1536);
    g_assert_cmpfloat(steps[1].kernel.threads, ==, 19532 * 2 * 256);
    /* Its name is cut, and may be a 1080 or a 1080 Ti. */
    g_assert_null(rl_workloads_get(traced, 0)->profiled_on);
}

static void test_nvprof_overlap(void)
{
    static const struct {
        const char *edit, *sample;
        double busy;
    } cases[] = {
        {"s/^109.50ms\\(.*\\) 7  /108.70ms\\1 8  /", "nvprof-trace.txt", 5.75e-3},
        {"s/^109.50ms/109.39ms/", "nvprof-trace.txt", 6.45e-3}, /* one stream, whose starts are rounded */
        {"/^1.6/d; /DtoH/d; /memset/d; s/^1.5\\(.*\\)\"7\"/1.38\\1\"8\"/", "nvprof-trace.csv", 440e-6},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_free(test_output("sed '%s' %s > edited", cases[i].edit, cases[i].sample));
        g_autoptr(RlWorkloads) workloads = import("edited");
        const RlRecording *recording = &rl_workloads_get(workloads, 0)->recording;
        assert_near(recording->span - recording->idle, cases[i].busy, 1e-5);
    }
}

/* Nothing else in these tables tells that the point is decimal. */
static void test_three_decimals(void)
{
    test_write("short.txt", "   Type  Time(%)      Time  Calls       Avg       Min       Max  Name\n"
                            " GPU activities:  100.00%  24.250us  10  2.4250us  2.4000us  2.5000us  step()\n");
    g_autoptr(RlWorkloads) own_unit = import("short.txt");
    assert_near(seconds_of(steps_of(own_unit, 1)), 24.25e-6, 1e-9);
    test_write("seconds.csv", "Total Time (s),Instances,Name\n1.250,5,step()\n");
    g_autoptr(RlWorkloads) seconds = import("seconds.csv");
    assert_near(seconds_of(steps_of(seconds, 1)), 1.25, 1e-9);
}

static void test_as_pasted_and_saved(void)
{
    static const char *const texts[] = {"nsys-trace.txt", "nvprof-trace.txt", "nsight-raw-h100.txt"};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        assert_same_import(texts[i], "sed 's/ /\\xc2\\xa0/g'");
        assert_same_import(texts[i], "sed 's/.*/\\x1b[1;32m&\\x1b[0m/'");
    }
    assert_same_import("rocprof-3-stats.csv", "sed '$ {p; s/axpy(.*)/Total/}'");
    assert_same_import("rocprof-1.csv", "sed -E 's/1700000000000([0-9]{3})([0-9]{3})/1 700 000 000 000 \\1 \\2.0/g'");
}

static void test_repeated_runs_are_not_summed(void)
{
    g_free(test_output("cat nvprof-text.txt nvprof-text.txt > twice.txt"));
    g_autoptr(RlWorkloads) runs = import("twice.txt");
    g_assert_cmpuint(rl_workloads_count(runs), ==, 2);
    for (size_t i = 0; i < 2; i++) {
        g_assert_cmpfloat(rl_workloads_get(runs, i)->steps->count, ==, 2);
        g_assert_cmpfloat(rl_workloads_get(runs, i)->steps->kernel.flops, ==, 20e6);
    }
}

static void test_nsight_passes_and_runs(void)
{
    g_free(test_output("pass() { echo '==PROF== Connected to process 7'; grep -v \"$1\" nsight-details-2020.txt; };"
                       "{ pass 'Memory Throughput'; pass ==; } > passes.txt; { pass ==; pass ==; } > runs.txt"));
    g_autoptr(RlWorkloads) passes = import("passes.txt");
    g_assert_cmpfloat(steps_of(passes, 1)->count, ==, 2);
    assert_near(steps_of(passes, 1)->kernel.read, 400e6, 1e-9);
    g_autoptr(RlWorkloads) runs = import("runs.txt");
    g_assert_cmpuint(rl_workloads_count(runs), ==, 2);
    g_assert_true(g_str_has_suffix(rl_workloads_get(runs, 1)->name, " (2)"));
}

static void assert_span(const char *arguments, double span, double idle)
{
    g_autoptr(RlWorkloads) workloads = import(arguments);
    const RlRecording *recording = &rl_workloads_get(workloads, 0)->recording;
    g_assert_cmpfloat_with_epsilon(recording->span, span, 1e-12);
    g_assert_cmpfloat_with_epsilon(recording->idle, idle, 1e-12);
}

static void test_overlap_counts_once(void)
{
    assert_span("nsys-trace.txt", 10.902e-3, 0.4e-3);
    test_write("streams.csv", "Start (ns),Duration (ns),GrdX,BlkX,Device,Name\n"
                              "0,4000000,9000,256,Tesla T4 (0),a\n0,4000000,9000,256,Tesla T4 (0),b\n"
                              "9000000,1000000,9000,256,Tesla T4 (0),a\n");
    assert_span("streams.csv", 10e-3, 5e-3);
    g_autofree char *report = test_output("roofline analyze streams.csv");
    g_assert_nonnull(strstr(report, "took 10 ms"));
    test_write("queues.csv", "Agent_Id,Kernel_Name,Start_Timestamp,End_Timestamp\n1,a,2000,5000\n1,b,1000,6000\n");
    assert_span("queues.csv", 5e-6, 0);
    g_free(
        test_output("{ head -n 1 streams.csv; seq 900000 -10 1 | sed 's/$/,5,1,1,Tesla T4 (0),a/'; } > unsorted.csv"));
    assert_span("unsorted.csv", 0, 0);
}

static void test_titles_in_words(void)
{
    assert_same_import("nsys-trace.csv", "sed -E '1s/(Grd|Blk)/\\1 /g'");
    assert_same_import("rocprof-1.csv", "sed '1s/_/ /g'");
}

static void test_partial_counts_give_a_least_time(void)
{
    test_write("flops.txt", "Invocations  Metric Name  Metric Description  Min  Max  Avg\nDevice \"Tesla T4 (0)\"\n"
                            "  Kernel: step()\n  2  flop_count_sp  Operations  1.0e+10  1.0e+10  1.0e+10\n");
    g_autofree char *report = test_output("roofline analyze flops.txt");
    g_assert_nonnull(strstr(report, "should take at least"));
}

static void test_rocprof_1(void)
{
    g_autoptr(RlWorkloads) workloads = import("rocprof-1.csv");
    const RlStep *steps = steps_of(workloads, 2);
    g_assert_cmpstr(steps[0].name, ==, "axpy(double*, double*)");
    assert_near(seconds_of(&steps[0]), 20001e-9, 1e-9);
    g_assert_cmpfloat(steps[0].kernel.by_pipe[RL_PIPE_FP64], ==, 0x1p21);
    g_assert_cmpfloat(steps[0].kernel.read, ==, 0x1p24);
    g_assert_cmpfloat(steps[0].kernel.threads, ==, 0x1p20);
    g_assert_cmpfloat(steps[1].kernel.by_pipe[RL_PIPE_TENSOR_FP32], ==, 0x1p31);
    g_assert_false(steps[1].kernel.uncounted);
}

static void test_rocprof_3(void)
{
    static const char *const orders[] = {
        "rocprof-3-*.csv", "rocprof-3-trace.csv rocprof-3-stats.csv rocprof-3-counters.csv rocprof-3-agents.csv"};
    for (size_t i = 0; i < G_N_ELEMENTS(orders); i++) {
        g_autoptr(RlWorkloads) workloads = import(orders[i]);
        const RlStep *axpy = steps_of(workloads, 1);
        g_assert_cmpstr(rl_workloads_get(workloads, 0)->profiled_on->extends, ==, "mi300x");
        g_assert_cmpfloat(axpy->count, ==, 2);
        assert_near(axpy->profiled, 50e-6, 1e-9);
        g_assert_cmpfloat(axpy->kernel.flops, ==, 0x1p21);
        g_assert_cmpfloat(axpy->kernel.read, ==, 0x1p24);
        g_assert_cmpfloat(axpy->kernel.written, ==, 0x1p23);
    }
    g_auto(TestRun) all = test_run("roofline import rocprof-3-*.csv");
    g_assert_cmpstr(all.err, ==, "");
    g_free(test_output("for part in RD WR; do grep -v _${part}REQ rocprof-3-counters.csv > pass-$part.csv; done"));
    g_autoptr(RlWorkloads) passes = import("pass-RD.csv pass-WR.csv");
    g_assert_false(steps_of(passes, 1)->kernel.uncounted);
    g_free(test_output("sed 's/FMA_F64/ADD_F32/' rocprof-3-counters.csv > adds.csv"));
    g_autoptr(RlWorkloads) without_fmas = import("adds.csv");
    g_assert_true(steps_of(without_fmas, 1)->kernel.uncounted);
    g_free(test_output("sed 's/_F64/_F32/' rocprof-3-counters.csv > packable.csv"));
    g_autoptr(RlWorkloads) packable = import("packable.csv");
    g_assert_true(steps_of(packable, 1)->kernel.estimated && !steps_of(passes, 1)->kernel.estimated);
    g_assert_cmpfloat(steps_of(packable, 1)->kernel.flops_error, ==, 1);
}

static void test_refusals(void)
{
    static const char *const cases[][2] = {
        {"printf 'NVIDIA Tegra Profiler Report 2.0'", "`nsys stats --report cuda_gpu_trace --format csv 'bad'"},
        {"printf 'SQLite format 3\\0 CREATE TABLE StringIds'", "`nsys stats"},
        {"printf 'NVR\\0'", "`ncu --import 'bad' --page raw --csv"},
        {"sed 's/5000001000/5.00E+09/' rocprof-3-trace.csv", "bad:2: the timestamp '5.00E+09' has lost digits"},
        {"sed 's/5,120/51.25/' nsight-raw-h100.txt", "bad:9: expected a whole number"},
        {"sed 's/axpy(.*)/hipMemcpy/' rocprof-3-stats.csv", "has no launch"},
        {"head -c 400 nsys-2019.txt | sed '5s/ *1200000.*//'", "bad:5: the row does not have the 7 columns"},
        {"sed '7s/ *1.2000ms.*//' nvprof-text.txt", "bad:7: the row does not have the 7 columns"},
        {"gzip < nsys-stats.txt | head -c 200", "cut short"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_refused(cases[i][1], "%s > bad; roofline import bad", cases[i][0]);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    link_samples();
    g_test_add_func("/import/reports/nsys-summaries", test_nsys_summaries);
    g_test_add_func("/import/reports/nsys-trace", test_nsys_trace);
    g_test_add_func("/import/reports/nsys-counts-nothing-twice", test_nsys_counts_nothing_twice);
    g_test_add_func("/import/reports/unknown-work-is-not-predicted", test_unknown_work_is_not_predicted);
    g_test_add_func("/import/reports/nsight", test_nsight);
    g_test_add_func("/import/reports/nvprof", test_nvprof);
    g_test_add_func("/import/reports/nvprof-overlap", test_nvprof_overlap);
    g_test_add_func("/import/reports/three-decimals", test_three_decimals);
    g_test_add_func("/import/reports/as-pasted-and-saved", test_as_pasted_and_saved);
    g_test_add_func("/import/reports/repeated-runs", test_repeated_runs_are_not_summed);
    g_test_add_func("/import/reports/nsight-passes-and-runs", test_nsight_passes_and_runs);
    g_test_add_func("/import/reports/overlap-counts-once", test_overlap_counts_once);
    g_test_add_func("/import/reports/titles-in-words", test_titles_in_words);
    g_test_add_func("/import/reports/partial-counts", test_partial_counts_give_a_least_time);
    g_test_add_func("/import/reports/rocprof-1", test_rocprof_1);
    g_test_add_func("/import/reports/rocprof-3", test_rocprof_3);
    g_test_add_func("/import/reports/refusals", test_refusals);
    return g_test_run();
}
