/* From LLVM's C interface, whose numbers never change. The functions are weak, since Oclgrind brings the library. */
#pragma once

#include <stddef.h>

enum {
    LLVM_FADD = 9,
    LLVM_FSUB = 11,
    LLVM_FMUL = 13,
    LLVM_FDIV = 16,
    LLVM_FREM = 19,
    LLVM_LOAD = 27,
    LLVM_ICMP = 42,
    LLVM_CALL = 45,
    LLVM_EXTRACT_ELEMENT = 50,
    LLVM_SHUFFLE_VECTOR = 52,
};

enum {
    LLVM_INT_EQ = 32,
    LLVM_INT_NE = 33,
};

__attribute__((weak)) int LLVMGetInstructionOpcode(const void *instruction);
__attribute__((weak)) const void *LLVMGetCalledValue(const void *call);
__attribute__((weak)) const void *LLVMGetFirstUse(const void *value);
__attribute__((weak)) const void *LLVMGetNextUse(const void *use);
__attribute__((weak)) const void *LLVMGetUser(const void *use);
__attribute__((weak)) const void *LLVMGetOperand(const void *instruction, unsigned index);
__attribute__((weak)) const void *LLVMIsAConstantInt(const void *value);
__attribute__((weak)) unsigned long long LLVMConstIntGetZExtValue(const void *constant);
__attribute__((weak)) int LLVMIsDeclaration(const void *function);
__attribute__((weak)) const char *LLVMGetValueName2(const void *value, size_t *length);
__attribute__((weak)) int LLVMGetNumOperands(const void *instruction);
__attribute__((weak)) unsigned LLVMGetNumMaskElements(const void *shuffle);
__attribute__((weak)) int LLVMGetMaskValue(const void *shuffle, unsigned lane);
__attribute__((weak)) int LLVMGetICmpPredicate(const void *instruction);
