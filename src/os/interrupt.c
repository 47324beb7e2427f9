#include "os/interrupt.h"

#include <glib.h>
#include <signal.h>
#include <stdatomic.h>

static atomic_int holds, waiting_signal;
static RlCleanup *cleanups; /* changes only under the lock, with interrupts held */
static GMutex lock;

static void end_by_signal(int number)
{
    waiting_signal = number;
    if (holds > 0)
        return;
    for (const RlCleanup *cleanup = cleanups; cleanup; cleanup = cleanup->next)
        cleanup->clean(cleanup->data);
    signal(number, SIG_DFL);
    raise(number);
}

void rl_os_catch_interrupts(void)
{
#ifdef G_OS_WIN32
    signal(SIGINT, end_by_signal);
    signal(SIGBREAK, end_by_signal); /* also the closing of the console */
#else
    static const int numbers[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM};
    const struct sigaction action = {.sa_handler = end_by_signal, .sa_flags = SA_RESTART};
    for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++) {
        struct sigaction current;
        if (sigaction(numbers[i], NULL, &current) == 0 && current.sa_handler == SIG_DFL)
            sigaction(numbers[i], &action, NULL);
    }
#endif
}

void rl_os_hold_interrupts(void)
{
    holds++;
}

void rl_os_release_interrupts(void)
{
    if (--holds == 0 && waiting_signal)
        end_by_signal(waiting_signal);
}

void rl_os_cleanup_add(RlCleanup *cleanup)
{
    rl_os_hold_interrupts();
    g_mutex_lock(&lock);
    cleanup->next = cleanups;
    cleanups = cleanup;
    g_mutex_unlock(&lock);
    rl_os_release_interrupts();
}

void rl_os_cleanup_remove(RlCleanup *cleanup)
{
    rl_os_hold_interrupts();
    g_mutex_lock(&lock);
    RlCleanup **link = &cleanups;
    while (*link != cleanup)
        link = &(*link)->next;
    *link = cleanup->next;
    g_mutex_unlock(&lock);
    rl_os_release_interrupts();
}
