#include "device/catalogue.h"
#include "api/context.h"
#include "core/names.h"
#include "device/load.h"
#include "tests/support/support.h"

static RlDevice *find(const char *spec)
{
    g_autoptr(GError) error = NULL;
    RlDevice *device = rl_device_resolve(test_context(), spec, &error);
    g_assert_no_error(error);
    return device;
}

static void expect(bool holds, const RlDevice *device, const char *what)
{
    if (!holds) {
        g_test_message("%s: %s", device->id, what);
        g_test_fail();
    }
}
#define EXPECT(device, condition) expect(condition, device, #condition)

/* Published figures are rounded to as few as two digits, and that is all the slack they get. */
static void test_published(void)
{
    g_autofree char *text = NULL;
    g_assert_true(g_file_get_contents(test_source("tests/catalogue/published.txt"), &text, NULL, NULL));
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    g_auto(GStrv) keys = NULL;
    int checked = 0;
    for (char **line = lines; *line; line++) {
        if (**line == '#' || !**line)
            continue;
        g_auto(GStrv) cells = g_regex_split_simple(" +", *line, 0, 0);
        if (!keys) {
            keys = g_steal_pointer(&cells);
            continue;
        }
        g_assert_cmpuint(g_strv_length(cells), ==, g_strv_length(keys));
        g_autofree char *spec = g_strconcat(cells[0], ",probe=off", NULL);
        g_autoptr(RlDevice) device = find(spec);
        for (int i = 1; cells[i]; i++) {
            if (g_str_equal(cells[i], "-"))
                continue;
            double derived = rl_device_value(device, rl_name_find(keys[i], rl_key_names)) / 1e9;
            g_autofree char *what = g_strdup_printf("%s is %g, published as %s", keys[i], derived, cells[i]);
            expect(fabs(derived / g_ascii_strtod(cells[i], NULL) - 1) < 0.017, device, what);
            checked++;
        }
    }
    g_assert_cmpint(checked, >, 700);
}

static void check_entry(const RlDevice *device)
{
    const RlFigure *at = device->figures;
    double bandwidth = at[RL_KEY_MEMORY_BANDWIDTH].value;
    EXPECT(device, device->source && device->architecture && device->link);
    EXPECT(device, device->vendor != RL_VENDOR_UNKNOWN);
    EXPECT(device, at[RL_KEY_FP32].value > 0 && bandwidth > 0);
    EXPECT(device, at[RL_KEY_FP64].value <= at[RL_KEY_FP32].value);
    EXPECT(device, at[RL_KEY_CLOCK_BASE].value <= at[RL_KEY_CLOCK].value);
    EXPECT(device, at[RL_KEY_BLOCK_SHARED].value <= at[RL_KEY_SHARED_SIZE].value);
    EXPECT(device, at[RL_KEY_BLOCK_REGISTERS].value <= at[RL_KEY_REGISTERS].value);
    EXPECT(device, at[RL_KEY_BLOCK_THREADS].value <= at[RL_KEY_UNIT_THREADS].value);
    EXPECT(device, device->machine.integrated || (at[RL_KEY_MEMORY].value > 0 && at[RL_KEY_WATTS].value > 0));
    EXPECT(device, at[RL_KEY_L2_SIZE].value == 0 || device->machine.limit[RL_KEY_L2_READ] > bandwidth);
    EXPECT(device, at[RL_KEY_L3_SIZE].value == 0 || device->machine.limit[RL_KEY_L3_READ] > bandwidth);
}

static void test_entries(void)
{
    g_autoptr(GPtrArray) ids = rl_catalogue_ids(test_context());
    g_assert_cmpuint(ids->len, >=, 350);
    for (guint i = 0; i < ids->len; i++) {
        g_autoptr(RlDevice) device = find(ids->pdata[i]);
        check_entry(device);
    }
}

static void test_shipped_probes(void)
{
    for (const char *const *id = (const char *const[]){"h100-sxm", "h200-sxm", NULL}; *id; id++) {
        g_autofree char *spec = g_strconcat(*id, ",probe=off", NULL);
        g_autoptr(RlDevice) probed = find(*id), listed = find(spec);
        g_assert_true(probed->machine.probed && !listed->machine.probed);
        g_assert_cmpstr(probed->name, ==, listed->name);
        g_assert_null(probed->identity);
        assert_between(rl_device_value(probed, RL_KEY_DRAM_READ) / rl_device_value(listed, RL_KEY_DRAM_READ), 0.9,
                       0.99);
        for (RlKey key = RL_KEY_LINK_UPLOAD; key <= RL_KEY_HOST_CONTEXT; key++)
            g_assert_cmpint(probed->figures[key].origin, !=, RL_ORIGIN_MEASURED);
    }
    g_autoptr(RlDevice) relative = find("h800-sxm");
    g_assert_cmpint(relative->figures[RL_KEY_FP32].origin, ==, RL_ORIGIN_DATASHEET);
    g_autofree char *of_a_file = g_strconcat(test_source("measurements/h100.yaml"), ",probe=off", NULL);
    for (const char *const *spec = (const char *const[]){"h100,probe=maybe", of_a_file, NULL}; *spec; spec++) {
        g_autoptr(GError) error = NULL;
        g_assert_null(rl_device_resolve(test_context(), *spec, &error));
        assert_contains(error->message, "-d h100,probe=off");
    }
}

static void expect_identified(const char *name, const RlDevice *device)
{
    g_autoptr(RlDevice) identified = rl_catalogue_find_exactly(test_context(), name);
    g_autoptr(RlDevice) found = rl_catalogue_find(test_context(), name, NULL);
    expect(identified && found && g_str_equal(identified->id, device->id) && g_str_equal(found->id, device->id), device,
           name);
}

static void test_names_are_unique(void)
{
    g_autoptr(GPtrArray) ids = rl_catalogue_ids(test_context());
    for (guint i = 0; i < ids->len; i++) {
        g_autoptr(RlDevice) device = find(ids->pdata[i]);
        expect_identified(device->name, device);
        for (guint j = 0; j < device->aliases->len; j++)
            expect_identified(device->aliases->pdata[j], device);
    }
}

static void test_drivers_names(void)
{
    static const char *const names[][2] = {
        {"NVIDIA H100 80GB HBM3", "h100-sxm"},
        {"NVIDIA H200", "h200-sxm"},
        {"GK20A", "tegra-k1"},
        {"Tesla V100-SXM2-16GB", "v100-sxm2"},
        {"NVIDIA A100-SXM4-40GB", "a100-sxm-40gb"},
        {"Tesla K40c", "k40"},
        {"Tesla K80", "k80"},
        {"Quadro K620", "quadro-k620"},
        {"NVIDIA GeForce RTX 2070 SUPER", "rtx-2070-super"},
        {"NVIDIA GeForce GTX 1060 3GB", "gtx-1060-3gb"},
        {"GeForce GTX TITAN", "gtx-titan"},
        {"Intel(R) HD Graphics 4000", "hd-4000"},
        {"Intel(R) Xeon(R) CPU E5-2670 0 @ 2.60GHz", "xeon-e5-2670"},
        {"13th Gen Intel(R) Core(TM) i9-13900K", "i9-13900k"},
        {"AMD EPYC 7763 64-Core Processor", "epyc-7763"},
        {"Apple M1", "apple-m1"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autoptr(RlDevice) device = find(names[i][1]);
        expect_identified(names[i][0], device);
    }
}

static void test_compute_capabilities(void)
{
    static const int lanes[][2] = {
        {10, 8},    {11, 8},    {12, 8},    {13, 8},    {20, 32},   {21, 48},  {30, 192}, {32, 192},
        {35, 192},  {37, 192},  {50, 128},  {52, 128},  {53, 128},  {60, 64},  {61, 128}, {62, 128},
        {70, 64},   {72, 64},   {75, 64},   {80, 64},   {86, 128},  {87, 128}, {89, 128}, {90, 128},
        {100, 128}, {103, 128}, {110, 128}, {120, 128}, {121, 128},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(lanes); i++) {
        g_autofree char *alias = g_strdup_printf("sm_%d", lanes[i][0]);
        g_autoptr(RlDevice) architecture = rl_catalogue_find(test_context(), alias, NULL);
        g_assert_nonnull(architecture);
        g_assert_true(architecture->is_architecture);
        g_assert_cmpfloat(rl_device_value(architecture, RL_KEY_LANES_FP32), ==, lanes[i][1]);
    }
}

/* Results in krrishnarraj/clpeak. An unlisted device of the same architecture must reach them too. */
static void test_peaks_cover_measurements(void)
{
    static const struct {
        const char *id;
        RlPipe pipe;
        double measured;
    } results[] = {
        {"mi300x", RL_PIPE_INT32, 48.5e12},
        {"mi250x", RL_PIPE_FP32, 39.9e12},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(results); i++) {
        g_autoptr(RlDevice) device = find(results[i].id);
        const RlKey lanes = RL_KEY_LANES_FP64 + results[i].pipe;
        assert_between(results[i].measured / rl_device_value(device, RL_KEY_FP64 + results[i].pipe), 0.5, 1);
        g_assert_cmpfloat(rl_device_value(device->family, lanes), ==, rl_device_value(device, lanes));
    }
}

static void test_polaris_has_fp16(void)
{
    g_autoptr(RlDevice) card = find("rx-570");
    g_autoptr(RlDevice) architecture = rl_catalogue_find(test_context(), "gfx803", NULL);
    g_assert_cmpstr(card->architecture, ==, architecture->id);
    g_assert_cmpfloat(rl_device_value(architecture, RL_KEY_LANES_FP16), ==, 64);
}

static void test_power_modes(void)
{
    g_autoptr(RlDevice) full = find("agx-xavier");
    g_autoptr(RlDevice) low = find("agx-xavier,mode=10w");
    assert_near(rl_device_value(low, RL_KEY_FP32) / rl_device_value(full, RL_KEY_FP32), 520.0 / 1377 / 2, 1e-6);
    assert_near(rl_device_value(low, RL_KEY_MEMORY_BANDWIDTH), 68.2e9, 0.01);
    assert_near(rl_device_value(low, RL_KEY_WATTS), 10, 1e-9);
}

static void test_missing_catalogue(void)
{
    g_autoptr(RlContext) context = rl_context_new("/nowhere/bin/roofline", (RlObserver){0});
    g_autoptr(GError) error = NULL;
    g_assert_null(rl_catalogue_find(context, "t4", &error));
    assert_contains(error->message, "no catalogue was found");
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/catalogue/published", test_published);
    g_test_add_func("/catalogue/entries", test_entries);
    g_test_add_func("/catalogue/shipped-probes", test_shipped_probes);
    g_test_add_func("/catalogue/names-are-unique", test_names_are_unique);
    g_test_add_func("/catalogue/drivers-names", test_drivers_names);
    g_test_add_func("/catalogue/compute-capabilities", test_compute_capabilities);
    g_test_add_func("/catalogue/peaks-cover-measurements", test_peaks_cover_measurements);
    g_test_add_func("/catalogue/polaris", test_polaris_has_fp16);
    g_test_add_func("/catalogue/power-modes", test_power_modes);
    g_test_add_func("/catalogue/missing", test_missing_catalogue);
    return g_test_run();
}
