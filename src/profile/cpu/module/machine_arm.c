#include "profile/cpu/module/machine.h"

uintptr_t rl_context_address(const ucontext_t *context)
{
    return context->uc_mcontext.pc;
}

bool rl_context_follows_syscall(const ucontext_t *context)
{
    (void)context;
    return false;
}

/* The result has overwritten the call's first argument, so it cannot be made again. */
void rl_context_undo_interruption(ucontext_t *context)
{
    (void)context;
}

/* The vDSO has one. */
void rl_action_set_restorer(RlSignalAction *action)
{
    (void)action;
}

__asm__(".text\n"
        ".globl rl_call_on_stack\n"
        ".hidden rl_call_on_stack\n"
        ".balign 4\n"
        "rl_call_on_stack:\n"
        "    hint 34\n" /* a target for indirect calls */
        "    stp x29, x30, [sp, -16]!\n"
        "    mov x29, sp\n"
        "    mov sp, x2\n"
        "    blr x1\n"
        "    mov sp, x29\n"
        "    ldp x29, x30, [sp], 16\n"
        "    ret\n");
