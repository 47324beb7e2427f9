#include "profile/cuda/module/ranges.h"

#include "profile/cuda/events.h"
#include "profile/sender.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_OPEN = 32,       /* in one list; further ranges count as a part of those */
    LISTS = 3,            /* that apply to a call: the process's, its thread's, and that of a thread that it serves */
    CALL_SLOTS = 1 << 18, /* more API calls than are made between two flushes */
    THREAD_NAME_BYTES = 16,
};

typedef struct {
    uint64_t serial;        /* from 1, in the order of opening */
    uint32_t number, outer; /* as it was last sent; or 0 */
    const char *domain;
    char name[RL_RANGE_NAME_BYTES];
} Range;

typedef struct {
    Range open[MOST_OPEN];
    int count;
} List;

typedef struct {
    List pushed;
    int unlisted;        /* pushed beyond the list */
    bool serves_another; /* it launches for a thread that waits for it */
} Thread;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_once_t once = PTHREAD_ONCE_INIT;
static pthread_key_t own_thread;
static List started;
static Thread *latest_caller; /* among those that serve no other */
static uint64_t serials;
static uint32_t numbers;
static void (*notify_first)(void);
static _Atomic bool has_calls;
static _Atomic uint64_t calls[CALL_SLOTS]; /* a correlation, and its range's number */

static void forget_thread(void *thread)
{
    pthread_mutex_lock(&lock);
    if (latest_caller == thread)
        latest_caller = NULL;
    pthread_mutex_unlock(&lock);
    free(thread);
}

static void unlock_in_child(void)
{
    lock = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
    notify_first = NULL;
}

static void set_up(void)
{
    pthread_key_create(&own_thread, forget_thread);
    pthread_atfork(NULL, NULL, unlock_in_child);
}

/* NULL without memory. PyTorch runs `backward()` on threads of its own, while the thread that called it waits. */
static Thread *this_thread(void)
{
    pthread_once(&once, set_up);
    Thread *thread = pthread_getspecific(own_thread);
    if (!thread && (thread = calloc(1, sizeof *thread))) {
        static const char autograd[] = "pt_autograd";
        char name[THREAD_NAME_BYTES] = "";
        pthread_getname_np(pthread_self(), name, sizeof name);
        thread->serves_another = strncmp(name, autograd, strlen(autograd)) == 0;
        pthread_setspecific(own_thread, thread);
    }
    return thread;
}

static void append_to_name(Range *range, const char *text)
{
    strncat(range->name, text, sizeof range->name - 1 - strlen(range->name));
}

/* Returns its serial, or 0 if the list is full. */
static uint64_t open_range(List *list, const char *domain, const char *name)
{
    pthread_mutex_lock(&lock);
    const uint64_t serial = list->count < MOST_OPEN ? ++serials : 0;
    if (serial) {
        Range *range = &list->open[list->count++];
        range->serial = serial;
        range->number = 0;
        range->domain = domain;
        range->name[0] = '\0';
        append_to_name(range, domain ? domain : "");
        append_to_name(range, domain ? ":" : "");
        append_to_name(range, name);
    }
    void (*notify)(void) = serial == 1 ? notify_first : NULL;
    pthread_mutex_unlock(&lock);
    if (notify)
        notify();
    return serial;
}

static void close_range(List *list, uint64_t serial)
{
    pthread_mutex_lock(&lock);
    int index = list->count - 1;
    while (index >= 0 && list->open[index].serial != serial)
        index--;
    if (index >= 0)
        memmove(&list->open[index], &list->open[index + 1], (size_t)(--list->count - index) * sizeof(Range));
    pthread_mutex_unlock(&lock);
}

static int depth_in(const Thread *thread, const char *domain)
{
    int depth = thread->unlisted;
    for (int i = 0; i < thread->pushed.count; i++)
        depth += thread->pushed.open[i].domain == domain;
    return depth;
}

int rl_ranges_push(const char *domain, const char *name)
{
    Thread *thread = this_thread();
    if (!thread)
        return -1;
    thread->unlisted += open_range(&thread->pushed, domain, name) == 0;
    return depth_in(thread, domain) - 1;
}

int rl_ranges_pop(const char *domain)
{
    Thread *thread = this_thread();
    if (!thread || depth_in(thread, domain) == 0)
        return -1;
    if (thread->unlisted > 0) {
        thread->unlisted--;
    } else {
        const Range *range = &thread->pushed.open[thread->pushed.count - 1];
        while (range->domain != domain)
            range--;
        close_range(&thread->pushed, range->serial);
    }
    return depth_in(thread, domain);
}

uint64_t rl_ranges_start(const char *domain, const char *name)
{
    pthread_once(&once, set_up);
    return open_range(&started, domain, name);
}

void rl_ranges_end(uint64_t started_range)
{
    close_range(&started, started_range);
}

void rl_ranges_on_first(void (*notify)(void))
{
    pthread_mutex_lock(&lock);
    const bool has_opened = serials > 0;
    notify_first = notify;
    pthread_mutex_unlock(&lock);
    if (has_opened)
        notify();
}

/* Of the ranges from `next` on in each list, takes the one that opened first. NULL after the last. */
static Range *take_earliest(List *const lists[LISTS], int next[LISTS])
{
    Range *earliest = NULL;
    int from = 0;
    for (int i = 0; i < LISTS; i++) {
        Range *range = lists[i] && next[i] < lists[i]->count ? &lists[i]->open[next[i]] : NULL;
        if (range && (!earliest || range->serial < earliest->serial)) {
            earliest = range;
            from = i;
        }
    }
    next[from]++;
    return earliest;
}

/* Sends those that are new in their place, or that the launcher will soon have forgotten. A range keeps its number in
 * every thread, so that the launcher sees one stay in it. */
static uint32_t send_open_ranges(Thread *thread)
{
    List *served = thread->serves_another && latest_caller ? &latest_caller->pushed : NULL;
    List *const lists[LISTS] = {&started, &thread->pushed, served};
    int next[LISTS] = {0};
    uint32_t outer = 0;
    for (Range *range; (range = take_earliest(lists, next)); outer = range->number) {
        if (range->number && range->outer == outer && numbers - range->number < RL_CUDA_RANGES_KEPT / 2)
            continue;
        range->number = numbers = numbers == UINT32_MAX ? 1 : numbers + 1;
        range->outer = outer;
        RL_SEND("range", range->name, range->number, outer);
    }
    return outer;
}

void rl_ranges_note_call(uint32_t correlation)
{
    Thread *thread = this_thread();
    if (!thread)
        return;
    pthread_mutex_lock(&lock);
    if (!thread->serves_another)
        latest_caller = thread;
    const uint32_t number = send_open_ranges(thread);
    pthread_mutex_unlock(&lock);
    atomic_store_explicit(&calls[correlation % CALL_SLOTS], (uint64_t)correlation << 32 | number, memory_order_relaxed);
    atomic_store_explicit(&has_calls, true, memory_order_relaxed);
}

uint32_t rl_ranges_of_call(uint32_t correlation)
{
    const uint64_t call = has_calls ? atomic_load_explicit(&calls[correlation % CALL_SLOTS], memory_order_relaxed) : 0;
    return call >> 32 == correlation ? (uint32_t)call : 0;
}
