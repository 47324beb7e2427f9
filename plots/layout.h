/* A chart's place on its page. Margins and every label are fixed here, so that gnuplot decides nothing. */
#pragma once

#include "plots/ticks.h"

enum {
    RL_TICK_LENGTH = 3,
    RL_TICK_GAP = 2, /* between a tick and its text */
};

typedef enum {
    RL_ALIGN_LEFT,
    RL_ALIGN_CENTRE,
    RL_ALIGN_RIGHT,
} RlAlign;

/* One line of text. */
typedef struct {
    const char *text;
    RlPoint at; /* halfway up its capitals */
    RlAlign align;
    int degrees; /* gnuplot 5 turns text by whole degrees only */
    double size;
    guint32 colour;
} RlCaption;

/* A leader line, or a pen's sample in the legend. */
typedef struct {
    RlPoint from, to;
    RlPen pen;
} RlStroke;

typedef struct {
    GArray *captions; /* RlCaption */
    GArray *strokes;  /* RlStroke */
} RlLettering;

typedef struct {
    RlPanel *panel;
    double left, right, bottom, top;
    RlTicks x, y;
    bool labels_x;
    RlLettering lettering; /* inside the frame */
    GPtrArray *guides; /* a GArray of RlPoint for each series: of a guide, the pairs that labels leave; else empty */
} RlFrame;

typedef struct {
    RlChart *chart;
    double height;
    RlFrame *frames;       /* one for each panel */
    RlLettering lettering; /* outside the frames */
} RlLayout;

/* Fails where the canvas is too small. A label that finds no room is marked, and moves to the legend or the count. */
RlLayout *rl_layout_new(RlChart *chart, GError **error);
void rl_layout_free(RlLayout *layout);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RlLayout, rl_layout_free)

RlPoint rl_frame_to_page(const RlFrame *frame, RlPoint data);
RlPoint rl_frame_to_data(const RlFrame *frame, RlPoint page);

/* Adds a caption for each line, from `first` downwards. */
void rl_lettering_add(RlLettering *lettering, RlChart *chart, char *const *lines, RlCaption first);

/* The steps of a layout. */

/* Sets the frames, the page's height, and the lettering outside the frames. */
bool rl_layout_arrange(RlLayout *layout, GError **error);

/* Sets the legend from `top` downwards, starting at `left` if it fits so. Returns its height. */
double rl_layout_legend(RlLayout *layout, double left, double top);

/* Places only the labels along lines, as a trial. Returns how many found no room. */
size_t rl_layout_try_lines(RlLayout *layout, RlFrame *frame);

/* Places a panel's labels. Returns whether one newly moved to the legend or the count, which changes the page. */
bool rl_layout_place(RlLayout *layout, RlFrame *frame);
