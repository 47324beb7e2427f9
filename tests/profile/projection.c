#include "tests/support/support.h"

static double seconds_on(const char *step, const char *device)
{
    g_autofree char *text = g_strdup_printf("timing: device\nprofiled-on: h100-sxm\nsteps: [kernel: {%s}]\n", step);
    test_write("profiled.yaml", text);
    json_auto_t *root = test_json("roofline analyze profiled.yaml -d %s --format json", device);
    return test_number(root, "results/0/seconds");
}

static void the_source_keeps_its_measured_time(void)
{
    assert_near(seconds_on("read: 1 GB, profiled: 1 ms", "h100-sxm"), 1e-3, 1e-9);
    assert_near(seconds_on("read: 90 MB, profiled: 20 us", "h100-sxm"), 2e-5, 1e-9); /* it came from L2 */
}

static void only_a_kernel_near_the_roof_gains_from_bandwidth(void)
{
    assert_near(seconds_on("read: 3.2 GB, profiled: 1 ms", "h200-sxm"), 0.7e-3, 0.06);
    assert_near(seconds_on("read: 0.6 GB, profiled: 1 ms", "h200-sxm"), 1e-3, 0.03);
    assert_near(seconds_on("flops: 40 GFLOP, profiled: 1 ms", "h100-sxm,clock=990MHz"), 2e-3, 0.02);
}

static void a_kernel_without_counters_lies_between_the_roofs(void)
{
    assert_between(seconds_on("uncounted: yes, profiled: 1 ms", "h200-sxm"), 0.75e-3, 0.95e-3);
}

/* Seconds by kernel name, and under "" in all. */
static json_t *kernel_seconds(const char *recorded)
{
    json_auto_t *root = test_json("roofline analyze '%s' -d h200-sxm --format json", test_source(recorded));
    json_t *seconds = json_object(), *step;
    size_t i;
    json_array_foreach(test_at(root, "results/0/steps"), i, step)
    {
        const char *const names[] = {test_text(step, "name"), ""};
        for (int j = 0; j < 2 && strcmp(test_text(step, "kind"), "kernel") == 0; j++)
            json_object_set_new(
                seconds, names[j],
                json_real(json_real_value(json_object_get(seconds, names[j])) + test_number(step, "seconds")));
    }
    return seconds;
}

static void the_h100_predicts_the_h200(void)
{
    json_auto_t *projected = kernel_seconds("tests/profile/traces/transformer-h100.yaml");
    json_auto_t *measured = kernel_seconds("tests/profile/traces/transformer-h200.yaml");
    const double total = json_real_value(json_object_get(measured, ""));
    const char *name;
    json_t *seconds;
    int compared = 0;
    json_object_foreach(measured, name, seconds)
    {
        if (json_real_value(seconds) < 0.02 * total || !json_object_get(projected, name))
            continue; /* cuBLAS chooses one large kernel differently on the H200 */
        assert_near(json_real_value(json_object_get(projected, name)), json_real_value(seconds), *name ? 0.15 : 0.05);
        compared++;
    }
    g_assert_cmpint(compared, ==, 1 + 13);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/projection/source", the_source_keeps_its_measured_time);
    g_test_add_func("/projection/bandwidth", only_a_kernel_near_the_roof_gains_from_bandwidth);
    g_test_add_func("/projection/uncounted", a_kernel_without_counters_lies_between_the_roofs);
    g_test_add_func("/projection/transformer", the_h100_predicts_the_h200);
    return g_test_run();
}
