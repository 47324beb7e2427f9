/* The CPU that a thread runs on. Layout and pinning are hwloc's. */
#pragma once

#include <stdbool.h>

/* CPUs in the calling thread's affinity mask, or 0 where it is unknown. */
int rl_os_affinity_count(void);

/* Inside a spin loop: leaves the core's resources to its other hardware thread. */
static inline void rl_os_spin_pause(void)
{
#ifdef __x86_64__
    __builtin_ia32_pause();
#endif
}

/* Optional instructions of an Arm core, which only the system may query. All false on other processors. */
typedef struct {
    bool fp16, bf16, dot_product;
    int sve_bytes; /* of a vector, or 0 */
} RlArmFeatures;

RlArmFeatures rl_os_arm_features(void);

enum {
    RL_TILE_STATE = 18 /* XSAVE's number for AMX's tiles */
};

/* Whether the system saves AMX's tiles with a thread. */
bool rl_os_offers_tiles(void);

/* Lets this process use them. From then on, its signal stacks must have room for them too. */
bool rl_os_allow_tiles(void);
