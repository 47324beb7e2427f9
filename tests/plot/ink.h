/* Reads the ink of a PDF back, through poppler, so that tests judge the page and not the layout's own sums. */
#pragma once

#include "tests/support/support.h"

/* As test_skip_without(), for what ink_flaws() needs: gnuplot, poppler, and a font with Helvetica's widths. */
bool skip_without_ink(void);

/* A line for each letter that touches another label, a stroke other than the grid, or the page's edge. */
char *ink_flaws(const char *pdf);

/* The smallest type size on the page, in points. */
double ink_smallest_type(const char *pdf);
