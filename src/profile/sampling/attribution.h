/* Works out each kernel's work from one device's activities and counter samples, in bounded memory.
 * Launches of one kernel and shape that last about as long are taken to do the same work, and form a task. */
#pragma once

#include "profile/sampling/summary.h"
#include "profile/sampling/work.h"
#include "trace/tally.h"

typedef struct {
    const char *name; /* NULL for copies and fills, and for launches for which there was no room */
    uint32_t block;   /* threads, or 0 if they differ */
    double blocks;    /* likewise */
    double count;
    double seconds; /* of one launch */
    RlSampledWork work;
} RlTask;

typedef struct RlAttribution RlAttribution;

RlAttribution *rl_attribution_new(void);
void rl_attribution_free(RlAttribution *attribution);

/* DRAM's limit, which no task is taken to exceed. */
void rl_attribution_set_bandwidth(RlAttribution *attribution, double bytes_a_second);

/* Takes anything that ran on the device, and gives the index of its task. */
uint32_t rl_attribution_add_activity(RlAttribution *attribution, const RlActivity *activity);

void rl_attribution_add_sample(RlAttribution *attribution, const RlSample *sample);

/* For use during the run: never waits, since that would hold up the program's events. Now and then it starts on a
 * thread of its own. True when that has brought the tasks' work up to date. */
bool rl_attribution_update(RlAttribution *attribution);

/* Brings the tasks' work up to date with everything that was added. */
void rl_attribution_finish(RlAttribution *attribution);

/* RlTask. It is valid until the next call. */
const GArray *rl_attribution_tasks(const RlAttribution *attribution);

RlSamplingSummary rl_attribution_summary(const RlAttribution *attribution);
