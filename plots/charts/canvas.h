/* The page that a chart is drawn on. Lengths are in points, from the bottom left corner. */
#pragma once

#include "core/error.h"

typedef enum {
    RL_MEDIUM_PDF,
    RL_MEDIUM_SVG,
    RL_MEDIUM_PNG,
    RL_MEDIUM_EPS,
    RL_MEDIUM_LATEX,
    RL_MEDIUM_TEXT,
    RL_MEDIUM_COUNT,
} RlMedium;

/* The size, in points, of one character of a text chart. */
enum {
    RL_CELL_WIDTH = 4,
    RL_CELL_HEIGHT = 8,
};

typedef struct {
    RlMedium medium;
    double width;
    double height;       /* or 0 for whatever the chart needs */
    double zoom;         /* a slide is laid out as a small page, then enlarged */
    double font;         /* of labels */
    double title_font;   /* of the titles of the chart, its panels and its axes */
    bool is_interactive; /* on a web page, where marks have details */
} RlCanvas;

/* The medium follows the extension of `path`. `size` is a name, "8cm" or "3.5x2.5in"; NULL means one column. */
bool rl_canvas_for_file(RlCanvas *canvas, const char *path, const char *size, GError **error);

RlCanvas rl_canvas_for_terminal(int columns);

/* For a computer's screen, or else a phone's. */
RlCanvas rl_canvas_for_web(bool is_wide);

/* Whether it is wider than one column of a paper. */
bool rl_canvas_is_wide(const RlCanvas *canvas);

static inline bool rl_canvas_is_text(const RlCanvas *canvas)
{
    return canvas->medium == RL_MEDIUM_TEXT;
}
