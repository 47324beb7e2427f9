/* Receives the lines that a collector sends from each of the program's processes. Other users' are refused. */
#pragma once

#include "core/error.h"

#include <stdint.h>
#include <stdio.h>

/* What a collector does with them. */
typedef struct {
    void *(*open_process)(void *data); /* returns the `process` of the other two */
    void (*read_line)(void *process, const char *line);
    void (*close_process)(void *process);
} RlEventReader;

typedef struct RlListener RlListener;

/* Unless `events` is NULL, each line is also written there, after its process's number. */
RlListener *rl_listener_new(FILE *events);
void rl_listener_free(RlListener *listener);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RlListener, rl_listener_free)

/* Opens the socket of one collector. */
bool rl_listener_add(RlListener *listener, const char *collector, const RlEventReader *reader, void *data,
                     GError **error);

/* The start of the sockets' names: see RL_PROFILE_SOCKET. */
const char *rl_listener_name(const RlListener *listener);

/* Waits for lines or for the descriptor `other` (or -1), and reads what came. False if nothing did. */
bool rl_listener_serve(RlListener *listener, int other, int milliseconds);

size_t rl_listener_connected(const RlListener *listener);
uint64_t rl_listener_lines_read(const RlListener *listener);
