/* What a module inside the program tells `roofline profile`: lines of a word, decimal numbers and perhaps text. */
#pragma once

/* The start of the name of the launcher's sockets, as os/local_address.h takes it. A collector's name ends each. */
#define RL_PROFILE_SOCKET "ROOFLINE_PROFILE_SOCKET"

enum {
    RL_EVENT_MAX_TEXT = 16000, /* longer text is cut */
    RL_EVENT_MAX_NUMBERS = 16,
    RL_EVENT_MAX_LINE = RL_EVENT_MAX_TEXT + 21 * RL_EVENT_MAX_NUMBERS + 32,
};
