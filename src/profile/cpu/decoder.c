#include "profile/cpu/decoder.h"

#include <Zydis/Zydis.h>
#include <gmodule.h>
#include <string.h>

enum {
    TILE_BYTES = 1024,             /* of AMX. Tiles are taken to be full. */
    TILE_FLOPS = 2 * 16 * 16 * 32, /* of a product of such tiles in bf16 */
};

typedef struct {
    ZydisDecodedInstruction instruction;
    ZydisDecodedOperand operands[ZYDIS_MAX_OPERAND_COUNT];
    const char *name; /* without the "v" of AVX */
} Decoded;

/* The first match counts. Comparisons, minima, conversions and sign changes are no flops. */
static const struct {
    const char *prefix;
    int flops; /* for each element */
    bool is_fused, is_divide;
} operations[] = {
    {"fmaddc", 4, true, false}, {"fcmaddc", 4, true, false}, {"fmulc", 3, true, false},  {"fcmulc", 3, true, false},
    {"fmadd", 2, true, false},  {"fmsub", 2, true, false},   {"fnmadd", 2, true, false}, {"fnmsub", 2, true, false},
    {"dp", 2, true, false},     {"add", 1, false, false},    {"sub", 1, false, false},   {"mul", 1, false, false},
    {"hadd", 1, false, false},  {"hsub", 1, false, false},   {"rcp", 1, false, false},   {"rsqrt", 1, false, false},
    {"div", 1, false, true},    {"sqrt", 1, false, true},
};

static RlWidth width_of(int bits)
{
    return bits <= 128 ? RL_WIDTH_128 : bits == 256 ? RL_WIDTH_256 : RL_WIDTH_512;
}

static void set_flops(RlInstruction *out, const char *name, int elements)
{
    for (size_t i = 0; i < G_N_ELEMENTS(operations); i++)
        if (g_str_has_prefix(name, operations[i].prefix)) {
            out->flops = (uint16_t)(operations[i].flops * elements);
            out->is_fused = operations[i].is_fused;
            out->is_divide = operations[i].is_divide;
            return;
        }
}

/* The name ends in p or s, for packed or scalar, and then d, s or h. */
static void count_vector_flops(const Decoded *decoded, RlInstruction *out)
{
    const char *name = decoded->name, *suffix = name + MAX(strlen(name), 2) - 2;
    if (!strchr("ps", suffix[0]) || !suffix[1] || !strchr("dsh", suffix[1]))
        return;
    const bool is_packed = suffix[0] == 'p', is_bf16 = decoded->instruction.mnemonic == ZYDIS_MNEMONIC_VDPBF16PS;
    const int element_bits = suffix[1] == 'd' ? 64 : suffix[1] == 's' ? 32 : 16;
    const int bits = ZydisRegisterGetWidth(ZYDIS_MACHINE_MODE_LONG_64, decoded->operands[0].reg.value);
    const int lanes = is_packed ? bits / element_bits : 1;
    set_flops(out, name, is_bf16 ? 2 * lanes : lanes);
    if (out->flops == 0)
        return;
    out->pipe = is_bf16              ? RL_PIPE_BF16
                : element_bits == 64 ? RL_PIPE_FP64
                : element_bits == 32 ? RL_PIPE_FP32
                                     : RL_PIPE_FP16;
    out->width = is_packed ? width_of(bits) : RL_WIDTH_SCALAR;
    out->lanes = (uint8_t)lanes;
}

static void count_flops(const Decoded *decoded, RlInstruction *out)
{
    const char *name = decoded->name;
    if (decoded->instruction.mnemonic == ZYDIS_MNEMONIC_TDPBF16PS) {
        out->flops = TILE_FLOPS;
        out->pipe = RL_PIPE_TENSOR_BF16;
    } else if (decoded->instruction.meta.category == ZYDIS_CATEGORY_X87_ALU) { /* fadd, fiadd, fdivrp... */
        set_flops(out, name + (name[1] == 'i' ? 2 : 1), 1);
        out->pipe = RL_PIPE_FP64;
    } else if (decoded->operands[0].type == ZYDIS_OPERAND_TYPE_REGISTER) {
        count_vector_flops(decoded, out);
    }
}

/* The fewer of its indices and of the elements of its data. */
static int gathered_lanes(const Decoded *decoded, const ZydisDecodedOperand *memory)
{
    const bool has_long_indices = strstr(decoded->name, "erq") != NULL; /* gatherq or scatterq */
    int lanes = ZydisRegisterGetWidth(ZYDIS_MACHINE_MODE_LONG_64, memory->mem.index) / (has_long_indices ? 64 : 32);
    for (int i = 0; i < decoded->instruction.operand_count_visible; i++) {
        const ZydisDecodedOperand *data = &decoded->operands[i];
        if (data->type == ZYDIS_OPERAND_TYPE_REGISTER && ZydisRegisterGetClass(data->reg.value) != ZYDIS_REGCLASS_MASK)
            lanes =
                MIN(lanes, ZydisRegisterGetWidth(ZYDIS_MACHINE_MODE_LONG_64, data->reg.value) / MAX(memory->size, 1));
    }
    return lanes;
}

static bool only_names_memory(const Decoded *decoded)
{
    return decoded->instruction.mnemonic == ZYDIS_MNEMONIC_NOP || g_str_has_prefix(decoded->name, "prefetch") ||
           g_str_has_prefix(decoded->name, "cl");
}

static void count_access(const Decoded *decoded, const ZydisDecodedOperand *operand, RlInstruction *out)
{
    const bool is_gathered = operand->mem.type == ZYDIS_MEMOP_TYPE_VSIB;
    const bool is_tile = g_str_has_prefix(decoded->name, "tile");
    const int count = is_gathered ? gathered_lanes(decoded, operand) : is_tile ? TILE_BYTES / 64 : 1;
    const int bytes = is_tile ? TILE_BYTES : count * operand->size / 8;
    const bool reads = operand->actions & ZYDIS_OPERAND_ACTION_MASK_READ;
    const bool writes = operand->actions & ZYDIS_OPERAND_ACTION_MASK_WRITE;
    out->loaded += reads * bytes;
    out->stored += writes * bytes;
    out->accesses += (reads + writes) * count;
    const int elements = is_gathered ? count : operand->element_count;
    if (out->lanes == 0 && decoded->instruction.avx.broadcast.mode == ZYDIS_BROADCAST_MODE_INVALID)
        out->lanes = (uint8_t)elements;
    out->masks_memory = elements == out->lanes;
}

G_MODULE_EXPORT bool rl_decode(const uint8_t *bytes, size_t size, RlInstruction *instruction)
{
    ZydisDecoder decoder;
    Decoded decoded;
    decoded.operands[0].type = ZYDIS_OPERAND_TYPE_UNUSED;
    ZydisDecoderInit(&decoder, ZYDIS_MACHINE_MODE_LONG_64, ZYDIS_STACK_WIDTH_64);
    if (!ZYAN_SUCCESS(ZydisDecoderDecodeFull(&decoder, bytes, size, &decoded.instruction, decoded.operands)))
        return false;
    const ZydisDecodedInstruction *whole = &decoded.instruction;
    decoded.name = ZydisMnemonicGetString(whole->mnemonic);
    decoded.name += *decoded.name == 'v';
    memset(instruction, 0, sizeof *instruction);
    instruction->length = whole->length;
    instruction->is_pause = whole->mnemonic == ZYDIS_MNEMONIC_PAUSE;
    instruction->is_repeated = whole->attributes & ZYDIS_ATTRIB_HAS_REP;
    const ZydisInstructionCategory category = whole->meta.category;
    if ((category == ZYDIS_CATEGORY_COND_BR || category == ZYDIS_CATEGORY_UNCOND_BR) && whole->raw.imm[0].is_relative)
        instruction->jump = (int32_t)(whole->length + whole->raw.imm[0].value.s);
    instruction->is_far_branch = category == ZYDIS_CATEGORY_CALL || category == ZYDIS_CATEGORY_RET ||
                                 (category == ZYDIS_CATEGORY_UNCOND_BR && !whole->raw.imm[0].is_relative);
    count_flops(&decoded, instruction);
    for (int i = 0; i < whole->operand_count; i++) {
        const ZydisDecodedOperand *operand = &decoded.operands[i];
        if (operand->type == ZYDIS_OPERAND_TYPE_MEMORY && operand->mem.type != ZYDIS_MEMOP_TYPE_AGEN &&
            !only_names_memory(&decoded))
            count_access(&decoded, operand, instruction);
    }
    return true;
}
