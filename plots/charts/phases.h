/* The steps of a study, gathered by name into the few phases that a legend can hold. */
#pragma once

#include "plots/charts/charts.h"

typedef struct {
    const char *names[RL_MAX_PENS]; /* as the steps have them, in the order in which they first run */
    size_t count;
    bool has_rest; /* the last phase holds all the shorter steps */
} RlPhases;

RlPhases rl_phases_of(const RlPlot *plot);
size_t rl_phases_find(const RlPhases *phases, const RlStep *step);

/* The name for a legend. */
const char *rl_phases_title(const RlPhases *phases, RlChart *chart, size_t phase);
