/* Finds where a run's steady state begins. Private to this folder. */
#pragma once

#include "trace/history.h"

typedef struct {
    guint first;     /* its first stretch; 0 if the run is steady from its start, or never */
    bool is_warm_up; /* what comes before holds so little of the work that it can be left out */
} RlSteadyState;

/* Looks only at the closed stretches. */
RlSteadyState rl_history_steady_state(const RlHistory *history);
