/* gnuplot's SVG, made fit to stand inside a web page beside other charts. */
#pragma once

#include "core/error.h"

/* The elements inside an SVG document. Only shapes and text are kept: no script, link, style or id. */
char *rl_svg_elements(const char *document, gssize length, GError **error);
