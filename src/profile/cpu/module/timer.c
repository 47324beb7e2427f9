#include "profile/cpu/module/timer.h"

#include "profile/cpu/module/machine.h"

#include <linux/perf_event.h>
#include <sys/auxv.h>
#include <sys/mman.h>
#include <sys/prctl.h>

static RlSignalAction ours, displaced;
static size_t page_size;

void rl_ticks_handle(RlHandler handler)
{
    page_size = getauxval(AT_PAGESZ);
    ours = (RlSignalAction){.handler = handler, .flags = SA_SIGINFO | SA_RESTART | SA_ONSTACK, .mask = UINT64_MAX};
    rl_action_set_restorer(&ours);
    rl_ticks_reclaim();
}

void rl_ticks_reclaim(void)
{
    RlSignalAction present = {0};
    rl_signal_action(RL_TICK_SIGNAL, NULL, &present);
    if (present.handler == ours.handler)
        return;
    displaced = present;
    rl_signal_action(RL_TICK_SIGNAL, &ours, NULL);
}

RlSignalAction rl_ticks_displaced_action(void)
{
    return displaced;
}

bool rl_timer_start(RlTimer *timer, void *value)
{
    struct sigevent event = {.sigev_notify = SIGEV_THREAD_ID, .sigev_signo = RL_TICK_SIGNAL};
    event.sigev_value.sival_ptr = value;
    event._sigev_un._tid = (pid_t)RL_SYSCALL(SYS_gettid, 0);
    /* A little less than the period, or it would often just miss the kernel's tick. */
    const struct itimerspec times = {.it_interval.tv_nsec = RL_TICK_PERIOD * 7 / 8, .it_value.tv_nsec = RL_MILLISECOND};
    *timer = (RlTimer){0};
    timer->is_running = RL_SYSCALL(SYS_timer_create, CLOCK_THREAD_CPUTIME_ID, (long)&event, (long)&timer->id) == 0;
    return timer->is_running && RL_SYSCALL(SYS_timer_settime, timer->id, 0, (long)&times) == 0;
}

void rl_timer_open_ring(RlTimer *timer)
{
    if (timer->has_tried_ring)
        return;
    timer->has_tried_ring = true;
    if (RL_SYSCALL(SYS_prctl, PR_GET_SECCOMP) > 0)
        return; /* a filter may answer the call by killing the process */
    const struct perf_event_attr event = {.size = sizeof event,
                                          .type = PERF_TYPE_SOFTWARE,
                                          .config = PERF_COUNT_SW_TASK_CLOCK,
                                          .sample_period = RL_RING_PERIOD,
                                          .sample_type = PERF_SAMPLE_IP,
                                          .exclude_kernel = true,
                                          .exclude_hv = true};
    const long file = RL_SYSCALL(SYS_perf_event_open, (long)&event, 0, -1, -1, PERF_FLAG_FD_CLOEXEC);
    if (file < 0)
        return;
    /* A page of control and one of data. The mapping keeps the event alive. */
    const long ring = RL_SYSCALL(SYS_mmap, 0, 2 * page_size, PROT_READ | PROT_WRITE, MAP_SHARED, file);
    RL_SYSCALL(SYS_close, file);
    timer->ring = ring < 0 ? NULL : (void *)ring;
}

void rl_timer_stop(RlTimer *timer)
{
    if (timer->is_running)
        RL_SYSCALL(SYS_timer_delete, timer->id);
    if (timer->ring)
        RL_SYSCALL(SYS_munmap, (long)timer->ring, 2 * page_size);
    *timer = (RlTimer){.has_tried_ring = true};
}

size_t rl_timer_read_ring(RlTimer *timer, uintptr_t *addresses, size_t room)
{
    struct perf_event_mmap_page *ring = timer->ring;
    if (!ring)
        return 0;
    const char *data = (const char *)ring + page_size;
    const uint64_t head = __atomic_load_n(&ring->data_head, __ATOMIC_ACQUIRE);
    size_t count = 0;
    for (uint64_t at = ring->data_tail; at < head && count < room;) {
        const struct perf_event_header *header = (const void *)(data + at % page_size);
        if (header->type == PERF_RECORD_SAMPLE)
            addresses[count++] = *(const uint64_t *)(data + (at + sizeof *header) % page_size);
        at += header->size;
    }
    __atomic_store_n(&ring->data_tail, head, __ATOMIC_RELEASE);
    return count;
}
