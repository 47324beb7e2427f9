/* The roofs that `--roofs` names. */
#pragma once

#include "device/ceiling.h"

enum {
    RL_MAX_CEILINGS = 6,
};

typedef struct {
    RlCeiling limits;
    char title[40]; /* "AVX2, one core" */
} RlNamedCeiling;

typedef struct {
    bool keys[RL_KEY_COUNT]; /* peaks and read bandwidths */
    bool is_all;
    bool has_peak;
    unsigned levels; /* bit 1 << RlLevel */
    RlNamedCeiling ceilings[RL_MAX_CEILINGS];
    int ceiling_count;
} RlRoofChoice;

/* `asked` is "all", a list such as "fp32,l2,dram,scalar+one-core", or NULL, which names none. */
bool rl_roof_choice_read(RlRoofChoice *choice, const char *asked, GError **error);
