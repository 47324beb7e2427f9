/* Tracks the free room in a frame, so that a label touches no other label, no line or mark, and not the border. */
#pragma once

#include "plots/layout/collision_map.h"
#include "plots/layout/page.h"

typedef struct {
    RlChart *chart;
    const RlCanvas *canvas;
    RlFrame *frame;
    bool text, has_ties;
    RlCollisionMap *lines, *guides, *ties, *marks, *faint_marks, *labels;
    GArray *neighbours; /* RlPoint: the marks that a label could be taken to name */
    GArray *boxes;      /* RlBox: the labels placed */
} RlPlacer;

/* Starts with the frame's lines and marks as obstacles. */
RlPlacer *rl_placer_new(RlChart *chart, RlFrame *frame);
void rl_placer_free(RlPlacer *placer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RlPlacer, rl_placer_free)

/* The ends on the page of the line between two points of data, cut to the frame. False if none of it shows. */
bool rl_placer_visible_part(const RlPlacer *placer, const RlPoint *data, RlPoint *ends);

/* How far a marker of any shape reaches from its centre. */
double rl_placer_reach(const RlPlacer *placer, RlPen pen);

/* The box of some lines of text, and a box with its centre moved: in a text chart, to cover whole cells. */
RlBox rl_placer_box(const RlPlacer *placer, char *const *lines);
RlBox rl_placer_move(const RlPlacer *placer, RlBox box, double x, double y);

/* Whether a box is inside the frame and clear of labels, marks, ties and, unless it `covers_lines`, of lines. */
bool rl_placer_fits(const RlPlacer *placer, RlBox box, bool covers_lines);

void rl_placer_commit(RlPlacer *placer, char *const *lines, RlBox box, RlAlign align, guint32 colour);
