#include "core/formula.h"
#include "core/statistics.h"
#include "tests/support/support.h"

static const RlVariable variables[] = {{"n", {1024, RL_NUMBER}}, {"N", {2, RL_NUMBER}}, {"size", {4096, RL_BYTES}}};

static RlQuantity evaluate(const char *text)
{
    RlQuantity result = {0};
    g_autoptr(GError) error = NULL;
    rl_formula_evaluate(text, variables, G_N_ELEMENTS(variables), &result, &error);
    g_assert_no_error(error);
    return result;
}

static void test_values(void)
{
    static const struct {
        const char *text;
        RlQuantity expected;
    } cases[] = {
        {"1 + 2*3^2", {19, RL_NUMBER}},
        {"-2^2", {-4, RL_NUMBER}},
        {"2^3^2", {512, RL_NUMBER}},
        {"2**-1", {0.5, RL_NUMBER}},
        {"5*n*log2(n) / N", {25600, RL_NUMBER}},
        {"max(1, min(n, 7, 9)) + ceil(0.2) + floor(1.9) + sqrt(16)", {13, RL_NUMBER}},
        {"SIZE/4 + 16", {1040, RL_BYTES}},
        {"1e6", {1e6, RL_NUMBER}},
        {"4Ki", {4096, RL_NUMBER}},
        {"4 MiB", {4194304, RL_BYTES}},
        {"4mb", {4e6, RL_BYTES}},
        {"0.2 ms", {2e-4, RL_SECONDS}},
        {"0.2\u00a0MS", {2e-4, RL_SECONDS}},
        {"3 µs", {3e-6, RL_SECONDS}},
        {"3μs", {3e-6, RL_SECONDS}},
        {"25 GB/s", {25e9, RL_BYTE_RATE}},
        {"25 gb / sec", {25e9, RL_BYTE_RATE}},
        {"29 GFlops", {29e9, RL_FLOP_RATE}},
        {"29 GFLOP/s", {29e9, RL_FLOP_RATE}},
        {"27.2/s", {27.2, RL_HERTZ}},
        {"6008 MT/s", {6008e6, RL_HERTZ}},
        {"72mhz", {72e6, RL_HERTZ}},
        {"8 GB / 2 GB/s", {4, RL_SECONDS}},
        {"5 pJ", {5e-12, RL_JOULES}},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_test_message("%s", cases[i].text);
        assert_near(evaluate(cases[i].text).value, cases[i].expected.value, 1e-14);
        g_assert_cmpint(evaluate(cases[i].text).dimension, ==, cases[i].expected.dimension);
    }
}

static void test_errors(void)
{
    static const char *const cases[][2] = {
        {"4n", "a product needs '*'"},
        {"1,000", "comma"},
        {"1 000", "separators"},
        {"1.000.000", "separators"},
        {"10 Gb/s", "bits or bytes"},
        {"14 Gbps", "bits or bytes"},
        {"siez", "did you mean 'size'"},
        {"log(2)", "did you mean 'log2'"},
        {"1/0", "division by zero"},
        {"10^999", "finite"},
        {"sqrt(-1)", "finite"},
        {"1 ms + 1 B", "different kinds"},
        {"1 ms + 1", "different kinds"},
        {"1 ms * 1 ms", "units do not make"},
        {"min(1", "needs quotes"},
        {"", "expected a number"},
        {"((((((((((((((((((((((((((((((((((1", "limit"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        RlQuantity result;
        g_autoptr(GError) error = NULL;
        g_assert_false(rl_formula_evaluate(cases[i][0], variables, G_N_ELEMENTS(variables), &result, &error));
        assert_contains(error->message, cases[i][1]);
    }
}

static void test_a_time_needs_its_unit(void)
{
    double value;
    g_autoptr(GError) error = NULL;
    g_assert_true(rl_formula_value("64", RL_BYTES, &value, NULL));
    g_assert_false(rl_formula_value("3.1", RL_SECONDS, &value, &error));
    assert_contains(error->message, "has no unit");
}

static void test_format(void)
{
    g_assert_cmpstr(rl_format(0.0031, RL_SECONDS).text, ==, "3.1 ms");
    g_assert_cmpstr(rl_format(0.9996e-3, RL_SECONDS).text, ==, "1 ms");
    g_assert_cmpstr(rl_format(3.212e12, RL_BYTE_RATE).text, ==, "3212 GB/s");
    g_assert_cmpstr(rl_format(66.9e12, RL_FLOP_RATE).text, ==, "66.9 TFLOP/s");
    g_assert_cmpstr(rl_format(49152, RL_BYTES).text, ==, "48 KiB");
    g_assert_cmpstr(rl_format(3969175808, RL_BYTES).text, ==, "3.97 GB");
    g_assert_cmpstr(rl_format(1.98e9, RL_HERTZ).text, ==, "1980 MHz");
    g_assert_cmpstr(rl_format(8.9e10, RL_OPERATION_RATE).text, ==, "89 GOP/s");
}

static void test_exact_format_reads_back(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int i = 0; i < 5000; i++) {
        RlDimension dimension = (RlDimension)(i % RL_DIMENSION_COUNT);
        double value = pow(10, g_rand_double_range(random, -14, 19)), read;
        value = i % 2 && value > 1 ? floor(value) : value;
        g_assert_true(rl_formula_value(rl_format_exact(value, dimension).text, dimension, &read, NULL));
        assert_near(read, value, 1e-11);
    }
}

static void test_statistics(void)
{
    double values[] = {5, 1, 4, 2, 3};
    g_assert_cmpfloat(rl_median(values, 5), ==, 3);
    assert_near(rl_percentile(values, 5, 0.9), 4.6, 1e-12);
    assert_near(rl_spread(values, 5), 2.0 / 3, 1e-12);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/formula/values", test_values);
    g_test_add_func("/formula/errors", test_errors);
    g_test_add_func("/formula/a-time-needs-its-unit", test_a_time_needs_its_unit);
    g_test_add_func("/quantity/format", test_format);
    g_test_add_func("/quantity/exact-format-reads-back", test_exact_format_reads_back);
    g_test_add_func("/statistics", test_statistics);
    return g_test_run();
}
