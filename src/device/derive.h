/* How figures follow from specifications. Private to this folder. */
#pragma once

#include "device/device.h"

/* What the figure of `key` is in proportion to, given the stated specifications; an unknown factor counts as 1. */
double rl_derive_scale(const RlDevice *device, RlKey key);

/* Fills `figures` from `stated`. */
void rl_derive_figures(RlDevice *device);

/* Fills `machine` from `figures`; `assumed` holds the generic value of each key, or 0. */
void rl_derive_machine(RlDevice *device, const double *assumed);

/* Whether the figure is in proportion to the bandwidth of the memory's pins. */
bool rl_derive_is_dram_rate(RlKey key);
