#include "imported.h"

#define HEADER "ID,Kernel Name,CC,Metric Name,Metric Unit,Metric Value\n"

static void check_h200(const RlStep *steps)
{
    g_assert_cmpfloat(steps[0].kernel.flops, ==, 0);
    g_assert_false(steps[0].kernel.uncounted);
    assert_near(steps[1].kernel.flops, 0x1p27, 1e-4);
    assert_near(steps[1].kernel.read + steps[1].kernel.written, 12 * 0x1p26, 0.02);
    assert_near(seconds_of(&steps[1]), 229e-6, 0.01);
    g_assert_cmpfloat(steps[1].kernel.threads, ==, 0x1p26);
    g_assert_cmpint(steps[2].precision, ==, RL_PRECISION_FP64);
    assert_near(steps[4].kernel.flops, 0x1p37, 1e-3);
}

static void test_details(void)
{
    g_autoptr(RlWorkloads) workloads = import("nsight-metrics-h200.csv");
    const RlStep *steps = steps_of(workloads, 6);
    check_h200(steps);
    g_assert_true(steps[5].kernel.uncounted);
    g_assert_null(rl_workloads_get(workloads, 0)->profiled_on);
    g_autoptr(RlWorkloads) tied = import("nsight-metrics-h200.csv -d h200-sxm");
    assert_near(steps_of(tied, 6)[1].profiled, 229e-6, 0.01);
}

static void test_raw(void)
{
    g_autoptr(RlWorkloads) workloads = import("nsight-raw-h200.csv");
    const RlStep *steps = steps_of(workloads, 6);
    check_h200(steps);
    g_assert_cmpfloat(steps[5].kernel.by_pipe[RL_PIPE_TENSOR_BF16], ==, 0x1p37);
    g_assert_cmpfloat(steps[5].kernel.shared, ==, 213188);
    g_assert_cmpstr(rl_workloads_get(workloads, 0)->profiled_on->extends, ==, "h200-sxm");
}

/* Two launches of 100 and 300 us, whose rates must be weighted by those times. */
static void test_labels_in_german(void)
{
    g_autoptr(RlWorkloads) workloads = import("nsight-details-german.csv");
    const RlStep *steps = steps_of(workloads, 2);
    g_assert_cmpfloat(steps[0].count, ==, 2);
    assert_near(seconds_of(&steps[0]), 400e-6, 1e-9);
    assert_near(2 * steps[0].kernel.read, 400e9 * 100e-6 + 200e9 * 300e-6, 1e-6);
    assert_near(2 * steps[0].kernel.flops, 2 * 1.5e9 * (1000 * 100e-6 + 500 * 300e-6), 1e-6);
    g_assert_false(steps[0].kernel.uncounted);
    g_assert_cmpfloat(steps[1].kernel.read, ==, 27595520);
    assert_near(seconds_of(&steps[1]), 1250e-9, 1e-9);
    g_assert_true(steps[1].kernel.uncounted);
}

static void test_default_sections(void)
{
    test_write("basic.csv",
               HEADER "0,k,8.9,DRAM Frequency,Ghz,10\n0,k,8.9,SM Frequency,Ghz,2\n0,k,8.9,Duration,us,100\n"
                      "0,k,8.9,DRAM Throughput,%,50\n0,k,8.9,# SMs,SM,128\n");
    g_autoptr(RlWorkloads) workloads = import("basic.csv");
    assert_near(steps_of(workloads, 1)->kernel.read, 0.5 * 96 * 10e9 * 100e-6, 1e-9);
    g_assert_true(steps_of(workloads, 1)->kernel.uncounted);
    g_autoptr(RlWorkloads) tied = import("basic.csv -d rtx-4090");
    assert_near(rl_device_value(rl_workloads_get(tied, 0)->profiled_on, RL_KEY_CLOCK), 2e9, 1e-9);
}

static void test_other_tables(void)
{
    test_write("summary.csv", "Process ID,Kernel Name,Invocations,Metric Name,Metric Unit,Minimum,Maximum,Average\n"
                              "1,k,10,gpu__time_duration.sum,us,1,3,2\n1,k,10,dram__bytes.sum,Mbyte,1,9,4\n");
    test_write("window.csv", "ID,Function Name,Duration [usecond],dram__bytes.sum [Mbyte]\n0,k,20,4 {8}\n");
    const char *files[] = {"summary.csv", "window.csv"};
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        g_autoptr(RlWorkloads) workloads = import(files[i]);
        assert_near(seconds_of(steps_of(workloads, 1)), 20e-6, 1e-9);
        g_assert_cmpfloat(steps_of(workloads, 1)->kernel.read, ==, 4e6);
    }
}

static void test_nvprof(void)
{
    g_autoptr(RlWorkloads) traced = import("nvprof-metrics.csv nvprof-trace.csv");
    const RlStep *steps = steps_of(traced, 4);
    g_assert_true(steps[0].kind->role == RL_ROLE_UPLOAD && steps[0].transfer.host == RL_HOST_PINNED);
    g_assert_cmpfloat(steps[0].transfer.bytes, ==, 0x1p22);
    g_assert_true(steps[3].kind->role == RL_ROLE_DOWNLOAD && steps[3].transfer.host == RL_HOST_PAGEABLE);
    g_autoptr(RlWorkloads) summed = import("nvprof-summary.csv nvprof-metrics.csv");
    g_autoptr(RlWorkloads) counted = import("nvprof-metrics.csv");
    const RlStep *kernels[] = {&steps[1], steps_of(summed, 1), steps_of(counted, 1)};
    for (size_t i = 0; i < G_N_ELEMENTS(kernels); i++) {
        g_assert_cmpfloat(kernels[i]->count, ==, 2);
        g_assert_cmpfloat(kernels[i]->kernel.flops, ==, 0x1p21);
        g_assert_cmpfloat(kernels[i]->kernel.written, ==, 0x1p22);
        assert_near(kernels[i]->profiled, 124e-6, 0.01);
    }
}

static void test_runs_stay_apart(void)
{
    g_autoptr(RlWorkloads) files = import("nsight-raw-h200.csv nsight-metrics-h200.csv");
    g_assert_cmpuint(rl_workloads_count(files), ==, 2);
    test_write("gpus.csv", "ID,Kernel Name,Device,Duration [us]\n0,k,0,5\n1,k,1,7\n");
    g_autoptr(RlWorkloads) gpus = import("gpus.csv");
    g_assert_cmpuint(rl_workloads_count(gpus), ==, 2);
}

static void test_direct(void)
{
    g_free(test_output("roofline import nsight-raw-h200.csv -o saved.yaml"));
    json_auto_t *saved = test_json("roofline analyze saved.yaml repeat=2 -d l4 --format json");
    json_auto_t *piped = test_json("cat nsight-raw-h200.csv | roofline analyze - repeat=2 -d l4 --format json");
    assert_near(test_number(piped, "results/0/seconds"), test_number(saved, "results/0/seconds"), 1e-9);
}

static void test_as_saved(void)
{
    const char *sample = "nsight-metrics-h200.csv";
    assert_same_import(sample, "sed 's/$/\\r/' | iconv -f UTF-8 -t UTF-16");
    assert_same_import(sample, "echo sep=\\;; sed 's/\",\"/;/g; s/\"//g'");
    assert_same_import(
        sample,
        "sed -E 's/\",\"/\\t/g; s/\"//g; :a; s/([0-9]),([0-9]{3})/\\1@\\2/; ta; s/\\.([0-9]+)$/,\\1/; s/@/./g'");
    assert_same_import(
        sample, "sed 's/Command line/Command\\nline/; s/Metric Name/METRIC_NAME/; s/_add(int /_add(int\\xc2\\xa0/'");
}

/* More than the window that a source holds at once. */
static void test_long_file(void)
{
    g_autoptr(GString) text = g_string_new(HEADER);
    for (int i = 0; i < 100000; i++)
        g_string_append_printf(text,
                               "%d,some_kernel_with_a_long_name,9.0,Duration,us,2\r\n"
                               "%d,some_kernel_with_a_long_name,9.0,dram__bytes.sum,byte,64\r\n",
                               i, i);
    test_write("long.csv", text->str);
    g_autoptr(RlWorkloads) workloads = import("long.csv");
    g_assert_cmpfloat(steps_of(workloads, 1)->count, ==, 100000);
    assert_near(seconds_of(steps_of(workloads, 1)), 0.2, 1e-9);
}

static void test_refusals(void)
{
    static const char *const cases[][2] = {
        {HEADER "0,k,9.0,Duration,us,\"1,250\"\n", "bad.csv:2: '1,250' for Duration is ambiguous"},
        {HEADER "0,k,9.0,Duration,,12\n", "with no unit"},
        {HEADER "0,k,9.0,Duration,fortnight,12\n", "unknown unit 'fortnight'"},
        {HEADER "0,k,9.0,Duration,us,#VALUE!\n", "expected a number"},
        {HEADER "0,k,9.0,dram__bytes.sum,byte,1,024\n", "needs quotes"},
        {HEADER "0,k,9.0,Duration,us,\"12", "cut short"},
        {HEADER "0,k,9.0,Achieved Occupancy,%,12\n", "ncu --set roofline"},
        {"ID,Kernel Name,Grid Size,Block Size,Duration [us],\xf0\n0,k,999999999999999,1024,5\n",
         "more than any launch"},
        {"==PROF== Connected\n  Section: GPU Speed Of Light\n", "without a kernel's heading"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        test_write("bad.csv", cases[i][0]);
        assert_refused(cases[i][1], "roofline import bad.csv");
    }
}

static void test_other_names_for_the_time(void)
{
    static const char *const names[] = {"gpu__time_active.avg", "gpu__time_active.sum", "gpu__time_duration.max"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        json_auto_t *root =
            test_json("printf 'ID,Kernel Name,Metric Name,Metric Unit,Metric Value\\n0,add,%s,us,68.1\\n' |"
                      "roofline analyze - -d h100 -f json",
                      names[i]);
        assert_near(test_number(root, "results/0/steps/0/measured"), 68.1e-6, 1e-9);
    }
}

/* Each size is run twice, for its trace and for its metrics. */
static void test_a_log_of_several_runs(void)
{
    test_write("log.sh", "for size in 1 2; do for kind in trace metrics; do\n"
                         "  echo \"\\$ nvprof --csv --metrics a,b,c,d,e,f,g,h,i,j,k,l,m,n,o,p,q,r,s,t,u ./app $size\"\n"
                         "  echo 'a 19\" rack, before CUDA starts'\n"
                         "  echo \"==7== NVPROF is profiling process 7, command: ./app $size\"\n"
                         "  seq -s, 30\n"
                         "  sed \"/NVPROF/d; s/2097152/${size}000/g\" nvprof-$kind.csv\n"
                         "done; done; echo 'Done, thanks'\n");
    json_auto_t *root = test_json("sh log.sh | roofline analyze - -f json");
    g_assert_cmpuint(json_array_size(test_at(root, "results")), ==, 2);
    assert_near(test_number(root, "results/0/flops"), 2 * 1000, 1e-9);
    assert_near(test_number(root, "results/1/flops"), 2 * 2000, 1e-9);
    assert_near(test_number(root, "results/1/steps/1/measured"), 124e-6, 1e-9);
}

static void test_traffic_is_no_footprint(void)
{
    test_write("long.csv", HEADER "0,k,9.0,dram__bytes_read.sum,Gbyte,600\n0,k,9.0,dram__bytes_write.sum,Gbyte,300\n"
                                  "0,k,9.0,gpu__time_duration.sum,ms,320\n"
                                  "0,k,9.0,sm__sass_thread_inst_executed_op_ffma_pred_on.sum,inst,1000000\n");
    json_auto_t *root = test_json("roofline analyze long.csv -d h100 --format json");
    assert_near(test_number(root, "results/0/seconds"), 0.32, 0.1);
    g_assert_cmpstr(test_text(root, "results/0/bound"), ==, "dram");
    g_assert_true(json_is_true(test_at(root, "results/0/fits")));
}

static void test_unknown_writes_promise_no_saving(void)
{
#define READS                                                                               \
    HEADER "0,k,9.0,dram__bytes_read.sum,Mbyte,100\n0,k,9.0,gpu__time_duration.sum,us,90\n" \
           "0,k,9.0,sm__sass_thread_inst_executed_op_ffma_pred_on.sum,inst,1000\n"
    test_write("reads.csv", READS);
    test_write("both.csv", READS "0,k,9.0,dram__bytes_write.sum,Mbyte,0\n");
#undef READS
    g_auto(TestRun) reads = test_run("roofline import reads.csv -d h100 | roofline analyze - -d h100");
    g_auto(TestRun) both = test_run("roofline import both.csv -d h100 | roofline analyze - -d h100");
    assert_contains(reads.err, "the DRAM writes of 1 of 1 kernels are unknown");
    assert_contains(reads.out, "k * ?");
    g_assert_null(strstr(reads.out, "roof"));
    assert_contains(both.out, "if each reached its roof");
}

static void test_long_kernel_of_an_unnamed_gpu(void)
{
    test_write("long.csv", HEADER "0,k,9.0,dram__bytes_read.sum,Gbyte,400\n0,k,9.0,dram__bytes_write.sum,Gbyte,100\n"
                                  "0,k,9.0,sm__sass_thread_inst_executed_op_dfma_pred_on.sum,inst,500000000000\n"
                                  "0,k,9.0,gpu__time_duration.sum,ms,200\n");
    json_auto_t *answer = test_json("roofline analyze long.csv -d h100 -f json 2>/dev/null");
    g_assert_cmpfloat_with_epsilon(test_number(answer, "results/0/seconds"), 0.2, 0.05);
    g_assert_cmpstr(test_text(answer, "results/0/bound"), ==, "dram");
    g_assert_cmpstr(test_text(answer, "results/0/steps/0/verdict"), ==, "as-expected");
}

static void test_system_memory_is_only_an_integrated_gpus_dram(void)
{
#define SECTORS(cc)                                                  \
    HEADER "0,k," cc ",lts__d_sectors_fill_sysmem.sum,sector,2000\n" \
           "0,k," cc ",lts__t_sectors_aperture_sysmem_op_write.sum,sector,1000\n0,k," cc ",Duration,us,9\n"
    test_write("orin.csv", SECTORS("8.7"));
    test_write("hopper.csv", SECTORS("9.0"));
#undef SECTORS
    g_autoptr(RlWorkloads) orin = import("orin.csv");
    g_autoptr(RlWorkloads) hopper = import("hopper.csv");
    g_assert_cmpfloat(steps_of(orin, 1)->kernel.read, ==, 64000);
    g_assert_cmpfloat(steps_of(orin, 1)->kernel.written, ==, 32000);
    g_assert_false(steps_of(hopper, 1)->kernel.counted);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    link_samples();
    g_test_add_func("/import/profiles/details", test_details);
    g_test_add_func("/import/profiles/raw", test_raw);
    g_test_add_func("/import/profiles/labels-in-german", test_labels_in_german);
    g_test_add_func("/import/profiles/default-sections", test_default_sections);
    g_test_add_func("/import/profiles/other-tables", test_other_tables);
    g_test_add_func("/import/profiles/nvprof", test_nvprof);
    g_test_add_func("/import/profiles/runs-stay-apart", test_runs_stay_apart);
    g_test_add_func("/import/profiles/direct", test_direct);
    g_test_add_func("/import/profiles/as-saved", test_as_saved);
    g_test_add_func("/import/profiles/long-file", test_long_file);
    g_test_add_func("/import/profiles/refusals", test_refusals);
    g_test_add_func("/import/profiles/other-names-for-the-time", test_other_names_for_the_time);
    g_test_add_func("/import/profiles/a-log-of-several-runs", test_a_log_of_several_runs);
    g_test_add_func("/import/profiles/traffic-is-no-footprint", test_traffic_is_no_footprint);
    g_test_add_func("/import/profiles/unknown-writes", test_unknown_writes_promise_no_saving);
    g_test_add_func("/import/profiles/system-memory", test_system_memory_is_only_an_integrated_gpus_dram);
    g_test_add_func("/import/profiles/long-kernel", test_long_kernel_of_an_unnamed_gpu);
    return g_test_run();
}
