/* Copies instructions that do not branch. One whose operand is relative to rip, and out of the cache's reach, gets it
 * through a borrowed register. That stays spilled from one instruction to the next, for as long as none needs it. */
#pragma once

#include "profile/cpu/module/x86/emit.h"

typedef struct {
    RlRegister reg; /* or RL_NO_REGISTER */
    uintptr_t value;
} RlBorrowed;

void rl_relocate(RlEmitter *emitter, RlBorrowed *borrowed, const RlX86Instruction *instruction);

/* Restores the register, if there is one. The program is at the address. */
void rl_relocate_give_back(RlEmitter *emitter, RlBorrowed *borrowed, uintptr_t address);
