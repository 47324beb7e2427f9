#include "profile/cpu/module/machine.h"

#include <errno.h>
#include <linux/futex.h>
#include <string.h>

enum {
    SYSCALL_LENGTH = 2,
    HAS_RESTORER = 0x04000000, /* SA_RESTORER */
};

uintptr_t rl_context_address(const ucontext_t *context)
{
    return context->uc_mcontext.gregs[REG_RIP];
}

/* `syscall` leaves the next instruction's address in rcx. */
bool rl_context_follows_syscall(const ucontext_t *context)
{
    return context->uc_mcontext.gregs[REG_RCX] == context->uc_mcontext.gregs[REG_RIP];
}

/* The C library loads the number just before the call. Returns -1 for any other code. */
static long number_loaded_before(uintptr_t end)
{
    struct __attribute__((packed)) {
        uint8_t earlier, move_to_eax;
        uint32_t number;
        uint16_t syscall;
    } code;
    if (!rl_is_readable((void *)(end - sizeof code), sizeof code))
        return -1;
    memcpy(&code, (void *)(end - sizeof code), sizeof code);
    return code.move_to_eax == 0xb8 && code.syscall == 0x050f ? (long)code.number : -1;
}

/* The action of the signal that the thread will handle next. False if there is none. */
static bool find_next_handler(const ucontext_t *context, RlSignalAction *action)
{
    uint64_t pending = 0;
    RL_SYSCALL(SYS_rt_sigpending, (long)&pending, sizeof pending);
    for (pending &= ~rl_context_signal_mask(context); pending; pending &= pending - 1)
        if (rl_signal_action(__builtin_ctzll(pending) + 1, NULL, action) == 0 && rl_is_function(action->handler))
            return true;
    return false;
}

/* Those that the kernel restarts only for a handler with SA_RESTART. */
static bool can_be_interrupted(const greg_t *registers)
{
    static const long calls[] = {SYS_read,    SYS_readv,    SYS_write,    SYS_writev,  SYS_ioctl,   SYS_open,
                                 SYS_openat,  SYS_wait4,    SYS_waitid,   SYS_accept,  SYS_accept4, SYS_connect,
                                 SYS_recvmsg, SYS_recvfrom, SYS_sendmsg,  SYS_sendto,  SYS_flock,   SYS_fcntl,
                                 SYS_splice,  SYS_sendfile, SYS_recvmmsg, SYS_sendmmsg};
    for (size_t i = 0; i < RL_COUNT_OF(calls); i++)
        if (registers[REG_RAX] == calls[i])
            return true;
    const int operation = (int)registers[REG_RSI] & FUTEX_CMD_MASK;
    return registers[REG_RAX] == SYS_futex && (operation == FUTEX_WAIT || operation == FUTEX_WAIT_BITSET);
}

/* The kernel decides between EINTR and a restart by the first handler that it runs, which here was ours. */
void rl_context_undo_interruption(ucontext_t *context)
{
    greg_t *registers = context->uc_mcontext.gregs;
    RlSignalAction next = {0};
    if (rl_context_follows_syscall(context) && registers[REG_RAX] == -EINTR) {
        const long number = number_loaded_before(registers[REG_RIP]);
        if (number >= 0 && number != SYS_close && !find_next_handler(context, &next)) {
            registers[REG_RAX] = number;
            registers[REG_RIP] -= SYSCALL_LENGTH;
        }
    } else if (registers[REG_RCX] == registers[REG_RIP] + SYSCALL_LENGTH && can_be_interrupted(registers) &&
               find_next_handler(context, &next) && !(next.flags & SA_RESTART)) {
        registers[REG_RAX] = -EINTR;
        registers[REG_RIP] += SYSCALL_LENGTH;
    }
}

void rl_return_from_signal(void);

void rl_action_set_restorer(RlSignalAction *action)
{
    action->flags |= HAS_RESTORER;
    action->restorer = rl_return_from_signal;
}

/* Unwinders know a signal's frame by the exact bytes of these two instructions, if no table covers the byte before. */
__asm__(".text\n"
        "    nop\n"
        ".globl rl_return_from_signal, rl_call_on_stack\n"
        ".hidden rl_return_from_signal, rl_call_on_stack\n"
        "rl_return_from_signal:\n"
        "    movq $15, %rax\n"
        "    syscall\n"
        "rl_call_on_stack:\n"
        "    push %rbp\n"
        "    mov %rsp, %rbp\n"
        "    mov %rdx, %rsp\n"
        "    call *%rsi\n"
        "    leave\n"
        "    ret\n");
