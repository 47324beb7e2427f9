#include "profile/cpu/module/x86/emit.h"

#include <string.h>
#include <sys/param.h>

enum {
    REX_W = 0x48,
    JMP = 0xe9,
    JRCXZ = 0xe3,
    LINE = 64, /* a store within one line of the cache is atomic */
};

/* Of two marks at one offset, the later holds. */
static void put_mark(RlEmitter *emitter)
{
    RlCodeCache *cache = emitter->cache;
    emitter->state.offset = cache->used.code;
    if (cache->used.marks && cache->marks[cache->used.marks - 1].offset == cache->used.code)
        cache->used.marks--;
    cache->marks[cache->used.marks++] = emitter->state;
}

static void move_to(RlEmitter *emitter, RlWhere where, uintptr_t address, bool is_added)
{
    RlMark *state = &emitter->state;
    if (where == RL_AT_SAME_OFFSET && state->where == where &&
        address - state->address == rl_emit_offset(emitter) - state->offset)
        return;
    state->where = where;
    state->address = address;
    state->is_added = is_added;
    put_mark(emitter);
}

void rl_emit_program_at(RlEmitter *emitter, RlWhere where, uintptr_t address)
{
    move_to(emitter, where, address, false);
}

void rl_emit_added_at(RlEmitter *emitter, RlWhere where, uintptr_t address)
{
    move_to(emitter, where, address, true);
}

void rl_emit_bytes(RlEmitter *emitter, const void *bytes, size_t count)
{
    memcpy(emitter->cache->code + rl_emit_offset(emitter), bytes, count);
    emitter->cache->used.code += count;
}

void rl_emit_32(RlEmitter *emitter, uint32_t value)
{
    rl_emit_bytes(emitter, &value, sizeof value);
}

void rl_emit_distance(RlEmitter *emitter, const void *to)
{
    rl_cache_aim(emitter->cache, rl_emit_offset(emitter), to);
    emitter->cache->used.code += sizeof(int32_t);
}

void rl_emit_on_slot(RlEmitter *emitter, RlOpcode opcode, RlRegister reg, const void *slot)
{
    RL_EMIT(emitter, REX_W | (reg & 8) >> 1, opcode, (reg & 7) << 3 | 5);
    rl_emit_distance(emitter, slot);
}

/* Always with a SIB byte, in which the index rsp means none, and so does the base rbp if there is no mod. */
void rl_emit_on_memory(RlEmitter *emitter, RlOpcode opcode, RlRegister reg, RlAddressing memory)
{
    const bool has_base = memory.base != RL_NO_REGISTER;
    const bool is_short = has_base && memory.displacement == (int8_t)memory.displacement;
    const int base = has_base ? memory.base : RL_RBP, index = memory.index == RL_NO_REGISTER ? RL_RSP : memory.index;
    const int mod = is_short ? 1 : has_base ? 2 : 0;
    RL_EMIT(emitter, REX_W | (reg & 8) >> 1 | (index & 8) >> 2 | base >> 3, opcode, mod << 6 | (reg & 7) << 3 | 4,
            __builtin_ctz(MAX(memory.scale, 1)) << 6 | (index & 7) << 3 | (base & 7));
    rl_emit_bytes(emitter, &memory.displacement, is_short ? 1 : 4);
}

void rl_emit_constant(RlEmitter *emitter, RlRegister reg, uint64_t value)
{
    const bool is_short = value <= UINT32_MAX;
    RL_EMIT(emitter, (is_short ? 0x40 : REX_W) | reg >> 3, 0xb8 | (reg & 7));
    rl_emit_bytes(emitter, &value, is_short ? 4 : 8);
}

void rl_emit_on_operand(RlEmitter *emitter, RlOpcode opcode, RlRegister reg, const RlX86Instruction *instruction,
                        const ZydisDecodedOperand *operand)
{
    if (operand->type == ZYDIS_OPERAND_TYPE_REGISTER) {
        const int from = rl_x86_general_register(operand->reg.value);
        RL_EMIT(emitter, REX_W | (reg & 8) >> 1 | from >> 3, RL_OP_LOAD, 0xc0 | (reg & 7) << 3 | (from & 7));
        return;
    }
    const int64_t displacement = operand->mem.disp.value;
    RlAddressing memory = {rl_x86_general_register(operand->mem.base), rl_x86_general_register(operand->mem.index),
                           operand->mem.scale, (int32_t)displacement};
    if (operand->mem.base == ZYDIS_REGISTER_RIP || displacement != memory.displacement) {
        rl_emit_constant(emitter, reg, (operand->mem.base ? instruction->next : 0) + displacement);
        if (opcode == RL_OP_LEA)
            return;
        memory = rl_based(reg, 0);
    }
    if (operand->mem.segment == ZYDIS_REGISTER_FS || operand->mem.segment == ZYDIS_REGISTER_GS)
        RL_EMIT(emitter, operand->mem.segment == ZYDIS_REGISTER_FS ? 0x64 : 0x65);
    if (instruction->decoded.address_width == 32)
        RL_EMIT(emitter, 0x67);
    rl_emit_on_memory(emitter, opcode, reg, memory);
}

void rl_emit_spill(RlEmitter *emitter, RlRegister reg)
{
    rl_emit_on_slot(emitter, RL_OP_STORE, reg, &emitter->cache->saved[reg]);
    emitter->state.spilled |= 1U << reg;
    put_mark(emitter);
}

void rl_emit_restore(RlEmitter *emitter, RlRegister reg)
{
    rl_emit_on_slot(emitter, RL_OP_LOAD, reg, &emitter->cache->saved[reg]);
    emitter->state.spilled &= ~(1U << reg);
    put_mark(emitter);
}

void rl_emit_spill_flags(RlEmitter *emitter)
{
    RL_EMIT(emitter, 0x9f, 0x0f, 0x90, 0xc0); /* lahf; seto al */
    rl_emit_on_slot(emitter, RL_OP_STORE, RL_RAX, &emitter->cache->saved_flags);
    emitter->state.has_spilled_flags = true;
    put_mark(emitter);
}

void rl_emit_restore_flags(RlEmitter *emitter)
{
    rl_emit_on_slot(emitter, RL_OP_LOAD, RL_RAX, &emitter->cache->saved_flags);
    RL_EMIT(emitter, 0x04, 0x7f, 0x9e); /* add al, 127, which overflows if al is 1; sahf */
    emitter->state.has_spilled_flags = false;
    put_mark(emitter);
}

void rl_emit_count_with(RlEmitter *emitter, RlRegister reg, uint64_t *counter)
{
    rl_emit_on_slot(emitter, RL_OP_LOAD, reg, counter);
    rl_emit_on_memory(emitter, RL_OP_LEA, reg, rl_based(reg, 1));
    rl_emit_on_slot(emitter, RL_OP_STORE, reg, counter);
}

void rl_emit_jump(RlEmitter *emitter, const void *to)
{
    RL_EMIT(emitter, JMP);
    rl_emit_distance(emitter, to);
}

uint32_t rl_emit_short_distance(RlEmitter *emitter)
{
    RL_EMIT(emitter, 0);
    return rl_emit_offset(emitter);
}

void rl_emit_land(RlEmitter *emitter, uint32_t jump)
{
    emitter->cache->code[jump - 1] = (uint8_t)(rl_emit_offset(emitter) - jump);
}

static void emit_nops(RlEmitter *emitter, uint32_t bytes)
{
    static const uint8_t nops[][8] = {
        {0x90},
        {0x66, 0x90},
        {0x0f, 0x1f, 0x00},
        {0x0f, 0x1f, 0x40, 0x00},
        {0x0f, 0x1f, 0x44, 0x00, 0x00},
        {0x66, 0x0f, 0x1f, 0x44, 0x00, 0x00},
        {0x0f, 0x1f, 0x80, 0x00, 0x00, 0x00, 0x00},
        {0x0f, 0x1f, 0x84, 0x00, 0x00, 0x00, 0x00, 0x00},
    };
    for (uint32_t length; bytes; bytes -= length) {
        length = MIN(bytes, RL_COUNT_OF(nops));
        rl_emit_bytes(emitter, nops[length - 1], length);
    }
}

void rl_emit_align(RlEmitter *emitter, uint32_t alignment)
{
    emit_nops(emitter, -rl_emit_offset(emitter) % alignment);
}

uint32_t rl_emit_add_exit(RlEmitter *emitter, RlExit exit, uintptr_t target)
{
    RlCodeCache *cache = emitter->cache;
    const uint32_t index = cache->used.exits++;
    cache->exits[index] = exit;
    cache->targets[index] = target;
    cache->counts[index] = 0;
    return index;
}

static const uint8_t *write_stub(RlCodeCache *cache, uint32_t exit)
{
    struct __attribute__((packed)) {
        uint8_t store[2]; /* mov dword [taken], exit */
        int32_t to_taken;
        uint32_t exit;
        uint8_t jump;
        int32_t to_gate;
    } *stub = (void *)cache->stubs[exit];
    *stub = (__typeof__(*stub)){{0xc7, 0x05},
                                (int32_t)((uint8_t *)&cache->taken - &stub->jump),
                                exit,
                                JMP,
                                (int32_t)(cache->code + cache->gate - (uint8_t *)(stub + 1))};
    return cache->stubs[exit];
}

void rl_emit_jump_to_exit(RlEmitter *emitter, int condition, uint32_t exit)
{
    const uint32_t opcode_bytes = condition == RL_ALWAYS ? 1 : 2;
    const uint32_t room = LINE - (rl_emit_offset(emitter) + opcode_bytes) % LINE;
    if (room < sizeof(int32_t))
        emit_nops(emitter, room);
    if (condition == RL_ALWAYS)
        RL_EMIT(emitter, JMP);
    else
        RL_EMIT(emitter, 0x0f, 0x80 | condition);
    emitter->cache->exits[exit].jump = rl_emit_offset(emitter);
    rl_emit_distance(emitter, write_stub(emitter->cache, exit));
}

void rl_emit_exit_on_rcx(RlEmitter *emitter, bool if_zero, uint32_t exit)
{
    const RlMark spilled = emitter->state;
    RL_EMIT(emitter, JRCXZ);
    if (if_zero)
        RL_EMIT(emitter, 2, 0xeb); /* over a short jump */
    const uint32_t onward = rl_emit_short_distance(emitter);
    rl_emit_restore(emitter, RL_RCX);
    rl_emit_jump_to_exit(emitter, RL_ALWAYS, exit);
    rl_emit_land(emitter, onward);
    emitter->state = spilled;
    put_mark(emitter);
    rl_emit_restore(emitter, RL_RCX);
}
