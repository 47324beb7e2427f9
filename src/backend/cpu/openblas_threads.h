/* OpenBLAS runs on our threads, so it must start none of its own. The host program may use the same OpenBLAS, and gets
 * its setting back. These are a module's `open` and `close`. */
#pragma once

#include "core/error.h"

#include <cblas.h>

static inline void *rl_openblas_take(G_GNUC_UNUSED GError **error)
{
    int before = openblas_get_num_threads();
    openblas_set_num_threads(1);
    return GINT_TO_POINTER(before);
}

/* Of two modules, only the first to open has seen the host's setting, and either may close last. */
static inline void rl_openblas_give_back(void *before)
{
    if (GPOINTER_TO_INT(before) > 1)
        openblas_set_num_threads(GPOINTER_TO_INT(before));
}
