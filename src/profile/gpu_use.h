/* How a GPU's module tells the CPU's module, in the same process, to stop counting the host's side. */
#pragma once

/* The CPU's module defines it, if that is loaded. */
__attribute__((weak, visibility("default"))) void roofline_profile_gpu_used(void);

/* Call it when the program creates a context: many programs ask for devices, and then use none. Any thread may. */
static inline void rl_announce_gpu_use(void)
{
    if (roofline_profile_gpu_used)
        roofline_profile_gpu_used();
}
