/* The library and the program that holds it leave each other alone. */
#include "tests/api/client.h"

#include <fenv.h>
#include <locale.h>
#include <signal.h>
#include <stdio.h>

#define QUESTION "matmul m=1000 n=1000 k=1.5e3 --device=t4,clock=1.25GHz --device=h100 --measured=2.5ms,0.125ms"

static void note_number(void *text, G_GNUC_UNUSED const char *message)
{
    g_string_append_printf(text, "%.1f", 1.5);
}

static void test_a_decimal_comma(void)
{
    g_auto(TestRun) made = test_run("localedef -i de_DE -f ISO-8859-1 ./de_DE");
    if (made.status != 0) {
        g_test_skip("needs the package locales");
        return;
    }
    g_autoptr(RooflineContext) plain = roofline_context_new();
    g_autofree char *expected = ask_text(plain, roofline_compare, QUESTION, "text");
    g_autofree char *folder = g_get_current_dir();
    g_setenv("LOCPATH", folder, TRUE);
    g_assert_nonnull(setlocale(LC_ALL, "de_DE"));
    g_autoptr(RooflineContext) context = roofline_context_new();
    g_autoptr(RooflineAnswer) answer = ask(context, roofline_compare, QUESTION);
    g_autofree char *text = roofline_answer_text(answer, "text", NULL);
    g_assert_cmpstr(text, ==, expected);
    assert_near(roofline_answer_number(answer, "results/0/measured"), 2.5e-3, 1e-12);

    /* The host keeps its own, in a callback and afterwards. */
    g_autoptr(GString) numbers = g_string_new(NULL);
    g_autoptr(RooflineQuery) query =
        query_of("'{steps: [fft: {length: 64}], measured: 1ms}' --device=t4 --device=h100");
    roofline_query_on_warning(query, note_number, numbers);
    roofline_answer_free(roofline_analyze(context, query, NULL));
    note_number(numbers, NULL);
    g_assert_cmpstr(numbers->str, ==, "1,51,5");
    setlocale(LC_ALL, "C");
}

static void test_floating_point_modes(void)
{
    g_autoptr(RooflineContext) plain = roofline_context_new();
    g_autofree char *expected = ask_text(plain, roofline_compare, QUESTION, "json");
    fesetround(FE_UPWARD);
    feenableexcept(FE_DIVBYZERO | FE_INVALID);
    g_autoptr(RooflineContext) context = roofline_context_new();
    g_autofree char *text = ask_text(context, roofline_compare, QUESTION, "json");
    const int rounding = fegetround();
    fesetenv(FE_DFL_ENV);
    g_assert_cmpint(rounding, ==, FE_UPWARD);
    g_assert_cmpstr(text, ==, expected);
}

static char *describe_process(void)
{
    g_auto(GStrv) environment = g_get_environ();
    g_autofree char *variables = g_strjoinv("\n", environment);
    GString *text = g_string_new(variables);
    sigset_t blocked;
    sigprocmask(SIG_BLOCK, NULL, &blocked);
    for (int number = 1; number < NSIG; number++) {
        struct sigaction action = {0};
        sigaction(number, NULL, &action);
        g_string_append_printf(text, "\n%d %p %d", number, (void *)action.sa_handler, sigismember(&blocked, number));
    }
    return g_string_free(text, FALSE);
}

static void test_drivers_leave_nothing_behind(void)
{
    g_autofree char *before = describe_process();
    g_autoptr(RooflineContext) context = roofline_context_new();
    g_autoptr(RooflineAnswer) answer = ask(context, roofline_devices, "--all");
    g_assert_cmpuint(roofline_answer_count(answer, "attached"), >, 0);
    g_autofree char *after = describe_process();
    /* Not g_assert_cmpstr(), which would print the environment. */
    g_assert_true(g_str_equal(before, after));
}

/* The script is longer than a pipe holds, so writing it to a gnuplot that has ended raises SIGPIPE. */
static void test_a_broken_gnuplot_is_only_an_error(void)
{
    signal(SIGPIPE, SIG_DFL);
    g_free(test_output("mkdir broken && ln -s /bin/false broken/gnuplot"));
    g_autofree char *path = g_strdup(g_getenv("PATH")), *folder = g_canonicalize_filename("broken", NULL);
    g_setenv("PATH", folder, TRUE);
    g_autoptr(RooflineContext) context = roofline_context_new();
    g_autoptr(RooflineAnswer) answer =
        ask(context, roofline_plot, "matmul k=8 --device=t4 --vary=m=1..32 --vary=n=1..32");
    g_autoptr(RooflineError) error = NULL;
    g_assert_null(roofline_answer_text(answer, "svg", &error));
    assert_contains(roofline_error_message(error), "gnuplot failed");
    g_setenv("PATH", path, TRUE);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/host/a-decimal-comma", test_a_decimal_comma);
    g_test_add_func("/host/floating-point-modes", test_floating_point_modes);
    g_test_add_func("/host/drivers-leave-nothing-behind", test_drivers_leave_nothing_behind);
    g_test_add_func("/host/a-broken-gnuplot-is-only-an-error", test_a_broken_gnuplot_is_only_an_error);
    return g_test_run();
}
