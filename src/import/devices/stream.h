/* Runs of STREAM and BabelStream. Whether one measured a device's memory shows only once the device is known. */
#pragma once

#include "device/device.h"

/* Bandwidths are in bytes a second, as the benchmark counts them. 0 is unknown. */
typedef struct {
    double copy, scale, triad, dot;
    double bytes;   /* of the three arrays together */
    double threads; /* of a CPU */
    bool failed;    /* its results were wrong */
} RlStreamRun;

/* Sets the DRAM figures among `figures` from the best of the runs that are fit to, and notes what it leaves out. */
void rl_stream_runs_judge(const GArray *runs, RlDevice *device, RlFigure *figures);
