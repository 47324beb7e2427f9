#include "profile/cpu/module/x86/syscalls.h"

#include "profile/cpu/module/handlers.h"
#include "profile/cpu/module/session.h"

#include <sys/mman.h>
#include <sys/prctl.h>

enum {
    NUMBERS = 1 << 10 /* more than Linux has */
};

/* By the low 16 bits of a call's number. Those past NUMBERS are served, and so run natively. */
static bool is_plain[1 << 16];

void rl_syscalls_open(void)
{
    static const int served[] = {SYS_mmap,   SYS_munmap,   SYS_mprotect, SYS_pkey_mprotect, SYS_mremap,
                                 SYS_clone,  SYS_clone3,   SYS_fork,     SYS_vfork,         SYS_rt_sigaction,
                                 SYS_execve, SYS_execveat, SYS_exit,     SYS_exit_group,    SYS_rt_sigreturn,
                                 SYS_prctl,  SYS_seccomp};
    for (size_t i = 0; i < NUMBERS; i++)
        is_plain[i] = true;
    for (size_t i = 0; i < RL_COUNT_OF(served); i++)
        is_plain[served[i]] = false;
}

void rl_syscalls_emit_filter(RlEmitter *emitter)
{
    rl_emit_spill(emitter, RL_R11);
    rl_emit_constant(emitter, RL_R11, (uintptr_t)is_plain);
    RL_EMIT(emitter, 0x0f, 0xb7, 0xc8);             /* movzx ecx, ax */
    RL_EMIT(emitter, 0x41, 0x0f, 0xb6, 0x0c, 0x0b); /* movzx ecx, byte [r11 + rcx] */
    rl_emit_restore(emitter, RL_R11);
}

static void forget(long start, long bytes)
{
    if (!rl_mappings_may_overlap(start, bytes))
        return;
    rl_lock();
    rl_mappings_forget(start, bytes);
    rl_unlock();
}

static void follow_up(long number, const long *arguments, long result)
{
    if (number == SYS_rt_sigaction && result == 0)
        rl_handlers_follow_raw_call((int)arguments[0], (RlSignalAction *)arguments[2]);
    if (number == SYS_mmap && result >= 0)
        forget(result, arguments[1]);
    if (number == SYS_mremap && result >= 0)
        forget(result, arguments[2]);
    if (number != SYS_mmap && number != SYS_rt_sigaction)
        forget(arguments[0], arguments[1]);
}

static bool can_be_made_here(long number, const long *arguments)
{
    return number == SYS_mmap || number == SYS_munmap || number == SYS_mprotect || number == SYS_pkey_mprotect ||
           number == SYS_mremap || number == SYS_rt_sigaction ||
           (number == SYS_prctl && (arguments[0] == PR_SET_NAME || arguments[0] == PR_GET_NAME));
}

bool rl_syscalls_serve(greg_t *registers)
{
    const long number = registers[REG_RAX];
    const long arguments[] = {registers[REG_RDI], registers[REG_RSI], registers[REG_RDX],
                              registers[REG_R10], registers[REG_R8],  registers[REG_R9]};
    if (can_be_made_here(number, arguments)) {
        const int syscall_length = 2;
        registers[REG_RAX] = rl_syscall(number, arguments);
        registers[REG_RCX] = registers[REG_RIP] += syscall_length;
        registers[REG_R11] = registers[REG_EFL];
        if (number != SYS_prctl)
            follow_up(number, arguments, registers[REG_RAX]);
        return true;
    }
    rl_lock();
    if (number == SYS_execve || number == SYS_execveat || number == SYS_exit || number == SYS_exit_group)
        rl_session_report();
    rl_session_end_if_sandboxed(number, arguments[0]);
    rl_unlock();
    return false;
}
