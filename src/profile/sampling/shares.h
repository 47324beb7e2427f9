/* Shares the samples out among the tasks that ran during them. Private to this folder.
 *
 * A sample is taken to be the sum of each task's work times the part of a launch that falls into it. Samples cut the
 * launches at ever different places, so these equations tell apart even tasks that never have a sample to themselves.
 * They are solved by Richardson and Lucy's iteration: divide each sample in proportion to the present estimates, and
 * take what each task got as its next estimate. That gives no negative work, and loses none. */
#pragma once

#include "profile/sampling/readings.h"
#include "profile/sampling/work.h"

/* What is known of a task's launches beforehand. */
typedef struct {
    double seconds;
    double most_bytes; /* that one can move to and from DRAM */
} RlTaskLimits;

/* Gives the work of each of `count` tasks, for the caller to free. */
RlSampledWork *rl_share_out(RlReadingList list, const RlTaskLimits *limits, guint count);
