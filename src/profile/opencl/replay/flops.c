#include "profile/opencl/replay/flops.h"

#include "profile/opencl/replay/llvm.h"

#include <glib.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

enum {
    DEEPEST_USE = 32, /* a sum of 16 lanes is a chain of 15 adds, and as many shuffles */
    MOST_USES = 256,
};

/* For n lanes, a function does `flops_a_lane` * n + `flops`, and likewise for specials. */
static const struct {
    const char *names;
    double flops_a_lane, flops, special_a_lane, special;
} builtins[] = {
    {"fma|mad|fmuladd", 2, 0, 0, 0},
    {"degrees|radians|fdim", 1, 0, 0, 0},
    {"mix", 3, 0, 0, 0},
    {"smoothstep", 7, 0, 1, 0},
    {"hypot", 4, 0, 1, 0},
    {"dot", 2, -1, 0, 0},
    {"cross", 0, 9, 0, 0},
    {"length", 2, 0, 0, 1},
    {"distance|normalize", 3, 0, 0, 1},
    {"divide|recip|r?sqrt|fmod|remainder|remquo", 1, 0, 1, 0},
    {"a?(sin|cos|tan)(h|pi)?|atan2(pi)?|sincos|exp(2|10|m1)?|log(2|10|1p)?|pow[nri]?|rootn|cbrt|erfc?|[lt]gamma(_r)?",
     0, 0, 1, 0},
};

static GHashTable *known_calls; /* RlArithmetic, by function */

void rl_instructions_forget(void)
{
    g_clear_pointer(&known_calls, g_hash_table_unref);
}

/* "llvm.fmuladd.v4f32" gives "fmuladd". "_Z11fast_lengthDv3_f" gives "fast_length", and the 3 lanes of its argument. */
static char *plain_name(const char *symbol, unsigned *lanes)
{
    if (g_str_has_prefix(symbol, "llvm."))
        return g_strndup(symbol + strlen("llvm."), strcspn(symbol + strlen("llvm."), "."));
    if (!g_str_has_prefix(symbol, "_Z"))
        return g_strdup("");
    char *start;
    const size_t length = strtoul(symbol + strlen("_Z"), &start, 10);
    const char *parameters = start + strnlen(start, length);
    if (g_str_has_prefix(parameters, "Dv"))
        *lanes = strtoul(parameters + strlen("Dv"), NULL, 10);
    return g_strndup(start, length);
}

static RlArithmetic builtin_arithmetic(const void *function, unsigned lanes)
{
    size_t length;
    g_autofree char *name = plain_name(LLVMGetValueName2(function, &length), &lanes);
    for (size_t i = 0; i < G_N_ELEMENTS(builtins) && LLVMIsDeclaration(function); i++) {
        g_autofree char *pattern = g_strdup_printf("^(native_|half_|fast_)?(%s)$", builtins[i].names);
        if (g_regex_match_simple(pattern, name, 0, 0))
            return (RlArithmetic){builtins[i].flops_a_lane * lanes + builtins[i].flops,
                                  builtins[i].special_a_lane * lanes + builtins[i].special};
    }
    return (RlArithmetic){0};
}

static RlArithmetic call_arithmetic(const void *function, unsigned lanes)
{
    if (!known_calls)
        known_calls = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    const RlArithmetic *known = g_hash_table_lookup(known_calls, function);
    if (known)
        return *known;
    const RlArithmetic arithmetic = builtin_arithmetic(function, lanes);
    g_hash_table_insert(known_calls, (void *)function, g_memdup2(&arithmetic, sizeof arithmetic));
    return arithmetic;
}

/* The lanes of a shuffle's operands, which have `lanes` each, that the `used` ones of its result come from. */
static unsigned shuffled_from(const void *shuffle, unsigned used, unsigned lanes)
{
    unsigned sources = 0;
    for (unsigned i = 0; i < LLVMGetNumMaskElements(shuffle); i++)
        if (used >> i % 32 & 1 && LLVMGetMaskValue(shuffle, i) >= 0)
            sources |= 1U << (unsigned)LLVMGetMaskValue(shuffle, i) % lanes % 32;
    return sources;
}

/* The lanes of a result that anything uses, as bits; all, unless it is sure. Each use takes one of `allowance`. */
static unsigned used_lanes(const void *instruction, unsigned lanes, int depth, int *allowance)
{
    unsigned used = 0;
    for (const void *use = LLVMGetFirstUse(instruction); use && used != G_MAXUINT; use = LLVMGetNextUse(use)) {
        const void *user = LLVMGetUser(use);
        const int opcode = LLVMGetInstructionOpcode(user);
        const bool keeps_lanes =
            opcode == LLVM_FADD || opcode == LLVM_FSUB || opcode == LLVM_FMUL || opcode == LLVM_FDIV;
        if (opcode == LLVM_EXTRACT_ELEMENT && LLVMIsAConstantInt(LLVMGetOperand(user, 1)))
            used |= 1U << LLVMConstIntGetZExtValue(LLVMGetOperand(user, 1)) % 32;
        else if (keeps_lanes && depth < DEEPEST_USE && --*allowance > 0)
            used |= used_lanes(user, lanes, depth + 1, allowance);
        else if (opcode == LLVM_SHUFFLE_VECTOR && depth < DEEPEST_USE && --*allowance > 0)
            used |= shuffled_from(user, used_lanes(user, LLVMGetNumMaskElements(user), depth + 1, allowance), lanes);
        else
            used = G_MAXUINT;
    }
    return used;
}

/* LLVM turns `v.x + v.y` into an add of whole vectors, of which one lane is kept. */
static unsigned working_lanes(const void *instruction, unsigned lanes)
{
    int allowance = MOST_USES;
    return lanes == 1 ? 1 : MIN(lanes, (unsigned)__builtin_popcount(used_lanes(instruction, lanes, 0, &allowance)));
}

RlArithmetic rl_instruction_arithmetic(const void *instruction, unsigned lanes)
{
    switch (LLVMGetInstructionOpcode(instruction)) {
    case LLVM_FADD:
    case LLVM_FSUB:
    case LLVM_FMUL:
        return (RlArithmetic){working_lanes(instruction, lanes), 0};
    case LLVM_FDIV:
    case LLVM_FREM:
        lanes = working_lanes(instruction, lanes);
        return (RlArithmetic){lanes, lanes};
    case LLVM_CALL:
        return call_arithmetic(LLVMGetCalledValue(instruction), lanes);
    default:
        return (RlArithmetic){0};
    }
}
