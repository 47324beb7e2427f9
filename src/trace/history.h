/* A run's totals by stretch of time, so that its start can be left out afterwards. Its memory is bounded: stretches
 * are merged as the run goes on, the most alike first. Private to this folder. Times are nanoseconds. */
#pragma once

#include "workload/recording.h"

#include <stdint.h>

/* The sums of one item's operations, as trace/operation.h describes them. */
typedef struct {
    uint32_t item, work;
    double count, time, size, exclusive, critical;
    bool is_upload;
} RlItemSums;

typedef struct {
    RlRecording totals;
    GArray *items; /* RlItemSums, in the order of their numbers. It is shared, and never changes */
} RlStretch;

typedef struct {
    GArray *stretches;  /* RlStretch: those that are closed */
    double closed_span; /* of them all */
    RlRecording totals; /* of the open stretch, for the caller to add to */
    GArray *items;      /* of the open stretch: RlItemSums, at the index of each one's number */
} RlHistory;

RlHistory rl_history_new(void);
RlHistory rl_history_copy(const RlHistory *history);
void rl_history_clear(RlHistory *history);

/* Adds to the open stretch. */
void rl_history_add(RlHistory *history, const RlItemSums *sums);

/* Closes the open stretch: at once, or if it is long enough. */
void rl_history_close(RlHistory *history);
void rl_history_close_if_due(RlHistory *history);

/* The closed stretches from `first` to before `end`, as one. */
RlStretch rl_history_sum(const RlHistory *history, guint first, guint end);

void rl_stretch_clear(RlStretch *stretch);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RlStretch, rl_stretch_clear)
