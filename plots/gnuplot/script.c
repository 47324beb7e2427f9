#include "plots/gnuplot/script.h"

#include "plots/charts/text_metrics.h"
#include "plots/gnuplot/chart_files.h"
#include "plots/gnuplot/series.h"

#include <math.h>
#include <string.h>

static void append_file_command(const RlTerminal *terminal, const char *command, const char *name)
{
    /* gnuplot runs a name that starts with |, and expands one that starts with ~. */
    g_autofree char *path = g_strconcat(g_ascii_ispunct(name[0]) || name[0] == ' ' ? "./" : "", name, NULL);
    g_string_append_printf(terminal->out, "%s ", command);
    rl_terminal_string(terminal, path);
    g_string_append_c(terminal->out, '\n');
}

static void append_output(const RlTerminal *terminal, const char *name)
{
    const RlCanvas *canvas = terminal->canvas;
    if (canvas->medium != RL_MEDIUM_LATEX) {
        append_file_command(terminal, "set output", name);
        return;
    }
    g_auto(GStrv) names = rl_chart_files(canvas->medium, name);
    append_file_command(terminal, "set print", name);
    g_string_append_printf(
        terminal->out,
        "print '%% Needs \\usepackage{graphicx,xcolor}, and the two files %.*s.* in its own folder.'\n"
        "print '\\begingroup\\fontsize{%g}{%g}\\selectfont\\noindent'\n"
        "print '\\edef\\chartfolder{\\ifdefined\\CurrentFilePath\\ifx\\CurrentFilePath\\empty"
        "\\else\\CurrentFilePath/\\fi\\fi}%%'\n"
        "print '\\expandafter\\graphicspath\\expandafter{\\expandafter{\\chartfolder}}%%'\n"
        "print '\\input{\\chartfolder %s}\\unskip\\endgroup\\endinput%%'\n"
        "unset print\n",
        (int)strlen(names[1]) - 4, names[1], canvas->font, 1.5 * canvas->font, names[1]);
    append_file_command(terminal, "set output", names[1]);
}

/* Inside a frame a position is in the data's units, so that it follows an edit of the ranges. */
static void append_position(const RlTerminal *terminal, const RlFrame *frame, RlPoint page)
{
    bool in_data = frame && !rl_canvas_is_text(terminal->canvas);
    RlPoint at = in_data ? rl_frame_to_data(frame, page) : rl_terminal_screen(terminal, page);
    g_string_append_printf(terminal->out, in_data ? "%.6g, %.6g" : "screen %.4f, %.4f", at.x, at.y);
}

static void append_text(const RlTerminal *terminal, const RlFrame *frame, RlPlacedText placed)
{
    static const char *const alignments[] = {"", " center", " right"};
    GString *out = terminal->out;
    if (rl_canvas_is_text(terminal->canvas)) {
        placed.at.x += 0.1 - placed.align * rl_font_width(terminal->canvas, placed.text, placed.size) / 2;
        placed.align = RL_ALIGN_LEFT;
    }
    RlPoint shift = rl_terminal_text_shift(terminal);
    placed.at.x += placed.degrees == 90 ? shift.x - shift.y : shift.x;
    placed.at.y += shift.y;
    g_string_append(out, "set label ");
    rl_terminal_text(terminal, placed.text);
    g_string_append(out, " at ");
    append_position(terminal, frame, placed.at);
    g_string_append(out, alignments[placed.align]);
    if (placed.degrees != 0)
        g_string_append_printf(out, " rotate by %d", placed.degrees);
    rl_terminal_font(terminal, placed.size);
    g_string_append_printf(out, " tc rgb \"#%06x\" front\n", placed.colour);
}

static void append_marker(const RlTerminal *terminal, RlPoint at, RlPen pen, bool backing)
{
    g_string_append(terminal->out, "set label \"\" at ");
    append_position(terminal, NULL, at);
    g_string_append(terminal->out, " point");
    rl_terminal_marker(terminal, pen, backing);
    g_string_append(terminal->out, " front\n");
}

static void append_letters(const RlTerminal *terminal, const RlStroke *stroke)
{
    g_autoptr(GString) letters = g_string_new(NULL);
    long count = lround((stroke->to.x - stroke->from.x) / RL_CELL_WIDTH);
    RlPen line = stroke->pen;
    line.marker = RL_MARKER_NONE;
    for (long i = 0; i < count; i++)
        g_string_append(letters, rl_terminal_letter(i == count / 2 ? stroke->pen : line));
    append_text(terminal, NULL,
                (RlPlacedText){.text = letters->str, .at = stroke->from, .size = terminal->canvas->font});
}

static void append_stroke(const RlTerminal *terminal, const RlFrame *frame, const RlStroke *stroke)
{
    GString *out = terminal->out;
    RlPen pen = stroke->pen;
    if (pen.fills) {
        double half = (stroke->to.x - stroke->from.x) / 2;
        g_string_append(out, "set object rectangle from ");
        append_position(terminal, NULL, (RlPoint){stroke->from.x, stroke->from.y - half});
        g_string_append(out, " to ");
        append_position(terminal, NULL, (RlPoint){stroke->to.x, stroke->to.y + half});
        g_string_append_printf(out, " fc rgb \"#%06x\" fs solid noborder\n", pen.colour);
    } else if (pen.width > 0) {
        g_string_append(out, "set arrow from ");
        append_position(terminal, frame, stroke->from);
        g_string_append(out, " to ");
        append_position(terminal, frame, stroke->to);
        g_string_append(out, frame ? " nohead front" : " nohead");
        rl_terminal_line(terminal, pen);
        g_string_append_c(out, '\n');
    }
    RlPoint middle = {(stroke->from.x + stroke->to.x) / 2, stroke->from.y};
    if (pen.marker != RL_MARKER_NONE && pen.hollow && pen.width > 0)
        append_marker(terminal, middle, pen, true);
    if (pen.marker != RL_MARKER_NONE)
        append_marker(terminal, middle, pen, false);
}

static void append_annotations(const RlTerminal *terminal, const RlFrame *frame, const RlAnnotations *annotations)
{
    for (guint i = 0; i < annotations->strokes->len; i++) {
        const RlStroke *stroke = &g_array_index(annotations->strokes, RlStroke, i);
        if (rl_canvas_is_text(terminal->canvas))
            append_letters(terminal, stroke);
        else
            append_stroke(terminal, frame, stroke);
    }
    for (guint i = 0; i < annotations->texts->len; i++)
        append_text(terminal, frame, g_array_index(annotations->texts, RlPlacedText, i));
}

static void append_ticks(const RlTerminal *terminal, char name, const RlAxis *axis, const RlTicks *ticks, bool labelled)
{
    GString *out = terminal->out;
    g_string_append_printf(out, "set %ctics nomirror format \"\"", name);
    if (rl_canvas_is_text(terminal->canvas)) {
        g_string_append(out, " scale 0");
    } else {
        /* gnuplot sets a tick's text one character away from the tick. */
        RlPoint character = rl_terminal_character(terminal);
        double scale = RL_TICK_LENGTH / rl_terminal_tick(terminal), below = RL_TICK_GAP + 0.4 * terminal->canvas->font;
        g_string_append_printf(out, " out scale %.2f,%.2f tc rgb \"#%06x\" offset %.2f,%.2f", scale, scale / 2, RL_INK,
                               (name == 'y' ? 1 - RL_TICK_GAP / character.x : 0) +
                                   rl_terminal_text_shift(terminal).x / character.x,
                               name == 'x' ? 1 - below / character.y : 0);
    }
    for (int i = 0; i < ticks->count; i++) {
        g_string_append(out, i == 0 ? " (" : ", ");
        rl_terminal_tick_text(terminal, labelled ? &ticks->items[i] : &(RlTick){.value = 0});
        g_string_append_printf(out, " %.10g", ticks->items[i].value);
    }
    /* Listed too, since gnuplot's own small ticks drift where a range does not start at a power of ten. */
    for (int exponent = ticks->decades ? (int)floor(log10(axis->low)) : 0;
         ticks->decades && pow(10, exponent) < axis->high; exponent++)
        for (int digit = 2; digit < 10; digit++)
            g_string_append_printf(out, ",%s\"\" %de%d 1", digit == 2 ? " \\\n    " : " ", digit, exponent);
    g_string_append(out, ")\n");
}

static void append_axis(const RlTerminal *terminal, char name, const RlAxis *axis, const RlTicks *ticks, bool labelled)
{
    const char *unit = rl_dimension_unit(axis->dimension);
    g_string_append_printf(terminal->out, "%sset logscale %c\nset %crange [%.9g:%.9g]%s%s\n", axis->log ? "" : "un",
                           name, name, axis->low, axis->high, *unit ? "  # " : "", unit);
    if (ticks->count > 0)
        append_ticks(terminal, name, axis, ticks, labelled);
}

static void append_frame(const RlTerminal *terminal, const RlFrame *frame)
{
    GString *out = terminal->out;
    const RlPanel *panel = frame->panel;
    bool text = rl_canvas_is_text(terminal->canvas);
    /* gnuplot's text frame runs through the middles of cells, and ours round them. */
    double drop = text ? RL_CELL_HEIGHT / 2.0 : 0;
    RlPoint low = {frame->left, frame->bottom - drop}, high = {frame->right, frame->top - drop};
    RlAxis y = panel->y;
    y.low = rl_frame_to_data(frame, low).y;
    y.high = rl_frame_to_data(frame, high).y + (text ? 1e-6 * fabs(y.high) : 0);
    low = rl_terminal_screen(terminal, low);
    high = rl_terminal_screen(terminal, high);
    g_string_append_printf(out, "set margins at screen %.4f, at screen %.4f, at screen %.4f, at screen %.4f\n", low.x,
                           high.x, low.y, high.y);
    g_string_append_printf(out, "set border %d lw 0.6 lc rgb \"#%06x\"\nunset tics\n", panel->rows->len > 0 ? 1 : 3,
                           RL_INK);
    append_axis(terminal, 'x', &panel->x, &frame->x, frame->labels_x);
    append_axis(terminal, 'y', &y, &frame->y, true);
    if (!text)
        g_string_append_printf(out, "set grid xtics ytics back lt 1 lw 0.4 lc rgb \"#%06x\"\n", RL_INK_GRID);
}

GString *rl_script_new(const RlLayout *layout, const char *name)
{
    const RlChart *chart = layout->chart;
    GString *out = g_string_new("# A chart by roofline, for gnuplot 5.4 or later. Run it in its own folder.\n"
                                "set encoding utf8\n");
    const RlTerminal terminal = {&chart->canvas, layout->height, out};
    rl_terminal_open(&terminal);
    if (name)
        append_output(&terminal, name);
    g_string_append(out, "unset key\nset clip two\n");
    guint count = chart->panels->len, first = 1;
    for (guint i = 0; i < count; first += layout->frames[i++].panel->series->len)
        rl_script_data(&terminal, &layout->frames[i], first);

    g_string_append(out, count > 1 ? "\nset multiplot\n" : "");
    first = 1;
    for (guint i = 0; i < count; first += layout->frames[i++].panel->series->len) {
        g_string_append(out, i == 0 ? "\n# Titles, legend and notes\n" : "\nunset label\nunset arrow\nunset object\n");
        if (i == 0)
            append_annotations(&terminal, NULL, &layout->annotations);
        g_string_append(out, "\n# Axes\n");
        append_frame(&terminal, &layout->frames[i]);
        g_string_append(out, "\n# Labels\n");
        append_annotations(&terminal, &layout->frames[i], &layout->frames[i].annotations);
        g_string_append_c(out, '\n');
        rl_script_plot(&terminal, &layout->frames[i], first);
    }
    g_string_append(out, count > 1 ? "unset multiplot\nunset output\n" : "unset output\n");
    return out;
}
