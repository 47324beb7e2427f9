/* Filling the store of profile/opencl/capture.h, which the program's processes share. Each function that gives an
 * offset gives 0 if there is no store or no room. */
#pragma once

#include "profile/opencl/capture.h"

#include <stdbool.h>
#include <stddef.h>

bool rl_store_is_open(void);
void *rl_store_at(RlStoreOffset offset);

/* Copies a description, unless this process has stored the same bytes before. */
RlStoreOffset rl_store_add(const void *bytes, size_t size);
RlStoreOffset rl_store_add_text(const char *text);

/* What one capture may take for its buffers: a share of what is left, so that later kernels get some too. */
size_t rl_store_data_allowance(void);

/* Whole pages for the contents of a buffer. */
RlStoreOffset rl_store_reserve_data(size_t size);

/* They are filled, and need not count towards this process's memory. */
void rl_store_leave_data(RlStoreOffset offset, size_t size);
