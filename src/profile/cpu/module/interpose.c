/* The C library's functions that the module stands in for. A thread in its copy shows the translator each system call,
 * but one that runs natively can be heard only here. */
#include "profile/cpu/module/counting.h"
#include "profile/cpu/module/handlers.h"
#include "profile/cpu/module/life.h"
#include "profile/cpu/module/session.h"

#include <dlfcn.h>
#include <errno.h>
#include <pthread.h>
#include <stdarg.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <threads.h>
#include <unistd.h>

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): the library's names are reserved ones */

/* clang-format off */
#define EACH_FUNCTION(apply)                                                                                        \
    apply(pthread_create) apply(thrd_create) apply(pthread_cancel) apply(sigaction) apply(signal) apply(bsd_signal) \
    apply(sysv_signal) apply(__sysv_signal) apply(sigset) apply(sigaltstack) apply(mmap) apply(munmap)              \
    apply(mprotect) apply(dlclose) apply(prctl) apply(syscall) apply(_exit)
#define DECLARE(name) void *_Atomic name; /* NOLINT(bugprone-macro-parentheses) */
#define FIND(name) find_next(&next.name, #name);

/* The functions that the program would have called. */
static struct {
    EACH_FUNCTION(DECLARE)
} next;

static void *find_next(void *_Atomic *cache, const char *name)
{
    if (!*cache)
        *cache = dlsym(RTLD_NEXT, name);
    return *cache;
}

/* Later, dlsym() could deadlock in a signal handler, or behind another thread's dlopen(). */
__attribute__((constructor(101))) static void find_functions_early(void)
{
    EACH_FUNCTION(FIND)
    dlerror(); /* an old C library lacks some */
}
/* clang-format on */

#define NEXT(function) ((__typeof__(&(function)))find_next(&next.function, #function))

/* NULL until the constructor has run. */
#define KNOWN_NEXT(function) ((__typeof__(&(function)))next.function)

/* Runs `action` natively with the lock held, if this process is being recorded. */
#define WHILE_PAUSED(action)                         \
    do {                                             \
        if (!rl_session.is_recording)                \
            break;                                   \
        const uint64_t paused = rl_counting_pause(); \
        if (rl_session_is_ours()) {                  \
            rl_lock();                               \
            action;                                  \
            rl_unlock();                             \
        }                                            \
        rl_counting_resume(paused);                  \
    } while (false)

/* Threads */

typedef void (*AnyFunction)(void);

/* NULL if the new thread is not to be recorded. */
static RlThread *prepare_thread(void *(*routine)(void *), void *argument)
{
    rl_life_start();
    RlThread *thread = NULL;
    WHILE_PAUSED(if (!(thread = rl_thread_take()))
                     rl_session_end("untimed", "it had too many threads at once, and was recorded only until then"));
    if (thread) {
        thread->routine = routine;
        thread->argument = argument;
    }
    return thread;
}

/* Starting a thread takes the caller out of its copy. This also brings it back. */
static int after_creation(RlThread *thread, int error)
{
    WHILE_PAUSED(if (error) thread->is_taken = false);
    return error;
}

RL_EXPORTED int pthread_create(pthread_t *id, const pthread_attr_t *attributes, void *(*routine)(void *),
                               void *argument)
{
    RlThread *thread = prepare_thread(routine, argument);
    return thread ? after_creation(thread, NEXT(pthread_create)(id, attributes, rl_life_run_thread, thread))
                  : NEXT(pthread_create)(id, attributes, routine, argument);
}

/* Its routine returns an int, in the same register. */
RL_EXPORTED int thrd_create(thrd_t *id, thrd_start_t routine, void *argument)
{
    RlThread *thread = prepare_thread((void *(*)(void *))(AnyFunction)routine, argument);
    return thread ? after_creation(thread, NEXT(thrd_create)(id, (thrd_start_t)(AnyFunction)rl_life_run_thread, thread))
                  : NEXT(thrd_create)(id, routine, argument);
}

static void *cancel_self_harmlessly(void *cancel)
{
    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, NULL);
    ((__typeof__(&pthread_cancel))cancel)(pthread_self());
    return NULL;
}

/* At its first cancellation the library installs a handler over the ticks', and uses it at once. So a thread that
 * ignores it is cancelled first. */
RL_EXPORTED int pthread_cancel(pthread_t id)
{
    static atomic_bool is_installed;
    pthread_t helper;
    if (rl_session.is_recording && !is_installed) {
        int state;
        pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &state); /* joining could cancel the caller */
        const uint64_t mask = rl_counting_pause();
        const bool has_helper = !NEXT(pthread_create)(&helper, NULL, cancel_self_harmlessly, NEXT(pthread_cancel));
        is_installed = has_helper && pthread_join(helper, NULL) == 0;
        rl_ticks_reclaim();
        rl_counting_resume(mask);
        pthread_setcancelstate(state, NULL);
    }
    return NEXT(pthread_cancel)(id);
}

/* Signals */

RL_EXPORTED int sigaction(int signal, const struct sigaction *restrict action, struct sigaction *restrict old)
{
    struct sigaction wrapped;
    if (action) {
        wrapped = *action;
        wrapped.sa_sigaction = rl_handlers_wrap(action->sa_sigaction);
    }
    const int result = NEXT(sigaction)(signal, action ? &wrapped : NULL, old);
    if (result == 0 && old)
        old->sa_sigaction = rl_handlers_unwrap(old->sa_sigaction);
    return result;
}

static sighandler_t set_handler(sighandler_t (*set)(int, sighandler_t), int signal, sighandler_t handler)
{
    const RlHandler wrapped = rl_handlers_wrap((RlHandler)(AnyFunction)handler);
    const sighandler_t old = set(signal, (sighandler_t)(AnyFunction)wrapped);
    return (sighandler_t)(AnyFunction)rl_handlers_unwrap((RlHandler)(AnyFunction)old);
}

#define HANDLER_SETTER(name)                                                                 \
    RL_EXPORTED sighandler_t set_by_##name(int signal, sighandler_t handler) __asm__(#name); \
    sighandler_t set_by_##name(int signal, sighandler_t handler)                             \
    {                                                                                        \
        return set_handler(find_next(&next.name, #name), signal, handler);                   \
    }

HANDLER_SETTER(signal)
HANDLER_SETTER(bsd_signal)
HANDLER_SETTER(sysv_signal)
HANDLER_SETTER(__sysv_signal)
HANDLER_SETTER(sigset)

/* The program is not shown the stack that the module lent to its thread. */
RL_EXPORTED int sigaltstack(const stack_t *restrict stack, stack_t *restrict old)
{
    const size_t room_for_a_tick = 4096;
    if (stack && !(stack->ss_flags & SS_DISABLE) && stack->ss_size < room_for_a_tick)
        WHILE_PAUSED(rl_session_end("untimed", "its stack for signals was too small, and it was recorded until then"));
    const int result = NEXT(sigaltstack)(stack, old);
    const RlThread *thread = result == 0 && rl_threads() ? rl_thread_self() : NULL;
    if (thread && old && old->ss_sp == thread->signal_stack.ss_sp)
        *old = (stack_t){.ss_flags = SS_DISABLE};
    if (thread && stack)
        rl_life_lend_signal_stack(thread);
    return result;
}

/* Code that comes and goes. An allocator may call the first three while dlsym() is calling it. */

static long with_errno(long result)
{
    const long last_error = 4095;
    if (result >= 0 || result < -last_error)
        return result;
    errno = (int)-result;
    return -1;
}

static void forget(const void *start, size_t bytes)
{
    if (rl_mappings_may_overlap((uintptr_t)start, bytes))
        WHILE_PAUSED(rl_mappings_forget((uintptr_t)start, bytes));
}

RL_EXPORTED void *mmap(void *hint, size_t bytes, int protection, int flags, int file, off_t offset)
{
    void *start = KNOWN_NEXT(mmap)
                      ? KNOWN_NEXT(mmap)(hint, bytes, protection, flags, file, offset)
                      : (void *)with_errno(RL_SYSCALL(SYS_mmap, (long)hint, bytes, protection, flags, file, offset));
    if (start != MAP_FAILED && (protection & PROT_EXEC || flags & MAP_FIXED))
        forget(start, bytes);
    return start;
}

RL_EXPORTED void *mmap64(void *hint, size_t bytes, int protection, int flags, int file, off64_t offset)
    __attribute__((alias("mmap")));

RL_EXPORTED int munmap(void *start, size_t bytes)
{
    const long result =
        KNOWN_NEXT(munmap) ? KNOWN_NEXT(munmap)(start, bytes) : with_errno(RL_SYSCALL(SYS_munmap, (long)start, bytes));
    if (result == 0)
        forget(start, bytes);
    return (int)result;
}

RL_EXPORTED int mprotect(void *start, size_t bytes, int protection)
{
    const long result = KNOWN_NEXT(mprotect) ? KNOWN_NEXT(mprotect)(start, bytes, protection)
                                             : with_errno(RL_SYSCALL(SYS_mprotect, (long)start, bytes, protection));
    forget(start, bytes);
    return (int)result;
}

RL_EXPORTED int dlclose(void *library)
{
    const int result = NEXT(dlclose)(library);
    WHILE_PAUSED(rl_mappings_check());
    return result;
}

/* Sandboxes, and calls by number */

static void read_arguments(va_list list, long *arguments, size_t count)
{
    for (size_t i = 0; i < count; i++)
        arguments[i] = va_arg(list, long);
}

RL_EXPORTED int prctl(int option, ...)
{
    long a[4];
    va_list list;
    va_start(list, option);
    read_arguments(list, a, RL_COUNT_OF(a));
    va_end(list);
    if (option == PR_SET_SECCOMP)
        WHILE_PAUSED(rl_session_end_if_sandboxed(SYS_prctl, option));
    return NEXT(prctl)(option, a[0], a[1], a[2], a[3]);
}

static void after_syscall(long number, const long *a, long result)
{
    if (number != SYS_rt_sigaction)
        forget((void *)(number == SYS_mmap ? result : a[0]), a[1]);
    else if (result == 0)
        rl_handlers_follow_raw_call((int)a[0], (RlSignalAction *)a[2]);
}

/* Takes the arguments as if it were not variadic, which both processors allow, so that it can end in a tail call:
 * after a clone the child returns on another stack. */
RL_EXPORTED long call_by_number(long number, long a0, long a1, long a2, long a3, long a4, long a5) __asm__("syscall");

static __attribute__((noinline)) long call_and_watch(long number, long a0, long a1, long a2, long a3, long a4, long a5)
{
    const long a[] = {a0, a1, a2, a3, a4, a5};
    if (number == SYS_seccomp || number == SYS_prctl)
        WHILE_PAUSED(rl_session_end_if_sandboxed(number, a0));
    const long result =
        KNOWN_NEXT(syscall) ? KNOWN_NEXT(syscall)(number, a0, a1, a2, a3, a4, a5) : with_errno(rl_syscall(number, a));
    if (number == SYS_rt_sigaction || number == SYS_mmap || number == SYS_munmap || number == SYS_mprotect)
        after_syscall(number, a, result);
    return result;
}

long call_by_number(long number, long a0, long a1, long a2, long a3, long a4, long a5)
{
    const bool is_watched = number == SYS_seccomp || number == SYS_prctl || number == SYS_rt_sigaction ||
                            number == SYS_mmap || number == SYS_munmap || number == SYS_mprotect;
    if (is_watched || !KNOWN_NEXT(syscall))
        return call_and_watch(number, a0, a1, a2, a3, a4, a5);
    return KNOWN_NEXT(syscall)(number, a0, a1, a2, a3, a4, a5);
}

/* The end */

RL_EXPORTED void _exit(int status)
{
    rl_life_report_last();
    if (KNOWN_NEXT(_exit))
        KNOWN_NEXT(_exit)(status);
    for (;;)
        RL_SYSCALL(SYS_exit_group, status);
}

/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
