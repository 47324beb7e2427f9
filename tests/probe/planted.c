/* The probes recover what is planted in the simulated back end, and stay honest when it misbehaves. */
#include "os/load.h"
#include "os/system.h"
#include "probes/attached.h"
#include "probes/probe.h"
#include "tests/probe/simulated.h"
#include "tests/support/support.h"

enum {
    KIB = 1 << 10,
    MIB = 1 << 20,
    SEEDS = 4
};

static GString *warnings;

static void collect(void *context, const char *message)
{
    g_string_append_printf(context, "%s\n", message);
}

static RlDevice *probe(Planted *planted, RlProbeOptions options, guint32 seed)
{
    g_autoptr(RlBackend) backend = simulated_open(planted, seed);
    options.warn = collect;
    options.context = g_string_truncate(warnings, 0);
    g_autoptr(GError) error = NULL;
    RlDevice *device = rl_probe(backend, &options, &error);
    g_assert_no_error(error);
    return device;
}

static RlDevice *probe_fully(Planted planted, guint32 seed)
{
    return probe(&planted, (RlProbeOptions){0}, seed);
}

static bool is_measured(const RlDevice *device, RlKey key)
{
    return device->figures[key].origin == RL_ORIGIN_MEASURED;
}

static void assert_measured(const RlDevice *device, RlKey key, double expected, double tolerance)
{
    if (!is_measured(device, key))
        g_error("%s is not measured; %s", rl_keys[key].name, warnings->str);
    test_assert_near(device->figures[key].value, expected, tolerance, rl_keys[key].name);
    g_assert_false(device->figures[key].disturbed);
}

static void assert_recovered(const RlDevice *device, const Planted *planted)
{
    assert_measured(device, RL_KEY_FP32, planted->fp32, 0.025);
    assert_measured(device, RL_KEY_FP64, planted->fp64, 0.025);
    assert_measured(device, RL_KEY_FP32_NO_FMA, planted->fp32 / 2, 0.025);
    assert_measured(device, RL_KEY_CLOCK, planted->clock, 0.025);
    assert_measured(device, RL_KEY_FP32_LATENCY, 4 / planted->clock, 0.025);
    assert_measured(device, RL_KEY_SPECIAL, PLANTED_SPECIAL_LANES * planted->units * planted->clock, 0.025);
    for (int global = 0; global < 2; global++) {
        assert_measured(device, RL_KEY_ATOMICS_SHARED + global, planted->units * planted->clock, 0.025);
        assert_measured(device, RL_KEY_ATOMICS_SHARED_CONTENDED + global, PLANTED_CONTENDED_CYCLES / planted->clock,
                        0.025);
    }
    assert_measured(device, RL_KEY_DRAM_WRITE, planted->write_rate, 0.025);
    assert_measured(device, RL_KEY_DRAM_TRIAD, planted->copy_rate, 0.025);
    for (RlLevel level = RL_LEVEL_SHARED; level < RL_LEVEL_COUNT; level++) {
        const PlantedLevel *at = &planted->levels[level];
        g_assert_cmpint(is_measured(device, rl_level_key(level)), ==, at->rate > 0);
        if (at->rate == 0)
            continue;
        assert_measured(device, rl_level_key(level), at->rate, planted->replaces_at_random ? 0.06 : 0.025);
        assert_measured(device, rl_level_latency_key(level), at->latency, planted->replaces_at_random ? 0.08 : 0.03);
        if (level >= RL_LEVEL_L2) {
            double reads = planted->units * PLANTED_READS_IN_FLIGHT / at->latency;
            assert_measured(device, rl_level_random_key(level), reads, 0.08);
        }
        /* The sweep takes two sizes an octave. */
        if (at->size > 0)
            assert_measured(device, RL_KEY_L1_CAPACITY + (level - RL_LEVEL_L1), at->size, 0.35);
    }
}

static void test_gpu(void)
{
    for (guint32 seed = 0; seed < SEEDS; seed++) {
        Planted planted = planted_gpu();
        planted.replaces_at_random = seed % 2;
        planted.registers = seed < 2 ? 65536 : 32768;
        g_autoptr(RlDevice) device = probe(&planted, (RlProbeOptions){0}, seed);
        g_assert_cmpstr(warnings->str, ==, "");
        assert_recovered(device, &planted);
        assert_measured(device, RL_KEY_TENSOR_FP16, planted.tensor_fp16, 0.025);
        assert_measured(device, RL_KEY_TENSOR_FP16_SPARSE, 2 * planted.tensor_fp16, 0.025);
        assert_measured(device, RL_KEY_TENSOR_FP16_HALF_SUMS, PLANTED_HALF_SUMS_GAIN * planted.tensor_fp16, 0.025);
        g_assert_cmpfloat(device->machine.at[RL_KEY_HALF_SUMS_GAIN], ==, PLANTED_HALF_SUMS_GAIN);
        assert_measured(device, RL_KEY_REGISTERS, planted.registers, 0);
        g_assert_cmpfloat(device->figures[RL_KEY_REGISTERS].reported, ==, planted.registers);
        assert_measured(device, RL_KEY_SHARED_CONFLICTS, planted.levels[RL_LEVEL_SHARED].rate / 32, 0.025);
        assert_measured(device, RL_KEY_LINK_UPLOAD, planted.link_rate, 0.03);
        assert_measured(device, RL_KEY_LINK_DUPLEX, 2 * planted.link_rate, 0.03);
        assert_measured(device, RL_KEY_LINK_OVERLAP, 1, 0.05);
        assert_measured(device, RL_KEY_LAUNCH_GAP, planted.launch_gap, 0.03);
        assert_measured(device, RL_KEY_LAUNCH_BLOCK, 1e-9, 0.03);
        assert_measured(device, RL_KEY_HOST_LAUNCH, planted.host_launch, 0.03);
        g_assert_cmpfloat(planted.longest_launch, <, 0.1);
    }
}

static void test_cpu(void)
{
    for (guint32 seed = 0; seed < SEEDS; seed++) {
        Planted planted = planted_cpu();
        planted.replaces_at_random = seed % 2;
        g_autoptr(RlDevice) device = probe_fully(planted, seed);
        g_assert_cmpstr(warnings->str, ==, "");
        assert_recovered(device, &planted);
        assert_measured(device, RL_KEY_FP32_AVX2_ONE_CORE, planted.fp32 / planted.units, 0.025);
        g_assert_false(is_measured(device, RL_KEY_FP32_AVX512));
        g_assert_cmpint(device->figures[RL_KEY_L3_SIZE].origin, ==, RL_ORIGIN_REPORTED);
    }
}

static void test_caches_that_nothing_tells_of(void)
{
    Planted planted = planted_gpu();
    planted.levels[RL_LEVEL_L2] = (PlantedLevel){.size = MIB, .rate = 600e9, .latency = 100e-9};
    planted.levels[RL_LEVEL_L1].size = 64 * KIB;
    planted.levels[RL_LEVEL_L3] = (PlantedLevel){.size = 16 * MIB, .rate = 260e9, .latency = 200e-9};
    g_autoptr(RlDevice) device = probe_fully(planted, 1);
    assert_recovered(device, &planted);
    assert_measured(device, RL_KEY_L3_SIZE, 16 * MIB, 0.35);
}

static void test_caches_that_are_not_there(void)
{
    Planted gpu = planted_gpu();
    gpu.levels[RL_LEVEL_L1] = (PlantedLevel){.said = 64 * KIB};
    g_autoptr(RlDevice) without_l1 = probe_fully(gpu, 1);
    assert_recovered(without_l1, &gpu);

    Planted cpu = planted_cpu();
    cpu.levels[RL_LEVEL_L3] = (PlantedLevel){.said = 24 * MIB};
    g_autoptr(RlDevice) without_l3 = probe_fully(cpu, 1);
    assert_recovered(without_l3, &cpu);
}

/* A virtual machine's share of L3 may be too narrow for a plateau. It must not pass for more L2. */
static void test_narrow_l3(void)
{
    Planted planted = planted_cpu();
    planted.levels[RL_LEVEL_L3].size = 4 * MIB;
    planted.levels[RL_LEVEL_L3].rate = 100e9;
    g_autoptr(RlDevice) device = probe_fully(planted, 1);
    assert_measured(device, RL_KEY_L2_CAPACITY, planted.levels[RL_LEVEL_L2].size, 0.01);
}

static void test_offline_cpus(void)
{
    test_write("sys/devices/system/cpu/present", "0-3\n");
    test_write("sys/devices/system/cpu/online", "0,2\n");
    g_assert_cmpint(rl_os_offline_cpus("."), ==, RL_ON_LINUX_OR_WINDOWS(2, 0));
    Planted planted = planted_cpu();
    planted.offline = "3 CPUs";
    g_autoptr(RlDevice) device = probe(&planted, (RlProbeOptions){.quick = true}, 1);
    assert_contains(warnings->str, "leave out 3 CPUs");
}

static void test_swinging_clock(void)
{
    Planted planted = planted_gpu();
    planted.swing_period = 150;
    g_autoptr(RlDevice) device = probe_fully(planted, 1);
    for (RlKey key = RL_KEY_DRAM_COPY; key <= RL_KEY_DRAM_TRIAD; key++)
        assert_measured(device, key, planted.copy_rate, 0.025);
    assert_measured(device, RL_KEY_CLOCK, planted.clock, 0.025);
    assert_measured(device, RL_KEY_FP32, planted.fp32, 0.025);
    assert_measured(device, RL_KEY_FP64, planted.fp64, 0.025);
}

/* All but the walks, which are one program. */
static void test_kernels_compile_beforehand(void)
{
    Planted planted = planted_gpu();
    g_autoptr(GHashTable) texts = planted.texts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(RlDevice) device = probe(&planted, (RlProbeOptions){0}, 1);
    g_assert_cmpuint(g_hash_table_size(texts), >, 20);
    g_assert_cmpint(planted.late_texts, <=, 1);
}

static void test_cache_of_a_virtual_machine(void)
{
    Planted planted = planted_cpu();
    planted.levels[RL_LEVEL_L3].said = 384 * MIB;
    planted.levels[RL_LEVEL_L3].rate = 0.85 * planted.levels[RL_LEVEL_L2].rate;
    g_autoptr(RlDevice) device = probe_fully(planted, 1);
    assert_recovered(device, &planted);
    assert_measured(device, RL_KEY_L3_SIZE, 24 * MIB, 0.35);
    g_assert_cmpfloat(device->figures[RL_KEY_L3_SIZE].reported, ==, 384 * MIB);
}

static void test_busy_device(void)
{
    for (int is_cpu = 0; is_cpu < 2; is_cpu++) {
        Planted planted = is_cpu ? planted_cpu() : planted_gpu();
        planted.busy_runs = 60;
        g_autoptr(RlDevice) for_a_while = probe(&planted, (RlProbeOptions){.quick = true}, 1);
        assert_measured(for_a_while, RL_KEY_FP32, planted.fp32, 0.025);

        planted.busy_runs = G_MAXINT;
        g_autoptr(RlDevice) throughout = probe(&planted, (RlProbeOptions){.quick = true}, 1);
        g_assert_true(throughout->figures[RL_KEY_FP32].disturbed);
        g_assert_true(throughout->figures[RL_KEY_DRAM_READ].disturbed);
    }
}

static void test_failures_cost_only_their_figures(void)
{
    Planted planted = planted_gpu();
    planted.broken = "chase";
    planted.idle = "copy";
    planted.pins = 152e9;
    planted.write_rate = 165e9;
    g_autoptr(RlDevice) device = probe_fully(planted, 1);
    assert_contains(warnings->str, "latencies not measured: kernel chase: the compiler crashed");
    assert_contains(warnings->str, "dram.copy not measured: kernel copy gave 0 in place of");
    assert_contains(warnings->str, "is above the hardware's limit of 152 GB/s");
    g_assert_false(is_measured(device, RL_KEY_DRAM_LATENCY));
    g_assert_false(is_measured(device, RL_KEY_DRAM_COPY));
    g_assert_false(is_measured(device, RL_KEY_DRAM_WRITE));
    assert_measured(device, RL_KEY_DRAM_TRIAD, planted.copy_rate, 0.025);
    g_assert_nonnull(rl_device_curve(device, "stride"));
}

static void test_small_slow_card(void)
{
    Planted planted = planted_gpu();
    planted.free_memory = 1024.0 * MIB;
    planted.allocatable = 200.0 * MIB;
    planted.fp32 = 30e9;
    planted.fp64 = 1e9;
    planted.levels[RL_LEVEL_DRAM].rate = planted.copy_rate = planted.write_rate = 5e9;
    g_autoptr(RlDevice) device = probe(&planted, (RlProbeOptions){.patterns = true}, 1);
    assert_measured(device, RL_KEY_DRAM_READ, 5e9, 0.025);
    g_assert_cmpuint(device->patterns->len, ==, 25);
    g_assert_cmpfloat(planted.longest_launch, <, 0.5);
}

static void test_sustained(void)
{
    Planted planted = planted_gpu();
    g_autoptr(RlDevice) device = probe(&planted, (RlProbeOptions){.quick = true, .sustained = true}, 1);
    assert_measured(device, RL_KEY_FP32_SUSTAINED, planted.fp32, 0.03);
    assert_measured(device, RL_KEY_FP32_PER_WATT, planted.fp32 / planted.watts, 0.03);
    assert_measured(device, RL_KEY_DRAM_WATTS, planted.watts, 0);
    assert_measured(device, RL_KEY_CLOCK_SUSTAINED, planted.clock, 0.03);
}

/* Probes and saves, and gives the profile that is then found for that hardware. */
static RlDevice *save(Planted planted, RlProbeOptions options, int *kept)
{
    g_autoptr(RlDevice) device = probe(&planted, options, 1);
    g_autoptr(RlBackend) backend = simulated_open(&planted, 1);
    g_assert_true(rl_saved_store(&backend->info, device, kept, NULL));
    return rl_saved_load(test_context(), &backend->info);
}

static void test_saved_profiles(void)
{
    Planted planted = planted_cpu();
    double first = planted.fp32;
    int kept = 0;
    g_autoptr(RlDevice) full = save(planted, (RlProbeOptions){.patterns = true}, &kept);
    g_assert_cmpint(kept, ==, 0);

    planted.fp32 = 1.1 * first;
    g_autoptr(RlDevice) after_quick = save(planted, (RlProbeOptions){.quick = true}, &kept);
    g_assert_cmpint(kept, >, 0);
    assert_measured(after_quick, RL_KEY_FP32, first, 0.025);
    assert_measured(after_quick, RL_KEY_L2_READ, planted.levels[RL_LEVEL_L2].rate, 0.025);
    g_assert_nonnull(rl_device_curve(after_quick, "read"));
    g_assert_false(rl_saved_is_quick(after_quick));

    planted.busy_runs = G_MAXINT;
    g_autoptr(RlDevice) after_busy = save(planted, (RlProbeOptions){0}, &kept);
    assert_measured(after_busy, RL_KEY_FP32, first, 0.025);
    const RlCurve *before = rl_device_curve(full, "read"), *after = rl_device_curve(after_busy, "read");
    assert_near(g_array_index(after->points, RlPoint, 0).y, g_array_index(before->points, RlPoint, 0).y, 1e-9);

    planted.busy_runs = 0;
    g_autoptr(RlDevice) after_full = save(planted, (RlProbeOptions){0}, &kept);
    g_assert_cmpint(kept, ==, 0);
    assert_measured(after_full, RL_KEY_FP32, 1.1 * first, 0.025);
    g_assert_cmpuint(after_full->patterns->len, ==, full->patterns->len);

    planted.identity = "another processor of the same name";
    g_autoptr(RlBackend) swapped = simulated_open(&planted, 1);
    g_assert_null(rl_saved_load(test_context(), &swapped->info));
}

static void test_latency_is_of_local_memory(void)
{
    Planted planted = planted_cpu();
    planted.remote_latency = 80e-9;
    g_autoptr(RlDevice) device = probe_fully(planted, 1);
    assert_measured(device, rl_level_latency_key(RL_LEVEL_DRAM), planted.levels[RL_LEVEL_DRAM].latency, 0.03);
}

static void test_gpu_shared_without_time_slices(void)
{
    Planted planted = planted_gpu();
    planted.is_shared = true;
    g_autoptr(RlDevice) device = probe(&planted, (RlProbeOptions){.quick = true}, 1);
    g_assert_true(device->figures[RL_KEY_FP32].disturbed);
    g_assert_true(device->figures[RL_KEY_DRAM_READ].disturbed);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    warnings = g_string_new(NULL);
    g_test_add_func("/planted/gpu", test_gpu);
    g_test_add_func("/planted/cpu", test_cpu);
    g_test_add_func("/planted/caches-that-nothing-tells-of", test_caches_that_nothing_tells_of);
    g_test_add_func("/planted/caches-that-are-not-there", test_caches_that_are_not_there);
    g_test_add_func("/planted/cache-of-a-virtual-machine", test_cache_of_a_virtual_machine);
    g_test_add_func("/planted/narrow-l3", test_narrow_l3);
    g_test_add_func("/planted/offline-cpus", test_offline_cpus);
    g_test_add_func("/planted/swinging-clock", test_swinging_clock);
    g_test_add_func("/planted/kernels-compile-beforehand", test_kernels_compile_beforehand);
    g_test_add_func("/planted/busy-device", test_busy_device);
    g_test_add_func("/planted/failures", test_failures_cost_only_their_figures);
    g_test_add_func("/planted/small-slow-card", test_small_slow_card);
    g_test_add_func("/planted/sustained", test_sustained);
    g_test_add_func("/planted/saved-profiles", test_saved_profiles);
    g_test_add_func("/planted/two-sockets", test_latency_is_of_local_memory);
    g_test_add_func("/planted/shared-gpu", test_gpu_shared_without_time_slices);
    return g_test_run();
}
