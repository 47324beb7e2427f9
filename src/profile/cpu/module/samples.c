#include "profile/cpu/module/samples.h"

#include "profile/cpu/module/counting.h"
#include "profile/cpu/module/machine.h"
#include "profile/cpu/module/output.h"
#include "profile/cpu/module/session.h"

enum {
    MOST_SAMPLES = 64 /* between two ticks */
};

/* False for a sample in the module's own work, which is timed by the clock. */
static bool locate(RlThread *thread, uintptr_t address, RlPlace *place)
{
    if (!rl_counting_locate(thread, address, place)) {
        if (!thread->has_run_natively)
            return false;
        *place = (RlPlace){address, rl_session.is_counting ? thread->native_state : RL_CPU_NOT_COUNTING};
    }
    if (!place->address || rl_is_in_module(place->address))
        return false;
    RlMapping *mapping = rl_mappings_find(place->address);
    if (!mapping || !rl_session.is_counting)
        return mapping != NULL;
    if (place->state > RL_CPU_OVERHEAD && rl_session.is_established && rl_mapping_state(mapping) != RL_CPU_COUNTED)
        place->state = mapping->state;
    rl_counting_observe(mapping, place->address);
    return true;
}

static void send_time(RlThread *thread, RlPlace place, uint64_t time)
{
    if (!time)
        return;
    rl_thread_describe(thread);
    rl_mapping_describe(rl_mappings_find_known(place.address));
    RL_OUTPUT("time", NULL, thread->number, place.address, time, place.state);
}

static size_t locate_ring(RlThread *thread, RlPlace places[MOST_SAMPLES])
{
    uintptr_t addresses[MOST_SAMPLES];
    const size_t count = rl_timer_read_ring(&thread->timer, addresses, MOST_SAMPLES);
    size_t located = 0;
    for (size_t i = 0; i < count; i++)
        located += locate(thread, addresses[i], &places[located]);
    return located;
}

/* Returns false if no sample says where the time went. */
static bool share_out(RlThread *thread, const ucontext_t *context, uint64_t time)
{
    RlPlace places[MOST_SAMPLES], last = thread->last_place;
    size_t count = locate_ring(thread, places);
    const bool has_last =
        context ? locate(thread, rl_context_address(context), &last) : rl_mappings_find(last.address) != NULL;
    if (has_last && count == 0) {
        places[count++] = last;
    } else if (has_last && context && rl_context_follows_syscall(context) && time > count * RL_RING_PERIOD) {
        /* The ring has no samples of the kernel. */
        send_time(thread, last, time - count * RL_RING_PERIOD);
        time = count * RL_RING_PERIOD;
    }
    for (size_t i = 0; i < count; i++)
        send_time(thread, thread->last_place = places[i], time / count);
    return count > 0;
}

void rl_samples_take(RlThread *thread, const ucontext_t *context)
{
    const uint64_t now = rl_thread_read_clock(thread);
    if (now > thread->accounted && share_out(thread, context, now - thread->accounted))
        thread->accounted = now;
    send_time(thread, (RlPlace){0, RL_CPU_OVERHEAD}, thread->overhead_time);
    send_time(thread, (RlPlace){0, RL_CPU_IN_WINDOW}, thread->window_time);
    thread->overhead_time = thread->window_time = 0;
}

void rl_samples_book_overhead(RlThread *thread)
{
    const uint64_t start = thread->cpu_time, spent = rl_thread_read_clock(thread) - start;
    thread->overhead_time += spent;
    thread->accounted += spent;
}
