/* Numbers and units as other tools print them, in any locale: 27.595.520, 1,979,461.19, 46,47 or 1 234,5. */
#pragma once

#include "core/quantity.h"

/* How a file was seen to use the point (index 0) and the comma (1). That settles what 1,024 means. */
typedef struct {
    bool groups[2];
    bool decimal[2];
} RlNumberStyle;

void rl_number_survey(RlNumberStyle *style, const char *text);

typedef enum {
    RL_READING_NUMBER,
    RL_READING_AMBIGUOUS,
    RL_READING_OTHER,
} RlReading;

/* Reads a finite number without a sign from the start of `text`, and points `rest` past it and any spaces. Where
 * `style` leaves a lone mark open, it groups thousands if the value must be `whole`; else a point is decimal. */
RlReading rl_number_read(const char *text, RlNumberStyle style, bool whole, double *value, const char **rest);

/* A whole text such as "26.69", or 0. */
double rl_number_plain(const char *text);

/* What one of a unit such as "Kbyte/block", "cycle/nsecond" or "GB/s" is worth. With `binary`, a KB is 1024 bytes. */
bool rl_number_unit(const char *unit, bool binary, double *worth);
