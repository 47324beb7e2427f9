/* Reading figures off samples and sweeps. */
#include "probes/levels.h"
#include "probes/sample.h"
#include "tests/support/support.h"

enum {
    KIB = 1 << 10,
    MIB = 1 << 20
};

typedef struct {
    const double *slowdowns; /* of the runs in turn, round and round */
    int period, runs;
    bool tells_of_theft;
    double longest;
} Script;

static bool play(void *context, size_t count, double *seconds, double *stolen, GError **error)
{
    (void)error;
    Script *script = context;
    double own = 1e-6 * (double)count;
    *seconds = script->runs == 0 ? 1 : own * script->slowdowns[script->runs % script->period];
    *stolen = script->tells_of_theft ? *seconds - own : 0;
    script->longest = script->runs++ ? fmax(script->longest, *seconds) : 0;
    return true;
}

static RlSampled sample(Script *script, RlSampling sampling)
{
    RlSampled sampled;
    g_assert_true(rl_sample(play, script, &sampling, &sampled, NULL));
    return sampled;
}

static void test_stops_when_stable(void)
{
    Script steady = {(double[]){1}, .period = 1}, noisy = {(double[]){1, 1.02, 1.01, 1.03, 0.99}, .period = 5};
    RlSampled few = sample(&steady, (RlSampling){0}), many = sample(&noisy, (RlSampling){0});
    g_assert_cmpint(few.samples, ==, 5);
    assert_near(few.seconds, 1e-6, 1e-9);
    assert_between(steady.longest, 1e-3, 2.1e-3);
    g_assert_cmpint(many.samples, >, 10);
    assert_near(many.seconds, 1.01e-6, 1e-9);
    assert_between(many.spread, 0.01, 0.03);
}

static void test_peak_needs_confirming(void)
{
    double slowdowns[1000];
    for (size_t i = 0; i < G_N_ELEMENTS(slowdowns); i++)
        slowdowns[i] = i == 5 ? 0.5 : i % 3 ? 1.4 : 1;
    Script script = {slowdowns, .period = G_N_ELEMENTS(slowdowns)};
    assert_near(sample(&script, (RlSampling){.count = 1000, .peak = true}).seconds, 1e-6, 1e-9);
}

static void test_disturbed_samples(void)
{
    Script mostly = {(double[]){2, 2, 2, 1}, 4, .tells_of_theft = true},
           always = {(double[]){2}, 1, .tells_of_theft = true};
    RlSampled clean = sample(&mostly, (RlSampling){0});
    assert_near(clean.seconds, 1e-6, 1e-9);
    g_assert_false(clean.disturbed);
    g_assert_true(sample(&always, (RlSampling){0}).disturbed);
}

static bool lose_everything(void *longest, size_t count, double *seconds, double *stolen, GError **error)
{
    (void)error;
    *seconds = *stolen = 1e-6 * (double)count;
    *(double *)longest = fmax(*(double *)longest, *seconds);
    return true;
}

static void test_samples_stay_short_when_all_is_stolen(void)
{
    double longest = 0;
    RlSampled sampled;
    g_assert_true(rl_sample(lose_everything, &longest, NULL, &sampled, NULL));
    g_assert_true(sampled.disturbed);
    g_assert_cmpfloat(longest, <, 0.03);
}

/* `rates` are in GB/s, at `first` and then two sizes an octave. */
static void find(const double *rates, size_t count, double first, RlHierarchy hierarchy, RlCacheLevel *levels)
{
    g_autofree RlPoint *points = g_new(RlPoint, count);
    for (size_t i = 0; i < count; i++)
        points[i] = (RlPoint){ldexp(first, (int)i / 2) * (i % 2 ? 1.5 : 1), 1e9 * rates[i]};
    rl_levels_find(points, count, &hierarchy, levels);
}

/* Recorded on an H100 SXM. Its long slopes out of L1 and L2 are no levels. */
static void test_recorded_gpu(void)
{
    static const double rates[] = {32700, 32700, 32700, 32800, 32800, 32700, 31600, 31100, 16000,
                                   13600, 12200, 10100, 9931,  9222,  8887,  8795,  8582,  8435,
                                   8421,  8312,  8273,  7030,  5748,  4507,  3670,  3702,  3269};
    for (int is_said = 0; is_said < 2; is_said++) {
        RlHierarchy hierarchy = {
            {[RL_LEVEL_L1] = 256.0 * KIB * is_said, [RL_LEVEL_L2] = 50.0 * MIB * is_said}, 1, false, 3193e9};
        RlCacheLevel levels[RL_LEVEL_COUNT];
        find(rates, G_N_ELEMENTS(rates), 32 * KIB, hierarchy, levels);
        assert_near(levels[RL_LEVEL_L1].rate, 32.8e12, 0.01);
        assert_between(levels[RL_LEVEL_L2].rate, 8.3e12, 9e12);
        g_assert_cmpfloat(levels[RL_LEVEL_L3].rate, ==, 0);
    }
}

/* Recorded on an H100 SXM, with blocks that met on the same tiles from 64 to 192 MiB. */
static void test_recorded_shelf(void)
{
    static const double rates[] = {9697, 9107, 8909, 8681, 8582, 8463, 8406, 8335,
                                   8257, 6952, 5783, 4898, 4952, 5101, 3467};
    for (int is_said = 0; is_said < 2; is_said++) {
        RlHierarchy hierarchy = {{[RL_LEVEL_L2] = 50.0 * MIB * is_said}, 1, false, 3215e9};
        RlCacheLevel levels[RL_LEVEL_COUNT];
        find(rates, G_N_ELEMENTS(rates), 2 * MIB, hierarchy, levels);
        g_assert_cmpfloat(levels[RL_LEVEL_L2].rate, >, 8e12);
        g_assert_cmpfloat(levels[RL_LEVEL_L3].rate, ==, 0);
    }
}

/* Recorded on two Zen 4 cores of a virtual machine: L3 is nearly as fast as L2, and neighbours hold most of it. */
static void test_recorded_cpu(void)
{
    static const double rates[] = {367, 363, 363, 360, 368, 359, 383, 206, 200, 201, 202, 203, 203, 202, 203,
                                   178, 177, 170, 169, 170, 160, 167, 58,  62,  54,  31,  21,  10,  17};
    RlHierarchy hierarchy = {
        {[RL_LEVEL_L1] = 64 * KIB, [RL_LEVEL_L2] = 2 * MIB, [RL_LEVEL_L3] = 32 * MIB}, 2, true, 29e9};
    RlCacheLevel levels[RL_LEVEL_COUNT];
    find(rates, G_N_ELEMENTS(rates), 8 * KIB, hierarchy, levels);
    assert_near(levels[RL_LEVEL_L1].capacity, 64 * KIB, 0.3);
    assert_near(levels[RL_LEVEL_L2].rate, 203e9, 0.01);
    assert_between(levels[RL_LEVEL_L2].capacity, MIB, 2 * MIB);
    assert_near(levels[RL_LEVEL_L3].rate, 170e9, 0.02);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/sampler/stops-when-stable", test_stops_when_stable);
    g_test_add_func("/sampler/peak-needs-confirming", test_peak_needs_confirming);
    g_test_add_func("/sampler/disturbed-samples", test_disturbed_samples);
    g_test_add_func("/sampler/all-stolen", test_samples_stay_short_when_all_is_stolen);
    g_test_add_func("/levels/recorded-gpu", test_recorded_gpu);
    g_test_add_func("/levels/recorded-shelf", test_recorded_shelf);
    g_test_add_func("/levels/recorded-cpu", test_recorded_cpu);
    return g_test_run();
}
