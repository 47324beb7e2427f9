#include "plots/gnuplot/series.h"
#include "plots/layout/box.h"

#include <math.h>

enum {
    MAX_BACKED = 100, /* marks; the white backings of more would hide the lines */
};

#define HALO_WIDTH 0.4 /* in points */

static const GArray *points_of(const RlFrame *frame, guint index)
{
    const RlSeries *series = frame->panel->series->pdata[index];
    return series->kind == RL_SERIES_GUIDE ? frame->guides->pdata[index] : series->points;
}

static bool is_drawn(const RlTerminal *terminal, const RlFrame *frame, guint index)
{
    const RlSeries *series = frame->panel->series->pdata[index];
    bool lost_in_text =
        series->kind == RL_SERIES_AREA || (series->kind == RL_SERIES_GUIDE && frame->panel->rows->len > 0);
    return points_of(frame, index)->len > 0 && !(rl_canvas_is_text(terminal->canvas) && lost_in_text);
}

static void append_point(GString *out, RlPoint point)
{
    g_string_append_printf(out, "%.6g %.6g\n", point.x, point.y);
}

/* In a text chart a line or a bar is a letter in each cell that it runs through. */
static void append_cells(GString *out, const RlFrame *frame, RlPoint from, RlPoint to)
{
    from = rl_frame_to_page(frame, from);
    to = rl_frame_to_page(frame, to);
    bool upright = fabs(to.y - from.y) / RL_CELL_HEIGHT > fabs(to.x - from.x) / RL_CELL_WIDTH;
    double cell = upright ? RL_CELL_HEIGHT : RL_CELL_WIDTH, start = upright ? from.y : from.x,
           end = upright ? to.y : to.x;
    double low = fmax(fmin(start, end), upright ? frame->bottom : frame->left);
    double high = fmin(fmax(start, end), upright ? frame->top : frame->right);
    if (!isfinite(start + end) || low >= high)
        return;
    for (int i = (int)floor(low / cell + 0.51); (i + 0.5) * cell <= high + 0.01; i++)
        append_point(out,
                     rl_frame_to_data(frame, rl_point_between(from, to, ((i + 0.5) * cell - start) / (end - start))));
}

static void append_points(const RlTerminal *terminal, const RlFrame *frame, RlSeriesKind kind, const GArray *array)
{
    GString *out = terminal->out;
    const RlPoint *points = (const RlPoint *)array->data;
    bool text = rl_canvas_is_text(terminal->canvas), paired = kind == RL_SERIES_GUIDE || kind == RL_SERIES_BARS;
    for (guint i = 0; i < array->len; i += 1 + paired) {
        if (text && kind == RL_SERIES_BARS) {
            double y = (points[i].y + points[i + 1].y) / 2;
            append_cells(out, frame, (RlPoint){points[i].x, y}, (RlPoint){points[i + 1].x, y});
        } else if (text && (kind == RL_SERIES_LINE || kind == RL_SERIES_GUIDE)) {
            if (i + 1 < array->len)
                append_cells(out, frame, points[i], points[i + 1]);
        } else if (kind == RL_SERIES_BARS) {
            g_string_append_printf(out, "%.6g %.6g %.6g %.6g\n", points[i].x, points[i + 1].x, points[i].y,
                                   points[i + 1].y);
        } else if (kind == RL_SERIES_GUIDE) {
            append_point(out, points[i]);
            append_point(out, points[i + 1]);
            g_string_append_c(out, '\n');
        } else if (isnan(points[i].x)) {
            g_string_append_c(out, '\n');
        } else {
            append_point(out, points[i]);
        }
    }
}

void rl_script_data(const RlTerminal *terminal, const RlFrame *frame, guint first)
{
    const RlPanel *panel = frame->panel;
    for (guint i = 0; i < panel->series->len; i++) {
        const RlSeries *series = panel->series->pdata[i];
        if (!is_drawn(terminal, frame, i))
            continue;
        /* Quoted, since even in a comment a final backslash would join the next line. */
        g_string_append(terminal->out, "\n# ");
        rl_terminal_string(terminal, series->name);
        g_string_append_printf(terminal->out, "%s\n$data%u << EOD\n",
                               series->kind == RL_SERIES_BARS ? ": left, right, bottom, top" : "", first + i);
        append_points(terminal, frame, series->kind, points_of(frame, i));
        g_string_append(terminal->out, "EOD\n");
    }
}

static void append_style(const RlTerminal *terminal, const RlSeries *series)
{
    GString *out = terminal->out;
    RlPen pen = series->pen;
    if (rl_canvas_is_text(terminal->canvas)) {
        g_string_append_printf(out, " with points pt \"%s\"", rl_terminal_letter(pen));
    } else if (series->kind >= RL_SERIES_LINE_MARKS) {
        g_string_append(out, " with points");
        rl_terminal_marker(terminal, pen, false);
    } else if (series->kind == RL_SERIES_BARS) {
        g_string_append_printf(out, " using 1:3:1:2:3:4 with boxxyerror fc rgb \"#%06x\" fs solid", pen.colour);
        g_string_append_printf(out, pen.width > 0 ? " border lc rgb \"white\" lw %g" : " noborder", pen.width);
    } else if (series->kind == RL_SERIES_AREA) {
        g_string_append_printf(out, " with filledcurves closed fc rgb \"#%06x\" fs solid noborder", pen.colour);
    } else {
        g_string_append(out, " with lines");
        rl_terminal_line(terminal, pen);
    }
}

/* From back to front. The white backing of a hollow mark hides lines but no other mark; a halo hides both. */
typedef enum {
    LAYER_CROWD,
    LAYER_LINES,
    LAYER_BACKINGS,
    LAYER_MARKS,
    LAYER_COUNT,
} Layer;

static Layer layer_of(const RlSeries *series)
{
    if (series->kind == RL_SERIES_FAINT_MARKS)
        return LAYER_CROWD;
    return series->kind >= RL_SERIES_LINE_MARKS ? LAYER_MARKS : LAYER_LINES;
}

/* The radius of the white marker that a series has in a layer, or 0. */
static double white_radius(const RlSeries *series, Layer layer)
{
    if (layer == LAYER_BACKINGS)
        return layer_of(series) == LAYER_MARKS && series->pen.hollow && series->points->len <= MAX_BACKED
                   ? series->pen.radius
                   : 0;
    return layer == LAYER_MARKS && series->pen.has_halo ? series->pen.radius + HALO_WIDTH : 0;
}

void rl_script_plot(const RlTerminal *terminal, const RlFrame *frame, guint first)
{
    static const char *const next = ", \\\n    ";
    const char *before = "plot ";
    for (Layer layer = 0; layer < LAYER_COUNT; layer++) {
        for (guint i = 0; i < frame->panel->series->len; i++) {
            const RlSeries *series = frame->panel->series->pdata[i];
            if (!is_drawn(terminal, frame, i))
                continue;
            RlPen white = series->pen;
            white.radius = rl_canvas_is_text(terminal->canvas) ? 0 : white_radius(series, layer);
            if (white.radius > 0) {
                g_string_append_printf(terminal->out, "%s$data%u with points", before, first + i);
                rl_terminal_marker(terminal, white, true);
                before = next;
            }
            if (layer == layer_of(series)) {
                g_string_append_printf(terminal->out, "%s$data%u", before, first + i);
                append_style(terminal, series);
                before = next;
            }
        }
    }
    g_string_append(terminal->out, before == next ? "\n" : "plot NaN\n");
}
