/* The changes that would shorten a profiled run. */
#pragma once

#include "models/explain/breakdown.h"
#include "models/explain/findings.h"

enum {
    RL_TOP_SAVINGS = 3 /* that a report leads with */
};

/* RlFinding with `saved` and `gain`, the best first. Each is reckoned as the only change, so they do not add up. */
GArray *rl_savings(const RlBreakdown *breakdown);
