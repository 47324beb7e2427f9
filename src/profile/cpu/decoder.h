/* What an x86-64 instruction does, as far as a roofline cares. The decoder is a loadable module, on Zydis. */
#pragma once

#include "workload/loop.h"

#include <stdint.h>

enum {
    RL_LONGEST_INSTRUCTION = 15
};

/* One execution, with every lane enabled. Unused members are 0, so that two can be compared as bytes. */
typedef struct {
    int32_t jump; /* from its start to the target of a direct jump */
    uint16_t flops;
    uint16_t loaded, stored; /* bytes; of a repeated string instruction, in each repeat */
    uint8_t accesses;        /* a gather's lanes count singly */
    uint8_t length;
    uint8_t pipe;  /* RlPipe */
    uint8_t width; /* RlWidth */
    uint8_t lanes; /* that a mask could turn off */
    bool is_fused, is_divide;
    bool masks_memory; /* a lane that is off touches no memory */
    bool is_repeated;
    bool is_pause;
    bool is_far_branch; /* a call, a return or an indirect jump */
    uint8_t unused[3];  /* in place of padding */
} RlInstruction;

/* False if the bytes start with no instruction. */
typedef bool RlDecoder(const uint8_t *bytes, size_t size, RlInstruction *instruction);

#define RL_DECODER_MODULE "src/profile/cpu/decoder.so"
#define RL_DECODER_ENTRY "rl_decode"
RlDecoder rl_decode;
