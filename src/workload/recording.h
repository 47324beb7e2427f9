/* What a profile saw between its steps, and which part of the run it holds. */
#pragma once

#include "core/quantity.h"

/* Why a device stood idle. */
typedef enum {
    RL_GAP_LAUNCH, /* short, before a launch that is in no graph */
    RL_GAP_SYNC,   /* the host was late because it had waited for the device */
    RL_GAP_ALLOC,  /* the host was allocating or freeing */
    RL_GAP_HOST,   /* the host was doing something else */
    RL_GAP_GRAPH,  /* between the launches of a graph */
    RL_GAP_COUNT,
} RlGap;

/* Seconds, unless it is a count. A file of 0.1.0 has only the first six. */
typedef struct {
    double span; /* from the first operation on the device to the last, less the time spent counting; or 0 */
    double idle, gaps, longest_gap;
    double waits, waited; /* of the host */

    /* These add up to the span. */
    double kernels; /* any kernel runs */
    double copies;  /* only copies to or from the device run */
    double idle_by[RL_GAP_COUNT];

    double launches;         /* the count of operations that the host issued one by one, not in a graph */
    double slack;            /* the most that a faster device could save before the host alone is the limit */
    double fusable;          /* what making one kernel of each run of elementwise kernels would save */
    const char *fusable_run; /* the labels of the run that would save most, or NULL */

    const char *range;            /* only the work launched in this range is kept; or NULL */
    double after, warm_up;        /* so much of the start is left out: as the user asked, or as the warm-up */
    double left_out;              /* the device's busy time in that start */
    double left_out_launches;     /* the count of its kernels and copies */
    const char *left_out_largest; /* the label of the one that took longest in all, or NULL */
    double steady_from;           /* a steady state begins here, but what came before was too much to leave out */

    /* Of a CPU program, whose span is from its first thread's start to its last one's end. */
    double cpu_seconds;        /* of all threads */
    double spinning;           /* the part of that in which they waited for each other */
    double overhead;           /* the CPU time of the counting, which is in neither */
    double threads, processes; /* counts; threads that follow each other are one */
} RlRecording;

typedef struct {
    const char *name;
    size_t offset;
    RlDimension dimension;
    bool is_text;
} RlRecordingKey;

/* The keys of `recording`, ending in one without a name. */
enum {
    RL_RECORDING_KEYS = 29
};
extern const RlRecordingKey rl_recording_keys[RL_RECORDING_KEYS + 1];

/* Whether it says what the device and the host did in its span. */
static inline bool rl_recording_is_split(const RlRecording *recording)
{
    return recording->kernels + recording->copies > 0;
}

/* A device that is busy for so much of the time is taken to limit the run, whether or not the host is seen to wait. */
static inline bool rl_is_device_bound(double busy, double span)
{
    const double least_share = 0.9;
    return busy >= least_share * span;
}
