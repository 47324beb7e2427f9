/* The process's executable mappings, read from /proc when an unknown address turns up. The caller holds the lock. */
#pragma once

#include "profile/cpu/events.h"
#include "profile/cpu/module/system.h"

typedef struct {
    uintptr_t start, end;
    uint64_t offset, inode;
    const char *path;
    char permissions[4]; /* as "r-xp" */
    bool is_inspected;
    RlCpuState state;    /* once inspected */
    bool is_translated;  /* some thread has a copy of code in it */
    unsigned connection; /* the last that was told of it */
} RlMapping;

/* `listener` is called before a mapping is forgotten. */
void rl_mappings_open(void (*listener)(const RlMapping *mapping));

/* NULL if no code is there. The mapping is valid until the next call. */
RlMapping *rl_mappings_find(uintptr_t address);

/* The same, among those that are known already. */
RlMapping *rl_mappings_find_known(uintptr_t address);

/* RL_CPU_COUNTED if its code can be translated, and otherwise why not. */
RlCpuState rl_mapping_state(RlMapping *mapping);

/* Sends its line, unless this connection has it. `mapping` may be NULL. */
void rl_mapping_describe(RlMapping *mapping);

/* The program has unmapped, replaced or reprotected these bytes. */
void rl_mappings_forget(uintptr_t start, size_t bytes);

/* False if forgetting these bytes would change nothing. Needs no lock. */
bool rl_mappings_may_overlap(uintptr_t start, size_t bytes);

/* It may have unmapped any. */
void rl_mappings_check(void);

/* For the child of a fork that happened while another thread was changing the table. */
void rl_mappings_repair(void);

/* Whether a GPU's runtime was among them. Needs no lock. */
bool rl_mappings_have_gpu_library(void);

/* Whether the address is in the module's own code. Needs no lock. */
bool rl_is_in_module(uintptr_t address);
