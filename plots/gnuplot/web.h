/* Drawing charts for a web page: as SVG, with the places of their details. */
#pragma once

#include "plots/charts/chart.h"
#include "plots/gnuplot/process.h"

typedef struct {
    char *markup; /* see rl_svg_elements() */
    RlPoint size;
    GArray *details; /* RlChartDetail that show, from their top left to their bottom right in the drawing's units */
} RlWebDrawing;

/* An RlWebDrawing for each RlChart, all from one run of `gnuplot`. They borrow the charts' text. */
GArray *rl_draw_for_web(RlGnuplot *gnuplot, const GPtrArray *charts, GError **error);
