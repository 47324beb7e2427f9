/* Shares a program's instructions out among rows, each of which becomes a step. A row is a function of the source,
 * wherever it was inlined or outlined; or, where a function has several hot loops, one of those with the loops that
 * hold only it. */
#pragma once

#include "profile/cpu/program.h"
#include "profile/demangle.h"

typedef struct {
    char *name;
    char *file; /* or NULL */
    int line;
    const char *binary; /* or NULL */
} RlCpuRow;

enum {
    RL_ROW_WAITING, /* for other threads or ranks */
    RL_ROW_OTHERS,  /* all functions that are too short to list */
    RL_ROW_FIRST_NAMED,
};

typedef struct {
    GArray *rows;       /* RlCpuRow */
    guint *row_of_site; /* by the site's index */
} RlCpuRows;

RlCpuRows rl_cpu_rows_find(const RlCpuProgram *program, RlDemangler *demangler);
void rl_cpu_rows_clear(RlCpuRows *rows);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RlCpuRows, rl_cpu_rows_clear)
