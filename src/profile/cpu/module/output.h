/* The module's connection to `roofline profile`, for the lines of profile/cpu/events.h. Unlike profile/sender.h, it
 * works in signal handlers, connects only once it has something to say, and survives the closing of its descriptor.
 * The caller holds the lock. */
#pragma once

#include "profile/cpu/module/system.h"

/* False if no launcher listens. */
bool rl_output_open(void);

/* Changes with each new connection, on which all must be described again. Never 0. */
unsigned rl_output_connection(void);

/* Starts a new connection if the program has closed this one. */
void rl_output_check(void);

/* For the child of a fork. */
void rl_output_restart(void);

/* Queues a line. `text` may be NULL. */
void rl_output_line(const char *word, const uint64_t *numbers, size_t count, const char *text);

#define RL_OUTPUT(word, text, ...)                                                                                    \
    rl_output_line(word, (const uint64_t[]){__VA_ARGS__}, sizeof((const uint64_t[]){__VA_ARGS__}) / sizeof(uint64_t), \
                   text)

/* A line that holds for the whole process, and so goes to every connection. Both strings must last. */
void rl_output_note(const char *word, const char *text);

void rl_output_flush(void);

/* Flushes, and drops every later line. */
void rl_output_close(void);
