#include "profile/cpu/module/x86/probes.h"

#include <string.h>

static RlLaneProbe *new_probe(RlEmitter *emitter, const RlX86Instruction *instruction)
{
    RlLaneProbe *probe = &emitter->cache->probes[emitter->cache->used.probes++];
    *probe = (RlLaneProbe){.address = instruction->address};
    rl_emit_added_at(emitter, RL_AT_ADDRESS, instruction->address);
    return probe;
}

bool rl_probe_is_repeat(const RlX86Instruction *instruction)
{
    const ZydisDecodedInstruction *decoded = &instruction->decoded;
    const uint8_t movs = 0xa4, stos = 0xaa, family = decoded->opcode & ~1;
    return decoded->attributes & (ZYDIS_ATTRIB_HAS_REP | ZYDIS_ATTRIB_HAS_REPNE) && decoded->address_width == 64 &&
           decoded->opcode_map == ZYDIS_OPCODE_MAP_DEFAULT && (family == movs || family == stos);
}

void rl_probe_repeats(RlEmitter *emitter, const RlX86Instruction *instruction)
{
    RlLaneProbe *probe = new_probe(emitter, instruction);
    rl_emit_spill(emitter, RL_R11);
    rl_emit_count_with(emitter, RL_R11, &probe->executions);
    rl_emit_on_slot(emitter, RL_OP_LOAD, RL_R11, &probe->sum);
    rl_emit_on_memory(emitter, RL_OP_LEA, RL_R11, (RlAddressing){RL_R11, RL_RCX, 1, 0});
    rl_emit_on_slot(emitter, RL_OP_STORE, RL_R11, &probe->sum);
    rl_emit_restore(emitter, RL_R11);
    probe->offset = rl_emit_offset(emitter);
}

static bool computes(const RlX86Instruction *instruction, const ZydisDecodedOperand *result)
{
    const ZydisInstructionCategory category = instruction->decoded.meta.category;
    return category != ZYDIS_CATEGORY_DATAXFER && category != ZYDIS_CATEGORY_BLEND &&
           (result->element_type == ZYDIS_ELEMENT_TYPE_FLOAT16 || result->element_type == ZYDIS_ELEMENT_TYPE_FLOAT32 ||
            result->element_type == ZYDIS_ELEMENT_TYPE_FLOAT64);
}

int rl_probe_masked_lanes(const RlX86Instruction *instruction)
{
    const ZydisDecodedInstruction *decoded = &instruction->decoded;
    if (decoded->encoding != ZYDIS_INSTRUCTION_ENCODING_EVEX || decoded->raw.evex.aaa == 0)
        return 0;
    RlOperands operands;
    rl_x86_operands(instruction, &operands);
    for (const ZydisDecodedOperand *operand = operands.at; operand < operands.at + operands.count; operand++)
        if (rl_x86_touches(instruction, operand) && decoded->avx.broadcast.mode == ZYDIS_BROADCAST_MODE_INVALID)
            return operand->mem.type == ZYDIS_MEMOP_TYPE_VSIB ? rl_x86_gather(instruction, &operands, operand).lanes
                                                              : operand->element_count;
    if (!computes(instruction, &operands.at[0]))
        return 0;
    const char *name = rl_x86_name(instruction);
    const bool is_scalar = name[strlen(name) - 2] == 's';
    return is_scalar ? 1 : operands.at[0].element_count;
}

/* Into rax, with no bit beyond the lanes. It changes the flags. */
static void emit_read_mask(RlEmitter *emitter, int mask, int lanes)
{
    if (lanes > 32)
        RL_EMIT(emitter, 0xc4, 0xe1, 0xfb, 0x93, 0xc0 | mask); /* kmovq */
    else
        RL_EMIT(emitter, 0xc5, lanes > 16 ? 0xfb : 0xf8, 0x93, 0xc0 | mask); /* kmovd or kmovw */
    if (lanes < 16)
        RL_EMIT(emitter, 0x25, (1U << lanes) - 1, ((1U << lanes) - 1) >> 8, 0, 0); /* and eax */
}

void rl_probe_lanes(RlEmitter *emitter, const RlX86Instruction *instruction, int lanes)
{
    RlLaneProbe *probe = new_probe(emitter, instruction);
    const bool needs_flags = !rl_x86_flags_are_dead(emitter->mapping, instruction->address);
    rl_emit_spill(emitter, RL_RAX);
    if (needs_flags)
        rl_emit_spill_flags(emitter);
    emit_read_mask(emitter, instruction->decoded.raw.evex.aaa, lanes);
    RL_EMIT(emitter, 0xf3, 0x48, 0x0f, 0xb8, 0xc0); /* popcnt rax, rax */
    rl_emit_on_slot(emitter, RL_OP_ADD_TO_MEMORY, RL_RAX, &probe->sum);
    rl_emit_on_slot(emitter, RL_OP_INCREMENT, RL_RAX, &probe->executions);
    if (needs_flags)
        rl_emit_restore_flags(emitter);
    rl_emit_restore(emitter, RL_RAX);
}
