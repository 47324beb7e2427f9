/* Stating a device's figures, and deriving the rest. */
#pragma once

#include "device/device.h"

/* A stated value of 0 says that the hardware lacks the thing, whatever its parent has. */
void rl_device_state(RlDevice *device, RlKey key, RlFigure figure);

/* Makes it `factor` times as many chips, each with its own memory. */
void rl_device_multiply_chips(RlDevice *device, double factor);

/* Switches ECC; inherited DRAM figures follow. */
void rl_device_set_ecc(RlDevice *device, bool on);

/* Fills `figures` and `machine`. Call it again after a change. Loaders return finished devices. */
void rl_device_finish(RlDevice *device);

/* Scales the inherited rates of DRAM as `dram.read` has changed from `before`, as derived ones would follow it. */
void rl_device_follow_dram_read(RlDevice *device, double before);
