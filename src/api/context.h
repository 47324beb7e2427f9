/* The context that everything inside the library works in. */
#pragma once

#include "core/context.h"

/* `program` is the absolute path of the client or of the library, beside which the shipped files lie. Reads no file
 * yet. */
RlContext *rl_context_new(const char *program, RlObserver observer);
void rl_context_free(RlContext *context);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RlContext, rl_context_free)
