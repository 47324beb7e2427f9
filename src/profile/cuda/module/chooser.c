#include "profile/cuda/module/chooser.h"

#include <pthread.h>
#include <string.h>

enum {
    SLOTS = 1 << 15,
    VARIANTS_OF_A_SHAPE = 32,
    TIMINGS_TO_JUDGE_BY = 8,
    TRIES_OF_A_KERNEL = 16, /* without replays, a variant that does not recur stays incomplete */
};

static const double share_that_matters = 0.01; /* of all kernel time */
static const double same_duration = 0.1;
static const double time_to_spare = 0.05; /* of the run, for the variants that matter less */

/* A kernel, a shape or a variant. */
typedef struct {
    uint64_t key;
    uint64_t nanoseconds, timings;
    uint64_t counted_nanoseconds;
    uint32_t first, next; /* a shape's list of variants */
    uint32_t variants;    /* of a shape; of a kernel, those that were chosen */
    uint32_t kernel;      /* of a variant */
    uint32_t sets;        /* a bit for each that is counted */
    uint32_t counts_seen;
    bool chosen, complete;
} Entry;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct {
    Entry entries[SLOTS];
    uint32_t used, chosen, counts;
    int current_set;
    uint64_t nanoseconds;
} all;

/* Slot 0 stands for none. */
static uint32_t find(uint64_t key, bool add)
{
    key += !key;
    for (uint32_t slot = key % (SLOTS - 1) + 1;; slot = slot % (SLOTS - 1) + 1) {
        if (all.entries[slot].key == key)
            return slot;
        if (all.entries[slot].key)
            continue;
        if (!add)
            return 0;
        all.entries[slot].key = key;
        all.used++;
        return slot;
    }
}

static uint32_t find_variant(RlLaunchKey key)
{
    uint32_t variant = find(key.signature, false);
    if (variant)
        return variant;
    /* The last of the room is kept for kernels that are new. */
    if (all.used > (find(key.kernel, false) ? SLOTS / 2 : SLOTS / 4 * 3))
        return 0;
    Entry *shape = &all.entries[find(key.shape, true)];
    if (shape->variants == VARIANTS_OF_A_SHAPE)
        return 0;
    variant = find(key.signature, true);
    all.entries[variant].kernel = find(key.kernel, true);
    all.entries[variant].next = shape->first;
    shape->first = variant;
    shape->variants++;
    return variant;
}

static double mean(const Entry *variant)
{
    return (double)variant->nanoseconds / variant->timings;
}

/* Arguments that differ in unused bytes make variants too. Those take the same time. */
static bool has_counted_twin(const Entry *variant, uint64_t shape)
{
    for (uint32_t slot = all.entries[find(shape, false)].first; slot; slot = all.entries[slot].next) {
        const Entry *other = &all.entries[slot];
        const double usual = other->timings ? mean(other) : other->counted_nanoseconds;
        if (other->chosen && usual < mean(variant) * (1 + same_duration) && mean(variant) < usual * (1 + same_duration))
            return true;
    }
    return false;
}

static bool is_worth_counting(const Entry *variant, RlLaunchKey key, RlChooserState state)
{
    const Entry *kernel = &all.entries[variant->kernel];
    if ((!kernel->complete && kernel->variants < TRIES_OF_A_KERNEL) ||
        all.chosen < (variant->next ? RL_CHOOSER_FREE_VARIANTS : RL_CHOOSER_FREE_SHAPES))
        return true;
    if (state.time_used < time_to_spare)
        return variant->timings == 0 ? !variant->next : !has_counted_twin(variant, key.shape);
    return variant->timings >= TIMINGS_TO_JUDGE_BY && variant->nanoseconds >= share_that_matters * all.nanoseconds &&
           !has_counted_twin(variant, key.shape);
}

/* Changing sets is slow, so it waits until a variant is launched again with nothing counted in between. */
static int next_single_set(Entry *variant, int single_sets)
{
    const bool settled = variant->counts_seen == all.counts;
    variant->counts_seen = all.counts;
    const int current = all.current_set ? all.current_set : 1;
    if (!(variant->sets >> current & 1))
        return current;
    for (int step = 1; settled && step < single_sets; step++) {
        const int set = (current - 1 + step) % single_sets + 1;
        if (!(variant->sets >> set & 1))
            return set;
    }
    return -1;
}

RlChoice rl_chooser_choose(RlLaunchKey key, RlChooserState state)
{
    pthread_mutex_lock(&lock);
    RlChoice choice = {.variant = find_variant(key), .set = -1};
    Entry *variant = &all.entries[choice.variant];
    if (choice.variant && state.may_count && !variant->complete) {
        if (!variant->chosen && is_worth_counting(variant, key, state)) {
            variant->chosen = true;
            all.chosen++;
            all.entries[variant->kernel].variants++;
        }
        if (variant->chosen)
            choice.set = state.single_sets ? next_single_set(variant, state.single_sets) : 0;
    }
    pthread_mutex_unlock(&lock);
    return choice;
}

bool rl_chooser_counted(RlChoice choice, RlCounted counted, int single_sets)
{
    pthread_mutex_lock(&lock);
    Entry *variant = &all.entries[choice.variant];
    variant->sets |= counted.sets;
    variant->counted_nanoseconds += counted.nanoseconds;
    variant->counts_seen = ++all.counts;
    all.current_set = choice.set;
    const bool complete = choice.set == 0 || variant->sets >> 1 == (1U << single_sets) - 1;
    variant->complete |= complete;
    all.entries[variant->kernel].complete |= complete;
    pthread_mutex_unlock(&lock);
    return complete;
}

void rl_chooser_timed(uint32_t variant, uint64_t nanoseconds)
{
    pthread_mutex_lock(&lock);
    all.nanoseconds += nanoseconds;
    if (variant < SLOTS) {
        all.entries[variant].nanoseconds += nanoseconds;
        all.entries[variant].timings++;
    }
    pthread_mutex_unlock(&lock);
}

void rl_chooser_reset(void)
{
    memset(&all, 0, sizeof all);
}
