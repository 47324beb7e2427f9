/* What a call that launches a kernel asks for. */
#pragma once

#include "profile/cuda/module/chooser.h"

#include <cupti.h>

/* For cuLaunchKernel, cuLaunchKernelEx and cuLaunchCooperativeKernel. False for a kernel that must not be counted. */
bool rl_launch_read(CUpti_CallbackId id, const CUpti_CallbackData *call, RlLaunchKey *key);

/* Whether an argument, or a member of one, may point to memory from malloc(), the stack or a global.
 * One thread at a time may call it. */
bool rl_launch_has_pageable_pointer(CUpti_CallbackId id, const CUpti_CallbackData *call);

/* Sends the event of a counted launch, which leaves no activity record. */
void rl_launch_send(CUpti_CallbackId id, const CUpti_CallbackData *call, CUdevice device, uint32_t variant);

/* To be called when a module is unloaded: another kernel may then take the handle of one of its own. */
void rl_launch_forget_kernels(void);
