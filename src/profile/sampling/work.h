/* The work of one launch, as the samples tell it. */
#pragma once

#include "profile/sampling/sample.h"

#include <math.h>

typedef struct {
    bool is_seen;                    /* in any sample. If not, the rest is 0 */
    double values[RL_WORK_CHANNELS]; /* in the channels' units */
    double errors[RL_WORK_CHANNELS]; /* the likely error of each, in the same unit */
    double cycles;                   /* that it lasts, in the clock of RL_CHANNEL_CYCLES */
} RlSampledWork;

/* Of two that are independent. hypot() would make the program need glibc 2.35. */
static inline double rl_add_errors(double a, double b)
{
    return sqrt(a * a + b * b);
}
