/* A test such as `id == k` or `id % m == r` gives work to a few work-items inside the range, which a sample can miss.
 * The range's corners, which it has, show both sides of a test such as `id < n`. */
#pragma once

#include <stdbool.h>

/* Notes an instruction that ran. `is_true` is its result, if it is a comparison. */
void rl_equalities_note(const void *instruction, bool is_true);

/* Whether any test for equality that ran depends on the work-item's number, and never found its sides equal. */
bool rl_equalities_any_unmet(void);

/* Call it when another program is built. */
void rl_equalities_forget(void);
