/* Reads the counters of each device that the program uses, on a thread of its own. Until rl_sampling_prepare(), the
 * other functions do nothing. Any thread may call them. */
#pragma once

#include <cuda.h>

/* Starts to load CUPTI's tables, beside the driver's own start. */
void rl_sampling_prepare(void);

/* The program is making a context on the device. */
void rl_sampling_add_device(CUdevice device);

/* Waits, a short time at most, for what those two have started: the program's first kernels should be sampled too. */
void rl_sampling_wait_until_ready(void);

/* For the handler of SIGFPE. On a thread that samples, it ends the sampling and does not return. */
void rl_sampling_escape_fault(void);

/* Sends the last samples, and ends the threads. */
void rl_sampling_end(void);
