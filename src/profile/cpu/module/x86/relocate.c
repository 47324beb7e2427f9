#include "profile/cpu/module/x86/relocate.h"

#include <string.h>

enum {
    MODRM_REGISTER = 0x38,
    MODRM_BASE_AND_32_BITS = 0x80,
    MODRM_SIB = 0x04,
    SIB_ABSOLUTE = 0x25,
};

void rl_relocate_give_back(RlEmitter *emitter, RlBorrowed *borrowed, uintptr_t address)
{
    if (borrowed->reg == RL_NO_REGISTER)
        return;
    /* A sample here is the delay of the instruction before. */
    rl_emit_program_at(emitter, RL_AT_ADDRESS, address);
    rl_emit_restore(emitter, borrowed->reg);
    borrowed->reg = RL_NO_REGISTER;
}

static bool fits_32_bits(int64_t value)
{
    return value == (int32_t)value;
}

typedef struct {
    bool base, index;
} Extensions;

/* The prefix's bits that would choose r8 to r15. Relative to rip they mean nothing, and may have any value. */
static Extensions extensions_of(const ZydisDecodedInstruction *decoded)
{
    switch (decoded->encoding) {
    case ZYDIS_INSTRUCTION_ENCODING_VEX:
        return (Extensions){!decoded->raw.vex.B, !decoded->raw.vex.X};
    case ZYDIS_INSTRUCTION_ENCODING_EVEX:
        return (Extensions){!decoded->raw.evex.B, !decoded->raw.evex.X};
    case ZYDIS_INSTRUCTION_ENCODING_XOP:
        return (Extensions){!decoded->raw.xop.B, !decoded->raw.xop.X};
    default:
        return (Extensions){decoded->raw.rex.B, decoded->raw.rex.X};
    }
}

/* Copies the instruction with another form of address. `sib` is 0 for none. */
static void emit_readdressed(RlEmitter *emitter, const RlX86Instruction *instruction, uint8_t mod_and_rm, uint8_t sib,
                             int64_t displacement)
{
    const uint8_t *bytes = (const uint8_t *)instruction->address;
    const size_t modrm = instruction->decoded.raw.modrm.offset, rest = modrm + 1 + sizeof(int32_t);
    rl_emit_program_at(emitter, RL_AT_ADDRESS, instruction->address);
    rl_emit_bytes(emitter, bytes, modrm);
    RL_EMIT(emitter, (bytes[modrm] & MODRM_REGISTER) | mod_and_rm);
    if (sib)
        RL_EMIT(emitter, sib);
    rl_emit_32(emitter, (uint32_t)displacement);
    rl_emit_bytes(emitter, bytes + rest, instruction->decoded.length - rest);
}

static void emit_through_register(RlEmitter *emitter, RlBorrowed *borrowed, const RlX86Instruction *instruction,
                                  const RlOperands *operands, uintptr_t target)
{
    static const RlRegister choices[] = {RL_RBP, RL_RBX, RL_RSI, RL_RDI, RL_RCX, RL_RDX};
    const int high = extensions_of(&instruction->decoded).base ? 8 : 0;
    if ((borrowed->reg & 8) != high || !fits_32_bits((int64_t)(target - borrowed->value)))
        rl_relocate_give_back(emitter, borrowed, instruction->address);
    if (borrowed->reg == RL_NO_REGISTER) {
        const RlRegister *choice = choices;
        while (rl_x86_registers_used(operands) >> (*choice + high) & 1)
            choice++;
        *borrowed = (RlBorrowed){*choice + high, target};
        rl_emit_added_at(emitter, RL_AT_ADDRESS, instruction->address);
        rl_emit_spill(emitter, borrowed->reg);
        rl_emit_constant(emitter, borrowed->reg, target);
    }
    emit_readdressed(emitter, instruction, MODRM_BASE_AND_32_BITS | (borrowed->reg & 7), 0,
                     (int64_t)(target - borrowed->value));
}

static void emit_relative(RlEmitter *emitter, RlBorrowed *borrowed, const RlX86Instruction *instruction)
{
    const ZydisDecodedInstruction *decoded = &instruction->decoded;
    const uintptr_t target = instruction->next + decoded->raw.disp.value;
    const uintptr_t end = (uintptr_t)emitter->cache->code + rl_emit_offset(emitter) + decoded->length;
    if (fits_32_bits((int64_t)(target - end))) {
        emit_readdressed(emitter, instruction, decoded->raw.modrm.rm, 0, (int64_t)(target - end));
        return;
    }
    if (fits_32_bits((int64_t)target) && !extensions_of(decoded).index &&
        decoded->length < ZYDIS_MAX_INSTRUCTION_LENGTH) {
        emit_readdressed(emitter, instruction, MODRM_SIB, SIB_ABSOLUTE, (int64_t)target);
        return;
    }
    RlOperands operands;
    rl_x86_operands(instruction, &operands);
    if (decoded->mnemonic == ZYDIS_MNEMONIC_LEA && decoded->operand_width == 64) {
        rl_emit_program_at(emitter, RL_AT_ADDRESS, instruction->address);
        rl_emit_constant(emitter, rl_x86_general_register(operands.at[0].reg.value), target);
    } else {
        emit_through_register(emitter, borrowed, instruction, &operands, target);
    }
}

void rl_relocate(RlEmitter *emitter, RlBorrowed *borrowed, const RlX86Instruction *instruction)
{
    if (borrowed->reg != RL_NO_REGISTER) {
        RlOperands operands;
        rl_x86_operands(instruction, &operands);
        /* Zydis does not list all that the system's instructions use. */
        const bool is_plain = instruction->decoded.operand_count_visible > 0;
        if (!is_plain || rl_x86_registers_used(&operands) >> borrowed->reg & 1)
            rl_relocate_give_back(emitter, borrowed, instruction->address);
    }
    if (rl_x86_is_rip_relative(instruction)) {
        emit_relative(emitter, borrowed, instruction);
    } else {
        rl_emit_program_at(emitter, RL_AT_SAME_OFFSET, instruction->address);
        rl_emit_bytes(emitter, (const void *)instruction->address, instruction->decoded.length);
    }
}
