/* The devices that the program uses. */
#pragma once

#include "profile/opencl/module/layer.h"

/* NULL if the queue is not valid. */
cl_device_id rl_queue_device(cl_command_queue queue);

/* A number for the hardware that is the same in every process. The first call describes the device to the launcher. */
uint64_t rl_device_announce(cl_device_id device);
