/* Finds how far the samples' clock is from that of the spans. Private to this folder. */
#pragma once

#include "profile/sampling/sample.h"
#include "profile/sampling/span.h"

#include <stddef.h>

enum {
    RL_LARGEST_OFFSET = 200000 /* nanoseconds */
};

/* The nanoseconds to add to the samples' times so that the device is busy when the kernels run. That is `before` unless
 * another fits clearly better: a device that never rests tells nothing. The spans are in the order of their starts. */
int64_t rl_clock_offset(const RlSample *samples, size_t sample_count, const RlSpan *spans, size_t span_count,
                        int64_t before);
