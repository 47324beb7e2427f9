#include "plots/gnuplot/terminal.h"

#include "core/latex.h"

#include <math.h>
#include <string.h>

/* Read from gnuplot's drivers, and the same in 5.4 and 6. A unit is a point of the file, or a pixel. */
typedef struct {
    double units;      /* to a point */
    double inset;      /* units between the page's edge and `screen` 0 */
    double line;       /* units that `lw 1` draws */
    double dash;       /* units that 1 in a dash pattern draws */
    RlPoint character; /* in type sizes */
    double tick;       /* likewise */
} TerminalMetrics;

static const TerminalMetrics drivers[RL_MEDIUM_COUNT] = {
    [RL_MEDIUM_PDF] = {1, 0.5, 0.5, 0.275, {0.556, 1.117}, 0.447},
    [RL_MEDIUM_EPS] = {1, 0.5, 0.25, 0.275, {0.556, 1.117}, 0.447},
    [RL_MEDIUM_LATEX] = {1, 0.5, 0.25, 0.275, {0.6, 1.14}, 0.456},
    [RL_MEDIUM_PNG] = {300 / 72.0, 0.5, 1, 0.25, {0.556, 1.117}, 0.447},
    [RL_MEDIUM_SVG] = {96 / 72.0, 0, 1, 0.5, {0.7, 1.5}, 0.75},
    [RL_MEDIUM_TEXT] = {1, 0.5, 1, 1, {0.5, 1}, 1},
};

/* gnuplot's hollow type, the size that weighs as much as a circle, and how much larger SVG draws it. */
static const struct {
    int type;
    double weight, in_svg;
    const char *hollow, *filled;
} markers[RL_MARKER_COUNT] = {
    [RL_MARKER_CIRCLE] = {6, 1, 1, "○", "●"},
    [RL_MARKER_SQUARE] = {4, 0.88, 1, "□", "■"},
    [RL_MARKER_TRIANGLE] = {8, 1.12, 1.12, "△", "▲"},
    [RL_MARKER_DIAMOND] = {12, 1.18, 1.41, "◇", "◆"},
    [RL_MARKER_DOWN_TRIANGLE] = {10, 1.12, 1.12, "▽", "▼"},
};

static const TerminalMetrics *driver_of(const RlTerminal *terminal)
{
    return &drivers[terminal->canvas->medium];
}

static double scale_of(const RlTerminal *terminal)
{
    return driver_of(terminal)->units * terminal->canvas->zoom;
}

RlPoint rl_terminal_size(const RlTerminal *terminal)
{
    if (rl_canvas_is_text(terminal->canvas))
        return (RlPoint){terminal->canvas->width / RL_CELL_WIDTH, terminal->height / RL_CELL_HEIGHT};
    return (RlPoint){round(terminal->canvas->width * scale_of(terminal)), round(terminal->height * scale_of(terminal))};
}

/* The SVG driver's `fontscale` leaves baselines, ticks and markers as they were, so it gets sizes in its own units. */
static double font_size(const RlTerminal *terminal, double points)
{
    return terminal->canvas->medium == RL_MEDIUM_SVG ? points * scale_of(terminal) : points;
}

void rl_terminal_open(const RlTerminal *terminal)
{
    const RlCanvas *canvas = terminal->canvas;
    GString *out = terminal->out;
    RlPoint size = rl_terminal_size(terminal);
    double scale = scale_of(terminal), font_scale = 0.75 * scale; /* Pango counts 96 units an inch, cairo 72 */
    /* The drivers round a size down to whole points. */
    g_autofree char *inches = g_strdup_printf("%.4fin,%.4fin", (size.x + 0.01) / 72, (size.y + 0.01) / 72);
    switch (canvas->medium) {
    case RL_MEDIUM_TEXT:
        g_string_append_printf(out, "set terminal dumb nofeed noenhanced size %g,%g\n", size.x, size.y);
        return;
    case RL_MEDIUM_SVG:
        g_string_append_printf(out, "set terminal svg size %g,%g background \"white\"", size.x, size.y);
        font_scale = 1;
        break;
    case RL_MEDIUM_PNG:
        g_string_append_printf(out, "set terminal pngcairo size %g,%g", size.x, size.y);
        break;
    case RL_MEDIUM_LATEX:
        g_string_append_printf(out, "set terminal cairolatex pdf colortext size %s", inches);
        break;
    default:
        g_string_append_printf(out, "set terminal %scairo size %s", canvas->medium == RL_MEDIUM_PDF ? "pdf" : "eps",
                               inches);
    }
    /* LaTeX sets its text in the document's face, and has no enhanced text to turn off. */
    g_string_append_printf(out, " %s,%.4g\" fontscale %.5g linewidth %.4g\n",
                           canvas->medium == RL_MEDIUM_LATEX ? "font \"" : "noenhanced font \"Helvetica",
                           font_size(terminal, canvas->font), font_scale, scale / driver_of(terminal)->line);
}

RlPoint rl_terminal_screen(const RlTerminal *terminal, RlPoint page)
{
    RlPoint size = rl_terminal_size(terminal);
    double inset = driver_of(terminal)->inset;
    RlPoint at = {page.x / terminal->canvas->width * size.x, page.y / terminal->height * size.y};
    if (rl_canvas_is_text(terminal->canvas)) /* just past the cell's number, which gnuplot rounds down to */
        at = (RlPoint){floor(at.x) + inset + 0.05, floor(at.y) + inset + 0.05};
    return (RlPoint){(at.x - inset) / (size.x - 2 * inset), (at.y - inset) / (size.y - 2 * inset)};
}

RlPoint rl_terminal_character(const RlTerminal *terminal)
{
    RlPoint character = driver_of(terminal)->character;
    return (RlPoint){character.x * terminal->canvas->font, character.y * terminal->canvas->font};
}

RlPoint rl_terminal_text_shift(const RlTerminal *terminal)
{
    RlMedium medium = terminal->canvas->medium;
    return (RlPoint){medium == RL_MEDIUM_LATEX ? driver_of(terminal)->inset : 0,
                     medium == RL_MEDIUM_SVG ? -0.05 * terminal->canvas->font : 0};
}

double rl_terminal_tick(const RlTerminal *terminal)
{
    return driver_of(terminal)->tick * terminal->canvas->font;
}

const char *rl_terminal_letter(RlPen pen)
{
    static const char *const lines[RL_DASH_COUNT] = {"·", "-", "=", "~"};
    static const char *const fills[RL_MAX_PENS] = {"█", "░", "▓", "▒", "#", "=", "▄", ":"};
    if (pen.marker != RL_MARKER_NONE)
        return pen.hollow ? markers[pen.marker].hollow : markers[pen.marker].filled;
    for (size_t i = 0; pen.fills && i < RL_MAX_PENS; i++)
        if (rl_pen_fill(i).colour == pen.colour)
            return fills[i];
    return pen.colour == RL_INK_GUIDE ? ":" : lines[pen.dash];
}

void rl_terminal_string(const RlTerminal *terminal, const char *bytes)
{
    GString *out = terminal->out;
    g_string_append_c(out, '"');
    /* A backtick runs a command and @ expands a macro, both before escapes are read. After \0 gnuplot reads three more
     * digits. */
    for (const guchar *at = (const guchar *)bytes; *at; at++) {
        if (*at == '`' || *at == '@' || *at < ' ' || *at == 0x7f)
            g_string_append_printf(out, *at < 0100 ? "\\%04o" : "\\%03o", *at);
        else
            g_string_append_printf(out, "%s%c", *at == '"' || *at == '\\' ? "\\" : "", *at);
    }
    g_string_append_c(out, '"');
}

static GString *escape(RlMedium medium, const char *text)
{
    GString *escaped = g_string_new(medium == RL_MEDIUM_LATEX ? "" : text);
    if (medium == RL_MEDIUM_LATEX)
        rl_escape_latex(escaped, text, 0);
    if (medium == RL_MEDIUM_SVG) { /* the driver lets "&#x" and "]]>" through */
        g_string_replace(escaped, "&#x", "&#x26;#x", 0);
        g_string_replace(escaped, "]]>", "]]&#x3e;", 0);
    }
    /* gnuplot 6 reads \U+221E as a character, even in plain text. A zero-width space parts the two. */
    g_string_replace(escaped, "\\U+", medium == RL_MEDIUM_SVG ? "&#x5c;U+" : "\\\u200bU+", 0);
    return escaped;
}

void rl_terminal_text(const RlTerminal *terminal, const char *text)
{
    g_autoptr(GString) escaped = escape(terminal->canvas->medium, text);
    rl_terminal_string(terminal, escaped->str);
}

void rl_terminal_tick_text(const RlTerminal *terminal, const RlTick *tick)
{
    g_autoptr(GString) text = escape(terminal->canvas->medium, tick->text);
    g_string_replace(text, "%", "%%", 0); /* gnuplot takes it for a printf format */
    rl_terminal_string(terminal, text->str);
}

void rl_terminal_font(const RlTerminal *terminal, double size)
{
    if (size != terminal->canvas->font && terminal->canvas->medium != RL_MEDIUM_LATEX)
        g_string_append_printf(terminal->out, " font \",%.4g\"", font_size(terminal, size));
}

void rl_terminal_line(const RlTerminal *terminal, RlPen pen)
{
    static const double patterns[RL_DASH_COUNT][5] = {
        [RL_DASH_DASHED] = {4.5, 1.8},
        [RL_DASH_DASH_DOT] = {5.5, 1.5, 1.2, 1.5},
        [RL_DASH_DOTTED] = {1.2, 1.4},
    };
    const TerminalMetrics *driver = driver_of(terminal);
    g_string_append_printf(terminal->out, " lc rgb \"#%06x\" lw %g", pen.colour, pen.width);
    /* A pattern stretches with the line's width; in cairo only from one unit up. */
    double width = pen.width * scale_of(terminal);
    double unit = driver->dash * (terminal->canvas->medium == RL_MEDIUM_SVG ? width : fmax(1, width));
    for (const double *length = patterns[pen.dash]; *length > 0; length++)
        g_string_append_printf(terminal->out, "%s%.3g%s", length == patterns[pen.dash] ? " dt (" : ",",
                               *length * scale_of(terminal) / unit, length[1] > 0 ? "" : ")");
}

void rl_terminal_marker(const RlTerminal *terminal, RlPen pen, bool backing)
{
    const RlCanvas *canvas = terminal->canvas;
    double radius = pen.radius * markers[pen.marker].weight;
    double size = canvas->medium == RL_MEDIUM_SVG
                      ? radius / markers[pen.marker].in_svg / (rl_terminal_tick(terminal) / 2)
                      : radius * scale_of(terminal) / 3;
    g_string_append_printf(terminal->out, " pt %d ps %.3g lw %.2g lc rgb \"#%06x\"",
                           markers[pen.marker].type + (backing || !pen.hollow), size,
                           pen.radius * (pen.hollow ? 0.34 : 0.15), backing ? 0xffffff : pen.colour);
}
