/* Where one device's time went, in the part of the run that is selected. It takes operations that arrive roughly in
 * order, and its memory is bounded. Private to this folder. */
#pragma once

#include "trace/history.h"
#include "trace/operation.h"
#include "trace/selection.h"

typedef struct RlTimeline RlTimeline;

RlTimeline *rl_timeline_new(void);
void rl_timeline_free(RlTimeline *timeline);

/* As rl_tally_select(). */
void rl_timeline_select(RlTimeline *timeline, RlSelection *selection);

/* One whose times are missing or reversed is ignored; an untimed one needs none. */
void rl_timeline_add(RlTimeline *timeline, RlOperation operation);

typedef struct {
    RlRecording recording;     /* in seconds, without `left_out_largest` */
    GArray *kept;              /* RlItemSums, in nanoseconds, from RL_FIRST_ITEM on */
    uint32_t largest_left_out; /* an item, or 0 */
} RlTimelineTotals;

/* Of everything so far. The timeline can go on afterwards. `texts` keeps the recording's; the caller frees `kept`. */
RlTimelineTotals rl_timeline_totals(RlTimeline *timeline, GStringChunk *texts);
