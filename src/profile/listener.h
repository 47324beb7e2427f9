/* The socket to which the program's processes send their events. Only processes of the same user are heard. */
#pragma once

#include "profile/trace.h"

#include <stdio.h>

typedef struct RlListener RlListener;

/* Each line goes into `trace` and, after its process's number, to `events` unless that is NULL. */
RlListener *rl_listener_new(RlTrace *trace, FILE *events, GError **error);
void rl_listener_free(RlListener *listener);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RlListener, rl_listener_free)

/* For RL_PROFILE_SOCKET. */
const char *rl_listener_name(const RlListener *listener);

/* Waits for events or for the descriptor `other` (or -1), and reads what came. False if nothing did. */
bool rl_listener_serve(RlListener *listener, int other, int milliseconds);

size_t rl_listener_connected(const RlListener *listener);

/* The mangled name of a kernel that some process has been counting for over `seconds`, or NULL. */
const char *rl_listener_stuck(const RlListener *listener, double seconds);
