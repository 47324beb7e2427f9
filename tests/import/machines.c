/* lscpu, nvidia-smi, STREAM and BabelStream as devices; perf stat and likwid-perfctr as workloads. */
#include "imported.h"

/* The first device of what a shell command writes, loaded again. */
static RlDevice *device_of(const char *command)
{
    g_free(test_output("%s >device.yaml", command));
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) devices = rl_import_resolve_devices(test_context(), "device.yaml:0", &error);
    g_assert_no_error(error);
    return g_ptr_array_steal_index(devices, 0);
}

#define IMPORT "roofline import "
#define EDITED(script, file) "sed '" script "' " file " | roofline import - "
#define ALLOCATING "s/^Scale: *80000/Scale: 72000/"

static const struct {
    const char *command;
    RlKey key;
    double value; /* 0 for unknown */
} figures[] = {
    {IMPORT "lscpu-two-sockets.txt", RL_KEY_FP64, 2 * 128 * 8 * 3e9},
    {IMPORT "lscpu-two-sockets.txt", RL_KEY_DRAM_READ, 2 * 8 * 8 * 3200e6},
    {IMPORT "lscpu-two-sockets.txt", RL_KEY_L1_SIZE, 32 << 10},
    {IMPORT "lscpu-two-sockets.txt", RL_KEY_L3_SIZE, 512 << 20},
    {IMPORT "lscpu-old.txt", RL_KEY_FP64, 2 * 12 * 8 * 2.4e9},
    {IMPORT "lscpu-old.txt", RL_KEY_L2_SIZE, 12 * 256 << 10},
    {IMPORT "lscpu-old.txt", RL_KEY_L3_SIZE, 30 << 20},
    {IMPORT "lscpu-old.txt", RL_KEY_DRAM_READ, 0},
    {EDITED("s/GenuineIntel/CentaurHauls/", "lscpu-old.txt"), RL_KEY_FP32, 0},
    {IMPORT "lscpu-virtual.json", RL_KEY_UNITS, 4},
    {IMPORT "lscpu-virtual.json", RL_KEY_MEMORY_BUS, 384},
    {IMPORT "smi-table.txt:0", RL_KEY_UNITS, 108},
    {IMPORT "smi-table.txt:0", RL_KEY_MEMORY, 40.0 * (1 << 30)},
    {EDITED("s/40960/81920/", "smi-table.txt"), RL_KEY_MEMORY_BANDWIDTH, 2039e9},
    {IMPORT "smi-query.txt", RL_KEY_MEMORY_BANDWIDTH, 48 * 2 * 10501e6},
    {IMPORT "smi-query.txt", RL_KEY_MEMORY, 24564.0 * (1 << 20)},
    {IMPORT "smi-query.txt", RL_KEY_LINK_BANDWIDTH, 7.877e9},
    {EDITED("s/450.00/300.00/", "smi-query.txt"), RL_KEY_WATTS, 300},
    {IMPORT "smi-fields.csv:h100", RL_KEY_MEMORY, 81559.0 * (1 << 20)},
    {IMPORT "smi-fields.csv:v100", RL_KEY_WATTS, 250},
    {IMPORT "stream-openmp.txt lscpu-old.txt", RL_KEY_DRAM_TRIAD, 82e9},
    {IMPORT "lscpu-old.txt smi-query.txt stream-openmp.txt", RL_KEY_DRAM_READ, 82e9},
    {EDITED(ALLOCATING, "stream-openmp.txt") "-d xeon-gold-6148", RL_KEY_DRAM_TRIAD, 82e9 * 4 / 3},
    {EDITED(ALLOCATING, "stream-openmp.txt") "-d xeon-e5-2699-v4", RL_KEY_DRAM_TRIAD, 82e9},
    {EDITED("s/= 12/= 1/", "stream-openmp.txt") "lscpu-old.txt", RL_KEY_DRAM_TRIAD, 0},
    {EDITED("s/2288.8/91.6/", "stream-openmp.txt") "lscpu-old.txt", RL_KEY_DRAM_TRIAD, 0},
    {EDITED("$aFailed Validation on array a[]", "stream-openmp.txt"), RL_KEY_DRAM_TRIAD, 0},
    {IMPORT "babelstream-cuda.txt", RL_KEY_DRAM_TRIAD, 1320000.0 * (1 << 20)},
    {IMPORT "babelstream-cuda.txt", RL_KEY_DRAM_READ, 1555e9},
    {IMPORT "smi-table.txt babelstream-cuda.txt:a100", RL_KEY_DRAM_COPY, 1300000.0 * (1 << 20)},
    {IMPORT "babelstream-unnamed.csv -d a100-sxm-40gb", RL_KEY_DRAM_READ, 1.4e12},
    {EDITED("s/33554432/1000000/", "babelstream-unnamed.csv") "-d a100-sxm-40gb", RL_KEY_DRAM_TRIAD, 0},
};

static void test_figures(void)
{
    for (size_t i = 0; i < G_N_ELEMENTS(figures); i++) {
        g_test_message("%s of %s", rl_key_names[figures[i].key], figures[i].command);
        g_autoptr(RlDevice) device = device_of(figures[i].command);
        assert_between(rl_device_value(device, figures[i].key), 0.998 * figures[i].value, 1.002 * figures[i].value);
    }
}

static void test_gpu_settings(void)
{
    g_autoptr(RlDevice) full = device_of(IMPORT "smi-query.txt");
    g_autoptr(RlDevice) held = device_of(EDITED("s/450.00/300.00/", "smi-query.txt"));
    g_assert_cmpfloat(rl_device_value(held, RL_KEY_CLOCK), <, rl_device_value(full, RL_KEY_CLOCK));
    g_assert_cmpstr(full->driver, ==, "wddm");
    g_autoptr(RlDevice) t4 = device_of(IMPORT "smi-table.txt:t4");
    g_assert_false(t4->ecc);
    assert_refused("rtx-3090", "sed '/T4/d; s/A100-SXM/GeForce /; s/40960/24576/' smi-table.txt | roofline import -");
}

static void test_launch_latency(void)
{
    g_autoptr(RlDevice) fast = device_of(EDITED("s/(Win[^)]*)//", "clpeak-1.log"));
    g_autoptr(RlDevice) slow = device_of(EDITED("s/(Win[^)]*)//; s/35.30 us/85.30 us/", "clpeak-1.log"));
    assert_between(rl_device_value(fast, RL_KEY_HOST_WAIT), 35.3e-6, 45e-6);
    assert_near(rl_device_value(slow, RL_KEY_HOST_WAIT) - rl_device_value(fast, RL_KEY_HOST_WAIT), 50e-6, 1e-3);
    g_autoptr(RlDevice) both = device_of(IMPORT "clpeak-h100.txt");
    g_assert_cmpint(both->figures[RL_KEY_HOST_WAIT].origin, ==, RL_ORIGIN_MEASURED);
    static const double trips[] = {6, 20, 90};
    for (size_t i = 0; i < G_N_ELEMENTS(trips); i++) {
        g_autofree char *text = g_strdup_printf("Device: Example Graphics 1\nDriver version : 1.0 (Win64)\n"
                                                "Global memory bandwidth (GBPS)\nfloat : 17.5\n"
                                                "Single-precision compute (GFLOPS)\nfloat : 200\n"
                                                "Kernel launch latency (US)\nroundtrip : %.0f\n",
                                                trips[i]);
        test_write("windows.txt", text);
        g_autoptr(RlDevice) windows = device_of(IMPORT "windows.txt");
        const double *at = windows->machine.at;
        assert_near(at[RL_KEY_HOST_WAIT] + at[RL_KEY_DRIVER_WAIT], trips[i] * 1e-6, 1e-3);
    }
}

static void test_perf(void)
{
    g_autoptr(RlWorkloads) text = import("perf-text.txt -d epyc-7763");
    const RlStep *step = steps_of(text, 1);
    g_assert_cmpstr(step->name, ==, "./solver 100");
    assert_near(step->kernel.by_pipe[RL_PIPE_FP64], 1e9 + 2 * 0.5e9 + 4 * 2e9, 1e-9);
    assert_near(step->kernel.read, 8192.0 * (1 << 20), 1e-9);
    assert_near(step->kernel.written, 2048.0 * (1 << 20), 1e-9);
    assert_near(seconds_of(step), 2, 1e-9);
    g_assert_true(step->kernel.threads == 4 && !step->kernel.uncounted);

    g_autoptr(RlWorkloads) intervals = import("perf-intervals.csv");
    step = steps_of(intervals, 1);
    assert_near(step->kernel.by_pipe[RL_PIPE_FP32], 4e6, 1e-9);
    assert_near(step->kernel.read, 350 << 20, 1e-9);
    assert_near(seconds_of(step), 1.5, 1e-9);
    g_assert_true(step->kernel.uncounted);

    g_autoptr(RlWorkloads) lines = import("perf-lines.json");
    step = steps_of(lines, 1);
    assert_near(step->kernel.by_pipe[RL_PIPE_FP32], 8e6, 1e-9);
    g_assert_true(step->kernel.estimated && step->kernel.uncounted);

    g_free(test_output("grep -v 128b perf-text.txt >partial.txt"));
    g_autoptr(RlWorkloads) partial = import("partial.txt");
    g_assert_true(steps_of(partial, 1)->kernel.uncounted);
    g_free(test_output("grep -v 512b perf-text.txt >narrow.txt"));
    g_autoptr(RlWorkloads) on_avx2 = import("narrow.txt -d xeon-e5-2686-v4");
    g_autoptr(RlWorkloads) on_avx512 = import("narrow.txt -d xeon-platinum-8259cl");
    g_assert_true(!steps_of(on_avx2, 1)->kernel.uncounted && steps_of(on_avx512, 1)->kernel.uncounted);
    assert_refused("without a time", "echo '1192;ns;duration_time;37727.77%%;1192;100.00;;' | roofline import -");
    assert_refused("times of a CPU", "roofline import perf-text.txt -d a100");
}

static void test_perf_loses_no_row(void)
{
    static const char *const counts[] = {"3E+06", "\"3,000,000\"", "\"3,000\"", "30x0", "", "-3"};
    for (size_t i = 0; i < G_N_ELEMENTS(counts); i++) {
        g_autofree char *text = test_output("sed 's/,3000000,/,%s,/' perf-intervals.csv", counts[i]);
        test_write("garbled.csv", text);
        assert_refused("has no clear count", "roofline import garbled.csv");
    }
    assert_refused("has no clear count", "sed 's/500,000,000/5OO,OOO/' perf-text.txt | roofline import -");
    assert_same_import("perf-text.txt", "echo '12 perf stat -e duration_time,fp_ret_sse_avx_ops.all ./solver'; cat");
    g_free(test_output("sed '/imc_1.*read/s/4,096.00/<not counted>/' perf-text.txt >starved.txt"));
    g_autoptr(RlWorkloads) starved = import("starved.txt");
    g_assert_true(steps_of(starved, 1)->kernel.uncounted);
}

static void test_one_precision(void)
{
    g_free(test_output("sed -E '/MiB/d; s/double/single/; s/[0-9,]+ +fp_/0 fp_/' perf-text.txt >none.txt;"
                       "sed -E 's/[0-9,]+ +fp_/90 fp_/' perf-text.txt >few.txt"));
    g_autoptr(RlWorkloads) alone = import("perf-text.txt");
    g_assert_true(steps_of(alone, 1)->kernel.estimated && !steps_of(alone, 1)->kernel.uncounted);
    g_autoptr(RlWorkloads) few = import("few.txt");
    g_assert_true(steps_of(few, 1)->kernel.uncounted);
    g_autoptr(RlWorkloads) both = import("perf-text.txt none.txt");
    g_assert_true(!steps_of(both, 1)->kernel.estimated && !steps_of(both, 1)->kernel.uncounted);
}

static void test_likwid(void)
{
    g_autoptr(RlWorkloads) regions = import("likwid-regions.txt");
    const RlStep *steps = steps_of(regions, 2);
    g_assert_cmpstr(steps[0].name, ==, "sweep");
    assert_near(steps[0].count * steps[0].kernel.by_pipe[RL_PIPE_FP64], 2 * 1e9 + 1 * 3e9, 1e-9);
    assert_near(steps[0].count * steps[0].kernel.written, 2 * 1e9 + 1 * 2e9, 1e-9);
    assert_near(seconds_of(&steps[0]), 2, 1e-9);
    assert_near(steps[1].kernel.read, 4e8, 1e-9);
    g_assert_cmpfloat(rl_device_value(rl_workloads_get(regions, 0)->profiled_on, RL_KEY_UNITS), ==, 40);

    g_autoptr(RlWorkloads) turns = import("likwid-turns.csv");
    steps = steps_of(turns, 1);
    assert_near(steps->kernel.by_pipe[RL_PIPE_FP32], 4 * 5e9, 1e-9);
    assert_near(steps->kernel.l3, 4 * 2.5e9, 1e-9);
    g_assert_true(steps->kernel.estimated && steps->kernel.uncounted);
}

static void test_complementary_runs(void)
{
    g_free(test_output("grep -v Memory likwid-regions.txt >flops.txt; grep -v MFLOP likwid-regions.txt >bytes.txt"));
    g_autoptr(RlWorkloads) joined = import("flops.txt bytes.txt");
    const RlStep *steps = steps_of(joined, 2);
    g_assert_true(!steps[0].kernel.uncounted && !steps[1].kernel.uncounted);
    g_autoptr(RlWorkloads) repeated = import("flops.txt flops.txt");
    g_assert_cmpuint(rl_workloads_count(repeated), ==, 2);
}

static void test_variants(void)
{
    static const char *const pasted[] = {"lscpu-old.txt", "lscpu-two-sockets.txt", "smi-table.txt",
                                         "smi-query.txt", "stream-openmp.txt",     "babelstream-cuda.txt",
                                         "perf-text.txt", "likwid-regions.txt"};
    for (size_t i = 0; i < G_N_ELEMENTS(pasted); i++)
        assert_same_import(pasted[i], "sed 's/^/> /; s/$/\\r/'");
    assert_same_import("perf-text.txt", "tr ,. ., | sed 's/retired,/retired./; s|,/solver|./solver|'");
    assert_same_import("perf-text.txt", "sed 's/,/\u202f/g'");
    assert_same_import("perf-intervals.csv", "tr , ';'");
    assert_same_import("smi-fields.csv", "sed '2,$s/ MiB\\| W\\| MHz//g'");
    assert_same_import("stream-openmp.txt", "cat; grep -v 'fp_\\|imc' perf-text.txt");
    g_autofree char *doubled = test_output("sed 's/82000/282000/' stream-openmp.txt | roofline import - -d epyc-7742");
    g_assert_nonnull(strstr(doubled, "of one socket"));
    assert_refused("LC_ALL=C lscpu", "sed 's/per socket/par socket/' lscpu-old.txt | roofline import -");
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    link_samples();
    g_test_add_func("/import/machines/figures", test_figures);
    g_test_add_func("/import/machines/gpu-settings", test_gpu_settings);
    g_test_add_func("/import/machines/launch-latency", test_launch_latency);
    g_test_add_func("/import/machines/perf", test_perf);
    g_test_add_func("/import/machines/perf-loses-no-row", test_perf_loses_no_row);
    g_test_add_func("/import/machines/one-precision", test_one_precision);
    g_test_add_func("/import/machines/likwid", test_likwid);
    g_test_add_func("/import/machines/complementary-runs", test_complementary_runs);
    g_test_add_func("/import/machines/variants", test_variants);
    return g_test_run();
}
