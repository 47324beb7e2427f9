/* What sampling needs of the processor: x86-64 or 64-bit Arm. */
#pragma once

#include "profile/cpu/module/system.h"

#include <ucontext.h>

uintptr_t rl_context_address(const ucontext_t *context);

static inline uint64_t rl_context_signal_mask(const ucontext_t *context)
{
    return context->uc_sigmask.__val[0];
}

/* Whether the signal came at the end of a system call. False where that cannot be told. */
bool rl_context_follows_syscall(const ucontext_t *context);

/* Gives an interrupted system call the outcome that it would have had without the module's signal, whose context this
 * is. */
void rl_context_undo_interruption(ucontext_t *context);

/* Adds what the kernel needs for the handler to return. */
void rl_action_set_restorer(RlSignalAction *action);

/* The program's stack for signals may be too small for the module's work. */
void rl_call_on_stack(void *argument, void (*function)(void *argument), void *stack_top);
