/* A module's connection to `roofline profile`, for the lines of profile/events.h. Each module links its own copy. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Connects to the socket of the collector with that name. */
bool rl_sender_open(const char *collector);

/* For the child of a fork, which must not write to its parent's connection. */
void rl_sender_forget(void);

/* Queues a line: a word, numbers, then `text` if it is not NULL. Any thread may call it. */
void rl_send(const char *word, const uint64_t *numbers, size_t count, const char *text);

#define RL_SEND(word, text, ...) \
    rl_send(word, (const uint64_t[]){__VA_ARGS__}, sizeof((const uint64_t[]){__VA_ARGS__}) / sizeof(uint64_t), text)

/* Sends what is queued. Once the launcher is gone, lines are dropped and the program runs on. */
void rl_sender_flush(void);
