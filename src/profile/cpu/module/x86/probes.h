/* Code that goes before an instruction whose work varies: it sums a mask's set bits, or a repeat's count. */
#pragma once

#include "profile/cpu/module/x86/emit.h"

/* For `rep movs` and `rep stos`. */
bool rl_probe_is_repeat(const RlX86Instruction *instruction);

/* The repeated instruction must be emitted next. */
void rl_probe_repeats(RlEmitter *emitter, const RlX86Instruction *instruction);

/* How many bits of its AVX-512 mask matter to flops or bytes. 0 if it has none. */
int rl_probe_masked_lanes(const RlX86Instruction *instruction);

void rl_probe_lanes(RlEmitter *emitter, const RlX86Instruction *instruction, int lanes);
