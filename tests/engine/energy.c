/* The energy of a pass. */
#include "core/node.h"
#include "core/statistics.h"
#include "models/engine/predict.h"
#include "tests/support/load.h"

#define MATMUL "matmul m=4096 n=4096 k=4096 timing=loop"
#define STREAM "triad elements=2e7 timing=loop"
#define TINY "copy elements=32"

static RlPrediction predict_on(const RlDevice *device, const RlWorkload *workload)
{
    RlPrediction prediction;
    g_assert_true(rl_predict(workload, &device->machine, &prediction, NULL, NULL));
    return prediction;
}

static RlPrediction predict(const char *device, const char *workload)
{
    return predict_on(test_device(device), test_workload("%s", workload));
}

static double watts(RlPrediction prediction)
{
    return prediction.joules / prediction.seconds;
}

static void test_follows_the_work(void)
{
    RlPrediction stream = predict("h100", STREAM), matmul = predict("h100", MATMUL);
    assert_between(watts(predict("h100", TINY)), 110, 130);
    g_assert_cmpfloat(stream.by_use[RL_USE_DRAM], >, 10 * stream.by_use[RL_USE_ARITHMETIC]);
    g_assert_cmpfloat(matmul.by_use[RL_USE_ARITHMETIC], >, 10 * matmul.by_use[RL_USE_DRAM]);
    assert_near(predict("h100,watts=2000W", STREAM).joules, stream.joules, 1e-9);
    assert_near(predict("h100", STREAM " repeat=50").joules, 50 * stream.joules, 1e-9);
    g_assert_cmpfloat(predict("h100", MATMUL " precision=fp16").joules, <, matmul.joules / 4);
    g_assert_cmpfloat(predict("h100,clock=1400MHz", MATMUL).joules, <, matmul.joules);
    assert_near(watts(predict("t4", MATMUL)), 70, 0.02);
}

static void test_whole_catalogue(void)
{
    const RlWorkload *tiny = test_workload(TINY), *stream = test_workload(STREAM), *matmul = test_workload(MATMUL);
    g_autoptr(GPtrArray) devices = rl_catalogue_shipped(test_context(), "");
    for (guint i = 0; i < devices->len; i++) {
        const RlDevice *device = devices->pdata[i];
        double limit = device->machine.at[RL_KEY_WATTS], resting = watts(predict_on(device, tiny));
        RlPrediction heavy = predict_on(device, matmul);
        double most = fmax(watts(heavy), watts(predict_on(device, stream)));
        bool spills = heavy.flags & RL_FLAG_TOO_LARGE;
        if (!(resting > 0 && most >= resting) ||
            (limit > 0 && (most > limit * (1 + 1e-9) || (!spills && most < limit / 4))))
            g_test_fail_printf("%s draws %g to %g W of its %g W", device->id, resting, most, limit);
    }
}

static void test_modes_draw_less(void)
{
    double before = INFINITY;
    for (const char *const *mode = (const char *const[]){"maxn", "50w", "30w", "15w", NULL}; *mode; mode++) {
        g_autofree char *device = g_strconcat("agx-orin-64gb,mode=", *mode, NULL);
        double drawn = watts(predict(device, MATMUL));
        g_assert_cmpfloat(drawn, <, before);
        before = drawn;
    }
}

static void test_a_lowered_limit_slows_the_memory(void)
{
    RlPrediction stock = predict("h100", STREAM), limited = predict("h100,watts=200W", STREAM);
    assert_between(watts(limited), 170, 200.001);
    assert_between(limited.by_use[RL_USE_DRAM] / stock.by_use[RL_USE_DRAM], 0.85, 1.001);
    assert_near(predict("h100,watts=690W", STREAM).seconds, stock.seconds, 0.01);
    assert_near(predict("t4,watts=69W", STREAM).seconds, predict("t4", STREAM).seconds, 0.03);
}

static void test_idle_power_keeps_to_the_limit(void)
{
    assert_between(watts(predict("orin-nano,power.idle=8W,mode=7w", STREAM)), 6.9, 7.001);
}

static void test_unknown_is_not_zero(void)
{
    test_write("bare.yaml", "name: bare\nwatts: 100 W\nfigures: {fp32: 1 TFLOP/s, dram.read: 100 GB/s}\n");
    g_assert_true(isnan(predict("bare.yaml", STREAM).joules));
    assert_between(watts(predict("bare.yaml,joules.fp32=20pJ", STREAM)), 20, 100);
    g_assert_true(isnan(predict("h100", "kernel read=1GB uncounted=true").joules));
    json_auto_t *root = test_json("roofline analyze " STREAM " -d bare.yaml -d t4 -f json");
    g_assert_true(json_is_null(test_at(root, "results/0/joules")));
    g_assert_cmpstr(test_text(root, "results/1/energy/covers"), ==, "card");
}

static void test_every_gpu_counts(void)
{
    RlPrediction prediction = predict("h100", "all-reduce gpus=8 bytes=1GB");
    g_assert_cmpfloat(prediction.gpus, ==, 8);
    assert_between(watts(prediction), 8 * 120, 8 * 700);
    g_autofree char *text = test_output("roofline analyze all-reduce gpus=8 bytes=1GB -d h100");
    assert_contains(text, "cost 8 cards");
    RlPrediction one = predict("a100", "llama-3-8b runtime=llama.cpp"),
                 staged = predict("a100", "llama-3-8b runtime=llama.cpp gpus=2");
    assert_near(staged.by_use[RL_USE_DRAM], one.by_use[RL_USE_DRAM], 0.05);
    assert_near(staged.by_use[RL_USE_IDLE], 2 * one.by_use[RL_USE_IDLE], 0.05);
}

/* Each workload of the file has its measured energy among its `params`. */
static double median_error(const RlDevice *device)
{
    g_autoptr(RlWorkloads) workloads = rl_workloads_new(test_context());
    const char *words[] = {test_source("measurements/h100-energy.yaml"), NULL};
    g_assert_true(rl_workloads_add_words(workloads, words, NULL));
    size_t count = rl_workloads_count(workloads);
    g_autofree double *errors = g_new(double, count);
    for (size_t i = 0; i < count; i++) {
        const RlWorkload *workload = rl_workloads_get(workloads, i);
        const RlNode *stated = rl_node_get(rl_node_get(workload->document, "params"), "joules");
        double joules;
        g_assert_true(rl_node_value(stated, NULL, 0, RL_JOULES, &joules, NULL));
        errors[i] = fabs(predict_on(device, workload).joules / joules - 1);
    }
    return rl_median(errors, count);
}

static void test_accuracy(void)
{
    assert_between(median_error(test_device(test_source("measurements/h100-sustained.yaml"))), 0, 0.12);
    assert_between(median_error(test_device("h100-sxm")), 0, 0.14);
    assert_between(median_error(test_device("h100-sxm,probe=off")), 0, 0.14);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/energy/follows-the-work", test_follows_the_work);
    g_test_add_func("/energy/catalogue", test_whole_catalogue);
    g_test_add_func("/energy/modes", test_modes_draw_less);
    g_test_add_func("/energy/lowered-limit", test_a_lowered_limit_slows_the_memory);
    g_test_add_func("/energy/idle-limit", test_idle_power_keeps_to_the_limit);
    g_test_add_func("/energy/unknown", test_unknown_is_not_zero);
    g_test_add_func("/energy/several-gpus", test_every_gpu_counts);
    g_test_add_func("/energy/accuracy", test_accuracy);
    return g_test_run();
}
