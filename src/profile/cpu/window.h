/* The first half of the cache model. It runs a window, a short run of one thread's consecutive loads and stores,
 * through simulated caches, and sums up what happened to each instruction. A line that the window has not touched
 * before is "far": whether a cache still held it is for the second half, cache_model.h, to say.
 *
 * The module links it too, so it allocates nothing, takes no lock and is safe in a signal handler. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The environment variable that holds an RlWindowCaches, as its numbers with spaces between them. */
#define RL_PROFILE_CACHES "ROOFLINE_PROFILE_CACHES"

enum {
    RL_CACHE_LINE = 64,
    RL_WINDOW_ACCESSES = 1 << 18, /* the most of a window, whose first half only warms the caches */
};

typedef enum {
    RL_ACCESS_READ = 1,
    RL_ACCESS_WRITE = 2,
    RL_ACCESS_STREAMING = 4, /* a non-temporal store */
} RlAccessFlag;

typedef struct {
    uint64_t address;
    uint32_t site;  /* any number that stands for the instruction */
    uint16_t bytes; /* from 1 to RL_CACHE_LINE */
    uint16_t flags; /* RlAccessFlag */
} RlAccess;

/* Sizes are the bytes that one thread has to itself. */
typedef struct {
    uint64_t l1_size, l1_ways, l2_size, l2_ways, l3_size;
} RlWindowCaches;

/* The value of RL_PROFILE_CACHES. False if that is NULL or malformed: then no window is wanted. */
bool rl_window_caches_parse(const char *text, RlWindowCaches *caches);

/* What one instruction did in the second half of a window. One that touched far lines in several places has a span for
 * each, and the first holds the four totals. */
typedef struct {
    uint64_t site;
    uint64_t bytes;              /* loaded and stored */
    uint64_t l2_lines, l3_lines; /* fetched from that level or written back to it, the far ones aside */
    uint64_t streamed;           /* bytes of non-temporal stores */
    uint64_t far;                /* lines */
    uint64_t dirtied;            /* lines that it was the first to write in this window */
    uint64_t rising;             /* of the far lines, those above the one before */
    uint64_t low, high;          /* the first and last address of the lines of these three */
} RlWindowSpan;

enum {
    RL_WINDOW_SPAN_NUMBERS = sizeof(RlWindowSpan) / sizeof(uint64_t)
};

/* One thread's. It takes rl_window_size() zeroed bytes, of which it touches few, and serves window after window. */
typedef struct RlWindow RlWindow;
size_t rl_window_size(void);

void rl_window_begin(RlWindow *window, const RlWindowCaches *caches);

/* Adds the next accesses. False once the window is whole. One that is cut short may still be ended. */
bool rl_window_add(RlWindow *window, const RlAccess *accesses, size_t count);

/* The distinct lines that it has touched. */
uint64_t rl_window_footprint(const RlWindow *window);

/* Calls `emit` for each span: a few for a loop, some hundreds for an interpreter. */
void rl_window_end(RlWindow *window, void (*emit)(void *data, const RlWindowSpan *span), void *data);
