#include "profile/cpu/module/x86/habits.h"

enum {
    HASH_BITS = 16
};

/* Times taken less times not taken. Branches may share an entry. */
static int64_t habits[1 << HASH_BITS];

static int64_t *entry_of(uintptr_t end)
{
    return &habits[(end ^ end >> HASH_BITS) % RL_COUNT_OF(habits)];
}

int64_t rl_habit_of(uintptr_t end)
{
    return *entry_of(end);
}

/* How much more often the exit was taken than passed. Call it for the exits from the last to the first. */
static int64_t surplus_of(const RlCodeCache *cache, uint32_t exit, uint64_t *later)
{
    const uint64_t passed = cache->exits[exit].is_last ? 0 : *later;
    *later = passed + cache->counts[exit];
    return (int64_t)(cache->counts[exit] - passed);
}

uint64_t rl_habits_avoidable(const RlCodeCache *cache)
{
    uint64_t avoidable = 0, later = 0;
    for (uint32_t i = cache->used.exits - 1; i > 0; i--) {
        const int64_t surplus = surplus_of(cache, i, &later);
        const RlExitKind kind = cache->exits[i].kind;
        if (surplus > 0 && (kind == RL_EXIT_SIDE || (kind == RL_EXIT_INDIRECT && !cache->is_hot)))
            avoidable += surplus;
    }
    return avoidable;
}

void rl_habits_learn(const RlCodeCache *cache)
{
    uint64_t later = 0;
    for (uint32_t i = cache->used.exits - 1; i > 0; i--) {
        const int64_t surplus = surplus_of(cache, i, &later);
        const uintptr_t end = cache->pieces[cache->exits[i].piece].address + cache->exits[i].length;
        if (surplus && cache->exits[i].kind == RL_EXIT_SIDE)
            *entry_of(end) += cache->targets[i] == end ? -surplus : surplus;
    }
}
