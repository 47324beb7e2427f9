/* Reads laid-out charts as a person would, and checks that each label leads to the thing that it names. */
#include "api/results.h"
#include "plots/charts/kinds.h"
#include "plots/charts/text_metrics.h"
#include "plots/layout/box.h"
#include "plots/layout/layout.h"
#include "tests/support/support.h"

#define SAME_PLACE 1.01 /* points */
#define LEADER_GAP 2.0  /* the most between a leader and its text */

typedef struct {
    size_t beside, led, along;
} Tally;

static double distance(RlPoint a, RlPoint b)
{
    return rl_length(a.x - b.x, a.y - b.y);
}

static double distance_to_line(RlPoint point, RlPoint from, RlPoint to)
{
    double share =
        ((point.x - from.x) * (to.x - from.x) + (point.y - from.y) * (to.y - from.y)) / pow(distance(from, to), 2);
    return distance(point, rl_point_between(from, to, CLAMP(share, 0, 1)));
}

/* To the box of an upright text, from its descenders to its capitals. */
static double distance_to_text(const RlCanvas *canvas, const RlPlacedText *text, RlPoint point)
{
    double width = rl_font_width(canvas, text->text, text->size), left = text->at.x - text->align * width / 2;
    return distance(point, (RlPoint){CLAMP(point.x, left, left + width),
                                     CLAMP(point.y, text->at.y - 0.585 * text->size, text->at.y + 0.375 * text->size)});
}

static bool is_own(const RlFrame *frame, const RlLabel *label, RlPoint mark)
{
    for (int i = 0; i < label->anchor_count; i++)
        if (distance(mark, rl_frame_to_page(frame, label->anchors[i])) <= SAME_PLACE)
            return true;
    return false;
}

static const RlStroke *leader_of(const RlCanvas *canvas, const RlFrame *frame, const RlPlacedText *text)
{
    const RlStroke *found = NULL;
    for (guint i = 0; i < frame->annotations.strokes->len; i++) {
        const RlStroke *stroke = &g_array_index(frame->annotations.strokes, RlStroke, i);
        if (distance_to_text(canvas, text, stroke->to) > LEADER_GAP)
            continue;
        g_assert_null(found);
        found = stroke;
    }
    return found;
}

/* The mark nearest to the leader's end, or else to the text, is the label's own; and a leader touches no other. */
static void check_point_label(const RlCanvas *canvas, const RlFrame *frame, const RlLabel *label,
                              const RlPlacedText *text, Tally *tally)
{
    const RlStroke *leader = leader_of(canvas, frame, text);
    double own = INFINITY, foreign = INFINITY;
    for (guint i = 0; i < frame->panel->series->len; i++) {
        const RlSeries *series = frame->panel->series->pdata[i];
        for (guint j = 0; series->kind == RL_SERIES_MARKS && j < series->points->len; j++) {
            RlPoint data = g_array_index(series->points, RlPoint, j), mark = rl_frame_to_page(frame, data);
            if (!rl_panel_shows(frame->panel, data))
                continue;
            double *least = is_own(frame, label, mark) ? &own : &foreign;
            *least = fmin(*least, leader ? distance(mark, leader->from) : distance_to_text(canvas, text, mark));
            if (leader && least == &foreign && distance_to_line(mark, leader->from, leader->to) < series->pen.radius)
                g_test_fail_printf("the leader of %s touches another mark", label->text);
        }
    }
    if (own >= foreign || own > 10)
        g_test_fail_printf("%s is %.1f pt from its mark and %.1f pt from another", label->text, own, foreign);
    *(leader ? &tally->led : &tally->beside) += 1;
}

/* A roof's label stands above its line. One below it must have no nearer line of the same slope on the other side. */
static void check_line_label(const RlFrame *frame, const RlLabel *label, const RlPlacedText *text, Tally *tally)
{
    RlPoint from = rl_frame_to_page(frame, label->anchors[0]), to = rl_frame_to_page(frame, label->anchors[1]);
    RlBox line = rl_box_of_line(from, to, 0);
    double height = (text->at.y - from.y) * cos(line.angle) - (text->at.x - from.x) * sin(line.angle);
    assert_between(fabs(height), 0, text->size);
    assert_between(text->degrees - line.angle * 180 / G_PI, -1, 1);
    for (guint i = 0; height < -1.5 && i < frame->panel->labels->len; i++) {
        const RlLabel *other = &g_array_index(frame->panel->labels, RlLabel, i);
        RlPoint start = rl_frame_to_page(frame, other->anchors[0]), end = rl_frame_to_page(frame, other->anchors[1]);
        if (other != label && other->kind == RL_LABEL_ALONG &&
            fabs(rl_box_of_line(start, end, 0).angle - line.angle) < 0.01 &&
            distance_to_line(text->at, start, end) < -height - 1)
            g_test_fail_printf("%s is nearer to the line of %s", label->text, other->text);
    }
    tally->along++;
}

/* A label on the line that joins another kernel's marks would seem to name that kernel. */
static void check_ties(const RlCanvas *canvas, const RlFrame *frame, const RlPlacedText *text)
{
    for (guint i = 0; i < frame->panel->series->len; i++) {
        const RlSeries *series = frame->panel->series->pdata[i];
        for (guint j = 0; series->is_tie && j < series->points->len; j += 2) {
            const RlPoint *ends = &g_array_index(series->points, RlPoint, j);
            RlPoint from = rl_frame_to_page(frame, ends[0]), to = rl_frame_to_page(frame, ends[1]);
            RlPoint nearest = {CLAMP(text->at.x, fmin(from.x, to.x), fmax(from.x, to.x)),
                               CLAMP(text->at.y, fmin(from.y, to.y), fmax(from.y, to.y))};
            if (distance_to_text(canvas, text, nearest) == 0)
                g_test_fail_printf("%s lies on a tie", text->text);
        }
    }
}

static void check_frame(const RlCanvas *canvas, const RlFrame *frame, Tally *tally)
{
    for (guint i = 0; i < frame->panel->labels->len; i++) {
        const RlLabel *label = &g_array_index(frame->panel->labels, RlLabel, i);
        for (guint j = 0; j < frame->annotations.texts->len; j++) {
            const RlPlacedText *text = &g_array_index(frame->annotations.texts, RlPlacedText, j);
            if (label->kind == RL_LABEL_POINT && g_str_equal(text->text, label->text)) {
                check_point_label(canvas, frame, label, text, tally);
                check_ties(canvas, frame, text);
            }
            if (label->kind == RL_LABEL_ALONG && g_str_equal(text->text, label->text))
                check_line_label(frame, label, text, tally);
        }
    }
}

static void check_chart(const char *words, const char *devices, const RlChartKind *kind, const char *size, Tally *tally)
{
    g_test_message("%s -d %s --size %s", words, devices, size);
    g_auto(GStrv) word_list = g_strsplit(words, " ", -1), device_list = g_strsplit(devices, " ", -1);
    const RlRequestParams params = {(const char *const *)word_list, (const char *const *)device_list,
                                    .takes_patterns = kind == &rl_chart_energy};
    g_autoptr(GError) error = NULL;
    g_autoptr(RlRequest) request = rl_request_new(test_context(), &params, &error);
    g_autoptr(GArray) results = request ? rl_request_results(request, &error) : NULL;
    RlCanvas canvas;
    g_assert_true(results && rl_canvas_for_file(&canvas, "chart.pdf", size, &error));
    const RlPlot plot = {.study = &request->study, .results = (const RlResult *)results->data};
    g_autoptr(RlChart) chart = rl_plot_chart(&plot, kind, &canvas, &error);
    g_autoptr(RlLayout) layout = chart ? rl_layout_new(chart, &error) : NULL;
    g_assert_no_error(error);
    g_assert(layout);
    for (guint i = 0; i < chart->panels->len; i++)
        check_frame(&chart->canvas, &layout->frames[i], tally);
}

/* Kernels crowd under the DRAM roof, as real ones do. Their names all differ, and fit one line. */
static void write_kernels(guint32 seed, int count, bool has_levels)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autoptr(GString) text = g_string_new("timing: device\nsteps:\n");
    for (int i = 0; i < count; i++) {
        double bytes = pow(2, g_rand_double_range(random, 20, 30));
        g_string_append_printf(text, "  - kernel: {name: k%d, read: %.0f, flops: %.0f", i, bytes,
                               bytes * pow(2, g_rand_double_range(random, -3, i % 4 ? 1 : 8)));
        if (has_levels)
            g_string_append_printf(text, ", l1: %.0f, l2: %.0f", bytes * g_rand_double_range(random, 2, 8),
                                   bytes * g_rand_double_range(random, 1, 2));
        g_string_append(text, "}\n");
    }
    test_write("kernels.yaml", text->str);
}

static void assert_enough_checked(Tally tally, size_t least)
{
    g_test_message("%zu beside, %zu with leaders, %zu along lines", tally.beside, tally.led, tally.along);
    g_assert_cmpuint(tally.beside + tally.led, >=, least);
    g_assert_cmpuint(tally.led, >=, least / 10);
}

static void rooflines(const void *has_levels)
{
    static const int counts[] = {3, 8, 30, 300};
    static const char *const devices[] = {"h100-sxm", "epyc-7742", "t4 a100-sxm-40gb"};
    Tally tally = {0};
    for (guint32 seed = 0; seed < 24; seed++) {
        write_kernels(seed, counts[seed % G_N_ELEMENTS(counts)], has_levels);
        check_chart("kernels.yaml", devices[seed % G_N_ELEMENTS(devices)], &rl_chart_roofline,
                    seed % 5 ? "column" : "wide", &tally);
    }
    assert_enough_checked(tally, 100);
    g_assert_cmpuint(tally.along, >=, 48);
}

static void crowds_of_devices(void)
{
    Tally tally = {0};
    check_chart("fft length=4096 batch=256", "geforce", &rl_chart_energy, "column", &tally);
    check_chart("matmul m=1024 n=1024 k=1024", "geforce amd", &rl_chart_energy, "wide", &tally);
    check_chart("triad elements=2^22", "jetson", &rl_chart_energy, "wide", &tally);
    assert_enough_checked(tally, 10);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_data_func("/labels/flat", NULL, rooflines);
    g_test_add_data_func("/labels/hierarchical", "levels", rooflines);
    g_test_add_func("/labels/devices", crowds_of_devices);
    return g_test_run();
}
