#include "profile/cpu/module/x86/instruction.h"

#include <dlfcn.h>
#include <string.h>
#include <sys/param.h>

enum {
    LOOKAHEAD = 24, /* instructions */
    ARITHMETIC_FLAGS =
        ZYDIS_CPUFLAG_CF | ZYDIS_CPUFLAG_PF | ZYDIS_CPUFLAG_AF | ZYDIS_CPUFLAG_ZF | ZYDIS_CPUFLAG_SF | ZYDIS_CPUFLAG_OF,
};

static ZydisDecoder decoder;
static __typeof__(&ZydisDecoderDecodeInstruction) decode_instruction;
static __typeof__(&ZydisDecoderDecodeOperands) decode_operands;
static __typeof__(&ZydisMnemonicGetString) mnemonic_text;

#define FIND(function) ((__typeof__(&(function)))dlsym(library, #function))

/* Zydis is not linked, for the program may have another version of it under the same names. */
bool rl_x86_open(void)
{
    void *library = dlopen("$ORIGIN/counter-zydis.so", RTLD_NOW | RTLD_LOCAL | RTLD_DEEPBIND);
    if (!library) {
        dlerror(); /* or the program would find the message */
        return false;
    }
    decode_instruction = FIND(ZydisDecoderDecodeInstruction);
    decode_operands = FIND(ZydisDecoderDecodeOperands);
    mnemonic_text = FIND(ZydisMnemonicGetString);
    return ZYAN_SUCCESS(FIND(ZydisDecoderInit)(&decoder, ZYDIS_MACHINE_MODE_LONG_64, ZYDIS_STACK_WIDTH_64));
}

bool rl_x86_is_in_decoder(uintptr_t address)
{
    const RlMapping *mapping = rl_mappings_find_known((uintptr_t)decode_instruction);
    return mapping && address >= mapping->start && address < mapping->end;
}

bool rl_x86_is_rip_relative(const RlX86Instruction *instruction)
{
    const ZydisDecodedInstruction *decoded = &instruction->decoded;
    return decoded->attributes & ZYDIS_ATTRIB_HAS_MODRM && decoded->raw.modrm.mod == 0 && decoded->raw.modrm.rm == 5;
}

static RlFlow flow_of(const ZydisDecodedInstruction *decoded)
{
    const bool is_direct = decoded->raw.imm[0].is_relative;
    switch (decoded->mnemonic) {
    case ZYDIS_MNEMONIC_JMP:
        return is_direct ? RL_FLOW_JUMP : RL_FLOW_INDIRECT_JUMP;
    case ZYDIS_MNEMONIC_CALL:
        return is_direct ? RL_FLOW_CALL : RL_FLOW_INDIRECT_CALL;
    case ZYDIS_MNEMONIC_RET:
        return RL_FLOW_RETURN;
    case ZYDIS_MNEMONIC_SYSCALL:
        return RL_FLOW_SYSCALL;
    case ZYDIS_MNEMONIC_JECXZ:
    case ZYDIS_MNEMONIC_JRCXZ:
    case ZYDIS_MNEMONIC_LOOP:
    case ZYDIS_MNEMONIC_LOOPE:
    case ZYDIS_MNEMONIC_LOOPNE:
        return RL_FLOW_COUNT_BRANCH;
    default:
        return is_direct ? RL_FLOW_BRANCH : RL_FLOW_ON;
    }
}

static bool is_suitable(const RlX86Instruction *instruction)
{
    const ZydisDecodedInstruction *decoded = &instruction->decoded;
    if (decoded->meta.branch_type == ZYDIS_BRANCH_TYPE_FAR || decoded->mnemonic == ZYDIS_MNEMONIC_XBEGIN ||
        decoded->encoding == ZYDIS_INSTRUCTION_ENCODING_MVEX)
        return false;
    if (rl_x86_is_rip_relative(instruction) && decoded->address_width != 64)
        return false;
    if (instruction->flow != RL_FLOW_ON) /* Intel and AMD disagree on 16-bit jumps */
        return !(decoded->attributes & ZYDIS_ATTRIB_HAS_OPERANDSIZE) || decoded->raw.rex.W;
    const ZydisInstructionCategory category = decoded->meta.category;
    return category != ZYDIS_CATEGORY_INTERRUPT && category != ZYDIS_CATEGORY_SYSCALL &&
           category != ZYDIS_CATEGORY_SYSRET && category != ZYDIS_CATEGORY_RET && category != ZYDIS_CATEGORY_SGX &&
           decoded->mnemonic != ZYDIS_MNEMONIC_UD2 && decoded->mnemonic != ZYDIS_MNEMONIC_HLT;
}

bool rl_x86_decode(const RlMapping *mapping, uintptr_t address, RlX86Instruction *instruction)
{
    if (address < mapping->start || address >= mapping->end ||
        !ZYAN_SUCCESS(decode_instruction(&decoder, &instruction->context, (void *)address, mapping->end - address,
                                         &instruction->decoded)))
        return false;
    instruction->address = address;
    instruction->next = address + instruction->decoded.length;
    instruction->flow = flow_of(&instruction->decoded);
    instruction->target =
        instruction->decoded.raw.imm[0].is_relative ? instruction->next + instruction->decoded.raw.imm[0].value.s : 0;
    return is_suitable(instruction);
}

void rl_x86_operands(const RlX86Instruction *instruction, RlOperands *operands)
{
    operands->count = instruction->decoded.operand_count;
    decode_operands(&decoder, &instruction->context, &instruction->decoded, operands->at, operands->count);
}

const char *rl_x86_name(const RlX86Instruction *instruction)
{
    return mnemonic_text(instruction->decoded.mnemonic);
}

bool rl_x86_touches(const RlX86Instruction *instruction, const ZydisDecodedOperand *operand)
{
    const char *name = rl_x86_name(instruction);
    return operand->type == ZYDIS_OPERAND_TYPE_MEMORY &&
           (operand->mem.type == ZYDIS_MEMOP_TYPE_MEM || operand->mem.type == ZYDIS_MEMOP_TYPE_VSIB) &&
           instruction->decoded.mnemonic != ZYDIS_MNEMONIC_NOP && !strstr(name, "prefetch") &&
           strncmp(name, "cl", 2) != 0;
}

int rl_x86_general_register(ZydisRegister name)
{
    static const struct {
        ZydisRegister first, last;
        int number;
    } ranges[] = {
        {ZYDIS_REGISTER_RAX, ZYDIS_REGISTER_R15, 0}, {ZYDIS_REGISTER_EAX, ZYDIS_REGISTER_R15D, 0},
        {ZYDIS_REGISTER_AX, ZYDIS_REGISTER_R15W, 0}, {ZYDIS_REGISTER_AL, ZYDIS_REGISTER_BL, 0},
        {ZYDIS_REGISTER_AH, ZYDIS_REGISTER_BH, 0},   {ZYDIS_REGISTER_SPL, ZYDIS_REGISTER_R15B, 4},
    };
    for (size_t i = 0; i < RL_COUNT_OF(ranges); i++)
        if (name >= ranges[i].first && name <= ranges[i].last)
            return ranges[i].number + (int)(name - ranges[i].first);
    return -1;
}

static unsigned bit_of(ZydisRegister name)
{
    const int number = rl_x86_general_register(name);
    return number < 0 ? 0 : 1U << number;
}

unsigned rl_x86_registers_used(const RlOperands *operands)
{
    unsigned used = 0;
    for (const ZydisDecodedOperand *operand = operands->at; operand < operands->at + operands->count; operand++)
        if (operand->type == ZYDIS_OPERAND_TYPE_REGISTER)
            used |= bit_of(operand->reg.value);
        else if (operand->type == ZYDIS_OPERAND_TYPE_MEMORY)
            used |= bit_of(operand->mem.base) | bit_of(operand->mem.index);
    return used;
}

/* 0 for any other kind of register. Zydis lists the 32 of each width in turn. */
static int vector_bytes(ZydisRegister name)
{
    return name >= ZYDIS_REGISTER_XMM0 && name <= ZYDIS_REGISTER_ZMM31 ? 16 << (name - ZYDIS_REGISTER_XMM0) / 32 : 0;
}

RlGather rl_x86_gather(const RlX86Instruction *instruction, const RlOperands *operands,
                       const ZydisDecodedOperand *memory)
{
    RlGather gather = {.index_bytes = strstr(rl_x86_name(instruction), "erq") ? 8 : 4, /* gatherq or scatterq */
                       .index_number = (int)(memory->mem.index - ZYDIS_REGISTER_XMM0) % 32,
                       .index_vector = vector_bytes(memory->mem.index)};
    gather.lanes = gather.index_vector / gather.index_bytes;
    for (const ZydisDecodedOperand *data = operands->at; data < operands->at + operands->count; data++)
        if (data->type == ZYDIS_OPERAND_TYPE_REGISTER && vector_bytes(data->reg.value))
            gather.lanes = MIN(gather.lanes, vector_bytes(data->reg.value) / MAX(memory->size / 8, 1));
    return gather;
}

/* A shift by zero and a repeat of zero leave the flags as they were, so only these are trusted. */
bool rl_x86_sets_all_flags(const RlX86Instruction *instruction)
{
    switch (instruction->decoded.mnemonic) {
    case ZYDIS_MNEMONIC_ADD:
    case ZYDIS_MNEMONIC_SUB:
    case ZYDIS_MNEMONIC_CMP:
    case ZYDIS_MNEMONIC_NEG:
    case ZYDIS_MNEMONIC_AND:
    case ZYDIS_MNEMONIC_OR:
    case ZYDIS_MNEMONIC_XOR:
    case ZYDIS_MNEMONIC_TEST:
    case ZYDIS_MNEMONIC_COMISD:
    case ZYDIS_MNEMONIC_COMISS:
    case ZYDIS_MNEMONIC_UCOMISD:
    case ZYDIS_MNEMONIC_UCOMISS:
    case ZYDIS_MNEMONIC_VCOMISD:
    case ZYDIS_MNEMONIC_VCOMISS:
    case ZYDIS_MNEMONIC_VUCOMISD:
    case ZYDIS_MNEMONIC_VUCOMISS:
        return true;
    default:
        return false;
    }
}

bool rl_x86_flags_are_dead(const RlMapping *mapping, uintptr_t address)
{
    RlX86Instruction next;
    for (int i = 0; i < LOOKAHEAD && rl_x86_decode(mapping, address, &next); i++) {
        if (rl_x86_sets_all_flags(&next))
            return true;
        const bool reads_flags = next.decoded.cpu_flags && next.decoded.cpu_flags->tested & ARITHMETIC_FLAGS;
        if (next.flow == RL_FLOW_JUMP || next.flow == RL_FLOW_CALL)
            address = next.target;
        else if (next.flow == RL_FLOW_ON && !reads_flags && strncmp(rl_x86_name(&next), "pushf", 5) != 0)
            address = next.next;
        else
            break;
    }
    return false;
}

static bool is_arithmetic(const char *name)
{
    const char *suffix = name + strlen(name) - 2;
    return (strstr(name, "add") || strstr(name, "sub") || strstr(name, "mul") || strstr(name, "div")) &&
           (suffix[0] == 'p' || suffix[0] == 's') && (suffix[1] == 's' || suffix[1] == 'd' || suffix[1] == 'h');
}

bool rl_x86_is_computing(const RlMapping *mapping, uintptr_t address)
{
    const int neighbours = 6;
    RlX86Instruction next;
    for (int i = 0; i < neighbours && rl_x86_decode(mapping, address, &next); i++, address = next.next)
        if (is_arithmetic(rl_x86_name(&next)))
            return true;
    return false;
}
