/* Sums one device's launches and copies as they arrive, in bounded memory, and makes a trace of them.
 * A collector times every launch, and may count the flops and bytes of a few. The others take the counts that fit. */
#pragma once

#include "trace/selection.h"
#include "trace/trace.h"

#include <stdint.h>

enum {
    RL_TALLY_DISTINCT_ROWS = 30000, /* past these, a kernel's further launch shapes are summed together */
    RL_TALLY_MAX_ROWS = 60000,      /* and past these, further kernels too */
};

typedef struct {
    uint32_t grid[3], block[3]; /* blocks, and the threads of each; or threads, and 0 where the blocks are unknown */
    uint32_t shared;            /* bytes a block */
} RlLaunchShape;

/* One launch, copy, fill, allocation or free. Times are nanoseconds on any one clock that is never 0. */
typedef struct {
    RlActivityKind kind;
    uint64_t stream; /* any number that tells streams apart */
    uint64_t start, end;
    uint64_t bytes; /* of anything but a kernel */
    bool pinned;
    RlRange range; /* that the host was in when it issued this */
    bool in_graph; /* the host issued it together with others, as a CUDA graph or a command buffer */

    const char *name; /* of a kernel, or NULL. It outlives the tally, and one kernel always has the same pointer */
    RlLaunchShape shape;
    uint32_t registers;
    uint64_t variant; /* shared by launches with the same kernel, shape and size arguments; 0 if unknown */
    bool counted;     /* this launch gave its variant's counts, and has no start or end */
} RlActivity;

typedef struct RlTally RlTally;

RlTally *rl_tally_new(void);
void rl_tally_free(RlTally *tally);

/* Its traces will hold only that part, not the whole run. Call it before anything is added. `selection` outlives the
 * tally, and may be NULL. */
void rl_tally_select(RlTally *tally, RlSelection *selection);

/* False, with nothing added, for an activity whose times are missing or reversed. */
bool rl_tally_add(RlTally *tally, const RlActivity *activity);

/* Sets or replaces the counts of a variant. Launches prefer counts that are `final` to those still being collected. */
void rl_tally_set_counts(RlTally *tally, uint64_t variant, const RlCounts *counts, bool final);

/* The collector held the program up. That time counts neither as work nor as idle. */
void rl_tally_add_pause(RlTally *tally, uint64_t start, uint64_t end);

/* The host waited for the device. */
void rl_tally_add_wait(RlTally *tally, uint64_t start, uint64_t end);

bool rl_tally_is_empty(const RlTally *tally);

/* A new trace of everything so far, without a name or a device. The tally can go on afterwards. */
RlTrace *rl_tally_trace(const RlTally *tally);
