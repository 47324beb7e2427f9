/* How each of gnuplot's terminals is given a page, a position, a pen and a text, so that all draw the same chart. */
#pragma once

#include "plots/layout/ticks.h"

typedef struct {
    const RlCanvas *canvas;
    double height;
    GString *out;
} RlTerminal;

/* The `set terminal` line. From there on a line's width is in points. */
void rl_terminal_open(const RlTerminal *terminal);

/* The page, in the file's own units: points, pixels or characters. */
RlPoint rl_terminal_size(const RlTerminal *terminal);

/* A point of the page in gnuplot's `screen` coordinates. */
RlPoint rl_terminal_screen(const RlTerminal *terminal, RlPoint page);

/* What gnuplot takes for the width and height of a character, and for the length of a tick, in points. */
RlPoint rl_terminal_character(const RlTerminal *terminal);
double rl_terminal_tick(const RlTerminal *terminal);

/* How far a text must be moved to land where cairo's terminals put it. */
RlPoint rl_terminal_text_shift(const RlTerminal *terminal);

/* The letter that stands for a marker, a fill or a line in a text chart. */
const char *rl_terminal_letter(RlPen pen);

/* Each of the rest appends to `out`. */

/* A string of gnuplot's that holds these bytes, and in which nothing is substituted or run. */
void rl_terminal_string(const RlTerminal *terminal, const char *bytes);

/* The same, escaped so that the terminal prints `text` literally. */
void rl_terminal_text(const RlTerminal *terminal, const char *text);

/* The same for a tick. */
void rl_terminal_tick_text(const RlTerminal *terminal, const RlTick *tick);

/* These start with a space. */
void rl_terminal_font(const RlTerminal *terminal, double size);
void rl_terminal_line(const RlTerminal *terminal, RlPen pen);

/* A hollow marker is drawn twice: first its white `backing`. */
void rl_terminal_marker(const RlTerminal *terminal, RlPen pen, bool backing);
