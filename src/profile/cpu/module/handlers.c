#include "profile/cpu/module/handlers.h"

#include "profile/cpu/module/counting.h"
#include "profile/cpu/module/machine.h"
#include "profile/cpu/module/session.h"

enum {
    WRAPPERS = 256,
    FIRST_PROGRAM_SIGNAL = RL_TICK_SIGNAL + 2, /* of the real-time ones: the C library keeps two */
    ROOM_FOR_A_TICK = 24 << 10,                /* and for the handler's own frames */
};

static _Atomic RlHandler handlers[WRAPPERS];
static atomic_bool are_too_many;

static bool has_little_stack(const ucontext_t *context)
{
    const uintptr_t room = (uintptr_t)context - (uintptr_t)context->uc_stack.ss_sp;
    return room < context->uc_stack.ss_size && room < ROOM_FOR_A_TICK;
}

/* `is_delivered` is false if the program has called the wrapper itself, perhaps with no context. */
static void run_handler(int signal, siginfo_t *info, void *context, int index, bool is_delivered)
{
    /* Once the session has ended, a sandbox may forbid even asking which thread this is. */
    RlThread *thread = is_delivered && rl_session.is_recording ? rl_thread_self() : NULL;
    if (thread && has_little_stack(context))
        RL_SYSCALL(SYS_rt_sigprocmask, SIG_BLOCK, (long)&(uint64_t){rl_signal_bit(RL_TICK_SIGNAL)}, 0,
                   sizeof(uint64_t));
    if (is_delivered)
        rl_counting_leave(info, context);
    handlers[index](signal, info, context);
    if (!thread || !rl_session.is_recording)
        return;
    thread->has_handled_signal = true;
    const bool can_return = !(rl_context_signal_mask(context) & rl_signal_bit(RL_TICK_SIGNAL));
    if (can_return && rl_thread_self() == thread) { /* the handler may have forked, or changed threads */
        rl_block_signals();                         /* until the handler's return */
        rl_counting_return_soon(thread);
    }
}

/* On x86-64 the kernel puts the context just above the return address. Elsewhere there is no copy to hide. */
#ifdef __x86_64__
#define IS_DELIVERED(context) ((context) == __builtin_dwarf_cfa())
#else
#define IS_DELIVERED(context) false
#endif

/* clang-format off */
#define SIXTEEN(apply, high)                                                                                        \
    apply(high##0) apply(high##1) apply(high##2) apply(high##3) apply(high##4) apply(high##5) apply(high##6)        \
    apply(high##7) apply(high##8) apply(high##9) apply(high##a) apply(high##b) apply(high##c) apply(high##d)        \
    apply(high##e) apply(high##f)
#define EACH_WRAPPER(apply)                                                                                         \
    SIXTEEN(apply, 0x0) SIXTEEN(apply, 0x1) SIXTEEN(apply, 0x2) SIXTEEN(apply, 0x3) SIXTEEN(apply, 0x4)             \
    SIXTEEN(apply, 0x5) SIXTEEN(apply, 0x6) SIXTEEN(apply, 0x7) SIXTEEN(apply, 0x8) SIXTEEN(apply, 0x9)             \
    SIXTEEN(apply, 0xa) SIXTEEN(apply, 0xb) SIXTEEN(apply, 0xc) SIXTEEN(apply, 0xd) SIXTEEN(apply, 0xe)             \
    SIXTEEN(apply, 0xf)
#define DEFINE_WRAPPER(index)                                                                                       \
    static void wrapper_##index(int signal, siginfo_t *info, void *context)                                         \
    {                                                                                                               \
        run_handler(signal, info, context, index, IS_DELIVERED(context));                                           \
    }
#define NAME_WRAPPER(index) wrapper_##index,

EACH_WRAPPER(DEFINE_WRAPPER)
static const RlHandler wrappers[WRAPPERS] = {EACH_WRAPPER(NAME_WRAPPER)};
/* clang-format on */

RlHandler rl_handlers_wrap(RlHandler handler)
{
    if (!rl_session.is_recording || !rl_is_function(handler) || rl_is_in_module((uintptr_t)handler))
        return handler;
    for (size_t i = 0; i < WRAPPERS; i++) {
        RlHandler present = NULL;
        if (atomic_compare_exchange_strong(&handlers[i], &present, handler) || present == handler)
            return wrappers[i];
    }
    are_too_many = true;
    return handler;
}

RlHandler rl_handlers_unwrap(RlHandler handler)
{
    for (size_t i = 0; i < WRAPPERS && handlers[i]; i++)
        if (wrappers[i] == handler)
            return handlers[i];
    return handler;
}

static void check(int signal)
{
    RlSignalAction present = {0}, replaced = {0};
    if ((signal >= RL_TICK_SIGNAL && signal < FIRST_PROGRAM_SIGNAL) || rl_signal_action(signal, NULL, &present) != 0)
        return;
    RlSignalAction wrapped = present;
    wrapped.handler = rl_handlers_wrap(present.handler);
    if (wrapped.handler != present.handler && rl_signal_action(signal, &wrapped, &replaced) == 0 &&
        replaced.handler != present.handler)
        rl_signal_action(signal, &replaced, NULL); /* another thread was faster */
}

void rl_handlers_check(void)
{
    for (int signal = 1; signal <= RL_LAST_SIGNAL; signal++)
        check(signal);
}

void rl_handlers_follow_raw_call(int signal, RlSignalAction *old)
{
    if (old)
        old->handler = rl_handlers_unwrap(old->handler);
    if (rl_session.is_recording)
        check(signal);
}

bool rl_handlers_are_too_many(void)
{
    return are_too_many;
}
