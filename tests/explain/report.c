/* Reports in each format, and the JSON writer. */
#include "report/document/number.h"
#include "report/formats/formats.h"
#include "report/json/writer.h"
#include "tests/support/support.h"

#include <stdlib.h>

static const char hostile[] = "=a_b^c%d&e$f\"g\\h`i|j*\n\033[2J<k>\xff";

static char *render(RlStyle style, const char *name)
{
    g_autoptr(RlReport) report = rl_report_new();
    rl_report_say(report, RL_TONE_STRONG, "The answer for %s.", name);
    RlTable *table = rl_report_table(report, "Times");
    rl_table_columns(table, "name", "time", "share", "unknown", NULL);
    rl_table_text(table, "%s", name);
    rl_table_quantity(table, 0.0031, RL_SECONDS);
    rl_table_percent(table, -0.25);
    rl_table_known(table, 0, RL_BYTES);
    rl_table_column(rl_report_table(report, "Empty"), "nothing");
    GString *out = g_string_new(NULL);
    rl_report_render(report, style, out);
    return g_string_free(out, FALSE);
}

static void test_text_format(void)
{
    g_autofree char *plain = render((RlStyle){0}, "größe");
    g_assert_cmpstr(plain, ==, "The answer for größe.\n\nTimes\n  name     time  share\n  größe  3.1 ms   -25%\n");
    g_autofree char *escaped = render((RlStyle){0}, hostile);
    g_assert_null(strchr(escaped, '\033'));
    g_assert_true(g_utf8_validate(escaped, -1, NULL));
    assert_contains(escaped, "=a_b^c%d&e$f\"g\\h`i|j*\\n\\x1b[2J<k>");
    g_autofree char *colored = render((RlStyle){.color = true}, "a");
    g_assert_true(g_str_has_prefix(colored, "\033[1mThe answer for a.\033[0m\n"));
}

static void test_wrapping(void)
{
    g_autofree char *word = g_strnfill(200, 'x');
    g_autofree char *name = g_strconcat("a name of several words and then ", word, NULL);
    g_autofree char *text = render((RlStyle){.width = 40}, name);
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    int letters = 0;
    for (char **line = lines; *line; line++)
        g_assert_cmpuint(strlen(*line), <=, 40);
    for (const char *at = text; *at; at++)
        letters += *at == 'x';
    g_assert_cmpint(letters, ==, 400);
    assert_contains(text, "3.1 ms");
}

static void test_csv(void)
{
    g_autofree char *plain = render((RlStyle){.format = RL_FORMAT_CSV}, "a");
    g_assert_cmpstr(plain, ==, "name,time (s),share,unknown\na,0.0031,-0.25,\n");
    g_autofree char *escaped = render((RlStyle){.format = RL_FORMAT_CSV}, hostile);
    assert_contains(escaped, "\n\"'=a_b^c%d&e$f\"\"g\\h`i|j*\n\\x1b");
    for (const char *start = "+-@"; *start; start++) {
        g_autofree char *text = render((RlStyle){.format = RL_FORMAT_CSV}, (char[]){' ', *start, '1', 0});
        assert_contains(text, "\n\"' ");
    }
}

static void test_markdown(void)
{
    g_autofree char *plain = render((RlStyle){.format = RL_FORMAT_MARKDOWN}, "a");
    g_assert_cmpstr(
        plain, ==, "**The answer for a.**\n\nTimes\n\n| name | time | share |\n|:--|--:|--:|\n| a | 3.1 ms | -25% |\n");
    g_autofree char *escaped = render((RlStyle){.format = RL_FORMAT_MARKDOWN}, hostile);
    assert_contains(escaped, "| =a\\_b^c%d\\&e\\$f\"g\\\\h\\`i\\|j\\*\\\\n\\\\x1b\\[2J\\<k\\>");
}

static void test_latex(void)
{
    g_autofree char *table = render((RlStyle){.format = RL_FORMAT_LATEX}, "a_b^c%d&e$f\"g\\h`i|j\n#{~} 5 µs");
    assert_contains(table, "\\toprule");
    assert_contains(table, "$-$25\\%");
    if (test_skip_without("pdflatex"))
        return;
    test_write("table.tex", table);
    test_write("paper.tex", "\\documentclass[twocolumn]{article}\\usepackage{booktabs,graphicx}\\begin{document}\n"
                            "\\begin{table}\\centering\\input{table}\\end{table}\n"
                            "\\input{compare}\\input{sweep}\\input{analyze}\\end{document}\n");
    g_autofree char *log =
        test_output("roofline compare tegra-fft -f latex > compare.tex && "
                    "roofline compare streamed-matmul -d gtx-480 -d m2050 --vary streams=1..4 -f latex > sweep.tex && "
                    "roofline analyze image-add -d quadro-k600 -f latex > analyze.tex && "
                    "pdflatex -halt-on-error -interaction=nonstopmode paper.tex");
    g_assert_null(strstr(log, "Overfull"));
    g_assert_null(strstr(log, "pk>"));
}

static void build_page(RlReport *report, const void *builds)
{
    ++**(int *const *)builds;
    RlTable *table = rl_report_table(report, NULL);
    rl_table_column(table, "page");
    rl_table_optional_column(table, "aside");
    rl_table_count(table, 1);
    rl_table_count(table, 2);
}

static void build_records(RlReport *report, const void *builds)
{
    ++**(int *const *)builds;
    RlTable *table = rl_report_table(report, NULL);
    rl_table_column(table, "records");
    rl_table_quantity(table, 0.5, RL_SECONDS);
}

static void test_one_document_serves_every_format(void)
{
    int builds = 0, *counter = &builds;
    g_autoptr(RlReport) report = rl_report_new();
    rl_report_section(report, (RlSection){build_page, .records = build_records}, (const void *)&counter,
                      sizeof counter);
    for (RlOutputFormat format = 0; format < RL_FORMAT_JSON; format++) {
        g_autoptr(GString) out = g_string_new(NULL);
        rl_report_render(report, (RlStyle){.format = format}, out);
        assert_contains(out->str, format == RL_FORMAT_CSV ? "records (s)\n0.5\n" : "page");
        g_assert_true(!strstr(out->str, "aside") == (format == RL_FORMAT_CSV || format == RL_FORMAT_LATEX));
        g_assert_cmpint(builds, ==, format + 1);
    }
}

static void assert_figure(RlOutputFormat format, RlPicture picture, const char *expected)
{
    g_autoptr(RlReport) report = rl_report_new();
    rl_report_figure(report, picture, "5% of a_b");
    g_autoptr(GString) out = g_string_new(NULL);
    rl_report_render(report, (RlStyle){.format = format}, out);
    g_assert_cmpstr(out->str, ==, expected);
}

static void test_figures(void)
{
    const RlPicture image = {.path = "a (1).SVG"}, drawing = {.text = "```\n\\end{x}\n"};
    assert_figure(RL_FORMAT_TEXT, image, "a (1).SVG: 5% of a_b\n");
    assert_figure(RL_FORMAT_TEXT, drawing, drawing.text);
    assert_figure(RL_FORMAT_CSV, image, "");
    assert_figure(RL_FORMAT_MARKDOWN, image, "![5% of a\\_b](a%20%281%29.SVG)\n\n*5% of a\\_b*\n");
    assert_figure(RL_FORMAT_MARKDOWN, (RlPicture){.path = "x/a.pdf"}, "[x/a.pdf](x/a.pdf)\n\n*5% of a\\_b*\n");
    assert_figure(RL_FORMAT_MARKDOWN, drawing, "````text\n```\n\\end{x}\n````\n\n*5% of a\\_b*\n");
    assert_figure(RL_FORMAT_LATEX, drawing, "% Needs \\usepackage{graphicx}.\n% ```\n% \\end{x}\n% \n% 5% of a_b\n");
}

static void test_json_text(void)
{
    g_autoptr(GString) out = g_string_new(NULL);
    RlJson json = {.out = out, .flat_from = 2};
    rl_json_object(&json, NULL);
    rl_json_array(&json, "a\"");
    rl_json_text(&json, NULL, hostile);
    rl_json_number(&json, NULL, NAN);
    rl_json_end(&json);
    rl_json_known(&json, "absent", 0);
    rl_json_end(&json);
    json_auto_t *root = json_loads(out->str, 0, NULL);
    g_assert_cmpuint(json_object_size(root), ==, 1);
    g_assert_cmpint(strncmp(test_text(root, "a\"/0"), hostile, strlen(hostile) - 1), ==, 0);
    g_assert_true(json_is_null(test_at(root, "a\"/1")));
}

static void test_json_numbers(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autoptr(GString) out = g_string_new(NULL);
    for (int i = 0; i < 100000; i++) {
        double value = pow(10, i < 100 ? floor(i / 2.0) - 25 : g_rand_double_range(random, -25, 35)) * (i % 3 ? 1 : -1);
        value = i % 2 ? nextafter(value, 0) : value;
        rl_append_number(g_string_truncate(out, 0), value);
        json_auto_t *number = json_loads(out->str, JSON_DECODE_ANY, NULL);
        assert_near(json_number_value(number), value, 1e-13);
    }
    rl_append_number(g_string_truncate(out, 0), 0x1p53 - 1);
    g_assert_cmpstr(out->str, ==, "9007199254740991");
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/report/text", test_text_format);
    g_test_add_func("/report/wrapping", test_wrapping);
    g_test_add_func("/report/csv", test_csv);
    g_test_add_func("/report/markdown", test_markdown);
    g_test_add_func("/report/latex", test_latex);
    g_test_add_func("/report/one-document", test_one_document_serves_every_format);
    g_test_add_func("/report/figures", test_figures);
    g_test_add_func("/report/json/text", test_json_text);
    g_test_add_func("/report/json/numbers", test_json_numbers);
    return g_test_run();
}
