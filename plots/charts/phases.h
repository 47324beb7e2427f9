/* The steps of a study, gathered by name into the few phases that a legend can hold. */
#pragma once

#include "plots/charts/plot.h"

typedef struct {
    const char *names[RL_MAX_PENS];  /* as the steps have them, in the order in which they first run */
    const char *titles[RL_MAX_PENS]; /* for a legend */
    size_t count;
    bool has_rest; /* the last phase holds all the shorter steps */
    bool by_family;
} RlPhases;

RlPhases rl_phases_of(RlChart *chart, const RlPlot *plot);
size_t rl_phases_find(const RlPhases *phases, const RlStep *step);
