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
