/* Decides when the counters are read all the time, and when only now and then. Any thread may call.
 * Times are nanoseconds. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* A kernel has run. `kernel` is a hash of its name and shape. */
void rl_pace_note_kernel(uint64_t kernel, uint64_t nanoseconds);

/* The program does something that often comes before a new phase. */
void rl_pace_note_change(void);

/* The counters saw the device at work, for this process or another. */
void rl_pace_note_busy(void);

/* True while there are kernels to learn about, but in the long run for a tenth of the time at most. */
bool rl_pace_is_dense(uint64_t now);

/* Forgets everything. */
void rl_pace_reset(void);
