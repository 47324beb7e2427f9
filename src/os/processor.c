#include "os/processor.h"

#include <glib.h>
#include <sched.h>
#include <stdint.h>
#include <sys/auxv.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

/* Linux's numbers, which older headers lack. */
enum {
    GET_SVE_LENGTH = 51,
    SVE_LENGTH_MASK = 0xFFFF,
    GET_SUPPORTED_STATES = 0x1021,
    REQUEST_STATE = 0x1023,
};

int rl_os_affinity_count(void)
{
    cpu_set_t mask;
    return sched_getaffinity(0, sizeof mask, &mask) == 0 ? CPU_COUNT(&mask) : 0;
}

RlArmFeatures rl_os_arm_features(void)
{
#ifdef __aarch64__
    int sve = prctl(GET_SVE_LENGTH, 0, 0, 0, 0);
    return (RlArmFeatures){
        .fp16 = getauxval(AT_HWCAP) & HWCAP_ASIMDHP,
        .bf16 = getauxval(AT_HWCAP2) & HWCAP2_BF16,
        .dot_product = getauxval(AT_HWCAP) & HWCAP_ASIMDDP,
        .sve_bytes = sve < 0 ? 0 : sve & SVE_LENGTH_MASK,
    };
#else
    return (RlArmFeatures){0};
#endif
}

static bool control_states(int request G_GNUC_UNUSED, uintptr_t argument G_GNUC_UNUSED)
{
#ifdef __x86_64__
    return syscall(SYS_arch_prctl, request, argument) == 0;
#else
    return false;
#endif
}

bool rl_os_offers_tiles(void)
{
    uint64_t states = 0;
    return control_states(GET_SUPPORTED_STATES, (uintptr_t)&states) && states >> RL_TILE_STATE & 1;
}

bool rl_os_allow_tiles(void)
{
    return control_states(REQUEST_STATE, RL_TILE_STATE);
}
