#include "os/clock.h"

#include "os/windows/wide.h"

enum {
    RATE_MILLISECONDS = 10
};

double rl_os_now(void)
{
    LARGE_INTEGER ticks, rate;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&rate);
    return (double)ticks.QuadPart / (double)rate.QuadPart;
}

double rl_os_process_seconds(void)
{
    FILETIME unused, kernel = {0}, user = {0};
    GetProcessTimes(GetCurrentProcess(), &unused, &unused, &kernel, &user);
    return rl_seconds_of(kernel) + rl_seconds_of(user);
}

static void *measure_stamp_rate(void *rate)
{
    const double start = rl_os_now();
    const guint64 first = __builtin_ia32_rdtsc();
    Sleep(RATE_MILLISECONDS);
    const double seconds = rl_os_now() - start;
    *(double *)rate = (double)(__builtin_ia32_rdtsc() - first) / seconds;
    return rate;
}

/* A thread's times advance in steps of 16 ms, which is longer than a sample. Its cycles, which are those of the
 * time-stamp counter, are exact. Where they are not counted, as under Wine, the thread is taken always to have run. */
double rl_os_thread_seconds(void)
{
    static GOnce once = G_ONCE_INIT;
    static double rate;
    ULONG64 cycles = 0;
    if (!QueryThreadCycleTime(GetCurrentThread(), &cycles) || cycles == 0)
        return rl_os_now();
    return (double)cycles / *(const double *)g_once(&once, measure_stamp_rate, &rate);
}
