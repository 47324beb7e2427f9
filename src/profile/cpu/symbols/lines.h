/* From an address to its line and its function, in DWARF. */
#pragma once

#include "profile/cpu/symbols/symbols.h"

#include <elfutils/libdw.h>

typedef struct {
    Dwarf *dwarf;
    Dwarf_Die unit, function; /* of the last address, since the next is usually near */
    bool has_unit, has_function;
} RlLineFinder;

bool rl_line_find(RlLineFinder *finder, Dwarf_Addr address, Dwarf_Addr other, RlElfLine *line);
