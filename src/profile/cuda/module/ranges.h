/* The named ranges that the program has open, and the range that each of its calls was made in. Its memory is bounded.
 * Any thread may call these. A range is sent, as a `range` event, only when work is first issued in it. */
#pragma once

#include <stdint.h>

enum {
    RL_RANGE_NAME_BYTES = 256 /* longer names are cut */
};

/* `domain` is NULL or a name that lasts for good, with one pointer for each domain. These return the range's depth in
 * its thread and domain, from 0; or a negative number if there was none to pop. */
int rl_ranges_push(const char *domain, const char *name);
int rl_ranges_pop(const char *domain);

/* Such a range holds the work of all threads, and any of them may end it. */
uint64_t rl_ranges_start(const char *domain, const char *name);
void rl_ranges_end(uint64_t started_range);

/* `notify` is called once: when the first range opens, or now if one has. */
void rl_ranges_on_first(void (*notify)(void));

/* This thread issues work, in a call that the driver's records will name by `correlation`. */
void rl_ranges_note_call(uint32_t correlation);

/* The number of the innermost range of that call, or 0. */
uint32_t rl_ranges_of_call(uint32_t correlation);
