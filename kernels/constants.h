/* The numbers of the probe kernels' contracts. Macros, because the device's preprocessor reads them too. */
#ifndef RL_CONSTANTS_H
#define RL_CONSTANTS_H

/* The values of TYPE. */
#define RL_TYPE_FP64 0
#define RL_TYPE_FP32 1
#define RL_TYPE_FP16 2
#define RL_TYPE_BF16 3
#define RL_TYPE_INT32 4
#define RL_TYPE_INT8 5
#define RL_TYPE_TF32 6
#define RL_TYPE_FP8 7
#define RL_TYPE_INT16 8
#define RL_TYPE_FP4 9
#define RL_TYPE_INT4 10
#define RL_TYPE_COUNT 11

/* The values of FAMILY: which matrix instructions `tensor` issues. */
#define RL_FAMILY_AMX 0
#define RL_FAMILY_MMA 1
#define RL_FAMILY_WGMMA 2
#define RL_FAMILY_TCGEN05 3
#define RL_FAMILY_MFMA 4
#define RL_FAMILY_WMMA_RDNA3 5
#define RL_FAMILY_WMMA_RDNA4 6
#define RL_FAMILY_INTEL 7

/* The values of FORM. A sparse product is twice as deep, and half of its left matrix is zeros that it skips. */
#define RL_FORM_DENSE 0
#define RL_FORM_HALF_SUMS 1
#define RL_FORM_SPARSE 2
#define RL_FORM_COUNT 3

/* Words of ones. */
#define RL_ONES_FP16 0x3C003C00U
#define RL_ONES_BF16 0x3F803F80U
#define RL_ONES_INT8 0x01010101U

#define RL_PART_BYTES 1024
#define RL_PEAK_STEPS 128
#define RL_CLOCK_CYCLES 1024
#define RL_CHASE_STEPS 64
#define RL_RANDOM_STEPS 256
#define RL_SHARED_BYTES 8192
#define RL_SHARED_STEPS 16
#define RL_INSTRUCTION_STEPS 16
#define RL_SPECIAL_CHAINS 8
#define RL_SHARED_COUNTERS 1024
#define RL_COUNTER_SHIFT 14 /* which leaves the 18 most random bits of a word */
#define RL_TENSOR_STEPS 16
#define RL_TENSOR_BLOCK 256

#endif
