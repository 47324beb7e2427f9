/* Which launches to count. A variant is a kernel with one launch shape and one set of sizes among its arguments.
 * Counters come in sets: set 0 is all of them, for which a launch is replayed; each later set takes a single run.
 * Memory is fixed, and any thread may call. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum {
    RL_CHOOSER_MAX_SETS = 31,
    RL_CHOOSER_FREE_VARIANTS = 12, /* until this many are counted, every variant is */
    RL_CHOOSER_FREE_SHAPES = 24,   /* and until this many, the first of every shape */
};

/* Hashes; each covers the ones before it. */
typedef struct {
    uint64_t kernel, shape, signature;
} RlLaunchKey;

typedef struct {
    uint32_t variant; /* from 1; 0 where there is no room for another */
    int set;          /* to count now, or -1 to time the launch */
} RlChoice;

typedef struct {
    bool may_count;
    int single_sets;  /* how many there are to take in turn, or 0 to replay */
    double time_used; /* the share of the run that counting has taken */
} RlChooserState;

RlChoice rl_chooser_choose(RlLaunchKey key, RlChooserState state);

typedef struct {
    uint32_t sets;        /* a bit for each that the count settled; none if it failed */
    uint64_t nanoseconds; /* of the launch, where the set holds its time */
} RlCounted;

/* True if the count completes its variant. */
bool rl_chooser_counted(RlChoice choice, RlCounted counted, int single_sets);

/* Notes the duration of a timed launch. Ignores what is not a variant. */
void rl_chooser_timed(uint32_t variant, uint64_t nanoseconds);

/* Forgets everything. */
void rl_chooser_reset(void);
