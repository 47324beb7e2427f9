/* The part of a run that the user wants, and the named ranges (NVTX's, or a framework's) that the program opened.
 * Its memory is bounded, however many names there are. All the tallies of a run share one. */
#pragma once

#include "core/error.h"

#include <stdint.h>

#define RL_AFTER_WARM_UP (-1.0)
#define RL_OTHER_RANGES "(other ranges)" /* the name of those for which there is no room */

enum {
    RL_MAX_NUMBERED_RANGES = 16, /* names that differ only in their numbers; more are all written as one, "step #" */
    RL_MAX_RANGE_DEPTH = 8,      /* deeper ranges count as a part of the one at this depth */
    RL_MAX_RANGES = 4096,
};

typedef struct RlSelection RlSelection;
typedef struct RlRangeNode RlRangeNode;

/* One stay of the program in a range. Zeroed, it is outside all ranges. */
typedef struct {
    const RlRangeNode *node;
    uint64_t visit; /* 0 outside the range that was asked for; inside, a number for each time that it was entered */
} RlRange;

/* `range` is a name, a path such as "step/forward", or a pattern of either with * and ?; or NULL. `after` is the
 * seconds to leave out from a device's first operation on, or RL_AFTER_WARM_UP. */
RlSelection *rl_selection_new(const char *range, double after);
void rl_selection_free(RlSelection *selection);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RlSelection, rl_selection_free)

const char *rl_selection_range(const RlSelection *selection);
double rl_selection_after(const RlSelection *selection);

/* The program opens a range inside `outer`. `name` is any bytes. */
RlRange rl_selection_enter(RlSelection *selection, RlRange outer, const char *name);

/* "outer/inner", for the caller to free. It may change as further ranges are entered. */
char *rl_range_path(const RlRangeNode *node);

/* For a tally: a device's run has lasted `seconds`, and had work in the range, or in the whole selection, or not. */
void rl_selection_note(RlSelection *selection, double seconds, bool met_range, bool has_work);

/* Fails, with what there was to choose from, if a part was asked for and no tally's trace had any work in it. */
bool rl_selection_check(const RlSelection *selection, GError **error);
