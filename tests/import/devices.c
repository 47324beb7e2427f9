#include "samples.h"

static RlDevice *resolve(const char *spec)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) devices = rl_import_resolve_devices(test_context(), spec, &error);
    g_assert_no_error(error);
    g_assert_cmpuint(devices->len, ==, 1);
    return g_ptr_array_steal_index(devices, 0);
}

static const struct {
    const char *spec;
    double value; /* 0 for absent */
    RlKey key;
    RlOrigin origin; /* or unknown, for any */
} figures[] = {
    {"devicequery-two.txt:0", 2 * 1536 * 1150e6, RL_KEY_FP32, 0},
    {"devicequery-two.txt:gtx680", 32 * 6200e6, RL_KEY_DRAM_READ, RL_ORIGIN_REPORTED},
    {"devicequery-two.txt:1", 2 * 320 * 1250e6, RL_KEY_FP32, 0},
    {"devicequery-two.txt:1,clock=625MHz", 320 * 1250e6, RL_KEY_FP32, 0},
    {"devicequery-idle.txt", 852e6, RL_KEY_CLOCK, RL_ORIGIN_DATASHEET},
    {"devicequery-idle.txt", 8 * 1848e6, RL_KEY_DRAM_READ, RL_ORIGIN_DATASHEET},
    {"devicequery-old.txt,memory.bandwidth=50GB/s", 2 * 112 * 1500e6, RL_KEY_FP32, 0},
    {"clinfo-h100.txt", 2 * 132 * 128 * 1980e6, RL_KEY_FP32, 0},
    {"clinfo-h100.txt", 3352e9, RL_KEY_DRAM_READ, RL_ORIGIN_DATASHEET},
    {"clinfo-amd.txt", 2 * 80 * 64 * 2500e6, RL_KEY_FP32, 0},
    {"clinfo-raw.txt,memory.bandwidth=200GB/s", 2 * 20 * 128 * 1500e6, RL_KEY_FP32, 0},
    {"clpeak-1.log", 240.5e9, RL_KEY_FP32, RL_ORIGIN_MEASURED},
    {"clpeak-1.log", 19.25e9, RL_KEY_DRAM_READ, RL_ORIGIN_MEASURED},
    {"clpeak-1.log", 0, RL_KEY_FP64, 0},
    {"clpeak-1.log", 0, RL_KEY_INT32, 0},
    {"clpeak-1.log", 0, RL_KEY_HOST_DOWNLOAD, 0},
    {"clpeak-1.xml", 850e9, RL_KEY_FP32, RL_ORIGIN_MEASURED},
    {"clpeak-1.xml", 28.8e9, RL_KEY_DRAM_READ, RL_ORIGIN_DATASHEET},
    {"clpeak-2.xml", 81e12, RL_KEY_FP32, RL_ORIGIN_MEASURED},
    {"clpeak-2.xml", 165e12, RL_KEY_TENSOR_FP16, RL_ORIGIN_MEASURED},
    {"clpeak-2.xml", 330e12, RL_KEY_TENSOR_FP16_HALF_SUMS, RL_ORIGIN_MEASURED},
    {"clpeak-2.xml", 1300e12, RL_KEY_TENSOR_INT8_SPARSE, RL_ORIGIN_MEASURED},
    {"clpeak-2.csv", 100e9, RL_KEY_FP32_ONE_CORE, RL_ORIGIN_MEASURED},
    {"clpeak-2.csv", 20e9, RL_KEY_FP32_DIVIDE, RL_ORIGIN_MEASURED},
    {"clpeak-2.csv", 9e12, RL_KEY_TENSOR_BF16, RL_ORIGIN_MEASURED},
    {"clpeak-2.csv", 750e9, RL_KEY_FP32, RL_ORIGIN_MEASURED},
    {"clpeak-2.csv", 600e9, RL_KEY_L2_READ, RL_ORIGIN_MEASURED},
    {"clpeak-h100.txt", 66.61e12, RL_KEY_FP32, RL_ORIGIN_MEASURED},
    {"clpeak-h100.txt", 848.3e12, RL_KEY_TENSOR_BF16, RL_ORIGIN_MEASURED},
    {"clpeak-h100.txt", 1575e12, RL_KEY_TENSOR_INT8, RL_ORIGIN_MEASURED},
    {"clpeak-h100.txt", 49.8e9, RL_KEY_LINK_UPLOAD, RL_ORIGIN_MEASURED},
    {"clpeak-h100.json", 66.12e12, RL_KEY_FP32, RL_ORIGIN_MEASURED},
    {"clpeak-h100.json", 3352e9, RL_KEY_DRAM_READ, RL_ORIGIN_DATASHEET},
    {"ert-cpu.json", 350.25e9, RL_KEY_FP64, RL_ORIGIN_MEASURED},
    {"ert-cpu.json", 0, RL_KEY_FP32, 0},
    {"ert-cpu.json", 80e9, RL_KEY_DRAM_READ, RL_ORIGIN_MEASURED},
    {"ert-gpu.json", 14e12, RL_KEY_FP32, RL_ORIGIN_MEASURED},
    {"ert-gpu.json", 3000e9, RL_KEY_L2_READ, RL_ORIGIN_MEASURED},
    {"nsight-raw-h200.csv", 752 * 6402e6, RL_KEY_DRAM_READ, RL_ORIGIN_REPORTED},
};

static void test_figures(void)
{
    for (size_t i = 0; i < G_N_ELEMENTS(figures); i++) {
        g_test_message("%s of %s", rl_key_names[figures[i].key], figures[i].spec);
        g_autoptr(RlDevice) device = resolve(figures[i].spec);
        const RlFigure *figure = &device->figures[figures[i].key];
        assert_between(figure->value, 0.999 * figures[i].value, 1.001 * figures[i].value);
        if (figures[i].origin != RL_ORIGIN_UNKNOWN)
            g_assert_cmpint(figure->origin, ==, figures[i].origin);
    }
}

static void test_several(void)
{
    g_free(test_output("roofline import devicequery-two.txt -o both.yaml"));
    json_auto_t *direct = test_json("roofline compare triad elements=1e7 -d devicequery-two.txt --format json");
    json_auto_t *saved = test_json("roofline compare triad elements=1e7 -d both.yaml:680 -d both.yaml:1 --format json");
    assert_near(test_number(saved, "comparisons/0/ratio"), test_number(direct, "comparisons/0/ratio"), 1e-9);
    g_autoptr(RlDevice) first = resolve("both.yaml:0");
    g_autoptr(RlDevice) second = resolve("both.yaml:1");
    g_assert_cmpstr(first->driver, ==, "wddm");
    g_assert_true(!first->ecc && second->ecc);
    assert_refused("both.yaml:1  Tesla Prototype 9", "roofline analyze triad elements=1e7 -d both.yaml:2");
    g_free(test_output("cat devicequery-idle.txt devicequery-idle.txt >twice.txt"));
    rl_device_free(resolve("twice.txt"));
}

static void test_gaps(void)
{
    assert_refused("devicequery-old.txt,memory.bandwidth=",
                   "roofline analyze triad elements=1e7 -d devicequery-old.txt");
    g_free(test_output("roofline import devicequery-old.txt memory.bandwidth=50GB/s -o given.yaml"));
    g_autoptr(RlDevice) given = resolve("given.yaml");
    assert_near(rl_device_value(given, RL_KEY_DRAM_READ), 50e9, 1e-9);
    g_free(test_output("roofline import devicequery-old.txt -d 9800-gt -o like.yaml"));
    g_autoptr(RlDevice) like = resolve("like.yaml");
    g_assert_cmpint(like->figures[RL_KEY_DRAM_READ].origin, ==, RL_ORIGIN_DATASHEET);
}

static void test_joined(void)
{
    g_free(test_output("roofline import clinfo-h100.txt clpeak-h100.json -o h100.yaml"));
    g_autoptr(RlDevice) device = resolve("h100.yaml");
    g_assert_cmpint(device->figures[RL_KEY_CLOCK].origin, ==, RL_ORIGIN_REPORTED);
    g_assert_cmpint(device->figures[RL_KEY_FP32].origin, ==, RL_ORIGIN_MEASURED);
}

static void test_names_that_mislead(void)
{
    g_free(test_output(
        "sed 's/GK20A/Orin/; s/3\\.2/8.7/; s/1984385024/16136011776/; s/( 1)/(008)/; s/72 MHz/918 MHz/' "
        "devicequery-idle.txt >orin.txt; sed 's/Tesla Prototype 9/GeForce GT 630/' devicequery-two.txt >630.txt"));
    g_autoptr(RlDevice) module = resolve("orin.txt");
    g_autoptr(RlDevice) rebadged = resolve("630.txt:1");
    g_assert_cmpstr(module->extends, ==, "orin-nx");
    g_assert_cmpstr(rebadged->architecture, ==, "fermi");
}

static void test_as_saved(void)
{
    const char *samples[] = {"devicequery-two.txt", "clinfo-h100.txt", "clpeak-1.log", "clpeak-2.xml", "ert-cpu.json"};
    for (size_t i = 0; i < G_N_ELEMENTS(samples); i++) {
        assert_same_import(samples[i], "sed 's/$/\\r/' | iconv -f UTF-8 -t UTF-16");
        assert_same_import(samples[i], "printf '\\357\\273\\277'; tr '\\n' '\\r'");
    }
    assert_same_import("devicequery-two.txt", "tr '\\n' ' '");
    assert_same_import("devicequery-two.txt", "sed 's/1\\.25 GHz/1,25 ghz/; s/  /\\xc2\\xa0/g'");
}

static void test_own_files_stay_ours(void)
{
    g_free(test_output("(sed 's/^/# /' devicequery-idle.txt; echo 'extends: k40') >own.yaml"));
    g_autoptr(RlDevice) device = resolve("own.yaml");
    g_assert_cmpstr(device->extends, ==, "k40");
    assert_refused("needs no import", "roofline import own.yaml");
    assert_refused("needs no import", "echo '--- {\"name\": \"x\", \"steps\": []}' | roofline import -");
}

static void test_refusals(void)
{
    assert_refused("is empty", "roofline import - </dev/null");
    assert_refused("no known format", "echo hello | roofline import -");
    assert_refused("not valid JSON", "head -c 100 ert-cpu.json | roofline import -");
    assert_refused("give it after -d", "roofline analyze clpeak-1.log -d k40");
    assert_refused("both devices and profiles", "roofline import clpeak-1.log nvprof-trace.csv");
    assert_refused("would overwrite", "cp clpeak-1.log mine.log; roofline import mine.log -o ./mine.log");
    assert_refused("No space left", "roofline import clpeak-1.log >/dev/full");
    assert_refused(
        "limit of 1024 devices",
        "for i in $(seq 1025); do echo \"Device 0: \\\"$i\\\" (1) Multiprocessors\"; done | roofline import -");
}

static void test_devicequery_without_its_name(void)
{
    test_write("nameless.txt", "  CUDA Capability Major/Minor version number:    3.0\n"
                               "  ( 8) Multiprocessors, (192) CUDA Cores/MP:     1536 CUDA Cores\n"
                               "  GPU Max Clock rate:                            1000 MHz (1.00 GHz)\n"
                               "  Memory Clock rate:                             3000 Mhz\n"
                               "  Memory Bus Width:                              256-bit\n");
    g_autoptr(RlDevice) nameless = resolve("nameless.txt");
    g_assert_cmpstr(nameless->extends, ==, "kepler");
    assert_near(rl_device_value(nameless, RL_KEY_MEMORY_BANDWIDTH), 192e9, 1e-9);
    g_autofree char *named = test_output(
        "(cat nameless.txt; echo 'deviceQuery, NumDevs = 1, Device0 = GeForce GTX 680') | roofline import -");
    assert_contains(named, "extends: gtx-680");
    g_autofree char *both = test_output("cat nameless.txt devicequery-old.txt | roofline import - | grep -c ^name:");
    g_assert_cmpstr(both, ==, "2\n");
}

static void test_memory_is_readable(void)
{
    g_autofree char *yaml = test_output("echo 'Device 0: \"GeForce GTX 970\" (13) Multiprocessors "
                                        "Total amount of global memory: 3969175552 bytes' | roofline import -");
    assert_contains(yaml, "memory: 3785 MiB\n");
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    link_samples();
    g_test_add_func("/import/devices/figures", test_figures);
    g_test_add_func("/import/devices/several", test_several);
    g_test_add_func("/import/devices/gaps", test_gaps);
    g_test_add_func("/import/devices/joined", test_joined);
    g_test_add_func("/import/devices/names-that-mislead", test_names_that_mislead);
    g_test_add_func("/import/devices/as-saved", test_as_saved);
    g_test_add_func("/import/devices/own-files-stay-ours", test_own_files_stay_ours);
    g_test_add_func("/import/devices/refusals", test_refusals);
    g_test_add_func("/import/devices/devicequery-without-its-name", test_devicequery_without_its_name);
    g_test_add_func("/import/devices/memory-is-readable", test_memory_is_readable);
    return g_test_run();
}
