/* Reads the counters of each device that the program uses, on a thread of its own. Until rl_sampling_prepare(), the
 * other functions do nothing. Any thread may call them. */
#pragma once

#include <cuda.h>
#include <stdbool.h>

/* Starts to load CUPTI's tables, beside the driver's own start. */
void rl_sampling_prepare(void);

/* The program is making a context on the device. */
void rl_sampling_add_device(CUdevice device);

/* Waits, a short time at most, for what those two have started: the program's first kernels should be sampled too.
 * False if there was nothing to wait for. */
bool rl_sampling_wait_until_ready(void);

/* The same, but only if this thread ends or exits the process, which would destroy CUPTI while it is being set up. */
void rl_sampling_wait_at_exit(void);

/* Whether the caller is one of those that sample, on which CUPTI may call the driver. */
bool rl_sampling_is_own_thread(void);

/* For the handler of SIGFPE. On a thread that samples, it ends the sampling and does not return. */
void rl_sampling_escape_fault(void);

/* Sends the last samples, and ends the threads. */
void rl_sampling_end(void);
