/* What the plugin inside Oclgrind tells the replayer, which exports these. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
    char *host; /* where the bytes lie, or NULL if the address is not valid */
    size_t size;
    bool is_store, is_local, is_atomic;
    bool is_by_group; /* part of an asynchronous copy */
} RlSimulatedAccess;

/* An LLVM instruction has given `lanes` values of `size` bytes; `is_true` is a comparison's. False stops the run. */
bool rl_on_instruction(const void *instruction, unsigned size, unsigned lanes, bool is_true);

/* Called before the access, for all memory but private. */
void rl_on_access(const RlSimulatedAccess *access);

void rl_on_error(const char *message);

#ifdef __cplusplus
}
#endif
