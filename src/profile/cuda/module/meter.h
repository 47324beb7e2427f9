/* CUPTI's PM sampling on one device: the hardware writes its counters into a ring on a timer, and we decode them.
 * One thread uses a meter. */
#pragma once

#include "profile/cuda/module/metrics.h"

#include <cupti_pmsampling.h>

enum {
    RL_METER_SAMPLES = 768 /* that can wait to be sent. Each takes 30 kB on an H100 */
};

typedef struct {
    CUdevice device;
    RlSampledMetrics metrics;
    CUpti_PmSampling_Object *sampling;
    uint8_t *image;
    size_t image_size;
    size_t sent, decoded; /* of the samples in the image */
    int since_busy;       /* idle samples in a row */
    bool is_running, has_described;
} RlMeter;

/* Takes the device's counters until the process ends: some releases of CUPTI stop tracing when they are given back. */
CUptiResult rl_meter_open(RlMeter *meter, CUdevice device, uint64_t nanoseconds);

/* The counters go on while it is stopped, so the first sample afterwards covers that time. No kernel is held up. */
CUptiResult rl_meter_run(RlMeter *meter, bool run);

/* Empties the ring. CUPTI silently drops the samples that find no room in the image. */
CUptiResult rl_meter_decode(RlMeter *meter);

/* Sends the decoded samples in which the device worked, and says whether there were any. */
bool rl_meter_send(RlMeter *meter);
