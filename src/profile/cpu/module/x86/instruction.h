/* What the translator needs to know of an instruction, from Zydis. */
#pragma once

#include "profile/cpu/module/mappings.h"

#include <Zydis/Zydis.h>

typedef enum {
    RL_FLOW_ON,           /* to the next instruction */
    RL_FLOW_BRANCH,       /* a conditional jump on the flags */
    RL_FLOW_COUNT_BRANCH, /* one on rcx, which has only a short form */
    RL_FLOW_JUMP,
    RL_FLOW_CALL,
    RL_FLOW_INDIRECT_JUMP,
    RL_FLOW_INDIRECT_CALL,
    RL_FLOW_RETURN,
    RL_FLOW_SYSCALL,
} RlFlow;

typedef struct {
    uintptr_t address, next;
    uintptr_t target; /* of a direct jump, branch or call */
    RlFlow flow;
    ZydisDecodedInstruction decoded;
    ZydisDecoderContext context;
} RlX86Instruction;

typedef struct {
    ZydisDecodedOperand at[ZYDIS_MAX_OPERAND_COUNT];
    int count;
} RlOperands;

/* Loads Zydis. False if it is not there. */
bool rl_x86_open(void);

/* Whether the address is in Zydis's own code. The caller holds the lock. */
bool rl_x86_is_in_decoder(uintptr_t address);

/* False if the address is outside the mapping, or holds nothing that can run at another address. */
bool rl_x86_decode(const RlMapping *mapping, uintptr_t address, RlX86Instruction *instruction);

/* Hidden ones too. This costs as much as decoding. */
void rl_x86_operands(const RlX86Instruction *instruction, RlOperands *operands);

const char *rl_x86_name(const RlX86Instruction *instruction);
bool rl_x86_is_rip_relative(const RlX86Instruction *instruction);

/* Whether the operand is memory that the instruction reads or writes. */
bool rl_x86_touches(const RlX86Instruction *instruction, const ZydisDecodedOperand *operand);

/* The machine's number of the general register that holds this one, or -1. */
int rl_x86_general_register(ZydisRegister name);

/* A bit for each general register that the operands use. */
unsigned rl_x86_registers_used(const RlOperands *operands);

typedef struct {
    int lanes;
    int index_bytes;                /* of a lane */
    int index_number, index_vector; /* the register of indices, and its bytes */
} RlGather;

/* For the memory operand of a gather or a scatter. */
RlGather rl_x86_gather(const RlX86Instruction *instruction, const RlOperands *operands,
                       const ZydisDecodedOperand *memory);

/* Whether it sets all the arithmetic flags, and reads none. */
bool rl_x86_sets_all_flags(const RlX86Instruction *instruction);

/* True if the code at the address surely sets all the arithmetic flags before it reads any. */
bool rl_x86_flags_are_dead(const RlMapping *mapping, uintptr_t address);

/* Whether one of the next few instructions multiplies, adds or divides floating-point numbers. */
bool rl_x86_is_computing(const RlMapping *mapping, uintptr_t address);
