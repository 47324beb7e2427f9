#include "profile/cpu/module/system.h"

#include <errno.h>
#include <linux/futex.h>
#include <sys/mman.h>

long rl_syscall(long number, const long arguments[6])
{
#ifdef __x86_64__
    register long r10 __asm__("r10") = arguments[3], r8 __asm__("r8") = arguments[4], r9 __asm__("r9") = arguments[5];
    __asm__ volatile("syscall"
                     : "+a"(number)
                     : "D"(arguments[0]), "S"(arguments[1]), "d"(arguments[2]), "r"(r10), "r"(r8), "r"(r9)
                     : "rcx", "r11", "memory");
    return number;
#else
    register long x0 __asm__("x0") = arguments[0], x1 __asm__("x1") = arguments[1], x2 __asm__("x2") = arguments[2];
    register long x3 __asm__("x3") = arguments[3], x4 __asm__("x4") = arguments[4], x5 __asm__("x5") = arguments[5];
    register long x8 __asm__("x8") = number;
    __asm__ volatile("svc 0" : "+r"(x0) : "r"(x1), "r"(x2), "r"(x3), "r"(x4), "r"(x5), "r"(x8) : "memory");
    return x0;
#endif
}

uint64_t rl_clock(clockid_t clock)
{
    struct timespec time = {0};
    RL_SYSCALL(SYS_clock_gettime, clock, (long)&time);
    return (uint64_t)time.tv_sec * 1000 * RL_MILLISECOND + time.tv_nsec;
}

void *rl_reserve(uintptr_t hint, size_t bytes)
{
    const long start =
        RL_SYSCALL(SYS_mmap, hint, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1);
    if (start < 0)
        return NULL;
    RL_SYSCALL(SYS_madvise, start, bytes, MADV_NOHUGEPAGE);
    return (void *)start;
}

/* The kernel reads the new mask before it refuses the unknown operation. */
static bool is_word_readable(const char *word)
{
    return word && RL_SYSCALL(SYS_rt_sigprocmask, -1, (long)word, 0, sizeof(uint64_t)) != -EFAULT;
}

bool rl_is_readable(const void *start, size_t bytes)
{
    return is_word_readable(start) && is_word_readable((const char *)start + bytes - sizeof(uint64_t));
}

void rl_set_signal_mask(uint64_t mask)
{
    RL_SYSCALL(SYS_rt_sigprocmask, SIG_SETMASK, (long)&mask, 0, sizeof mask);
}

uint64_t rl_block_signals(void)
{
    uint64_t all = UINT64_MAX, mask = 0;
    RL_SYSCALL(SYS_rt_sigprocmask, SIG_SETMASK, (long)&all, (long)&mask, sizeof mask);
    return mask;
}

long rl_signal_action(int signal, const RlSignalAction *action, RlSignalAction *old)
{
    return RL_SYSCALL(SYS_rt_sigaction, signal, (long)action, (long)old, sizeof action->mask);
}

bool rl_is_function(RlHandler handler)
{
    return (intptr_t)handler > (intptr_t)SIG_HOLD;
}

enum {
    FREE,
    HELD,
    AWAITED
};

static atomic_int lock;

void rl_lock(void)
{
    int expected = FREE;
    if (atomic_compare_exchange_strong(&lock, &expected, HELD))
        return;
    while (atomic_exchange(&lock, AWAITED) != FREE)
        RL_SYSCALL(SYS_futex, (long)&lock, FUTEX_WAIT_PRIVATE, AWAITED);
}

void rl_unlock(void)
{
    if (atomic_exchange(&lock, FREE) == AWAITED)
        RL_SYSCALL(SYS_futex, (long)&lock, FUTEX_WAKE_PRIVATE, 1);
}

void rl_lock_reset(void)
{
    lock = FREE;
}
