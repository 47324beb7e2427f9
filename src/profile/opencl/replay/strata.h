/* Estimates a launch's work from some of its cells, which are its work-groups or its work-items. The first and the last
 * in each dimension often do other work than those between, so the range is cut into strata that are sampled apart. */
#pragma once

#include "profile/opencl/replay/meter.h"

/* Work-items, from the start of the range. */
typedef struct {
    uint64_t start[3], size[3];
} RlBox;

double rl_box_volume(const RlBox *box);

typedef struct RlStrata RlStrata;

RlStrata *rl_strata_new(const RlNdRange *range, bool by_items);
void rl_strata_free(RlStrata *strata);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RlStrata, rl_strata_free)

/* Chooses a cell that has not run yet. False if all have. */
bool rl_strata_next(RlStrata *strata, RlBox *cell);

/* What the cell that was last chosen did. */
void rl_strata_add(RlStrata *strata, const RlWork *work);

/* Of the whole launch, once any cell has been added. */
void rl_strata_total(const RlStrata *strata, double parts[RL_WORK_COUNT]);

/* The relative standard error of its flops or of its bytes, whichever is larger. */
double rl_strata_error(const RlStrata *strata);
