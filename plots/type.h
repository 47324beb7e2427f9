/* Measuring and fitting one line of valid UTF-8, as the canvas's medium will set it. */
#pragma once

#include "plots/canvas.h"

double rl_type_width(const RlCanvas *canvas, const char *text, double size);

/* From one baseline to the next. */
double rl_type_leading(const RlCanvas *canvas, double size);

/* `text` in at most `lines` lines of `width`, as even as its spaces allow. What does not fit becomes an ellipsis. */
GStrv rl_type_fit(const RlCanvas *canvas, const char *text, double size, double width, int lines);

double rl_type_widest(const RlCanvas *canvas, char *const *lines, double size);
