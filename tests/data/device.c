#include "core/file.h"
#include "device/figures.h"
#include "device/load.h"
#include "device/save.h"
#include "tests/support/load.h"

static double figure(const char *spec, RlKey key)
{
    return rl_device_value(test_device(spec), key);
}

static void assert_refused(const char *spec, const char *message)
{
    g_autoptr(GError) error = NULL;
    g_assert_null(rl_device_resolve(test_context(), spec, &error));
    assert_contains(error->message, message);
}

static void test_names_match_loosely(void)
{
    static const char *const names[] = {"gtx-680", "GeForce GTX 680", "gtx680", "NVIDIA GeForce GTX_680"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        g_assert_cmpstr(test_device(names[i])->id, ==, "gtx-680");
    g_assert_cmpstr(test_device("tk1")->id, ==, "tegra-k1");
    g_assert_cmpstr(test_device("4090")->id, ==, "rtx-4090");
    assert_refused("gtx-68O", "gtx-680");
    assert_refused("ti", "ambiguous");
    assert_refused("hopper", "is an architecture");
    g_assert_null(rl_catalogue_find_exactly(test_context(), "4090"));
}

static void test_what_ifs(void)
{
    assert_near(figure("tegra-k1,clock=72MHz", RL_KEY_FP32), 2 * 192 * 72e6, 1e-12);
    assert_near(figure("gtx-680,link=PCIe 2.0 x8", RL_KEY_LINK_BANDWIDTH), 4e9, 1e-12);
    assert_near(figure("gtx-680,memory.bus=128", RL_KEY_DRAM_READ), figure("gtx-680", RL_KEY_DRAM_READ) / 2, 1e-12);
    g_assert_cmpfloat(test_device("k40,ecc=off")->machine.at[RL_KEY_DRAM_READ], >,
                      test_device("k40")->machine.at[RL_KEY_DRAM_READ]);
    assert_refused("gtx-680,clok=1GHz", "did you mean 'clock'");
    assert_refused("gtx-680,clock=1000", "has no unit");
    assert_refused("gtx-680,mode=30w", "no power modes");
    assert_refused("gtx-680,72MHz", "KEY=VALUE");
}

static void test_measured_figures_follow_what_ifs(void)
{
    test_write("mine.yaml", "name: Mine\nextends: gtx-680\nclock: 1200 MHz\n"
                            "figures: {fp32: {value: 3 TFLOP/s, origin: measured}, dram.read: 165 GB/s}\n");
    test_write("sub/child.yaml", "extends: ../mine.yaml\nunits: 4\n");
    assert_near(test_device("mine.yaml")->figures[RL_KEY_FP32].theory, 2 * 1536 * 1200e6, 1e-12);
    g_assert_cmpfloat(test_device("mine.yaml")->machine.at[RL_KEY_DRAM_READ], ==, 165e9);
    assert_near(figure("mine.yaml,clock=600MHz", RL_KEY_FP32), 1.5e12, 1e-12);
    g_assert_cmpint(test_device("mine.yaml,clock=600MHz")->figures[RL_KEY_FP32].origin, ==, RL_ORIGIN_ESTIMATED);
    assert_near(figure("mine.yaml,clock=600MHz", RL_KEY_DRAM_READ), 165e9, 1e-12);
    assert_near(figure("sub/child.yaml", RL_KEY_FP32), 1.5e12, 1e-12);
}

static void test_modes(void)
{
    test_write("board.yaml",
               "extends: gtx-680\nmode: low\nmodes: {full: {}, low: {units: 2}, slow: {clock: 100 MHz}}\n");
    g_assert_cmpfloat(figure("board.yaml", RL_KEY_UNITS), ==, 2);
    g_assert_cmpfloat(figure("board.yaml,mode=full", RL_KEY_UNITS), ==, 8);
    assert_near(figure("board.yaml,mode=SLOW", RL_KEY_FP32), 2 * 1536 * 100e6, 1e-12);
}

static void test_figures_alone(void)
{
    test_write("bare.yaml", "figures: {fp32: 1 TFLOP/s, dram.read: 100 GB/s}\n");
    const RlDevice *device = test_device("bare.yaml");
    g_assert_cmpint(device->figures[RL_KEY_SHARED_SIZE].origin, ==, RL_ORIGIN_UNKNOWN);
    g_assert_cmpfloat(device->machine.at[RL_KEY_FP64], ==, 0);
    assert_between(device->machine.at[RL_KEY_DRAM_COPY], 80e9, 100e9);
    assert_refused("bare.yaml,clock=1GHz", "no 'clock' to scale");
}

static void test_errors_name_their_place(void)
{
    static const char *const cases[][2] = {
        {"extends: gtx-680\nfigures: {dram.raed: 1 GB/s}\n",
         "bad.yaml:2:11: unknown device key 'dram.raed'; did you mean 'dram.read'"},
        {"extends: gtx-9999\n", "bad.yaml:1:10: unknown device"},
        {"extends: bad.yaml\n", "circle"},
        {"version: 2\n", "upgrade"},
        {"clock: 3 GB/s\n", "expected a frequency"},
        {"fp32: 1 TFLOP/s\nfigures: {fp32: 2 TFLOP/s}\n", "duplicate key"},
        {"extends: l4\nmemory: 24\n", "bad.yaml:2:9: 24 bytes is too small for 'memory'; give a unit"},
        {"extends: l4\nl2.size: 48\n", "too small for 'l2.size'"},
        {"extends: l4\nunits: 60.5\n", "bad.yaml:2:8: 'units' must be a whole number"},
        {"extends: l4\nmemory.bus: 1.92\n", "whole number"},
        {"steps: []\n", "not a device"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        test_write("bad.yaml", cases[i][0]);
        assert_refused("bad.yaml", cases[i][1]);
    }
}

static void test_saves_whole(void)
{
    g_autoptr(RlDevice) device = rl_device_new(test_context(), "cuda:0", "A \"card\": #1");
    g_assert_true(rl_device_extend(device, "sm_90", NULL));
    rl_device_state(device, RL_KEY_UNITS, (RlFigure){.value = 100, .origin = RL_ORIGIN_REPORTED});
    rl_device_state(device, RL_KEY_CLOCK, (RlFigure){.value = 1.7e9, .origin = RL_ORIGIN_MEASURED});
    rl_device_state(device, RL_KEY_DRAM_READ, (RlFigure){3e12, RL_ORIGIN_MEASURED, 0.25, 3.3e12, 0, true});
    rl_device_add_point(device, "read", RL_BYTES, RL_BYTE_RATE, (RlPoint){4096, 1e12});
    rl_device_add_pattern(device, "2-D, 8x8", 5e11);
    rl_device_set_note(device, "cpus", "0-3");
    rl_device_finish(device);
    g_autoptr(GString) yaml = g_string_new(NULL);
    rl_device_append_yaml(device, yaml);
    test_write("saved.yaml", yaml->str);

    const RlDevice *loaded = test_device("saved.yaml");
    g_autoptr(GString) before = g_string_new(NULL), after = g_string_new(NULL);
    rl_device_append_yaml(device, before);
    rl_device_append_yaml(loaded, after);
    g_assert_cmpstr(before->str, ==, after->str);
    g_assert_cmpuint(rl_machine_differences(&device->machine, &loaded->machine), ==, 0);
    g_assert_true(loaded->figures[RL_KEY_DRAM_READ].disturbed);
    g_assert_cmpuint(rl_device_curve(loaded, "read")->points->len, ==, 1);
}

static void test_released_files_open_whole(void)
{
    const char *path = test_source("tests/data/released/0.1.0-probe.yaml");
    g_autoptr(GString) original = rl_file_read(path, 1 << 20, NULL), saved = g_string_new(NULL);
    rl_device_append_yaml(test_device(path), saved);
    g_assert_cmpstr(saved->str, ==, original->str);
}

static void test_dram_follows_its_read(void)
{
    assert_near(figure("h100,dram.read=1TB/s", RL_KEY_DRAM_COPY) / 1e12,
                figure("h100", RL_KEY_DRAM_COPY) / figure("h100", RL_KEY_DRAM_READ), 1e-9);
    assert_near(figure("h100,dram.copy=2TB/s,dram.read=1TB/s", RL_KEY_DRAM_COPY), 2e12, 1e-9);
}

static void test_an_update_can_be_the_roof(void)
{
    const RlDevice *device = test_device("epyc-7763,dram.read=100GB/s,dram.update=300GB/s");
    assert_near(rl_device_bandwidth(device), device->machine.limit[RL_KEY_DRAM_READ], 1e-9);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/device/names-match-loosely", test_names_match_loosely);
    g_test_add_func("/device/what-ifs", test_what_ifs);
    g_test_add_func("/device/measured-figures-follow-what-ifs", test_measured_figures_follow_what_ifs);
    g_test_add_func("/device/dram-follows-its-read", test_dram_follows_its_read);
    g_test_add_func("/device/an-update-can-be-the-roof", test_an_update_can_be_the_roof);
    g_test_add_func("/device/modes", test_modes);
    g_test_add_func("/device/figures-alone", test_figures_alone);
    g_test_add_func("/device/errors-name-their-place", test_errors_name_their_place);
    g_test_add_func("/device/saves-whole", test_saves_whole);
    g_test_add_func("/device/released-files-open-whole", test_released_files_open_whole);
    return g_test_run();
}
