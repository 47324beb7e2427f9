/* Numbers what a timeline sums: the activities of one row of a tally that were launched in one range.
 * Private to this folder. */
#pragma once

#include "trace/groups.h"
#include "trace/operation.h"

enum {
    RL_MAX_RANGED_ITEMS = 40000 /* past these, a row's further ranges are summed together */
};

typedef struct RlItems RlItems;

RlItems *rl_items_new(void);
void rl_items_free(RlItems *items);

/* An activity of that row, as the timeline takes it. */
RlOperation rl_items_operation(RlItems *items, const RlTallyRow *row, const RlActivity *activity);

const RlTallyRow *rl_item_row(const RlItems *items, uint32_t item);

/* The path of its range, in `texts`, where equal paths are one pointer; or NULL. */
const char *rl_item_range(const RlItems *items, uint32_t item, GStringChunk *texts);
