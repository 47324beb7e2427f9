#include "profile/opencl/module/commands.h"

#include "profile/opencl/events.h"
#include "profile/opencl/module/devices.h"
#include "profile/opencl/module/map.h"
#include "profile/opencl/module/store.h"
#include "profile/sender.h"

#include <pthread.h>
#include <stdlib.h>
#include <sys/param.h>
#include <sys/queue.h>
#include <time.h>

enum {
    FEWEST_FOR_A_SWEEP = 64,
    RUNNING_TO_PASS = 16,        /* after a wait, the look ends at this many unfinished commands */
    FLUSH_NANOSECONDS = 1000000, /* on average, at the least */
    FLUSHES_IN_A_BURST = 256,
};

typedef struct Pending {
    STAILQ_ENTRY(Pending) link;
    RlQueued command;
    uint64_t device;
    uint64_t issued; /* on the host's clock */
} Pending;

typedef STAILQ_HEAD(PendingList, Pending) PendingList;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static PendingList pending = STAILQ_HEAD_INITIALIZER(pending);
static _Atomic size_t pending_count, sweep_due = FEWEST_FOR_A_SWEEP;
static _Atomic bool is_connected, is_exiting;

static uint64_t now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec * UINT64_C(1000000000) + time.tv_nsec;
}

static bool read_time(cl_event event, cl_profiling_info which, cl_ulong *time)
{
    return rl_next.clGetEventProfilingInfo(event, which, sizeof *time, time, NULL) == CL_SUCCESS;
}

/* `lead` is how far the host's clock is ahead of the device's at most, modulo 2^64. */
static void send_command(const Pending *item)
{
    const RlQueued *command = &item->command;
    cl_ulong queued = 0, start, end;
    if (!read_time(command->event, CL_PROFILING_COMMAND_START, &start) ||
        !read_time(command->event, CL_PROFILING_COMMAND_END, &end) || end == 0) {
        RL_SEND("lost", NULL, 1);
        return;
    }
    read_time(command->event, CL_PROFILING_COMMAND_QUEUED, &queued);
    const uint64_t lead = queued ? item->issued - queued : now() - end, queue = rl_key_of(command->queue);
    const uint64_t *global = command->range.global, *local = command->range.local;
    if (command->capture)
        RL_SEND("capture", NULL, command->kernel, command->shape, command->variant, command->capture);
    if (command->kernel)
        RL_SEND(command->word, NULL, item->device, queue, start, end, lead, command->kernel, global[0], global[1],
                global[2], local[0], local[1], local[2], command->local_bytes, command->variant);
    else
        RL_SEND(command->word, NULL, item->device, queue, start, end, lead, command->bytes, command->is_pinned);
}

/* False if it is still to finish. */
static bool retire(Pending *item)
{
    const RlQueued *command = &item->command;
    cl_int state = CL_INVALID_EVENT;
    rl_next.clGetEventInfo(command->event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof state, &state, NULL);
    if (state > CL_COMPLETE)
        return false;
    if (state == CL_COMPLETE)
        send_command(item);
    else
        RL_SEND("lost", NULL, 1);
    if (command->filled)
        rl_store_leave_data(command->filled, command->bytes);
    if (!is_exiting) /* the last reference would take a context down while the driver is ending */
        rl_next.clReleaseEvent(command->event);
    free(item);
    pending_count--;
    return true;
}

/* What is not sent is lost in a crash. But a program that waits after every tiny launch would spend a good part of its
 * time on sending. */
static void flush_if_due(void)
{
    static _Atomic uint64_t paid_until;
    const uint64_t time = now(), paid = paid_until;
    if (paid > time + (uint64_t)FLUSHES_IN_A_BURST * FLUSH_NANOSECONDS && !is_exiting)
        return;
    paid_until = MAX(paid, time) + FLUSH_NANOSECONDS;
    rl_sender_flush();
}

/* Retires finished commands, from the oldest on, until it has passed so many that are not. */
static void sweep(size_t running_to_pass)
{
    PendingList taken = STAILQ_HEAD_INITIALIZER(taken), running = STAILQ_HEAD_INITIALIZER(running);
    pthread_mutex_lock(&lock);
    STAILQ_CONCAT(&taken, &pending);
    pthread_mutex_unlock(&lock);
    for (Pending *item; running_to_pass > 0 && (item = STAILQ_FIRST(&taken));) {
        STAILQ_REMOVE_HEAD(&taken, link);
        if (!retire(item)) {
            STAILQ_INSERT_TAIL(&running, item, link);
            running_to_pass--;
        }
    }
    STAILQ_CONCAT(&running, &taken);
    pthread_mutex_lock(&lock);
    STAILQ_CONCAT(&running, &pending);
    STAILQ_CONCAT(&pending, &running);
    pthread_mutex_unlock(&lock);
    sweep_due = MAX(2 * pending_count, (size_t)FEWEST_FOR_A_SWEEP);
    flush_if_due();
}

static void on_exit_of_program(void)
{
    if (!is_connected)
        return;
    is_exiting = true;
    sweep(SIZE_MAX);
    RL_SEND("end", NULL, pending_count);
    rl_sender_flush();
}

/* The events and the connection are the parent's. */
static void on_fork(void)
{
    is_connected = false;
    rl_sender_forget();
}

/* The driver is running by now, so our exit handler comes before its own. */
static void connect_now(void)
{
    is_connected = rl_sender_open(RL_OPENCL_COLLECTOR);
    pthread_atfork(NULL, NULL, on_fork);
    atexit(on_exit_of_program);
}

void rl_commands_connect(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, connect_now);
}

static bool follow(const RlQueued *command)
{
    Pending *item = is_connected && command->word ? malloc(sizeof *item) : NULL;
    if (!item)
        return false;
    *item = (Pending){.command = *command, .issued = command->blocked_since ? command->blocked_since : now()};
    item->device = rl_device_announce(rl_queue_device(command->queue));
    rl_next.clRetainEvent(command->event);
    pending_count++;
    pthread_mutex_lock(&lock);
    STAILQ_INSERT_TAIL(&pending, item, link);
    pthread_mutex_unlock(&lock);
    return true;
}

uint64_t rl_blocking_from(cl_bool blocking)
{
    return blocking ? now() : 0;
}

static cl_int after_wait(uint64_t start, cl_int status)
{
    if (is_connected) {
        RL_SEND("wait", NULL, start, now());
        sweep(RUNNING_TO_PASS);
    }
    return status;
}

cl_int rl_queued_follow(const RlQueued *command, cl_int status, cl_event *wanted)
{
    if (!command->event)
        return status;
    rl_commands_connect();
    if (status == CL_SUCCESS && follow(command) && pending_count >= sweep_due)
        sweep(SIZE_MAX);
    if (wanted)
        *wanted = command->event;
    else if (status == CL_SUCCESS)
        rl_next.clReleaseEvent(command->event);
    return command->blocked_since ? after_wait(command->blocked_since, status) : status;
}

cl_int rl_clFinish(cl_command_queue queue)
{
    const uint64_t start = now();
    return after_wait(start, rl_next.clFinish(queue));
}

cl_int rl_clWaitForEvents(cl_uint count, const cl_event *events)
{
    const uint64_t start = now();
    return after_wait(start, rl_next.clWaitForEvents(count, events));
}
