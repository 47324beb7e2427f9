/* What a roofline chart has points for: workloads, and the kernels of those with several steps. */
#pragma once

#include "plots/charts/roofs.h"

enum {
    RL_ITEM_WHOLE = -1,
};

/* A workload or one of its steps, in every variant and on every device. */
typedef struct {
    size_t workload;
    long step;      /* or RL_ITEM_WHOLE. A network's step stands for its group of layers */
    double seconds; /* the longest that it takes */
} RlRooflineItem;

/* An item in one result. Each rate is in FLOP/s, and 0 where there is none. */
typedef struct {
    double flops;
    double intensities[RL_LEVEL_COUNT]; /* 0 at a level whose traffic is unknown, or none */
    double predicted;
    double measured, slowest; /* the fastest and the slowest of the repeats */
} RlRooflinePoint;

/* The RlRooflineItem that have an intensity at one of `levels` (bit 1 << RlLevel), the longest-running first. A note on
 * the chart names the others. */
GArray *rl_items_list(RlChart *chart, const RlPlot *plot, unsigned levels);

const RlResult *rl_item_result(const RlPlot *plot, const RlRooflineItem *item, size_t variant, size_t device);

/* The one step that an item is, or NULL. */
const RlStep *rl_item_step(const RlRooflineItem *item, const RlResult *result);

/* False if the item has no known flops there. The point has the rates that the plot's `points` asks for. */
bool rl_item_locate(const RlPlot *plot, const RlRooflineItem *item, const RlResult *result, RlRooflinePoint *point);

const char *rl_item_name(RlChart *chart, const RlPlot *plot, const RlRooflineItem *item);

/* Records which roofs bound a located item. With `shows_caches`, a cache that bounds it will be drawn. */
void rl_item_add_to_roofs(const RlRooflineItem *item, const RlResult *result, const RlRooflinePoint *point,
                          bool shows_caches, RlRoofs *roofs);

typedef struct {
    const RlRooflineItem *item;
    const RlResult *result;
    RlLevel level;
    bool is_predicted;
} RlItemMark;

/* Gives a mark its details, if the chart is for a web page. */
void rl_item_describe(RlChart *chart, RlPanel *panel, const RlPlot *plot, RlItemMark mark);
