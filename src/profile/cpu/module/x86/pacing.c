#include "profile/cpu/module/x86/pacing.h"

#include "profile/cpu/module/session.h"
#include "profile/cpu/module/x86/copy.h"
#include "profile/cpu/module/x86/gate.h"
#include "profile/cpu/module/x86/recorder.h"

#include <stdlib.h>

enum {
    WINDOWS_PART = 32,
    EARLY_WINDOWS_PART = 12, /* so that a short run has enough of them */
    EARLY = 250 * RL_MILLISECOND,
    START_UP = 12 * RL_MILLISECOND, /* of the first thread, whose code is dear to translate and runs only once */
    FAIR_PRICE = 128,
    PRICED = 3 * RL_MILLISECOND, /* of a window. The rest costs its own time, so that no gap is very long. */
    MOST_SAVED = RL_MILLISECOND,
    LONGEST_WINDOW = 16 * RL_MILLISECOND,
};

static RlWindowCaches caches;
static bool are_wanted;

void rl_pacing_open(void)
{
    are_wanted = rl_window_caches_parse(getenv(RL_PROFILE_CACHES), &caches);
}

/* A window costs the budget from nothing to twice its time, so that the gaps vary. Even gaps would beat with the
 * program's passes over an array, and show only a part of it. */
static uint8_t draw_price(uint64_t nanoseconds)
{
    const uint64_t golden_ratio = 0x9E3779B97F4A7C15;
    return (uint8_t)(nanoseconds * golden_ratio >> 56);
}

bool rl_pacing_start_window(RlThread *thread)
{
    RlCopy *copy = thread->copy;
    const int part = rl_session.is_unlimited ? 2 : thread->cpu_time < EARLY ? EARLY_WINDOWS_PART : WINDOWS_PART;
    if (thread->number == 1 && thread->cpu_time < START_UP && !rl_session.is_unlimited)
        return false;
    if (!are_wanted || copy->is_in_window || !rl_budget_allows(&copy->windows, thread->cpu_time, part, MOST_SAVED))
        return false;
    if (!copy->recording) {
        RlCodeCache *cache = rl_gate_new_cache(thread);
        are_wanted = cache && rl_recorder_attach(cache);
        if (!are_wanted)
            return false;
        copy->recording = cache;
    }
    rl_recorder_begin(copy->recording, &caches);
    copy->window_began_at = thread->cpu_time;
    copy->window_price = draw_price(thread->cpu_time);
    return copy->is_in_window = true;
}

void rl_pacing_book(RlThread *thread)
{
    const uint64_t start = thread->cpu_time, spent = rl_thread_read_clock(thread) - start;
    thread->window_time += spent;
    thread->accounted += spent;
    const uint64_t price = start - thread->copy->window_began_at < PRICED ? thread->copy->window_price : FAIR_PRICE;
    thread->copy->windows.left -= (int64_t)(spent * price / FAIR_PRICE);
}

bool rl_pacing_is_overdue(const RlThread *thread)
{
    return thread->cpu_time - thread->copy->window_began_at > LONGEST_WINDOW;
}

void rl_pacing_end_window(RlThread *thread)
{
    RlCopy *copy = thread->copy;
    if (!copy->is_in_window)
        return;
    rl_recorder_end(copy->recording, thread, copy->window_began_at);
    rl_pacing_book(thread);
    copy->is_in_window = false;
}
