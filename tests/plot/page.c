/* What reaches the page: labels, sizes, fonts, and a LaTeX paper. */
#include "tests/plot/ink.h"

#define THREE_KERNELS "fft length=4096 batch=4096 matmul m=2048 n=2048 k=2048 pixel-add elements=2^24"

static const char *pick(GRand *random, const char *const *choices)
{
    return choices[g_rand_int_range(random, 0, (int)g_strv_length((char **)choices))];
}

static void append_workload(GString *out, GRand *random, int number)
{
    static const char *const names[] = {"fft",
                                        "stencil",
                                        "WWW MMM",
                                        "jacobi_update_2d",
                                        "layer norm (backward pass)",
                                        "i",
                                        "void cutlass::Kernel2<cutlass_80_simt_sgemm_256x128_8x4_nn_align1>(Params)",
                                        NULL};
    static const char *const precisions[] = {"fp32", "fp32", "fp64", NULL};
    g_string_append_printf(out, "---\nname: '%s %d'\nsteps:\n", pick(random, names), number);
    int size = g_rand_int_range(random, 12, 25), sort = g_rand_int_range(random, 0, 8);
    const char *precision = pick(random, precisions);
    if (sort == 0)
        g_string_append_printf(out, "  - fft: {length: 1024, batch: 2^%d, precision: %s}\n", size - 10, precision);
    else if (sort == 1)
        g_string_append_printf(out, "  - matmul: {m: 2^%d, n: 512, k: 512, precision: %s}\n", size / 2, precision);
    else if (sort == 2)
        g_string_append_printf(out, "  - pixel-add: {elements: 2^%d}\n", size);
    else
        g_string_append_printf(out, "  - kernel: {read: 2^%d, flops: %.0f, precision: %s}\n", size,
                               pow(2, size + g_rand_double_range(random, -5, 9)), precision);
}

/* Writes the workloads of a mix, and returns its arguments. */
static char *write_mix(guint32 seed)
{
    static const char *const devices[] = {"tegra-k1",       "gtx-680", "quadro-k600", "quadro-k620", "gtx-480",
                                          "m2050",          "t4",      "h100-sxm",    "h200-sxm",    "rtx-4090",
                                          "v100-pcie",      "mi100",   "i7-3840qm",   "gt-630",      "agx-orin-64gb",
                                          "a100-pcie-40gb", NULL};
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    GString *arguments = g_string_new("mix.yaml");
    const char *device = NULL;
    for (guint32 i = 0; i <= seed % 4; i++) {
        do
            device = pick(random, devices);
        while (strstr(arguments->str, device));
        g_string_append_printf(arguments, " -d %s", device);
    }
    g_autoptr(GString) workloads = g_string_new(NULL);
    for (guint32 i = 0; i <= seed * 7 % 30; i++) {
        append_workload(workloads, random, (int)i);
        if (g_rand_int_range(random, 0, 4) == 0)
            g_string_append_printf(workloads, "measured: {%s: %.0f GB/s}\n", device,
                                   pow(10, g_rand_double_range(random, 0, 2)));
    }
    test_write("mix.yaml", workloads->str);
    return g_string_free(arguments, FALSE);
}

static void assert_clean(const char *arguments)
{
    g_free(test_output("roofline plot %s -o chart.pdf", arguments));
    g_autofree char *flaws = ink_flaws("chart.pdf");
    if (*flaws)
        g_error("roofline plot %s, in %s\n%s", arguments, g_get_current_dir(), flaws);
}

static void seeded_mixes_have_clear_labels(void)
{
    if (skip_without_ink())
        return;
    for (guint32 seed = 0; seed < (g_test_slow() ? 300 : 50); seed++) {
        g_autofree char *arguments = write_mix(seed);
        g_test_message("seed %u", seed);
        assert_clean(arguments);
    }
}

static void the_check_finds_planted_flaws(void)
{
    static const char *const plants[][2] = {
        {"set label 'first' at graph 0.6,0.3; set label 'second' at graph 0.62,0.3", "meets another label"},
        {"set label 'struck through' at graph 0,0.5 center", "meets a line"},
        {"set label 'over the edge' at screen 0.9,0.3", "is clipped"},
    };
    if (skip_without_ink())
        return;
    g_free(test_output("roofline plot -d gtx-680 --roofs fp32 -o plain.pdf"));
    for (size_t i = 0; i < G_N_ELEMENTS(plants); i++) {
        g_free(test_output("sed \"s/^# Labels/%s/\" plain.pdf.gp | gnuplot", plants[i][0]));
        g_autofree char *flaws = ink_flaws("plain.pdf");
        assert_contains(flaws, plants[i][1]);
    }
}

static const char *const charts[] = {
    ("tegra-fft spectrum copy elements=2^20 -d gtx-680 -d tegra-k1 -t 'A title that is far too long for one line of a "
     "column'"),
    "-d h100-sxm",
    "$G_TEST_SRCDIR/plot/solver.yaml --roofs scalar,avx2,one-core",
    "fft length=4096 --vary batch=1..4096 -d gtx-680 -d tegra-k1",
    "tegra-fft --chart ratio",
    "image-add -d quadro-k600 -d quadro-k620 --chart breakdown",
    "streamed-matmul streams=8 -d gtx-480 -d m2050 --chart timeline",
    "streamed-matmul --vary streams=1..16 -d gtx-480 -d m2050 --chart sweep",
    "matmul m=4096 n=4096 k=4096 --vary precision=fp64,fp32,fp16 -d h100-sxm --chart sweep --metric flops",
    "-d $G_TEST_SRCDIR/plot/probed.yaml --chart memory",
    "-d $G_TEST_SRCDIR/plot/probed.yaml --chart patterns",
    "$G_TEST_SRCDIR/../measurements/validation/hopper.yaml --chart accuracy",
};

static void every_chart_is_clear_at_every_size(void)
{
    static const char *const sizes[] = {"column", "wide", "slide", "6.5x6.5cm"};
    if (skip_without_ink())
        return;
    for (size_t i = 0; i < G_N_ELEMENTS(charts) * G_N_ELEMENTS(sizes); i++) {
        g_autofree char *arguments =
            g_strdup_printf("%s --size %s", charts[i / G_N_ELEMENTS(sizes)], sizes[i % G_N_ELEMENTS(sizes)]);
        assert_clean(arguments);
        assert_between(ink_smallest_type("chart.pdf"), 7, 15);
    }
}

static void every_chart_comes_in_every_format(void)
{
    static const char *const formats[][2] = {
        {"svg", "<svg"}, {"png", "PNG"}, {"eps", "%!PS-Adobe"}, {"tex", "\\input"}};
    if (test_skip_without("gnuplot"))
        return;
    for (size_t i = 0; i < G_N_ELEMENTS(charts); i++) {
        const char *const *format = formats[i % G_N_ELEMENTS(formats)];
        g_autofree char *start =
            test_output("roofline plot %s -o chart.%s && head -c 600 chart.%s", charts[i], format[0], format[0]);
        assert_contains(start, format[1]);
        g_autofree char *text = test_output("COLUMNS=72 roofline plot %s", charts[i]);
        g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
        assert_between(g_strv_length(lines), 5, 45);
        for (char **line = lines; *line; line++)
            if (g_utf8_strlen(*line, -1) > 72)
                g_error("too wide:\n%s", text);
    }
}

static void sizes_are_as_asked(void)
{
    static const char *const sizes[][2] = {{"column", " 227 x "},       {"wide", " 465 x "},
                                           {"slide", " 720 x 404 "},    {"3.5x2.5in", " 252 x 180 "},
                                           {"10cmx2in", " 283 x 144 "}, {"90mm", " 255 x "}};
    if (test_skip_without("gnuplot pdfinfo"))
        return;
    for (size_t i = 0; i < G_N_ELEMENTS(sizes); i++) {
        g_autofree char *size =
            test_output("roofline plot -d gtx-680 --size %s -o sized.pdf && pdfinfo sized.pdf", sizes[i][0]);
        assert_contains(size, sizes[i][1]);
    }
}

static void assert_outline_fonts(const char *pdf)
{
    g_autofree char *fonts = test_output("pdffonts %s | tail -n +3", pdf);
    g_assert_cmpstr(fonts, !=, "");
    g_assert_null(strstr(fonts, "Type 3"));
    g_assert_false(g_regex_match_simple(" no +(yes|no) +(yes|no) ", fonts, 0, 0)); /* not embedded */
}

static void a_two_column_paper_compiles(void)
{
    if (skip_without_ink() || test_skip_without("pdflatex"))
        return;
    test_write("paper/odd.yaml", "name: 'a_b^c 5% & $x \"q\" \\d `e` #{~}'\nsteps: [fft: {length: 4096, batch: 64}]\n");
    test_write("paper/paper.tex", "\\documentclass[twocolumn]{article}\n\\usepackage{booktabs,graphicx,xcolor}\n"
                                  "\\begin{document}\nSome text.\n"
                                  "\\begin{figure}\\includegraphics{figures/roofs.pdf}\\caption{A PDF.}\\end{figure}\n"
                                  "\\begin{figure}\\input{figures/roofs.tex}\\caption{Typeset.}\\end{figure}\n"
                                  "\\begin{figure*}\\input{figures/sweep}\\caption{Wide.}\\end{figure*}\n"
                                  "\\begin{table}\\input{table}\\caption{A table.}\\end{table}\n"
                                  "\\input{kernels}\n\\end{document}\n");
    g_autofree char *log = test_output(
        "cd paper && mkdir figures && devices='-d tegra-k1 -d gtx-680' &&"
        "roofline plot odd.yaml " THREE_KERNELS " $devices -o figures/roofs.pdf &&"
        "roofline plot odd.yaml " THREE_KERNELS " $devices -o figures/roofs.tex &&"
        "roofline plot fft length=4096 --vary batch=1..2^20 $devices --chart sweep --size wide -o figures/sweep.tex &&"
        "roofline compare odd.yaml $devices --format latex > table.tex &&"
        "roofline plot $G_TEST_SRCDIR/plot/solver.yaml -o figures/kernels.pdf --format latex > kernels.tex &&"
        "pdflatex -interaction=nonstopmode -halt-on-error paper.tex >&2 && cat paper.log");
    g_assert_null(strstr(log, "Overfull"));
    g_assert_null(strstr(log, "Font Warning"));
    assert_outline_fonts("paper/paper.pdf");
    assert_outline_fonts("paper/figures/roofs.pdf");
    g_autofree char *text = test_output("pdftotext paper/paper.pdf -");
    assert_contains(text, "Predicted time");
    assert_contains(text, "5% & $x");
    assert_contains(text, "Intensity (FLOP/B)");
}

/* The document's face is not known beforehand, so the layout leaves room for the widest of the usual ones. */
static void typeset_labels_are_clear(void)
{
    if (skip_without_ink() || test_skip_without("pdflatex"))
        return;
    test_write("alone.tex", "\\documentclass{article}\\usepackage{graphicx,xcolor}\\begin{document}\n"
                            "\\setbox0\\hbox{\\input{chart.tex}}\\pdfpagewidth\\wd0 \\pdfpageheight\\ht0\n"
                            "\\hoffset-1in \\voffset-1in \\shipout\\box0 \\end{document}\n");
    for (guint32 seed = 0; seed < (g_test_slow() ? 40 : 4); seed++) {
        g_autofree char *arguments = write_mix(seed);
        /* TeX draws an underscore as a line. */
        g_free(test_output("sed -i s/_/-/g mix.yaml && roofline plot %s -o chart.tex && pdflatex "
                           "-interaction=nonstopmode alone.tex >&2",
                           arguments));
        g_autofree char *flaws = ink_flaws("alone.pdf");
        g_assert_cmpstr(flaws, ==, "");
    }
}

static void a_letter_without_a_font_spoils_nothing(void)
{
    if (skip_without_ink() || test_skip_without("fc-list"))
        return;
    /* The last is of a plane for private use. */
    g_auto(TestRun) run =
        test_run("roofline plot -d gtx-680 --title 'Größe Привет \U0010fff0' -o 図.pdf && pdftotext 図.pdf -");
    assert_contains(run.err, "no installed font has \U0010fff0,");
    assert_contains(run.out, "Größe Привет ?");
    g_autofree char *flaws = ink_flaws("図.pdf");
    g_assert_cmpstr(flaws, ==, "");
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/page/mixes", seeded_mixes_have_clear_labels);
    g_test_add_func("/page/planted-flaws", the_check_finds_planted_flaws);
    g_test_add_func("/page/every-size", every_chart_is_clear_at_every_size);
    g_test_add_func("/page/every-format", every_chart_comes_in_every_format);
    g_test_add_func("/page/sizes", sizes_are_as_asked);
    g_test_add_func("/page/paper", a_two_column_paper_compiles);
    g_test_add_func("/page/typeset", typeset_labels_are_clear);
    g_test_add_func("/page/missing-letter", a_letter_without_a_font_spoils_nothing);
    return g_test_run();
}
