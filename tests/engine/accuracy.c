/* The errors on measurements/validation, to which no parameter is fitted. */
#include "core/statistics.h"
#include "models/engine/predict.h"
#include "tests/support/load.h"

typedef struct {
    double median, p90, in_range;
} Errors;

/* Each workload of the file holds one time for each of `devices`, in their order. */
static Errors score(const char *file, const RlDevice *const *devices, size_t device_count)
{
    g_autoptr(RlWorkloads) workloads = rl_workloads_new(test_context());
    g_assert_true(rl_workloads_add_words(workloads, (const char *[]){test_source(file), NULL}, NULL));
    size_t count = device_count * rl_workloads_count(workloads);
    g_autofree double *errors = g_new(double, count);
    double in_range = 0;
    for (size_t i = 0; i < count; i++) {
        const RlWorkload *workload = rl_workloads_get(workloads, i / device_count);
        g_assert_cmpuint(workload->measured.count, ==, device_count);
        double measured = workload->measured.items[i % device_count].fastest;
        RlPrediction result;
        g_assert_true(rl_predict(workload, &devices[i % device_count]->machine, &result, NULL, NULL));
        errors[i] = fabs(result.seconds / measured - 1);
        in_range += measured >= result.low && measured <= result.high;
    }
    return (Errors){rl_median(errors, count), rl_percentile(errors, count, 0.9), in_range / (double)count};
}

static void test_probed(void)
{
    const RlDevice *device = test_device(test_source("measurements/h100.yaml"));
    const Errors errors = score("measurements/validation/h100.yaml", &device, 1);
    assert_between(errors.median, 0, 0.04);
    assert_between(errors.p90, 0, 0.16);
    assert_between(errors.in_range, 0.8, 0.95);
}

static void assert_hopper_is_predicted(const char *h100, const char *h200)
{
    const RlDevice *devices[] = {test_device(h100), test_device(h200)};
    const Errors errors = score("measurements/validation/hopper.yaml", devices, G_N_ELEMENTS(devices));
    assert_between(errors.median, 0, 0.06);
    assert_between(errors.p90, 0, 0.2);
    assert_between(errors.in_range, 0.8, 0.95);
}

static void test_from_datasheets(void)
{
    assert_hopper_is_predicted("h100-sxm,probe=off", "h200-sxm,probe=off");
}

static void test_from_shipped_probes(void)
{
    assert_hopper_is_predicted("h100-sxm", "h200-sxm");
}

/* Times from `run`, on the H100 and on the later Zen 5 machine. */
static void assert_run_is_predicted(const char *gpu_file, const char *cpu_file)
{
    const RlDevice *gpu = test_device(test_source("measurements/h100.yaml"));
    const RlDevice *cpu = test_device(test_source("measurements/zen5-later.yaml"));
    const Errors on_gpu = score(gpu_file, &gpu, 1), on_cpu = score(cpu_file, &cpu, 1);
    assert_between(on_gpu.median, 0, 0.1);
    assert_between(on_gpu.in_range, 0.8, 0.95);
    assert_between(on_cpu.median, 0, 0.2);
    assert_between(on_cpu.in_range, 0.8, 0.95);
}

static void test_attention(void)
{
    assert_run_is_predicted("measurements/validation/h100-attention.yaml",
                            "measurements/validation/zen5-attention.yaml");
}

static void test_sparse(void)
{
    assert_run_is_predicted("measurements/validation/h100-sparse.yaml", "measurements/validation/zen5-sparse.yaml");
}

static void assert_networks_are_predicted(const char *h100, const char *h200)
{
    const RlDevice *devices[] = {test_device(h100), test_device(h200)};
    const Errors errors = score("measurements/validation/hopper-networks.yaml", devices, G_N_ELEMENTS(devices));
    assert_between(errors.median, 0, 0.1);
    assert_between(errors.p90, 0, 0.2);
}

static void test_networks(void)
{
    assert_networks_are_predicted("h100-sxm,probe=off", "h200-sxm,probe=off");
    assert_networks_are_predicted("h100-sxm", "h200-sxm");
}

static void test_rows(void)
{
    const RlDevice *gpu = test_device(test_source("measurements/h100-b.yaml")), *listed = test_device("h100-sxm");
    const RlDevice *datasheet = test_device("h100-sxm,probe=off");
    const RlDevice *cpu = test_device(test_source("measurements/zen5-b.yaml"));
    const Errors on_cpu = score("measurements/validation/zen5-rows.yaml", &cpu, 1);
    assert_between(score("measurements/validation/h100-rows.yaml", &gpu, 1).median, 0, 0.1);
    assert_between(score("measurements/validation/h100-torch-rows.yaml", &listed, 1).median, 0, 0.12);
    assert_between(score("measurements/validation/h100-torch-rows.yaml", &datasheet, 1).median, 0, 0.12);
    assert_between(on_cpu.median, 0, 0.2);
    assert_between(on_cpu.in_range, 0.8, 0.95);
}

static void test_conv(void)
{
    const RlDevice *gpu = test_device(test_source("measurements/h100.yaml"));
    const RlDevice *cpu = test_device(test_source("measurements/zen5.yaml"));
    const Errors on_gpu = score("measurements/validation/h100-conv.yaml", &gpu, 1);
    const Errors on_cpu = score("measurements/validation/zen5-conv.yaml", &cpu, 1);
    assert_between(on_gpu.median, 0, 0.12);
    assert_between(on_gpu.in_range, 0.8, 0.95);
    assert_between(on_cpu.median, 0, 0.1);
    assert_between(on_cpu.in_range, 0.8, 0.95);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/accuracy/probed", test_probed);
    g_test_add_func("/accuracy/from-datasheets", test_from_datasheets);
    g_test_add_func("/accuracy/from-shipped-probes", test_from_shipped_probes);
    g_test_add_func("/accuracy/attention", test_attention);
    g_test_add_func("/accuracy/networks", test_networks);
    g_test_add_func("/accuracy/rows", test_rows);
    g_test_add_func("/accuracy/conv", test_conv);
    g_test_add_func("/accuracy/sparse", test_sparse);
    return g_test_run();
}
