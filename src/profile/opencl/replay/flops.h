/* The arithmetic in an instruction of LLVM's IR. */
#pragma once

typedef struct {
    double flops;   /* a multiply-add is two; a divide or a root is one */
    double special; /* divides, roots and transcendentals */
} RlArithmetic;

/* `lanes` is the length of its result. */
RlArithmetic rl_instruction_arithmetic(const void *instruction, unsigned lanes);

/* Instructions are known by their addresses, which another build may use again. */
void rl_instructions_forget(void);
