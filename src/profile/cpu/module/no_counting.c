/* The translator of a build that has none: the module then only samples times. */
#include "profile/cpu/module/counting.h"

#pragma GCC diagnostic ignored "-Wunused-parameter"
/* NOLINTBEGIN(misc-unused-parameters) */

const char *rl_counting_open(void)
{
#ifdef __x86_64__
    return "this build of roofline has no Zydis";
#else
    return "instructions are counted only on x86-64";
#endif
}

uint64_t rl_counting_pause(void)
{
    uint64_t all = UINT64_MAX, mask = 0;
    RL_SYSCALL(SYS_rt_sigprocmask, SIG_SETMASK, (long)&all, (long)&mask, sizeof mask);
    return mask;
}

void rl_counting_resume(uint64_t mask)
{
    rl_set_signal_mask(mask);
}

RlHandler rl_counting_wrap_handler(RlHandler handler)
{
    return handler;
}

RlHandler rl_counting_unwrap_handler(RlHandler handler)
{
    return handler;
}

long rl_counting_syscall_before(const RlThread *thread, uintptr_t address)
{
    return -1;
}

bool rl_counting_locate(const RlThread *thread, uintptr_t address, RlPlace *place)
{
    return false;
}

/* clang-format off */
void rl_counting_wrap_action(RlSignalAction *action) {}
void rl_counting_unwrap_action(RlSignalAction *action) {}
void rl_counting_check_handlers(void) {}
void rl_counting_end_window(RlThread *thread) {}
void rl_counting_steer(RlThread *thread, ucontext_t *context) {}
void rl_counting_leave(RlThread *thread, ucontext_t *context) {}
void rl_counting_observe(RlThread *thread, RlMapping *mapping, uintptr_t address) {}
void rl_counting_send(RlThread *thread) {}
void rl_counting_forget(const RlMapping *mapping) {}
void rl_counting_stop(void) {}
void rl_counting_forked(RlThread *thread, bool is_survivor) {}
/* clang-format on */

/* NOLINTEND(misc-unused-parameters) */
