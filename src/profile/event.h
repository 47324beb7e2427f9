/* Reading a line that profile/sender.h wrote. */
#pragma once

#include "profile/events.h"

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    uint64_t numbers[RL_EVENT_MAX_NUMBERS];
    const char *text; /* the rest of the line, which may be empty */
} RlEvent;

/* False unless the line is `word` and then at least `count` numbers. The event points into the line. */
bool rl_event_read(const char *line, const char *word, int count, RlEvent *event);
