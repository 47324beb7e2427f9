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
    return rl_block_signals();
}

void rl_counting_resume(uint64_t mask)
{
    rl_set_signal_mask(mask);
}

bool rl_counting_locate(const RlThread *thread, uintptr_t address, RlPlace *place)
{
    return false;
}

/* clang-format off */
void rl_counting_leave(siginfo_t *info, ucontext_t *context) {}
void rl_counting_return_soon(RlThread *thread) {}
void rl_counting_book_window(RlThread *thread) {}
void rl_counting_steer(RlThread *thread, ucontext_t *context, bool is_tick) {}
void rl_counting_end_window(RlThread *thread) {}
void rl_counting_observe(RlMapping *mapping, uintptr_t address) {}
void rl_counting_send(RlThread *thread) {}
void rl_counting_forget(const RlMapping *mapping) {}
void rl_counting_stop(void) {}
void rl_counting_forked(RlThread *thread) {}
/* clang-format on */

/* NOLINTEND(misc-unused-parameters) */
