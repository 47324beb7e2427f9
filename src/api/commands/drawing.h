/* A command's chart: in a file, which is written at once, or else in the report, where it is drawn on demand. */
#pragma once

#include "api/answer.h"
#include "plots/charts/kinds.h"
#include "plots/gnuplot/process.h"

typedef struct {
    const RlContext *context;
    const char *path; /* or NULL */
    bool is_page;     /* the file is a web page, and has no canvas */
    const char *size; /* or NULL */
    const RlChartKind *kind;
    RlPlot plot; /* the caller fills it before anything is drawn */
    RlCanvas canvas;
    RlGnuplot *gnuplot; /* that was started ahead, or NULL */
    char *caption;      /* once the file is written */
} RlDrawing;

/* Checks the options "output", where "-" is no file, and "size". Clear the drawing either way. */
bool rl_drawing_init(RlDrawing *drawing, const RlInquiry *inquiry, const RlChartKind *kind, GError **error);
void rl_drawing_clear(RlDrawing *drawing);

/* Has gnuplot load while the caller predicts. */
void rl_drawing_prepare(RlDrawing *drawing);

/* Writes the file, if there is one, and says so. */
bool rl_drawing_save(RlDrawing *drawing, GError **error);

/* Fails where the options are not for a chart in text. */
bool rl_drawing_check_text(const RlDrawing *drawing, GError **error);

/* Adds a figure: a web page's own chart, else the file, else a chart in text. */
bool rl_drawing_report(RlDrawing *drawing, RlStyle style, RlReport *report, GError **error);

GString *rl_drawing_svg(RlDrawing *drawing, GError **error);
