/* Which roofs of a device a roofline chart draws, and how high they are. */
#pragma once

#include "models/explain/intensity.h"
#include "plots/charts/plot.h"
#include "plots/charts/roof_choice.h"

enum {
    RL_KEYED_ROOFS = RL_PIPE_COUNT + RL_LEVEL_COUNT + 2,
    RL_MAX_ROOFS = RL_KEYED_ROOFS + 2 * RL_MAX_CEILINGS + 1, /* ceilings of fp64 and fp32, and one core's DRAM */
};

typedef struct {
    const char *text; /* "fp32 3.09 TFLOP/s" */
    double value;
    RlLevel level;   /* of a slope; the outermost, where it stands for several */
    bool is_ceiling; /* it holds only for code that forgoes something */
} RlRoof;

typedef struct {
    const RlDevice *device;
    const char *name;
    double seconds[RL_KEY_COUNT];                     /* that the plotted work spends on each pipe and at each level */
    bool near[RL_KEY_COUNT];                          /* the roof bounds some of that work, or nearly */
    double fastest[RL_PIPE_COUNT];                    /* the highest rate that any of it reaches */
    double avoidable[RL_PIPE_COUNT];                  /* the largest share of a step's flops that need not be done */
    double highest;                                   /* of the points, predicted or measured */
    double highest_dram;                              /* the bandwidth of a hierarchy's fastest mark there */
    unsigned marked_levels;                           /* bit 1 << RlLevel for each at which a hierarchy has marks */
    RlRoof peaks[RL_MAX_ROOFS], slopes[RL_MAX_ROOFS]; /* from the highest down */
    int peak_count, slope_count;
    RlPoint ridge; /* of the slowest memory and the busiest pipe */
} RlRoofs;

/* Adds a step's time to its pipe and memory level. With `needs_cache`, the roof of that level will be drawn. */
void rl_roofs_add_step(RlRoofs *roofs, const RlStepPrediction *step, bool needs_cache);

/* Takes the peaks and the levels that `choice` names, or else those that matter among `device_count` devices. */
bool rl_roofs_choose(RlRoofs *roofs, RlChart *chart, const RlRoofChoice *choice, size_t device_count, GError **error);

/* The bandwidth or peak that is drawn for a key, or 0: a measured figure, else the datasheet's. */
double rl_roof_value(const RlDevice *device, RlKey key);
