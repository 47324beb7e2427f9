/* The parts of counting.h that steering.c does not hold. */
#include "profile/cpu/module/counting.h"

#include "profile/cpu/module/session.h"
#include "profile/cpu/module/x86/copy.h"
#include "profile/cpu/module/x86/gate.h"
#include "profile/cpu/module/x86/pacing.h"
#include "profile/cpu/module/x86/syscalls.h"
#include "profile/cpu/module/x86/tally.h"

enum {
    COMPUTING_SAMPLES = 8,   /* a stray one comes from any interpreter */
    PREPARING_SAMPLES = 500, /* a program may compute this long to make its data, before it turns to the GPU */
};

const char *rl_counting_open(void)
{
    if (!rl_x86_open())
        return "the Zydis library could not be loaded";
    rl_syscalls_open();
    rl_pacing_open();
    return NULL;
}

/* The translator knows this function by its address. */
__attribute__((noinline)) uint64_t rl_counting_pause(void)
{
    return rl_block_signals();
}

void rl_counting_resume(uint64_t mask)
{
    const RlThread *thread = rl_session.is_counting ? rl_thread_self() : NULL;
    if (thread && thread->will_return && !(mask & rl_signal_bit(RL_TICK_SIGNAL)))
        rl_gate_request(thread);
    rl_set_signal_mask(mask);
}

void rl_counting_return_soon(RlThread *thread)
{
    if (rl_session.is_counting && thread->copy && (thread->is_in_copy || thread->native_state == RL_CPU_NOT_STARTED))
        rl_gate_request(thread);
}

void rl_counting_leave(siginfo_t *info, ucontext_t *context)
{
    greg_t *registers = context->uc_mcontext.gregs;
    const uintptr_t address = registers[REG_RIP];
    RlThread *thread = rl_threads();
    while (thread && !rl_copy_cache_at(thread, address))
        thread = thread->next;
    if (!thread)
        return;
    rl_cache_recover(rl_copy_cache_at(thread, address), registers);
    if ((uintptr_t)info->si_addr == address) /* as for SIGFPE and SIGILL */
        info->si_addr = (void *)registers[REG_RIP];
    thread->has_run_natively = true;
    thread->native_state = RL_CPU_NOT_STARTED;
    atomic_signal_fence(memory_order_seq_cst);
    thread->is_in_copy = false;
}

bool rl_counting_locate(const RlThread *thread, uintptr_t address, RlPlace *place)
{
    const RlCodeCache *cache = rl_copy_cache_at(thread, address);
    if (!cache) {
        *place = (RlPlace){0, RL_CPU_OVERHEAD};
        return rl_x86_is_in_decoder(address);
    }
    const RlMark mark = rl_cache_mark_at(cache, address);
    const bool is_current = address < (uintptr_t)cache->code + cache->used.code;
    *place =
        (RlPlace){cache->recorder || !is_current ? 0 : mark.address, mark.is_added ? RL_CPU_OVERHEAD : RL_CPU_COUNTED};
    return true;
}

void rl_counting_observe(RlMapping *mapping, uintptr_t address)
{
    static int computing_samples;
    if ((rl_session.has_arithmetic && !rl_session_awaits_gpu()) || mapping->permissions[0] != 'r' ||
        !rl_x86_is_computing(mapping, address))
        return;
    rl_session.is_established = rl_session.has_arithmetic = true;
    if (rl_session_awaits_gpu() && ++computing_samples >= (rl_session.has_gpu ? PREPARING_SAMPLES : COMPUTING_SAMPLES))
        rl_session.is_computing = true;
}

void rl_counting_send(RlThread *thread)
{
    if (!thread->copy)
        return;
    rl_tally_send(thread->copy->counting, thread);
    rl_tally_send(thread->copy->recording, thread);
}

static void unlink_all(uintptr_t start, uintptr_t end, bool is_for_good)
{
    for (const RlThread *thread = rl_threads(); thread; thread = thread->next) {
        if (!thread->copy)
            continue;
        RlCodeCache *const caches[] = {thread->copy->counting, thread->copy->recording};
        for (size_t i = 0; i < RL_COUNT_OF(caches); i++) {
            if (caches[i] && is_for_good)
                caches[i]->pid = 0;
            if (caches[i] && !caches[i]->is_stale && rl_cache_covers(caches[i], start, end))
                rl_cache_unlink(caches[i]);
        }
    }
}

void rl_counting_forget(const RlMapping *mapping)
{
    unlink_all(mapping->start, mapping->end, false);
}

void rl_counting_stop(void)
{
    unlink_all(0, UINTPTR_MAX, true);
}

/* Another thread may have been half-way through changing its cache, so none is kept. */
void rl_counting_forked(RlThread *thread)
{
    RlCopy *copy = thread->copy;
    if (!copy)
        return;
    copy->is_in_window = false;
    copy->counting->is_stale = true;
    if (copy->recording)
        copy->recording->is_stale = true;
}
