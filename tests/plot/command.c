/* The plot command: its scripts and files, users' text, and bad input. */
#include "tests/plot/ink.h"

#define PLOT "roofline plot fft length=4096 batch=4096 -d gtx-680"

/* Each part would run something, vanish or break the file if it were not escaped. */
#define ODD_TEXT "a_b^c %s&#x41; $x \"q' \\n`touch ran` @m <]]> {/:Bold z}\\"

static void the_script_redraws_the_chart(void)
{
    if (test_skip_without("gnuplot"))
        return;
    g_free(test_output("mkdir first second && " PLOT " -o first/chart.svg && " PLOT " -o second/chart.svg &&"
                       "cmp first/chart.svg.gp second/chart.svg.gp &&"
                       "cd second && rm chart.svg && gnuplot -d chart.svg.gp && cmp chart.svg ../first/chart.svg"));
}

static void an_edited_script_stays(void)
{
    if (test_skip_without("gnuplot"))
        return;
    g_free(test_output(PLOT " -o kept.svg && " PLOT " --title Second -o kept.svg && grep -q Second kept.svg.gp &&"
                            "test ! -e kept.svg.2.gp && sed -i s/Second/Edited/ kept.svg.gp && cp kept.svg.gp edited"));
    g_auto(TestRun) third = test_run(PLOT " --title Third -o kept.svg");
    g_assert_cmpint(third.status, ==, 0);
    assert_contains(third.err, "kept.svg.gp has been edited");
    g_free(test_output("cmp kept.svg.gp edited && grep -q Third kept.svg.2.gp && grep -q Third kept.svg &&"
                       "echo '# mine' >> kept.svg.2.gp && " PLOT
                       " -o kept.svg && grep -q mine kept.svg.2.gp && test -e kept.svg.3.gp"));
    g_free(test_output("echo 'plot x' > own.svg.gp && " PLOT " -o own.svg && test \"$(cat own.svg.gp)\" = 'plot x'"));
}

static void without_gnuplot_the_script_is_written(void)
{
    g_auto(TestRun) run = test_run("PATH=/nowhere \"$ROOFLINE\" plot -d gtx-680 -o absent.pdf");
    g_assert_cmpint(run.status, ==, 1);
    assert_contains(run.err, "wrote the script absent.pdf.gp");
    assert_contains(run.err, "apt install gnuplot");
    g_free(test_output("grep -q '^plot ' absent.pdf.gp && test ! -e absent.pdf"));
}

static void a_failing_gnuplot_loses_nothing(void)
{
    test_write("broken/gnuplot", "#!/bin/sh\necho half > old.pdf\necho 'unknown terminal' >&2\nexit 1\n");
    g_auto(TestRun) run = test_run("chmod +x broken/gnuplot && echo whole > old.pdf && mkdir scratch &&"
                                   "TMPDIR=$PWD/scratch PATH=broken:$PATH " PLOT " -o old.pdf");
    g_assert_cmpint(run.status, ==, 1);
    assert_contains(run.err, "unknown terminal");
    g_free(test_output("grep -q whole old.pdf && rmdir scratch"));
}

static void latex_output_spares_a_pdf_of_the_same_name(void)
{
    if (test_skip_without("gnuplot"))
        return;
    g_free(test_output(PLOT " -o both.pdf && cp both.pdf before && " PLOT " -o both.tex && cmp both.pdf before &&"
                            "test -s both-parts.pdf && grep -q DRAM both-parts.tex"));
}

static void charts_share_no_files(void)
{
    if (test_skip_without("gnuplot"))
        return;
    g_autofree char *titles = test_output(PLOT " -t Dotted -o fig.1.tex && " PLOT " -t Dashed -o fig-1.tex &&"
                                               "grep -l Dotted fig*-parts.tex; grep -l Dashed fig*-parts.tex");
    g_assert_cmpstr(titles, ==, "fig+2e1-parts.tex\nfig-1-parts.tex\n");
    g_auto(TestRun) part = test_run(PLOT " -o fig-1-parts.pdf");
    assert_contains(part.err, "is a part of the chart fig-1.tex");
    g_auto(TestRun) linked = test_run("ln -s fig-1-parts.pdf link.pdf && " PLOT " -o link.pdf");
    assert_contains(linked.err, "is a part of the chart fig-1.tex");
    g_auto(TestRun) other = test_run("roofline probe cpu -o fig-1-parts.tex");
    assert_contains(other.err, "is a part of the chart fig-1.tex");
    g_auto(TestRun) whole = test_run(PLOT " -o car-parts.pdf && " PLOT " -o car.tex");
    assert_contains(whole.err, "would overwrite car-parts.pdf");
    g_free(test_output(PLOT " -t Again -o fig-1.tex && grep -q Again fig-1-parts.tex && test ! -e car.tex.gp"));
}

static void append_text(GMarkupParseContext *context, const char *text, size_t length, void *all, GError **error)
{
    (void)context, (void)error;
    g_string_append_len(all, text, (gssize)length);
}

static void text_stays_text(void)
{
    if (test_skip_without("gnuplot pdftotext"))
        return;
    g_setenv("ODD", ODD_TEXT, TRUE);
    g_autofree char *quoted = g_strescape(ODD_TEXT, NULL);
    g_autofree char *device = g_strdup_printf("name: \"%s\"\nextends: gtx-680\n", quoted);
    test_write("odd.yaml", device);
    test_write("lines.yaml",
               "name: \"=one\\nEOD\\n!touch ran\\U0000005cU+221E\"\nsteps: [fft: {length: 4096, batch: 64}]\n");
    const char *command = "roofline plot lines.yaml -d odd.yaml --title \"$ODD!\"";
    g_autofree char *terminal = test_output("%s", command);
    g_autofree char *pdf =
        test_output("%s -s wide -o odd.pdf && gnuplot odd.pdf.gp && pdftotext -raw odd.pdf -", command);
    g_autofree char *svg = test_output("%s -s wide -o odd.svg && gnuplot odd.svg.gp && cat odd.svg", command);
    g_autoptr(GString) svg_text = g_string_new(NULL);
    g_autoptr(GMarkupParseContext) parser =
        g_markup_parse_context_new(&(GMarkupParser){.text = append_text}, 0, svg_text, NULL);
    g_assert_true(g_markup_parse_context_parse(parser, svg, -1, NULL));
    const char *pages[] = {terminal, pdf, svg_text->str};
    for (size_t i = 0; i < G_N_ELEMENTS(pages); i++) {
        assert_contains(pages[i], ODD_TEXT "!");
        assert_contains(strstr(pages[i], ODD_TEXT) + 1, ODD_TEXT);
        assert_contains(pages[i], "=one\\nEOD\\n!touch");
        assert_contains(pages[i], "U+221E");
    }
    g_assert_false(g_file_test("ran", G_FILE_TEST_EXISTS));
}

static void a_file_name_runs_nothing(void)
{
    static const char *const names[] = {"|touch ran #.svg", "`touch ran`.svg", "~ \"a\" 'b' @c %d.svg",
                                        "`touch ran`' %.tex"};
    if (test_skip_without("gnuplot"))
        return;
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        g_setenv("NAME", names[i], TRUE);
        g_free(test_output(
            PLOT
            " -o \"$NAME\" && rm \"./$NAME\" && gnuplot < \"./$NAME.gp\" && test -s \"./$NAME\" && test ! -e ran"));
    }
}

static void a_figure_is_printed_only_on_request(void)
{
    if (test_skip_without("gnuplot"))
        return;
    g_autofree char *quiet = test_output(PLOT " -o quiet.svg");
    g_assert_cmpstr(quiet, ==, "");
    g_autofree char *image = test_output(PLOT " -d t4 -o shown.svg -f markdown");
    assert_contains(image, "![Roofline for fft length=4096 batch=4096 on GeForce GTX 680 and Tesla T4.](shown.svg)");
    g_autofree char *code = test_output(PLOT " -f markdown");
    g_assert_true(g_str_has_prefix(code, "```text\n"));
}

static void latex_figures_compile(void)
{
    if (test_skip_without("gnuplot pdflatex pdftotext"))
        return;
    test_write("paper.tex", "\\documentclass[twocolumn]{article}\\usepackage{graphicx,xcolor}\\begin{document}\n"
                            "Text.\\input{figures}\\end{document}\n");
    g_autofree char *log =
        test_output(PLOT " -f latex -o 'a %%#{b}_~^^41$&.pdf' > figures.tex && " PLOT
                         " -f latex -o typeset.tex --size wide >> figures.tex && " PLOT
                         " -f latex -o pixels.png >> figures.tex && grep -q 'figure\\*' figures.tex &&"
                         "pdflatex -halt-on-error -interaction=nonstopmode paper.tex");
    g_assert_null(strstr(log, "Overfull"));
    g_autofree char *text = test_output("pdftotext paper.pdf -");
    assert_contains(text, "Figure 3: Roofline for fft");
    assert_contains(text, "fp32 3.25 TFLOP/s");
}

static void bad_input_is_explained(void)
{
    static const struct {
        const char *arguments;
        int status;
        const char *message;
    } cases[] = {
        {"-o bad.jpg", 2, "ends in .pdf, .svg, .png, .eps, .tex or .html"},
        {"-o page.html --size wide", 2, "not for a web page"},
        {"-o page.html -f latex", 2, "cannot include a web page"},
        {"-o no/folder/bad.pdf", 1, "cannot write no/folder/bad.pdf"},
        {"-o bad.pdf --size 8", 2, "such as 8cm"},
        {"-o bad.pdf --size 1x1cm", 2, "from 5x3.5cm"},
        {"-o bad.pdf --size 5x3.5cm -d t4 -d l4 -d k40 --title 'A long title on a small page'", 1, "needs a height of"},
        {"--size wide", 2, "--size is for a file"},
        {"--format csv", 2, "csv cannot hold a chart"},
        {"--format latx", 2, "did you mean 'latex'"},
        {"--chart rato", 2, "did you mean 'ratio'"},
        {"--chart ratio", 2, "needs two devices"},
        {"--chart sweep", 2, "needs --vary"},
        {"--chart accuracy", 1, "needs measured times"},
        {"--chart memory", 2, "leave out the workload"},
        {"--chart breakdown --vary batch=1..2^20 -d t4 -d l4", 1, "63 bars"},
        {"--chart breakdown --y-range 1..2", 2, "holds names"},
        {"--chart timeline --roofs all", 2, "--roofs is for"},
        {"--roofs fp23", 2, "did you mean 'fp32'"},
        {"--x-range 0..10", 1, "logarithmic"},
        {"--x-range 10..1", 1, "no usable range"},
        {"--x-range 10", 2, "expected LOW..HIGH"},
        {"--y-range 1ms..", 1, "GFLOP/s"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_auto(TestRun) run = test_run(PLOT " %s", cases[i].arguments);
        assert_contains(run.err, cases[i].message);
        g_assert_cmpint(run.status, ==, cases[i].status);
    }
    g_auto(TestRun) unprobed = test_run("roofline plot -d gtx-680 --chart patterns");
    assert_contains(unprobed.err, "roofline probe");
    g_assert_false(g_file_test("bad.pdf.gp", G_FILE_TEST_EXISTS));
}

static void a_device_just_probed_is_drawn(void)
{
    if (test_skip_without("gnuplot pdftotext"))
        return;
    g_autofree char *text = test_output("roofline probe cpu --quick >&2 && roofline plot fft length=4096 batch=4096 "
                                        "matmul m=2048 n=2048 k=2048 pixel-add elements=2^24 -d cpu -o cpu.pdf &&"
                                        "pdftotext -raw cpu.pdf -");
    static const char *const labels[] = {"fft", "matmul", "pixel-add", "fp32"};
    for (size_t i = 0; i < G_N_ELEMENTS(labels); i++)
        assert_contains(text, labels[i]);
}

static void the_gallery_has_each_picture_that_its_commands_draw(void)
{
    if (test_skip_without("gnuplot"))
        return;
    g_setenv("ROOT", test_source("."), TRUE);
    g_autofree char *drawn =
        test_output("mkdir gallery && cd gallery && ln -s \"$ROOT/docs\" \"$ROOT/measurements\" . &&"
                    "sed -n '/^```sh$/,/^```$/{/^```/!p;}' docs/gallery.md | sh -e && ls *.png");
    g_autofree char *kept = test_output("cd \"$ROOT/docs/gallery\" && ls *.png");
    g_assert_cmpstr(drawn, ==, kept);
}

static void what_does_not_fit_is_said(void)
{
    if (test_skip_without("gnuplot"))
        return;
    const char *const kinds[] = {"roofline", "ratio", "breakdown", "timeline"};
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
        g_autofree char *chart = test_output(
            "roofline plot llm-decode weights=40GB -d a100 -d orin-nano -c %s -s wide -o misfit.svg && cat misfit.svg",
            kinds[i]);
        assert_contains(chart, "does not fit on");
    }
}

static void any_letter_compiles_in_latex(void)
{
    if (test_skip_without("gnuplot pdflatex pdftotext"))
        return;
    test_write("letters.tex", "\\documentclass{article}\\usepackage{graphicx,xcolor,booktabs}\\begin{document}\n"
                              "\\input{named}\\end{document}\n");
    g_autofree char *text =
        test_output("STEP='fft length=4096 name=αβγ-Σά-éñą-ß–Жя-漢-≠∞₂😀' && roofline plot $STEP -d t4 -s wide -f latex "
                    "-o α.1.tex > named.tex &&"
                    "roofline analyze $STEP copy elements=9 -d t4 -f latex >> named.tex &&"
                    "pdflatex -halt-on-error -interaction=nonstopmode letters.tex >&2 && pdftotext letters.pdf -");
    assert_contains(text, "αβγ");
}

static void test_curves_take_no_what_ifs(void)
{
    g_auto(TestRun) run = test_run("roofline plot -d h100,clock=1GHz --chart memory");
    g_assert_cmpint(run.status, !=, 0);
    assert_contains(run.err, "leave out clock=1GHz");
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/plot/script", the_script_redraws_the_chart);
    g_test_add_func("/plot/edited-script", an_edited_script_stays);
    g_test_add_func("/plot/no-gnuplot", without_gnuplot_the_script_is_written);
    g_test_add_func("/plot/failing-gnuplot", a_failing_gnuplot_loses_nothing);
    g_test_add_func("/plot/latex-parts", latex_output_spares_a_pdf_of_the_same_name);
    g_test_add_func("/plot/text", text_stays_text);
    g_test_add_func("/plot/file-names", a_file_name_runs_nothing);
    g_test_add_func("/plot/figure", a_figure_is_printed_only_on_request);
    g_test_add_func("/plot/latex-figures", latex_figures_compile);
    g_test_add_func("/plot/bad-input", bad_input_is_explained);
    g_test_add_func("/plot/probed", a_device_just_probed_is_drawn);
    g_test_add_func("/plot/gallery", the_gallery_has_each_picture_that_its_commands_draw);
    g_test_add_func("/plot/what-does-not-fit", what_does_not_fit_is_said);
    g_test_add_func("/plot/charts-share-no-files", charts_share_no_files);
    g_test_add_func("/plot/any-letter-in-latex", any_letter_compiles_in_latex);
    g_test_add_func("/plot/curves-take-no-what-ifs", test_curves_take_no_what_ifs);
    return g_test_run();
}
