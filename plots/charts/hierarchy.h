/* The marks of a hierarchical roofline: on one device, each kernel at its intensity for every level of memory. */
#pragma once

#include "plots/charts/items.h"
#include "plots/charts/roofs.h"

/* The levels whose traffic some step of the study states, and DRAM. Bit 1 << RlLevel. */
unsigned rl_hierarchy_levels(const RlStudy *study);

/* A level's roof and marks have a colour, a dash and a marker of their own. */
RlPen rl_level_line_pen(RlLevel level);
RlPen rl_level_mark_pen(RlLevel level, bool hollow);

typedef struct {
    const RlPlot *plot;
    const GArray *items; /* of rl_items_list() */
    unsigned levels;     /* that may be drawn */
    size_t device;
} RlHierarchy;

/* Adds the marks to `panel`, widens its axes to them, and records in `roofs` which roofs stand over them. */
RlMarksShown rl_hierarchy_add(RlChart *chart, RlPanel *panel, const RlHierarchy *hierarchy, RlRoofs *roofs);
