/* What the module needs of the kernel, without the C library. Its code runs in signal handlers and between any two of
 * the program's instructions, where it must not set errno, take the library's locks, be cancelled, or be seen by a
 * sanitizer's interceptors. Failures are returned as negative error numbers. */
#pragma once

#include <signal.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/syscall.h>
#include <time.h>

#define RL_COUNT_OF(array) (sizeof(array) / sizeof *(array))
#define RL_EXPORTED __attribute__((visibility("default")))

enum {
    RL_MILLISECOND = 1000000, /* all times are nanoseconds */
    RL_LAST_SIGNAL = 64,
};

long rl_syscall(long number, const long arguments[6]);
#define RL_SYSCALL(number, ...) rl_syscall(number, (const long[6]){__VA_ARGS__})

uint64_t rl_clock(clockid_t clock);

/* Zeroed pages, which take no memory until they are touched, at `hint` if that is free. NULL if there are none. */
void *rl_reserve(uintptr_t hint, size_t bytes);

bool rl_is_readable(const void *start, size_t bytes);

/* Sets of signals are the kernel's: a bit for each. */
static inline uint64_t rl_signal_bit(int signal)
{
    return UINT64_C(1) << (signal - 1);
}

void rl_set_signal_mask(uint64_t mask);

/* Blocks all, and returns the mask as it was. */
uint64_t rl_block_signals(void);

typedef void (*RlHandler)(int signal, siginfo_t *info, void *context);

/* The kernel's `struct sigaction`. */
typedef struct {
    RlHandler handler;
    uint64_t flags;
    void (*restorer)(void);
    uint64_t mask;
} RlSignalAction;

long rl_signal_action(int signal, const RlSignalAction *action, RlSignalAction *old);

/* False for SIG_DFL, SIG_IGN and the like. */
bool rl_is_function(RlHandler handler);

/* The one lock, for all that threads share. Only a thread that has blocked every signal may take it. */
void rl_lock(void);
void rl_unlock(void);

/* For the child of a fork, in which the lock's holder does not exist. */
void rl_lock_reset(void);
