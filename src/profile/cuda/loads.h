/* From NVIDIA's sampled counters to the flops and bytes of launches. */
#pragma once

#include "device/device.h"
#include "profile/sampling/attribution.h"

/* What turns each channel's counts into its unit. It is 0 for a channel that is not read. */
typedef struct {
    double weights[RL_CHANNEL_COUNT];
} RlCudaChannels;

/* `peak` is the most that the counter gains in a cycle. One that sampled.def lacks is ignored. */
void rl_cuda_channels_add(RlCudaChannels *channels, const char *metric, double peak);

/* Gives the tally the counts of every task, as those of the variant with the task's index. Flops stay unknown if
 * `device` is NULL. `generation` is its major compute capability. */
void rl_cuda_set_sampled_counts(RlTally *tally, const GArray *tasks, const RlCudaChannels *channels,
                                const RlDevice *device, uint64_t generation);

/* Makes unknown those sampled counts that the device could not have done in their launches' time: such work was a
 * neighbour's. `bandwidth` is DRAM's, as the driver reports it. */
void rl_cuda_drop_impossible(RlTrace *trace, const RlDevice *device, double bandwidth);
