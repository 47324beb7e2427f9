#include "os/processor.h"

#include "os/windows/wide.h"

int rl_os_affinity_count(void)
{
    GROUP_AFFINITY affinity;
    return GetThreadGroupAffinity(GetCurrentThread(), &affinity) ? __builtin_popcountll(affinity.Mask) : 0;
}

RlArmFeatures rl_os_arm_features(void)
{
    return (RlArmFeatures){0};
}

bool rl_os_offers_tiles(void)
{
    return GetEnabledXStateFeatures() >> RL_TILE_STATE & 1;
}

/* Windows makes room for them at a thread's first use. */
bool rl_os_allow_tiles(void)
{
    return rl_os_offers_tiles();
}
