/* Where a binary's functions start and end. */
#pragma once

#include <elfutils/libdwfl.h>
#include <glib.h>

typedef struct {
    uint64_t start, end; /* addresses in the module */
    const char *symbol;  /* or NULL */
} RlFunctionRange;

/* RlFunctionRange in the order of their addresses, with one name for each. */
GArray *rl_function_ranges(Dwfl_Module *module);

/* Or NULL. */
const RlFunctionRange *rl_function_at(const GArray *ranges, uint64_t address);
