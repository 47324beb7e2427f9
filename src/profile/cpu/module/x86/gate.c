#include "profile/cpu/module/x86/gate.h"

#include "profile/cpu/module/session.h"
#include "profile/cpu/module/x86/emit.h"

/* Unlike a tick, it carries no value. It claims to be a timer's, because an exec discards those that are pending. */
static const siginfo_t request = {.si_signo = RL_TICK_SIGNAL, .si_code = SI_TIMER};

void rl_gate_request(const RlThread *thread)
{
    RL_SYSCALL(SYS_rt_tgsigqueueinfo, rl_session.pid, thread->tid, RL_TICK_SIGNAL, (long)&request);
}

/* An indirect branch whose target no check knows comes here. */
static void emit_miss(RlEmitter *emitter)
{
    RlCodeCache *cache = emitter->cache;
    cache->miss = rl_emit_offset(emitter);
    emitter->state.spilled = 1U << RL_R11 | 1U << RL_RCX;
    rl_emit_added_at(emitter, RL_AT_R11, 0);
    rl_emit_on_slot(emitter, RL_OP_STORE, RL_R11, &cache->targets[0]);
    rl_emit_constant(emitter, RL_RCX, 0);
    RL_EMIT(emitter, RL_OP_STORE, 0x0d); /* from ecx */
    rl_emit_distance(emitter, &cache->taken);
    rl_emit_added_at(emitter, RL_AT_TAKEN_TARGET, 0);
    rl_emit_restore(emitter, RL_RCX);
    rl_emit_restore(emitter, RL_R11);
}

static void emit_gate(RlEmitter *emitter, RlThread *thread)
{
    static const RlRegister used[] = {RL_RAX, RL_RCX, RL_RDX, RL_RSI, RL_RDI, RL_R10, RL_R11};
    RlCodeCache *cache = emitter->cache;
    cache->gate = rl_emit_offset(emitter);
    for (size_t i = 0; i < RL_COUNT_OF(used); i++)
        rl_emit_spill(emitter, used[i]);
    rl_emit_on_slot(emitter, RL_OP_LOAD_INT32, RL_RCX, &cache->pid);
    RL_EMIT(emitter, 0xe3); /* jrcxz */
    const uint32_t unsent = rl_emit_short_distance(emitter);
    rl_emit_on_memory(emitter, RL_OP_LEA, RL_RDI, rl_based(RL_RCX, 0));
    rl_emit_on_slot(emitter, RL_OP_LOAD_INT32, RL_RSI, &cache->tid);
    rl_emit_constant(emitter, RL_RDX, RL_TICK_SIGNAL);
    rl_emit_constant(emitter, RL_R10, (uintptr_t)&request);
    rl_emit_constant(emitter, RL_RAX, SYS_rt_tgsigqueueinfo);
    RL_EMIT(emitter, 0x0f, 0x05); /* syscall */
    cache->gate_signalled = rl_emit_offset(emitter);

    rl_emit_land(emitter, unsent);
    rl_emit_on_slot(emitter, RL_OP_LOAD_INT32, RL_RCX, &cache->taken);
    rl_emit_on_slot(emitter, RL_OP_LEA, RL_RAX, cache->targets);
    rl_emit_on_memory(emitter, RL_OP_LOAD, RL_RAX, (RlAddressing){RL_RAX, RL_RCX, sizeof *cache->targets, 0});
    rl_emit_on_slot(emitter, RL_OP_STORE, RL_RAX, &cache->way_out);
    rl_emit_constant(emitter, RL_RAX, (uintptr_t)&thread->is_in_copy);
    RL_EMIT(emitter, 0xc6, 0x00, false); /* mov byte [rax] */
    for (size_t i = 0; i < RL_COUNT_OF(used); i++)
        rl_emit_restore(emitter, used[i]);
    RL_EMIT(emitter, 0xff, 0x25); /* jmp [way_out] */
    rl_emit_distance(emitter, &cache->way_out);
}

RlCodeCache *rl_gate_new_cache(RlThread *thread)
{
    RlCodeCache *cache = rl_cache_new();
    if (!cache)
        return NULL;
    cache->used.exits = cache->used.traces = 1; /* 0 stands for none */
    cache->exits[0].kind = RL_EXIT_INDIRECT;
    RlEmitter emitter = {.cache = cache};
    emit_miss(&emitter);
    emit_gate(&emitter, thread);
    rl_emit_added_at(&emitter, RL_AT_ADDRESS, 0);
    RL_EMIT(&emitter, 0xcc); /* so that no later mark replaces that one */
    cache->used_by_gate = cache->used;
    rl_cache_empty(cache);
    return cache;
}
