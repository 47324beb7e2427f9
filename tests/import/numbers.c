#include "import/number.h"
#include "tests/support/support.h"

static RlReading read_among(const char *other, const char *text, bool whole, double *value)
{
    RlNumberStyle style = {0};
    const char *rest;
    rl_number_survey(&style, other);
    return rl_number_read(text, style, whole, value, &rest);
}

static void test_locales(void)
{
    static const struct {
        const char *other, *text;
        double value;
    } cases[] = {
        {"", "27.595.520", 27595520},
        {"", "1,979,461.25", 1979461.25},
        {"", "1.979.461,25", 1979461.25},
        {"", "46,47", 46.47},
        {"", "1\u202f234,5", 1234.5},
        {"", "1'234'567.5", 1234567.5},
        {"", "12,34,567", 1234567},
        {"", "1.37E+11", 1.37e11},
        {"", "5,1E+08", 5.1e8},
        {"", "0,125", 0.125},
        {"", "6.016", 6.016},
        {"", "1234,567", 1234.567},
        {"1.980.000", "6.016", 6016},
        {"46,47", "6.016", 6016},
        {"46,47", "6,016", 6.016},
        {"46.47", "6,016", 6016},
        {"1,980,000", "6.016", 6.016},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        double value;
        g_assert_cmpint(read_among(cases[i].other, cases[i].text, false, &value), ==, RL_READING_NUMBER);
        assert_near(value, cases[i].value, 1e-12);
    }
}

static void test_doubts(void)
{
    double value;
    g_assert_cmpint(read_among("", "1,250", false, &value), ==, RL_READING_AMBIGUOUS);
    g_assert_cmpint(read_among("", "1,250", true, &value), ==, RL_READING_NUMBER);
    g_assert_cmpfloat(value, ==, 1250);
    const char *others[] = {"", "-5", "n/a", "127.0.0.1", "1,2,3", "1e999"};
    for (size_t i = 0; i < G_N_ELEMENTS(others); i++)
        g_assert_cmpint(read_among("", others[i], false, &value), ==, RL_READING_OTHER);
    g_assert_cmpfloat(rl_number_plain("1.#J"), ==, 0);
}

static void test_units(void)
{
    static const struct {
        const char *unit;
        bool binary;
        double worth;
    } cases[] = {
        {"", false, 1},           {"Kbyte/block", false, 1e3}, {"cycle/nsecond", false, 1e9}, {"Tbyte/s", false, 1e12},
        {"usecond", false, 1e-6}, {"µs", false, 1e-6},         {"Ghz", false, 1e9},           {"Minst", false, 1e6},
        {"inst/cycle", false, 1}, {"MB", true, 0x1p20},        {"GB/s", true, 0x1p30},        {"%", false, 0.01},
    };
    double worth;
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_assert_true(rl_number_unit(cases[i].unit, cases[i].binary, &worth));
        assert_near(worth, cases[i].worth, 1e-12);
    }
    g_assert_false(rl_number_unit("furlong", false, &worth));
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/import/numbers/locales", test_locales);
    g_test_add_func("/import/numbers/doubts", test_doubts);
    g_test_add_func("/import/numbers/units", test_units);
    return g_test_run();
}
