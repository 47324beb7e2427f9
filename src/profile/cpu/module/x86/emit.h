/* Appends machine code to a cache, and keeps its marks in step. Nothing changes the flags unless it says so. */
#pragma once

#include "profile/cpu/module/x86/cache.h"
#include "profile/cpu/module/x86/instruction.h"

typedef struct {
    RlCodeCache *cache;
    const RlMapping *mapping; /* of the code that is being translated */
    RlMark state;             /* for what is emitted next */
} RlEmitter;

/* Those with a register and a memory operand. */
typedef enum {
    RL_OP_ADD_TO_MEMORY = 0x01, /* changes the flags */
    RL_OP_LOAD_INT32 = 0x63,
    RL_OP_STORE = 0x89,
    RL_OP_LOAD = 0x8b,
    RL_OP_LEA = 0x8d,
    RL_OP_INCREMENT = 0xff, /* changes the flags; its register must be RL_RAX */
} RlOpcode;

/* base + index * scale + displacement */
typedef struct {
    RlRegister base, index;
    int scale;
    int32_t displacement;
} RlAddressing;

static inline RlAddressing rl_based(RlRegister base, int32_t displacement)
{
    return (RlAddressing){base, RL_NO_REGISTER, 1, displacement};
}

static inline uint32_t rl_emit_offset(const RlEmitter *emitter)
{
    return emitter->cache->used.code;
}

void rl_emit_bytes(RlEmitter *emitter, const void *bytes, size_t count);
#define RL_EMIT(emitter, ...) \
    rl_emit_bytes(emitter, (const uint8_t[]){__VA_ARGS__}, sizeof((const uint8_t[]){__VA_ARGS__}))
void rl_emit_32(RlEmitter *emitter, uint32_t value);

/* The 32 bits that end an instruction, and lead from there to a place in the cache. */
void rl_emit_distance(RlEmitter *emitter, const void *to);

/* Says where the program is from here on. The first is for its own work, the second for ours. */
void rl_emit_program_at(RlEmitter *emitter, RlWhere where, uintptr_t address);
void rl_emit_added_at(RlEmitter *emitter, RlWhere where, uintptr_t address);

/* 64-bit instructions, on a slot of the cache or on any address. */
void rl_emit_on_slot(RlEmitter *emitter, RlOpcode opcode, RlRegister reg, const void *slot);
void rl_emit_on_memory(RlEmitter *emitter, RlOpcode opcode, RlRegister reg, RlAddressing memory);
void rl_emit_constant(RlEmitter *emitter, RlRegister reg, uint64_t value);

/* Loads the value of a register or memory operand, or with RL_OP_LEA its address. It may change only `reg`. */
void rl_emit_on_operand(RlEmitter *emitter, RlOpcode opcode, RlRegister reg, const RlX86Instruction *instruction,
                        const ZydisDecodedOperand *operand);

/* Saves the program's value of a register, and puts it back. */
void rl_emit_spill(RlEmitter *emitter, RlRegister reg);
void rl_emit_restore(RlEmitter *emitter, RlRegister reg);

/* The same for the flags. Both change rax, which must be spilled. */
void rl_emit_spill_flags(RlEmitter *emitter);
void rl_emit_restore_flags(RlEmitter *emitter);

/* Adds one to a counter, by way of a spilled register. */
void rl_emit_count_with(RlEmitter *emitter, RlRegister reg, uint64_t *counter);

void rl_emit_jump(RlEmitter *emitter, const void *to);

/* Follows the opcode of a short jump forward. Returns what rl_emit_land() takes where the jump is to arrive. */
uint32_t rl_emit_short_distance(RlEmitter *emitter);
void rl_emit_land(RlEmitter *emitter, uint32_t jump);

void rl_emit_align(RlEmitter *emitter, uint32_t alignment);

enum {
    RL_ALWAYS = -1 /* in place of the low four bits of a conditional jump's opcode */
};

/* Adds an exit, and returns its index. It emits nothing. */
uint32_t rl_emit_add_exit(RlEmitter *emitter, RlExit exit, uintptr_t target);

/* A jump to the exit's stub, which can be aimed elsewhere later. No register may be spilled. */
void rl_emit_jump_to_exit(RlEmitter *emitter, int condition, uint32_t exit);

/* Takes the exit if rcx, which alone may be spilled, is 0, or if it is not. Either way it is restored. */
void rl_emit_exit_on_rcx(RlEmitter *emitter, bool if_zero, uint32_t exit);
