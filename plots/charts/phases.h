/* The steps of a study, gathered by name into the few phases that a legend can hold. */
#pragma once

#include "plots/charts/plot.h"

typedef struct {
    const char *names[RL_MAX_PENS];  /* as the steps have them, in the order in which they first run */
    const char *titles[RL_MAX_PENS]; /* for a legend */
    size_t count;
    bool has_rest;        /* the last phase holds all the shorter steps */
    GHashTable *families; /* by a kernel's name, where kernels go by family; else NULL */
} RlPhases;

void rl_phases_clear(RlPhases *phases);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RlPhases, rl_phases_clear)

RlPhases rl_phases_of(RlChart *chart, const RlPlot *plot);
size_t rl_phases_find(const RlPhases *phases, const RlStep *step);
